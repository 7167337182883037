"""Step 1 of the paper: from posts, pages and messages to shards of plain text."""
