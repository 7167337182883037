"""Rewrites the terms of a text to their representative forms, for readers or for search."""
