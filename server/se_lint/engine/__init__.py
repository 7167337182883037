"""The pure core: runs the rules on a document, silences findings, and decides which may be fixed."""
