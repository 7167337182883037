"""Trains the models that ship beside the thesaurus."""
