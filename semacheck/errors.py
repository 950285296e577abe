"""The one exception that stands for a wrong command or an unusable input."""


class UsageError(Exception):
    """Its text is one line for the user, which names the place or the argument at fault."""


class UnsupportedError(UsageError):
    """The command line is fine for clang, but asks for something that the checker doesn't do."""
