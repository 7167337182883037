"""Comments, strings and defined names in source code."""
