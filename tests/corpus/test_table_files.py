import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from units import TEXT, UNITS, units_in

from gramvec.errors import GramvecError


def test_parquet(units, tmp_path):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table({"n": [1, 2, 3], "Body": [*UNITS, None]}), path := tmp_path / "a.parquet")
    assert units_in(path, column="body") == units(path.read_bytes(), "stdin", column="Body") == UNITS
    with pytest.raises(GramvecError, match="no column 'text'; set `column` to one of 'n', 'Body'"):
        units_in(path)
    with pytest.raises(GramvecError, match="not a whole Parquet file"):
        units(path.read_bytes()[:-9], "cut.parquet")


def test_a_table_under_another_name(units):
    table = f"id\tbody\n1\t{UNITS[0]}\n2\t{UNITS[1]}\n"
    assert units(table, "stdin", column="body") == units(table, "a.txt", column="body") == UNITS
    assert units(table.replace("body", "text"), "a.dat", format="tsv") == units(TEXT, "a.csv", format="text") == UNITS


def test_quoted_cells_of_a_tsv_may_hold_line_ends_and_tabs(units):
    assert units('id\ttext\n1\t"a\nb ""c""\n1.\td"\n2\te\n', "a.tsv") == ["a", 'b "c"', "1. d", "e"]


@given(st.lists(st.text(st.sampled_from('ab "\\,]}é😀'), max_size=30), max_size=9), st.integers(8, 200), st.booleans())
def test_json_does_not_depend_on_where_its_pieces_end(tmp_path_factory, texts, size, ascii_only):
    path = tmp_path_factory.getbasetemp() / "pieces.json"
    path.write_text(json.dumps([{"n": -1.5e9, "text": text} for text in texts], ensure_ascii=ascii_only), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gramvec.corpus.json_table.BLOCK", size)
        assert units_in(path) == [" ".join(text.split()) for text in texts if text.strip()]
