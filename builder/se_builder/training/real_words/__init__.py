"""Trains the model of wrong real words."""
