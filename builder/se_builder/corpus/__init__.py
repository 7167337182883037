"""From sources to counts: reading, cleaning, privacy and counting."""
