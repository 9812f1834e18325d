import json
import os
import pickle
import random
import shutil

import numpy as np
import pytest
from nltk.tag.perceptron import PerceptronTagger

from gramvec.annotation.perceptron import Perceptron, read_perceptron
from gramvec.annotation.tagger import NO_TAG, Tagger
from gramvec.errors import GramvecError

TAGS = ["DT", "JJ", "NN", "VB", "``"]
WORDS = [
    "the",
    "The",
    "dog",
    "DOGS",
    "well-known",
    "-ish",
    "1984",
    "3rd",
    "١٩٨٤",
    "İstanbul",
    "a b",
    "",
    "-START-",
    "é",
]


def nltk_tagger(model):
    tagger = PerceptronTagger(load=False)
    tagger.decode_json_params(model)
    return tagger


def nltk_tags(model, sentences):
    tagger = nltk_tagger(model)
    return [[tag for _, tag in tagger.tag(sentence)] for sentence in sentences]


def random_sentences(rng, count):
    return [rng.choices(WORDS, k=rng.randrange(8)) for _ in range(count)]


def random_model(rng, values):
    """Weights for most of the features that NLTK itself makes of such sentences."""
    tagger, features = PerceptronTagger(load=False), {}
    for sentence in random_sentences(rng, 300):
        context = [*tagger.START, *map(tagger.normalize, sentence), *tagger.END]
        for at, word in enumerate(sentence):
            features |= tagger._get_features(at, word, context, *rng.choices([*TAGS, *tagger.START], k=2))
    kept = [name for name in features if rng.random() < 0.9]
    return Perceptron(
        {name: {tag: rng.choice(values) for tag in rng.sample(TAGS, 3)} for name in kept}, {"the": "DT"}, TAGS
    )


@pytest.mark.parametrize(
    "values",
    [[-1.0, 1.0], [0.1, 0.2, 0.3, -0.1], [30.0, 1e-9, -1e-9], [-34.39, -2.5], [n / 7 for n in range(-99, 99)]],
    ids=["exact ties", "ties that the order of addition breaks", "below rounding", "negative", "varied"],
)
def test_tags_equal_nltks(values):
    rng = random.Random(1)
    model, sentences = random_model(rng, values), random_sentences(rng, 600)
    assert Tagger(model).tag(sentences) == nltk_tags(model, sentences)


def test_ids_of_one_endless_line_and_of_sentences():
    rng = random.Random(2)
    model = random_model(rng, [0.5, -1.25, 2.0])
    tagger, ids = Tagger(model), np.array(rng.choices(range(len(WORDS)), k=5000), np.int32)
    words = [WORDS[number] for number in ids]
    assert [tagger.tags[tag] for tag in tagger.tag_ids(ids, WORDS)] == nltk_tags(model, [words])[0]
    ids[[10, 11]] = -1, -2
    first, second = nltk_tags(model, [words[:10], words[12:]])
    expected = [*map(TAGS.index, first), NO_TAG, NO_TAG, *map(TAGS.index, second)]
    assert tagger.tag_ids(ids, WORDS).tolist() == expected
    assert tagger.tag([]) == []
    with pytest.raises(IndexError):
        tagger.tag_ids(ids, WORDS[:3])


def test_every_published_form_loads_alike(tmp_path):
    model = random_model(random.Random(3), [0.5, -1.0])
    (folder := tmp_path / "json").mkdir()
    for part, value in model._asdict().items():
        (folder / f"averaged_perceptron_tagger_eng.{part}.json").write_text(json.dumps(value))
    shutil.make_archive(tmp_path / "tagger", "zip", folder)
    (tmp_path / "tron.pickle").write_bytes(pickle.dumps((model.weights, model.tagdict, set(TAGS)), protocol=2))
    for name in ("json", "tagger.zip", "tron.pickle"):
        assert read_perceptron(tmp_path / name) == model
    (folder / "averaged_perceptron_tagger_eng.tagdict.json").unlink()
    with pytest.raises(GramvecError, match="lacks the tagger's tagdict"):
        Tagger.load(folder)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps((os.getcwd, {}, set())), "getcwd"),
        (pickle.dumps(({}, {}, set(TAGS)))[:-9], "cannot read"),
        (pickle.dumps(({"bias": {"XX": 1.0}}, {}, set(TAGS))), "do not belong together"),
    ],
    ids=["names a function", "cut short", "unknown tag"],
)
def test_bad_pickles_are_refused(tmp_path, content, message):
    (tmp_path / "tagger.pickle").write_bytes(content)
    with pytest.raises(GramvecError, match=message):
        Tagger.load(tmp_path / "tagger.pickle")


def test_weights_that_are_not_finite_are_refused(tmp_path):
    (tmp_path / "tagger.pickle").write_bytes(pickle.dumps(({"bias": {"NN": float("nan")}}, {}, ["NN"])))
    with pytest.raises(GramvecError, match="not finite"):
        Tagger.load(tmp_path / "tagger.pickle")


def test_real_weights_on_the_english_web_treebank(data):
    text = next((data / "eval/ud-ewt").glob("*test*")).read_text(encoding="utf-8")
    rows = [[line.split("\t") for line in block.split("\n")] for block in text.split("\n\n")]
    sentences = [[cells[1] for cells in block if cells[0].isdigit()] for block in rows]
    model = read_perceptron(data / "lexical/averaged_perceptron_tagger_eng.zip")
    assert sum(map(len, sentences)) == 25094
    assert Tagger(model).tag(sentences) == nltk_tags(model, sentences)
