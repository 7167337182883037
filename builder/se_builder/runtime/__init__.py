"""Runs steps: their cache, the work folder, and local or distributed workers."""
