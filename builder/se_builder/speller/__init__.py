"""Counts and trains what the speller needs."""
