"""The one exception that users are meant to see."""


class GramvecError(Exception):
    """Bad input or settings. The message is one line that names the cause and, if known, the fix."""
