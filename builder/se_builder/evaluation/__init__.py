"""Measurements against gold data."""
