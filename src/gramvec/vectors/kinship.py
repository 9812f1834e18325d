"""Which tokens only repeat a term: its other forms, the phrases that hold it, and its own words. By spelling alone."""

import re
import unicodedata

_ACCENT = re.compile("[\u0300-\u036f]")
_STEM, _ENDING, _CHANGED = 3, 4, 2  # letters: the least shared, the most added, and the most replaced


def are_forms(first: str, second: str) -> bool:
    """Whether two words differ in a short ending at most, as "city" and "cities" do. It says nothing of meaning."""
    if first == second:
        return True
    if first[:_STEM] != second[:_STEM]:
        return False
    stem = 0
    while first[stem : stem + 1] == second[stem : stem + 1]:
        stem += 1
    changed, added = sorted([len(first) - stem, len(second) - stem])
    if stem < _STEM or any(map(str.isdigit, first[stem:] + second[stem:])):  # 1990 and 1991; sku101 and sku102
        return False
    if changed == 0:
        return added <= _ENDING
    # With a changed ending, chance is likelier: "iran" and "iraq"; "austria" and "australia".
    return changed <= _CHANGED and added < _ENDING and (stem > _STEM or changed < added)


def words_of(token: str) -> list[str]:
    """In lower case and without accents, which an ending can move: "nación", "naciones"."""
    plain = token if token.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", token))
    return plain.lower().replace("-", " ").replace("_", " ").split() or [token]


def are_kin(first: list[str], second: list[str]) -> bool:
    """Whether the words of one token stand in a row in the other, in any of their forms."""
    shorter, longer = (first, second) if len(first) <= len(second) else (second, first)
    starts = range(len(longer) - len(shorter) + 1)
    return any(all(map(are_forms, shorter, longer[start:], strict=False)) for start in starts)
