"""Steps 5 and 6 of the paper: from related terms to concepts with typed forms."""
