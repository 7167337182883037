"""Gathers the public sources of the default thesaurus, as a manifest pins them."""
