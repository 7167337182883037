"""The se-lint and se-thesaurus commands."""
