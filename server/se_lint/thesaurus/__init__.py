"""The thesaurus: its file format, its reader and its look-ups."""
