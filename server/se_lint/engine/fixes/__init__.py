"""Which edits may be made without asking: `decision` for words, and `renaming` for names."""
