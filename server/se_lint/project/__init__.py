"""A project on disk: its files, their index, the cache and the baseline."""
