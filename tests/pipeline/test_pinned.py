"""Small models by the papers' recipes keep their bytes. Pin anew only for a change that is meant to alter them."""

import hashlib
import re

import pytest
import standins

import gramvec
from gramvec.papers.gram.gram_recipes import GRAM, GRAM_AS_CODED, WORDS_ONLY
from gramvec.papers.salience.salience_recipe import SALIENCE

PINNED = {
    "gram": (GRAM, "6342b00277cb09c9"),
    "gram-as-coded": (GRAM_AS_CODED, "88d59a467c337b65"),
    "words-only": (WORDS_ONLY, "676e534f3e126369"),
    "cbow": (SALIENCE, "b1575fd411006c22"),
    "skipgram": (SALIENCE | {"method": "skipgram"}, "59ba84a0b21b481c"),
}


def checksum(recipe):
    text = [" ".join(re.findall("[a-z]+", paragraph.lower())) for paragraph in standins.paragraphs(400)]
    vectors = gramvec.train(text, **recipe | {"dim": 16, "epochs": 2})
    return hashlib.sha256("\n".join(vectors.tokens).encode() + vectors.matrix.tobytes()).hexdigest()[:16]


@pytest.mark.parametrize("name", PINNED)
def test_tokens_and_numbers_are_as_pinned(name):
    recipe, pinned = PINNED[name]
    assert checksum(recipe) == pinned
