import textwrap

import pytest
from units import PARAGRAPHS, spool_texts, units_in


@pytest.mark.parametrize("width", [40, 57, 72, 80, 100])
@pytest.mark.parametrize("gap", ["\n\n", "\r\n \r\n\r\n"])
def test_wrapped_text_has_the_units_of_unwrapped_text(units, tmp_path, width, gap):
    wrapped = gap.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert units(wrapped) == units_in(spool_texts([wrapped], tmp_path)) == units("\n".join(PARAGRAPHS)) == PARAGRAPHS
    assert len(units(wrapped, unit="line")) > len(PARAGRAPHS)


def test_short_lines_end_paragraphs_where_no_blank_lines_do(units):
    assert units("\n".join(textwrap.fill(paragraph, 60) for paragraph in PARAGRAPHS)) == PARAGRAPHS


def test_lines_that_are_units_stay(units):
    sentences = [f"{sentence.rstrip('.')}." for paragraph in PARAGRAPHS for sentence in paragraph.split(". ")]
    records = [" ".join(f"w{100 + line + word}" for word in range(12)) for line in range(40)]
    for lines in sentences, [sentence[:-1].lower() for sentence in sentences], records:
        assert units("\n".join(lines)) == units("\n".join(lines[:5]) + "\n\n" + "\n".join(lines[5:])) == lines


def test_unit_overrides(units):
    assert units("a\nb\n\nc", unit="paragraph") == ["a b", "c"]
    assert units("a\nb\n\nc", unit="file") == ["a b c"]
    assert units('<doc id="1" title="t">\na\nb\n</doc>\n<doc id="2">\nc\n</doc>', unit="file") == ["a b", "c"]
    assert units('text\n"a\nb"\nc', "a.csv", unit="file") == ["a b", "c"]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("the harb-\nour", "the harbour"),
        ("the Harb- \n  our, a harbour", "the Harbour, a harbour"),
        ("a neigh\xad\nbour", "a neighbour"),
        ("a well-\nknown Anglo-\nSaxon son-in-\nlaw in 1914-\n18", "a well-known Anglo-Saxon son-in-law in 1914-18"),
        ("we co-\noperate, and co-operate on a tea-\nset", "we co-operate, and co-operate on a tea-set"),
        ("a long term, long-\nterm", "a long term, long-term"),
        ("die Stra-\nße und кни-\nга", "die Straße und книга"),
    ],
)
def test_a_word_broken_at_a_line_end_is_mended(units, broken, whole):
    assert units(broken, unit="paragraph") == units(f'text\n"{broken}"', "a.csv", unit="paragraph") == [whole]


def test_lines_that_are_units_are_joined_only_for_a_known_word(units):
    assert units("I was go-\nyes\nthe harb-\nour, a harbour") == ["I was go-", "yes", "the harbour, a harbour"]
    assert units("a neigh\xad\nbour", unit="line") == ["a neighbour"]
