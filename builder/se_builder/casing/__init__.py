"""Learns how terms are written: GitHub, PostgreSQL, macOS."""
