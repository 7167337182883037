"""The speller: weighs the evidence that a word is a typo."""
