"""Steps 1 to 4 of the paper: phrases, specificity, vectors and neighbours."""
