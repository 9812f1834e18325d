"""Names for the rules by which text becomes words. Free of imports, since every lookup in a model needs one."""

Normalization = str  # a value of `normalize`, then the language where it matters: "letters", "words", "words-tr"


def normalization_of(normalize: str, language: str | None) -> Normalization:
    return f"{normalize}-{language}" if language and normalize in ("words", "cased") else normalize


def mode_and_language(normalization: Normalization) -> tuple[str, str]:
    mode, _, language = normalization.partition("-")
    return mode, language
