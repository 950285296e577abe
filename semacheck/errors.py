"""The one exception that stands for a wrong command or an unusable input."""


class UsageError(Exception):
    """Its text is one line for the user, which names the place or the argument at fault."""
