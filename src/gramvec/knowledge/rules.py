"""The salience paper's rules for lists, over the roles of a text's tokens.

An item is a run of nouns and adjectives. The first and last items of a list run into the sentence around
them, so they are cut to the shape of their neighbours, or dropped.

The kernel reads one role for each token. It writes a span (first token, end) for each item, and for each list the end
of its items and its rule. A run is tried out in the free spans after the last list, and stays there if it is accepted.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.knowledge import roles as role

RULES = ("commas", "and", "or", "include", "like", "such as")
MAX_WORDS = 4  # in an item
MAX_SPREAD = 2  # words between a list's shortest and longest items
MAX_ITEMS = 50  # a longer run becomes several lists, since pairs grow as the square
_COMMAS, _AND, _OR, _INCLUDE, _LIKE, _SUCH_AS = range(len(RULES))
_LOOK_BACK = 30  # tokens

Roles = NDArray[np.uint8]
Spans = NDArray[np.int32]  # (items, 2): each item's first token, and one past its last


class Found(NamedTuple):
    spans: Spans
    ends: NDArray[np.int32]  # of each list, in items
    rules: NDArray[np.uint8]  # places in RULES


def find_lists(roles: Roles) -> Found:
    """`roles` has STOP after each sentence, the last included."""
    most = len(roles) // 2 + 1
    spans, ends, rules = np.empty((most, 2), np.int32), np.empty(most, np.int32), np.empty(most, np.uint8)
    items, lists = _find(roles, spans, ends, rules)
    return Found(spans[:items], ends[:lists], rules[:lists])


@inline
def _role(roles: Roles, at: int) -> int:
    return roles[at] & (role.CAPITAL - 1) if at >= 0 else role.STOP


@inline
def _content(roles: Roles, at: int) -> bool:
    return role.NOUN <= _role(roles, at) <= role.ADJECTIVE


@inline
def _capital(roles: Roles, at: int) -> bool:
    return roles[at] >= role.CAPITAL


@inline
def _alike(roles: Roles, one: int, other: int) -> bool:
    """Whether two items, given by their last words, are both names or both not. A sentence's first word is either."""
    return _capital(roles, one) == _capital(roles, other) or _role(roles, one - 1) == role.STOP


@inline
def _run(roles: Roles, at: int, spans: Spans) -> tuple[int, int]:
    """Items from `at` on, joined by commas and closed by at most one conjunction: their number, and its rule."""
    count, closing = 0, _COMMAS
    while True:
        end = at
        while _content(roles, end):
            end += 1
        spans[count, 0], spans[count, 1] = at, end
        count += 1
        if closing != _COMMAS or count == MAX_ITEMS or (count > 1 and end - at > MAX_WORDS):
            return count, closing
        at = end + (_role(roles, end) == role.COMMA)
        link = _AND if _role(roles, at) == role.AND else _OR if _role(roles, at) == role.OR else _COMMAS
        at += link != _COMMAS
        if at == end:
            return count, closing
        at += _role(roles, at) == role.ARTICLE
        if not _content(roles, at):
            return count, closing
        closing = link


@inline
def _cue(roles: Roles, start: int) -> int:
    """The rule whose words announce a list at `start`, or _COMMAS."""
    at = start - 1 - (_role(roles, start - 1) == role.ARTICLE)
    at -= _role(roles, at) == role.COLON
    if _role(roles, at) == role.INCLUDE:
        return _INCLUDE
    rule = _LIKE if _role(roles, at) == role.LIKE else _COMMAS
    if _role(roles, at) == role.AS and _role(roles, at - 1) == role.SUCH:
        rule, at = _SUCH_AS, at - 1
    at -= 1 + (_role(roles, at - 1) == role.COMMA)
    return rule if _role(roles, at) == role.NOUN else _COMMAS


@inline
def _opens_sentence(roles: Roles, start: int) -> bool:
    """Whether the item ends an opening phrase, as in "In Europe, France and Germany"."""
    for at in range(start - 1, start - _LOOK_BACK, -1):
        if _role(roles, at) in (role.COMMA, role.COLON, role.STOP):
            return False
        if _role(roles, at - 1) == role.STOP:
            return _role(roles, at) in (role.PREPOSITION, role.CLAUSE, role.AS, role.LIKE)
    return False


@inline
def _follows_verb(roles: Roles, start: int) -> bool:
    """Whether the clause has had its verb, so that another would start a new clause."""
    for at in range(start - 1, start - _LOOK_BACK, -1):
        if _role(roles, at) in (role.VERB, role.COMMA, role.CLAUSE, role.STOP):
            return _role(roles, at) == role.VERB
    return False


