"""Reading similarity sets and analogy questions, as published and as people save their own."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from gramvec.corpus.delimited import TITLE_ROWS, Row, column_key, number, read_rows
from gramvec.errors import GramvecError
from gramvec.progress import log

_WORD_NAMES = re.compile(r"(?:word|term|phrase|token|w)[12ab]|(?:first|second)(?:word|term)?")
_SCORE_NAMES = re.compile(r"(?:relatedness|similarity|sim|human|gold|mean|average|score|rating|simlex999)+")
_NO_SCORE = re.compile(r"nan|n/?a|none|null|[-+]?inf(?:inity)?|#.+|[?-]+|.*\d.*", re.IGNORECASE)
_QUESTION_NAMES = [re.compile(rf"(?:word|w)?{letter}|(?:word|w){n}") for n, letter in enumerate("abcd", 1)]
_ANSWER_NAMES = ("answer", "target", "expected")
_SECTION_NAMES = ("section", "category")
_PART_OF_SPEECH = ("-n", "-v", "-j")  # on every lemma of MEN
_HEADING = ":"


class Pair(NamedTuple):
    first: str
    second: str
    score: float


class Question(NamedTuple):
    """`a` is to `b` as `c` is to `d`."""

    section: str
    a: str
    b: str
    c: str
    d: str


def read_pairs(path: Path) -> list[Pair]:
    """Rows of two words or phrases and a score. With more columns, a header says which are meant."""
    rows = _without_padding(read_rows(path, 3))
    numeric = _numeric_columns(rows)
    if not numeric:
        raise GramvecError(f"{path} has no column of scores; each row needs two words and a number")
    above = _headings(rows, numeric)
    names = [column_key(cell) for cell in above[-1].cells] if above else []
    rows = rows[len(above) :]
    if not rows:
        raise GramvecError(f"{path} has no pairs")
    for row in above:
        if not any(_SCORE_NAMES.fullmatch(column_key(cell)) for cell in row.cells):
            log.warning("%s, line %d: has no score, so is read as a header and left out", path, row.line)
    columns = (*_word_columns(path, rows, names, numeric), _score_column(path, rows, names, numeric))
    pairs = [_pair(path, row, columns, len(names)) for row in rows]
    if all(word.lower().endswith(_PART_OF_SPEECH) for pair in pairs for word in pair[:2]):
        return [Pair(first[:-2], second[:-2], score) for first, second, score in pairs]
    return pairs


def _without_padding(rows: list[Row]) -> list[Row]:
    """Three columns that are lined up by repeated tabs are still three columns."""
    packed = [Row(line, list(filter(None, cells))) for line, cells in rows]
    return packed if all(len(row.cells) == 3 for row in packed) else rows


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _numeric_columns(rows: list[Row]) -> list[int]:
    """Columns with a number in half of the rows or more, judged by the last ones, which are no headers."""
    sample = rows[-200:]
    found = Counter(column for row in sample for column, cell in enumerate(row.cells) if number(cell) is not None)
    return sorted(column for column, count in found.items() if 2 * count >= len(sample))


def _headings(rows: list[Row], numeric: list[int]) -> list[Row]:
    """The titles and the header above the pairs. A score such as `n/a` makes a bad pair, not a header."""
    top = rows[:TITLE_ROWS]
    for at, row in enumerate(top):
        cells = [_cell(row, column) for column in numeric]
        if any(_SCORE_NAMES.fullmatch(column_key(cell)) for cell in cells):
            return top[: at + 1]
        if len(row.cells) == len(rows[-1].cells) and any(map(_NO_SCORE.fullmatch, cells)):
            return top[:at]
        if any(number(cell) is not None for cell in cells):
            return top[:at]
    return top


def _word_columns(path: Path, rows: list[Row], names: list[str], numeric: list[int]) -> list[int]:
    named = [column for column, name in enumerate(names) if _WORD_NAMES.fullmatch(name)]
    if len(named) == 2:
        return named
    filled = Counter(column for row in rows for column, cell in enumerate(row.cells) if cell)
    text = sorted(column for column, count in filled.items() if 2 * count >= len(rows) and column not in numeric)
    if len(text) < 2:
        raise GramvecError(f"{path}, line {rows[0].line}: expected two words and a score")
    if len(text) > 2:
        first, second = (_cell(rows[0], column) for column in text[:2])
        log.warning(
            "%s has %d columns of text, and its first pair is read as %r, %r; a header can name word1 and word2",
            *(path, len(text), first, second),
        )
    return text[:2]


def _score_column(path: Path, rows: list[Row], names: list[str], numeric: list[int]) -> int:
    named = [column for column in numeric if column < len(names) and _SCORE_NAMES.fullmatch(names[column])]
    columns = [column for column in named if names[column] == "score"] or named or numeric
    if len(columns) > 1 and columns[0] == 0 and _numbers_the_rows(rows):
        columns = columns[1:]
    if len(columns) > 1:
        raise GramvecError(
            f"{path} has {len(columns)} columns of numbers; add a header that names one `score`, "
            "and if commas part the columns, write decimals with a point"
        )
    return columns[0]


def _numbers_the_rows(rows: list[Row]) -> bool:
    return any(all(row.cells[0] == str(at) for at, row in enumerate(rows, start)) for start in (0, 1))


def _pair(path: Path, row: Row, columns: tuple[int, ...], header_width: int) -> Pair:
    first, second, cell = (_cell(row, column) for column in columns)
    place = f"{path}, line {row.line}"
    if (score := number(cell)) is None:
        raise GramvecError(f"{place}: the score {cell[:40]!r} is not a number (if a pair has phrases, part it by tabs)")
    if not first or not second:
        raise GramvecError(f"{place}: a word is missing")
    if any(number(extra) is not None for extra in row.cells[max(header_width, max(columns) + 1) :]):
        raise GramvecError(f"{place}: more than one number could be the score; part the columns by tabs")
    return Pair(first, second, score)


def read_questions(path: Path) -> list[Question]:
    """Rows of four words, under lines such as `: capital-world` that name their section, if any."""
    rows, columns, section_column = _below_header(path, read_rows(path, 4, headings=_HEADING))
    section, questions = "", []
    for row in rows:
        if len(row.cells) == 1:
            section = row.cells[0].lstrip(_HEADING).strip()
            continue
        words = list(filter(None, [_cell(row, column) for column in columns] or row.cells))
        if len(words) != 4:
            raise GramvecError(
                f"{path}, line {row.line}: a question has 4 words, not {len(words)}; "
                "join the words of a phrase with _, or name the columns a, b, c and d in a header"
            )
        questions.append(Question(section if section_column is None else _cell(row, section_column), *words))
    if not questions:
        raise GramvecError(f"{path} has no questions")
    return questions


def _below_header(path: Path, rows: list[Row]) -> tuple[list[Row], list[int], int | None]:
    """The rows after any titles and header, and the columns that a header gives the four words and the section."""
    for at, row in enumerate(rows[:TITLE_ROWS]):
        names = ["d" if name in _ANSWER_NAMES else name for name in map(column_key, row.cells)]
        found = [[column for column, name in enumerate(names) if word.fullmatch(name)] for word in _QUESTION_NAMES]
        if all(len(columns) == 1 for columns in found):
            section = next((column for column, name in enumerate(names) if name in _SECTION_NAMES), None)
            rest = [earlier for earlier in rows[:at] if len(earlier.cells) == 1] + rows[at + 1 :]
            return rest, [columns[0] for columns in found], section
        if len(row.cells) == 1 and len(rows[0].cells) > 1:
            for title in rows[:at]:
                log.warning("%s, line %d: read as a title and left out", path, title.line)
            return rows[at:], [], None
        if len(list(filter(None, row.cells))) == 4:
            break
    return rows, [], None
