"""File types, the spans of text worth checking, and tokens."""
