"""The speller's part of a thesaurus: word counts, n-grams and the error model."""
