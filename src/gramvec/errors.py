"""The one exception that users are meant to see, and advice for its messages."""

from collections.abc import Iterable


class GramvecError(Exception):
    """Bad input or settings. The message is one line that names the cause and, if known, the fix."""


def did_you_mean(name: str, choices: Iterable[str], cutoff: float = 0.5) -> str:
    """An ending for a message, if one of the choices is spelled nearly so."""
    import difflib

    near = difflib.get_close_matches(name.lower(), list(choices), n=1, cutoff=cutoff)
    return f"; did you mean {near[0]!r}?" if near else ""
