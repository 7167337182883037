"""Prose in documents, one module a format."""
