"""Trains the model that splits, expands and tags names."""
