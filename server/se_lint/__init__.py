"""A spell checker that knows software."""

__version__ = "0.1.0"
