"""Reads configs, our own and the peers', and resolves them to the settings of each file."""
