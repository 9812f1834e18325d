from collections import defaultdict
from itertools import permutations
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.knowledge.entries import Entries, Entry, table_of
from gramvec.knowledge.numbering import number_terms
from gramvec.knowledge.pairs import pair_tables
from gramvec.text.normalize import words

TOKENS = ["dog", "cat", "a", "pet", "card", "loan", "credit card", "essex", "valley", "give up", "quit", "b", "café"]
INDEX = {token: number for number, token in enumerate(TOKENS)}


def written(folder, *rows, mode="words"):
    Entries(table_of([Entry(*row) for row in rows]), {"source": "test"}).write(folder / "entries.parquet")
    number_terms(folder / "entries.terms", Job(), entries=folder / "entries.parquet", normalize=mode)
    return folder / "entries.terms"


def spelt(file, index=INDEX, mode="words"):
    found = defaultdict(list)
    for table in pair_tables([file], index, mode):
        found[table.kind] += [(TOKENS[a], TOKENS[b]) for a, b in table.ids]
    return {kind: sorted(pairs) for kind, pairs in found.items()}


@given(
    definitions=st.lists(
        st.tuples(
            st.sampled_from(["Dog", "Give up", "zebra"]), st.lists(st.sampled_from([*TOKENS, "Cat's;", "(x)", "--"]))
        ),
        max_size=5,
    ),
    lists=st.lists(st.lists(st.sampled_from(["Dog", "cat", "CAFÉ", "credit card", "zebra"]), max_size=6), max_size=5),
    mode=st.sampled_from(["words", "letters"]),
)
def test_pairs_equal_a_naive_version(tmp_path_factory, definitions, lists, mode):
    folder = tmp_path_factory.mktemp("pairs")
    rows = [("definitions", head, 1, "", [" ".join(text)]) for head, text in definitions]
    with mock.patch("gramvec.knowledge.entries.BLOCK_ROWS", 3):
        file = written(folder, *rows, *[("lists", None, 0, "commas", items) for items in lists], mode=mode)
    naive = {
        "definitions": [(head.lower(), word) for head, text in definitions for word in words(" ".join(text), mode)],
        "lists": [pair for items in lists for pair in permutations(map(str.lower, items), 2)],
    }
    naive = {
        kind: sorted((a, b) for a, b in pairs if a != b and {a, b} <= INDEX.keys()) for kind, pairs in naive.items()
    }
    assert spelt(file, mode=mode) == {kind: pairs for kind, pairs in naive.items() if pairs}


def test_a_missing_phrase_falls_back_on_its_noun_unless_it_is_a_name(tmp_path):
    rows = [("lists", None, 0, "and", items) for items in (["loan", "credit card"], ["Essex", "Thames Valley"])]
    file = written(tmp_path, *rows)
    assert spelt(file) == {"lists": [("credit card", "loan"), ("loan", "credit card")]}
    words_only = {token: number for token, number in INDEX.items() if " " not in token}
    assert spelt(file, words_only) == {"lists": [("card", "loan"), ("loan", "card")]}


def test_pairs_keep_their_sense_place_and_label(tmp_path):
    file = written(
        tmp_path,
        ("definitions", "Dog", 2, "obsolete", ["A furry pet"]),
        ("synonyms", "Quit", 3, "", ["give up"]),
        ("synonyms", "Quit", 1, "", ["leave", "give up"]),
        mode="none",
    )
    definitions, synonyms = pair_tables([file], INDEX, "none")
    assert (definitions.source, definitions.kind, definitions.ids.tolist()) == ("test", "definitions", [[0, 2], [0, 3]])
    assert definitions.place.tolist() == [0, 2]
    assert definitions.labelled("obsolete").all() and not synonyms.labelled("obsolete").any()
    assert (synonyms.ids.tolist(), synonyms.sense.tolist()) == ([[9, 10], [10, 9]], [1, 1])


def test_a_term_is_not_mistaken_for_its_letters(tmp_path):
    file = written(tmp_path, ("synonyms", "B12", 1, "", ["pet"]), ("synonyms", "dog", 1, "", ["pet"]), mode="letters")
    assert spelt(file, mode="letters") == {"synonyms": [("dog", "pet"), ("pet", "dog")]}


@pytest.mark.parametrize(
    "text",
    [
        "dog\tcat\ngive up\tquit\n",
        "\ufeffMy pairs\r\n\r\nWord;Related word\r\nDog;CAT\r\n;\r\nGive up;quit",
        'dog,cat,noun\n"give up",quit,verb\n',
        "dog cat\ncat dog\ngive_up quit\n",
    ],
)
def test_a_users_pairs_as_people_save_them(tmp_path, text):
    (tmp_path / "pairs.csv").write_bytes(text.encode())
    assert spelt(tmp_path / "pairs.csv") == {
        "own": [("cat", "dog"), ("dog", "cat"), ("give up", "quit"), ("quit", "give up")]
    }


@pytest.mark.parametrize("text", ["dog cat\ngive up quit\n", "dog\tcat\nquit\n"])
def test_an_unclear_row_is_named(tmp_path, text):
    (tmp_path / "pairs.txt").write_text(text)
    with pytest.raises(GramvecError, match="line 2"):
        spelt(tmp_path / "pairs.txt")


def test_pairs_outside_the_vocabulary_bring_a_warning(tmp_path, caplog):
    (tmp_path / "pairs.tsv").write_text("zebra\tokapi\n")
    assert spelt(tmp_path / "pairs.tsv") == {}
    assert "pairs.tsv: none of its pairs" in caplog.text
