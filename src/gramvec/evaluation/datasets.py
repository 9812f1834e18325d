"""Reading similarity sets and analogy questions, as published and as people save their own."""

import re
from collections import Counter
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from gramvec.corpus.delimited import TITLE_ROWS, Row, column_key, number, read_rows
from gramvec.errors import GramvecError
from gramvec.progress import log

_WORD_NAMES = re.compile(r"(?:word|term|phrase|token|w)[12ab]|(?:first|second)(?:word|term)?")
_SCORE_NAMES = re.compile(r"(?:relatedness|similarity|sim|human|gold|mean|average|score|rating|simlex999)+")
_QUESTION_NAMES = ("a", "b", "c", "d", "word1", "word2", "word3", "word4", "w1", "w2", "w3", "w4", "answer", "target")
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
    above = list(takewhile(lambda row: _is_heading(row, numeric), rows[:TITLE_ROWS]))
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
    """Columns that are lined up by repeated tabs are still three columns."""
    packed = [Row(line, [cell for cell in cells if cell]) for line, cells in rows]
    return packed if all(len(row.cells) == 3 for row in packed) else rows


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _numeric_columns(rows: list[Row]) -> list[int]:
    """Columns with a number in half of the rows or more, judged by the last ones, which are no headers."""
    sample = rows[-200:]
    found = Counter(column for row in sample for column, cell in enumerate(row.cells) if number(cell) is not None)
    return sorted(column for column, count in found.items() if 2 * count >= len(sample))


def _is_heading(row: Row, numeric: list[int]) -> bool:
    """WordSim-353's own header numbers its raters' columns, so a score's name marks a header too."""
    cells = [_cell(row, column) for column in numeric]
    named = any(_SCORE_NAMES.fullmatch(column_key(cell)) for cell in cells)
    return named or all(number(cell) is None for cell in cells)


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
            "%s has %d columns of text; the first pair is read as %r and %r. A header with word1 and word2 picks others",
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
    section, questions = "", []
    for line, cells in read_rows(path, 4, header=_QUESTION_NAMES, headings=_HEADING):
        if len(cells) == 1:
            section = cells[0].lstrip(_HEADING).strip()
        elif len(cells) == 4:
            questions.append(Question(section, *cells))
        else:
            raise GramvecError(
                f"{path}, line {line}: a question has 4 words, not {len(cells)}; "
                "join the words of a phrase with _, or part the columns by tabs"
            )
    if not questions:
        raise GramvecError(f"{path} has no questions")
    return questions
