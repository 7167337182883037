"""The checker's core, which does no I/O. One file a rule."""
