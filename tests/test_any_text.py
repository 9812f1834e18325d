"""Every text, of any size, trains or gets a message whose cause is true."""

import random
import re
from collections import Counter

import numpy as np
import pytest

import gramvec
from gramvec.settings import Normalizing
from gramvec.text.normalize import words

# The letters of a script, and what stands between its words.
SCRIPTS = [
    ("etaoinshrdlu", " "),
    ("aeléçàI'd", " "),
    ("абвгдеіЖ", " "),
    ("كتابجميلـ", " "),
    ("कमलिीहन्द", " "),
    ("東京都大学生のはにをカナ", ""),
    ("กขคนมราิี", ""),
    ("AB01_-#@+.", " "),
    ("😂❤🙂a", " "),
]
CHOICES = {
    "method": ["cbow", "skipgram", "glove"],
    "normalize": ["words", "cased", "letters", "none"],
    "language": ["tr"],
    "phrases": [False],
    "ranking": ["frequency", "importance"],
    "phrase_length": [2, 5],
    "min_count": [1, 3],
    "max_vocabulary": [2, 7],
    "window": [1, 20],
    "epochs": [1, 3],
    "dim": [1, 2, 33],
    "whiten": [False],
}


def random_case(seed):
    draw = random.Random(seed)
    letters, space = draw.choice(SCRIPTS)
    vocabulary = ["".join(draw.choices(letters, k=draw.randint(1, 6))) for _ in range(int(300 ** draw.random()))]
    weights, length = [1 / rank for rank in range(1, len(vocabulary) + 1)], draw.choice([1, 2, 5, 12, 400])
    text = draw.choices(vocabulary, weights, k=int(3000 ** draw.random()))
    lines = [space.join(text[at : at + length]) + draw.choice(["", "."]) for at in range(0, len(text), length)]
    settings = {name: draw.choice(values) for name, values in CHOICES.items() if draw.random() < 0.25}
    return lines * draw.choice([1, 1, 4]), {"dim": 8} | settings


def check(lines, settings, folder):
    mode = Normalizing(**{name: settings[name] for name in Normalizing.model_fields if name in settings}).normalization
    units = [words(line, mode) for line in lines]
    counts = Counter(word for unit in units for word in unit)
    common = [word for word, count in counts.most_common() if count >= settings.get("min_count", 2)]
    try:
        vectors = gramvec.train(lines, threads=1, **settings)
    except gramvec.GramvecError as error:
        known = set(common[: settings.get("max_vocabulary")])
        windows = [[word for word in unit if word in known] for unit in units]
        trainable = [word for window in windows if len(window) > 1 for word in window]
        causes = {
            "no words": not counts,
            "fewer than two words occur": len(common) < 2,
            "no two known words share a window": not trainable,
            "learned nothing .*; add text": len(trainable) < 200 or len(set(trainable)) < 8,
            "nearly every line .* is one word": sum(len(unit) < 2 for unit in units) > len(units) / 2,
        }
        assert any(is_true and re.search(cause, str(error)) for cause, is_true in causes.items()), error
        return
    assert np.isfinite(vectors.matrix).all()
    assert vectors.matrix.any()
    assert {token for token in vectors if " " not in token} <= set(common)
    vectors.neighbors(vectors.tokens[0])
    vectors.save(folder / "vectors.vec")


@pytest.mark.parametrize("seed", range(100))
def test_a_text_trains_or_is_told_the_true_cause(tmp_path, seed):
    check(*random_case(seed), tmp_path)


def test_four_sentences_do_not_diverge():
    lines = ["the baker sells warm bread", "children like the baker", "the bread is warm", "on sundays children sleep"]
    assert all(gramvec.train(lines, dim=8, threads=1).meta["losses"])
    assert 0 in gramvec.train(lines, dim=8, threads=1, sample=0.001, epochs=40).meta["losses"]  # an empty epoch
