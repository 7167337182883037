"""Settings, word lists, file discovery, the baseline and the cache."""
