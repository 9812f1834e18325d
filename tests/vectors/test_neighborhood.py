import json

import numpy as np
import pytest
from click.testing import CliRunner

from gramvec import Vectors
from gramvec.cli.query import neighbors
from gramvec.vectors.kinship import are_kin, words_of

NEAREST_FIRST = ["freedom", "freedoms", "religious freedom", "liberty", "freedom-loving", "justice", "peace", "tax"]


def fan(tokens):
    """Each token lies a little further from the first."""
    angles = np.linspace(0, 1.5, len(tokens))
    return Vectors(tokens, np.column_stack([np.cos(angles), np.sin(angles)]))


def names(found):
    return [token for token, _ in found]


@pytest.mark.parametrize(
    "pair",
    [
        "city/cities",
        "make/making",
        "nación/naciones",
        "война/войны",
        "war/civil war",
        "give up/giving up",
        "Tax/tax_cuts",
    ],
)
def test_kin(pair):
    first, second = map(words_of, pair.split("/"))
    assert are_kin(first, second) and are_kin(second, first)


@pytest.mark.parametrize(
    "pair", ["iran/iraq", "austria/australia", "1990/1991", "sku101/sku102", "civil war/cold war", "he/her", "-/--"]
)
def test_not_kin(pair):
    assert not are_kin(*map(words_of, pair.split("/")))


def test_other_words_come_first_and_forms_apart():
    vectors = fan(NEAREST_FIRST)
    others, forms = vectors.neighborhood("freedom", 2)
    assert names(others) == names(vectors.neighbors("freedom", 2)) == ["liberty", "justice"]
    assert names(forms) == ["freedoms", "religious freedom", "freedom-loving"]
    assert names(vectors.neighbors("freedom", 3, mix_forms=True)) == NEAREST_FIRST[1:4]


def test_a_crowd_of_phrases_does_not_shorten_the_list():
    vectors = fan(["county", *(f"c{number} county" for number in range(5000)), "parish", "shire"])
    assert names(vectors.neighbors("county", 5)) == ["parish", "shire"]


def test_several_terms(tmp_path):
    (vectors := fan(NEAREST_FIRST)).save(path := str(tmp_path / "v.safetensors"))
    assert names(vectors.neighbors(["liberty", "tax"], 1)) == ["justice"]

    def output(*arguments):
        return CliRunner().invoke(neighbors, [path, *arguments, "-n", "1"], catch_exceptions=False).stdout

    rows = [line.split("\t")[:2] for line in output("freedom", "tax").splitlines()]
    assert rows == [["freedom", "liberty"], ["tax", "peace"]]
    assert json.loads(output("freedom", "tax", "--json"))[1]["term"] == "tax"
    assert output("liberty", "tax", "--together") == "justice\t1.0000\n"
    assert output("freedom", "--mix-forms").startswith("freedoms\t")
