"""Takes secrets and rare words out of private text before any other step reads it."""
