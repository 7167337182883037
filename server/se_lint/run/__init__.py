"""What the command does with many files: checks them, fixes them, and audits their config."""
