from collections import Counter

import pytest
from annotation.toy_lexicon import WORDS, random_ids, write_tagger, write_wordnet

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.papers.gram.gram_recipes import COMBINED
from gramvec.papers.recipe import Features
from gramvec.pipeline.chain import train_combined
from gramvec.pipeline.work import Work
from gramvec.settings import Model
from gramvec.sources.origins import Sources
from gramvec.vectors.formats import load

MODEL = Model.of({**COMBINED, "dim": 8, "epochs": 3})
WHOLE, SPLIT = Features("lesk", 7, total=40), Features("lesk", 7, words=20, phrases=5)


@pytest.fixture
def trained(tmp_path):
    """On one line without case or punctuation, like text8."""
    (text := tmp_path / "text.txt").write_text(" ".join(WORDS[word] for word in random_ids(5, 20_000, 0, 0)[:-1]))
    sources = Sources({"tagger": write_tagger(tmp_path / "tagger"), "wordnet": write_wordnet(tmp_path / "wordnet")})

    def trained(features, threads=2, model=MODEL):
        return train_combined(Work(tmp_path / str(threads), Job(threads)), [text], model, features, sources)

    return trained


@pytest.mark.parametrize(("features", "words", "phrases"), [(WHOLE, 27, 13), (SPLIT, 20, 5)])
def test_text_to_vectors_of_every_kind(trained, features, words, phrases):
    one, three = (trained(features, threads) for threads in (1, 3))
    assert one.read_bytes() == three.read_bytes()
    vectors = load(one)
    assert Counter(vectors.kinds.tolist()) == {"word": words, "phrase": phrases, "tag": 9, "synset": 7}
    assert vectors.kinds[[vectors.row("<NN>"), vectors.row("thing.n.01")]].tolist() == ["tag", "synset"]


def test_shards_change_no_byte(trained, monkeypatch):
    whole = trained(wide := WHOLE._replace(disambiguator="wide"))
    monkeypatch.setattr("gramvec.pipeline.chain.shards_for", lambda parts: 7)  # some are empty
    assert whole != trained(wide) and whole.read_bytes() == trained(wide).read_bytes()


def test_a_method_that_reads_the_text_is_refused(trained):
    with pytest.raises(GramvecError, match="trains on counts"):
        trained(WHOLE, model=Model())
