"""Streaming readers for each kind of input."""
