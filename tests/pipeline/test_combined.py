from collections import Counter

import pytest
from annotation.toy_lexicon import WORDS, random_ids, write_tagger, write_wordnet

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.pipeline.combined import COMBINED, Sizes, combined_step, signals_step
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.run import run
from gramvec.settings import Model
from gramvec.sources.origins import Sources
from gramvec.vectors.formats import load

MODEL = Model.of({**COMBINED, "dim": 8, "epochs": 3})
SIZES = Sizes(grams=40, words=20, phrases=5, synsets=7)


@pytest.fixture
def corpus(tmp_path):
    """One line without case or punctuation, like text8."""
    (tmp_path / "text.txt").write_text(" ".join(WORDS[word] for word in random_ids(5, 20_000, 0, 0)[:-1]))
    sources = Sources({"tagger": write_tagger(tmp_path / "tagger"), "wordnet": write_wordnet(tmp_path / "wordnet")})
    return Corpus.of_paths([tmp_path / "text.txt"], sources)


@pytest.mark.parametrize(("vocabulary", "words", "phrases"), [("combined", 27, 13), ("combined-s", 20, 5)])
def test_text_to_vectors_of_every_kind(corpus, tmp_path, vocabulary, words, phrases):
    step = combined_step(corpus, vocabulary, MODEL, "lesk", SIZES)
    one, three = (run(step, tmp_path / str(threads), Job(threads)) for threads in (1, 3))
    assert one.read_bytes() == three.read_bytes()
    vectors = load(one)
    assert Counter(vectors.kinds.tolist()) == {"word": words, "phrase": phrases, "tag": 9, "synset": 7}
    assert vectors.kinds[[vectors.row("<NN>"), vectors.row("thing.n.01")]].tolist() == ["tag", "synset"]


def test_shards_change_no_byte(corpus, tmp_path, monkeypatch):
    whole = run(combined_step(corpus, "combined", MODEL, "wide", SIZES), tmp_path / "work", Job(2))
    for module in ("models", "combined"):
        monkeypatch.setattr(f"gramvec.pipeline.{module}.shards_of", lambda corpus, model: 7)  # some are empty
    sharded = run(combined_step(corpus, "combined", MODEL, "wide", SIZES), tmp_path / "work", Job(2))
    assert whole != sharded and whole.read_bytes() == sharded.read_bytes()


def test_both_vocabularies_share_one_annotation(corpus):
    first, second = (signals_step(corpus, vocabulary, MODEL) for vocabulary in ("combined", "combined-s"))
    assert first.key != second.key
    assert first.inputs["annotations"][0].key == second.inputs["annotations"][0].key


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("combined-x", MODEL), "choose combined or combined-s"),
        (("combined", MODEL, "best"), "choose wide or lesk"),
        (("combined", Model()), "trains on counts"),
    ],
)
def test_wrong_choices_are_refused_while_planning(corpus, arguments, message):
    with pytest.raises(GramvecError, match=message):
        combined_step(corpus, *arguments)
