"""The one exception that front ends show to users."""


class SeLintError(Exception):
    """The job cannot be done. The message is one line that names the cause."""
