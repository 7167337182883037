"""Wrong real words, wrong articles, doubled words, and words split apart or run together."""