@inline
def _cut_ends(roles: Roles, spans: Spans, count: int) -> None:
    """Take off words that belong to the whole list: "philosophers Plato and Zeno", "social and legal issues"."""
    start, end = spans[count - 1, 0], spans[count - 1, 1]
    before = spans[count - 2, 1] - 1
    cut = start + 1
    if _capital(roles, before) and _capital(roles, start):
        while cut < end and _capital(roles, cut):
            cut += 1
        spans[count - 1, 1] = cut
    elif _role(roles, before) == role.ADJECTIVE and _role(roles, start) == role.ADJECTIVE:
        spans[count - 1, 1] = cut
    start, end = spans[0, 0], spans[0, 1]
    if _capital(roles, end - 1):
        cut = end - 1
        while cut > start and _capital(roles, cut - 1):
            cut -= 1
    else:
        cut = start
        longest = 1
        for item in range(1, count):
            longest = max(longest, spans[item, 1] - spans[item, 0])
        while end - cut > longest and (_capital(roles, cut) or _role(roles, cut) == role.ADJECTIVE):
            cut += 1
    spans[0, 0] = cut


@inline
def _last_is_item(roles: Roles, spans: Spans, count: int, closing: int) -> bool:
    """Not if it begins something longer: "and the Republic of Ireland", or a new clause."""
    start, end = spans[count - 1, 0], spans[count - 1, 1]
    after = _role(roles, end)
    if end - start > MAX_WORDS or after == role.POSSESSIVE or not _alike(roles, spans[count - 2, 1] - 1, end - 1):
        return False
    if after == role.OF:
        return closing != _COMMAS and not _capital(roles, end - 1) and _role(roles, start - 1) != role.ARTICLE
    if closing == _COMMAS:
        return after != role.VERB and after != role.NUMBER and after != role.PREPOSITION
    return after != role.VERB or not _follows_verb(roles, spans[0, 0])


@inline
def _is_pair(roles: Roles, left: Spans, right: Spans, announced: bool) -> bool:
    """A bare "x and y" often joins larger things, so its two sides must match closely."""
    if _role(roles, left[1]) == role.COMMA:
        return False
    difference = abs(left[1] - left[0] - right[1] + right[0])
    if announced:
        return True
    if _capital(roles, right[1] - 1):
        return difference <= 1
    if _role(roles, right[0] - 1) == role.ARTICLE and _role(roles, left[0] - 1) != role.ARTICLE:
        return False
    return difference == 0 and _role(roles, left[1] - 1) == _role(roles, right[1] - 1)


@inline
def _judge(roles: Roles, spans: Spans, count: int, closing: int) -> tuple[int, int, int]:
    """The items of a run that make a list, as a range, and the rule. The range is empty if none do."""
    start = spans[0, 0]
    cue = _cue(roles, start)
    _cut_ends(roles, spans, count)
    first, end = 0, count
    bare = closing == _COMMAS
    if not _last_is_item(roles, spans, count, closing):
        end, closing = count - 1, _COMMAS
    opening = cue == _COMMAS and _role(roles, spans[0, 1]) == role.COMMA and _opens_sentence(roles, start)
    if opening or spans[0, 1] - spans[0, 0] > MAX_WORDS or not _alike(roles, spans[0, 1] - 1, spans[1, 1] - 1):
        first, cue = 1, _COMMAS
    shortest, longest = MAX_WORDS, 1
    names = 0
    for item in range(first, end):
        length = spans[item, 1] - spans[item, 0]
        shortest, longest = min(shortest, length), max(longest, length)
        names += _capital(roles, spans[item, 1] - 1)
    if end - first == 2:
        accepted = closing != _COMMAS and _is_pair(roles, spans[first], spans[first + 1], cue != _COMMAS)
    else:  # three names with commas alone are mostly an address
        accepted = end - first >= (4 if names and bare and cue == _COMMAS else 3)
        closing = _COMMAS
    if not accepted or longest - shortest > MAX_SPREAD:
        end = first
    return first, end, closing if cue == _COMMAS else cue


@kernel
def _find(roles: Roles, spans: Spans, ends: NDArray[np.int32], rules: NDArray[np.uint8]) -> tuple[int, int]:
    at = items = lists = 0
    while at < len(roles):
        if not _content(roles, at):
            at += 1
            continue
        run = spans[items:]
        count, closing = _run(roles, at, run)
        at = run[count - 1, 1]
        if count > 1:
            first, end, rule = _judge(roles, run, count, closing)
            if end > first:
                for item in range(first, end):
                    run[item - first, 0], run[item - first, 1] = run[item, 0], run[item, 1]
                items += end - first
                ends[lists], rules[lists] = items, rule
                lists += 1
    return items, lists
