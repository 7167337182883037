"""The static site that shows a thesaurus."""
