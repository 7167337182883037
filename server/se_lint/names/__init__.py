"""Splitting, expanding and tagging identifiers."""
