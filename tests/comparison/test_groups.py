import numpy as np
import pytest

from gramvec import GramvecError
from gramvec.comparison.groups import groups_of
from gramvec.comparison.stored import file_names
from gramvec.settings.grouping import Grouping


def grouped(*values, each=5, clusters=None, by="x", **settings):
    codes = np.repeat(np.arange(len(values)), each)
    clusters = np.arange(len(codes)) if clusters is None else np.array(clusters)
    return groups_of(values, codes, clusters, Grouping.of({"by": by, **settings}))


def test_spellings_of_a_group_are_one_under_the_commonest():
    groups = grouped("green  PARTY", "Labour", "Green Party", " green party", None, each=[2, 5, 3, 1, 4])
    assert (groups.names, groups.ordered) == (["Green Party", "Labour"], False)
    assert groups.of_document.tolist() == [0] * 2 + [1] * 5 + [0] * 4 + [-1] * 4
    assert groups.notes == ["Left out 4 documents with no x."]


def test_a_word_processors_quotes_and_dashes_make_no_new_group():
    assert grouped("O'Neil", "O\u2019Neil", "1990-91", "1990\u201391").names == ["1990-91", "O'Neil"]


def test_numbers_and_dates_are_in_order():
    assert grouped("10", "9", "NA", "10.0")[::2] == (["9", "10"], True)
    assert grouped("2020-02", "2019-11")[::2] == (["2019-11", "2020-02"], True)
    assert grouped("Feb 2020", "Nov 2019")[::2] == (["Nov 2019", "Feb 2020"], True)
    assert grouped("1/13/2020", "11/2/2019")[::2] == (["11/2/2019", "1/13/2020"], True)
    assert grouped("wave 10", "wave 2", ordered=True)[::2] == (["wave 2", "wave 10"], True)
    assert grouped("2020 Q1", "2019 Q4", ordered=True)[::2] == (["2019 Q4", "2020 Q1"], True)
    assert grouped("wave 10", "wave 2")[::2] == (["wave 2", "wave 10"], False)
    assert grouped("b", "c", "a", groups="C, a", ordered=True)[::2] == (["c", "a"], True)


@pytest.mark.parametrize(
    ("values", "breaks", "names", "periods"),
    [
        (["1950", "1899", "1900.0", "n/a", "1790"], "1950,1900", ["1790-1899", "1900", "1950"], [2, 0, 1, -1, 0]),
        (["-0.5", "0.25", "-2"], 0, ["-2 to -0.5", "0.25"], [0, 1, 0]),
        (["1789-07-14", "2001-01-01T00:00:00Z"], [2001], ["1789-07-14", "2001-01-01"], [0, 1]),
        (["1/2/2019", "3/25/2019"], "2019-02-01", ["2019-01-02", "2019-03-25"], [0, 1]),
        (["1.2.2019", "25.1.2019"], "2019-02-01", ["2019-01-25", "2019-02-01"], [1, 0]),
        (["May 5, 1961", "January 20, 2009"], "2000", ["1961-05-05", "2009-01-20"], [0, 1]),
    ],
)
def test_a_break_begins_a_period(values, breaks, names, periods):
    groups = grouped(*values, breaks=breaks)
    assert (groups.names, groups.of_document[::5].tolist(), groups.ordered) == (names, periods, True)


def test_a_files_name_is_cut_by_its_year():
    assert grouped("no1-1790-Washington.txt", "Obama_2009.txt", by="file", breaks=1900).names == ["1790", "2009"]


def test_a_small_group_is_left_out_unless_it_was_asked_for():
    groups = grouped("a", "b", "c", each=[5, 4, 6])
    assert groups.names == ["a", "c"] and "b has 4" in groups.notes[0]
    with pytest.raises(GramvecError, match="needs 5 different documents or more, but b has 4"):
        grouped("a", "b", "c", each=[5, 4, 6], groups="a,b")


@pytest.mark.parametrize(
    ("values", "settings", "message"),
    [
        (["a", "A"], {}, "every document's x is 'a'"),
        ([None], {}, "no document has a value for 'x'"),
        (["1", "2"], {"each": 1}, "1 has 1, 2 has 1; `breaks` joins"),
        (["Whig", "Tory"], {"groups": "whig,tori"}, "no group 'tori'; it has 'Tory', 'Whig'; did you mean"),
        (["a", "b"], {"groups": "a,A"}, "names 'a' twice"),
        (["a", "b"], {"groups": "a"}, "two or more"),
        (["a", "b"], {"cluster": "who", "clusters": [0] * 5 + [1, 2, 3, 4, 5]}, "5 who values or more, but a has 1"),
        (["1800", "1990"], {"breaks": "1900,1950"}, "no document has x from 1900 and before 1950; .* 1800-1990"),
        (["1800", "1990", "c. 1850"], {"breaks": 1900}, "'x' holds 'c. 1850'"),
        (["500", "1,021.5", "1,100"], {"breaks": 1000}, "such as 1234.5, .* holds '1,021.5'"),
        (["31.1.2019", "1.2.2019", "soon"], {"breaks": 2019}, "'x' holds 'soon'"),
        (["low", "high"], {"ordered": True}, r"do not show their order \(high, low\); list them"),
        (["Q1 2020", "Q4 2019"], {"ordered": True}, "do not show their order"),
        (["1/2/2019", "2/1/2019"], {"ordered": True}, "do not show their order"),
        (["red", "blue"], {"breaks": 1900}, "'x' holds 'red'"),
        (["1800", "1990"], {"breaks": "soon"}, "the break 'soon' is not a number"),
        (["1/2/2019", "3/4/2019"], {"breaks": "2019-02-01"}, "the day or the month may come first"),
        (list(map(str, range(101))), {}, "at most 100"),
    ],
)
def test_groups_that_cannot_be_compared_get_a_message(values, settings, message):
    with pytest.raises(GramvecError, match=message):
        grouped(*values, **settings)


def test_any_group_has_a_file_of_its_own_inside_the_folder():
    names = file_names(["Green Party", "../up", "a/b", "A:B", "con", "é" * 300])
    assert [name.removesuffix(".safetensors") for name in names] == [
        "Green Party",
        "_._up",
        "a_b",
        "A_B_",
        "_con",
        "é" * 60,
    ]
