"""Names for the rules by which text becomes words. Apart from the settings, which are slow to import."""

from typing import Any

Normalization = str  # a value of `normalize`, then the language where it matters: "letters", "words", "words-tr"

UNICODE_MODES = ("words", "cased")  # those that follow Unicode's word boundaries
RELEASED_WORDS = "alphanumeric"  # what `words` meant in release 0.1, whose models still read text so


def normalization_of(normalize: str, language: str | None) -> Normalization:
    return f"{normalize}-{language}" if language and normalize in UNICODE_MODES else normalize


def recorded_normalization(settings: dict[str, Any]) -> Normalization | None:
    """The rules that a model's settings name. Only those of release 0.1 lack the key `language`."""
    if (normalize := settings.get("normalize")) == "words" and "language" not in settings:
        return RELEASED_WORDS
    return normalize and normalization_of(normalize, settings.get("language"))


def mode_and_language(normalization: Normalization) -> tuple[str, str]:
    mode, _, language = normalization.partition("-")
    return mode, language
