from collections import Counter

import numpy as np
import pytest
from annotation.toy_lexicon import WORDS, random_ids, write_stream, write_tagger, write_wordnet

from gramvec.annotation import annotate as annotating
from gramvec.annotation import signatures as glosses
from gramvec.annotation import tagging
from gramvec.annotation.annotate import Annotation, annotate
from gramvec.annotation.combine import combine_signals
from gramvec.annotation.senses import Disambiguator
from gramvec.annotation.sentence import sentence_signals
from gramvec.annotation.tagger import Tagger
from gramvec.annotation.tagging import restore_case
from gramvec.annotation.wordnet import WordNet
from gramvec.corpus.signals import Signals
from gramvec.corpus.stream import END, PUNCTUATION, UNKNOWN, Stream, Summary
from gramvec.errors import GramvecError
from gramvec.grams.lattice import Lattice
from gramvec.job import Job

PARTS = {"NN": "n", "NNP": "n", "VB": "v", "VBG": "v", "JJ": "a", "RB": "r"}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    return {"tagger": write_tagger(folder / "tagger"), "wordnet": write_wordnet(folder / "wordnet")}


@pytest.fixture
def lexicons(files, monkeypatch):
    monkeypatch.setattr(glosses, "_COMMON", 0.5)  # among so few glosses, every word is common
    return WordNet.load(files["wordnet"]), Tagger.load(files["tagger"])


def test_names_get_their_capitals_back(lexicons):
    wordnet, tagger = lexicons
    words = ["paris", "zork", "i", "the", "banks", "geese", "iPod", "1984"]
    restored = ["Paris", "Zork", "I", "the", "banks", "geese", "iPod", "1984"]
    assert [restore_case(word, tagger, wordnet) for word in words] == restored


@pytest.mark.parametrize("method", ["lesk", "wide"])
@pytest.mark.parametrize(("ends", "marks"), [(0, 0), (0, 1), (0.02, 0.1)], ids=["one line", "lists", "prose"])
def test_any_shards_blocks_and_threads_equal_one_pass(files, lexicons, tmp_path, monkeypatch, method, ends, marks):
    (wordnet, tagger), ids = lexicons, random_ids(3, 5000, ends, marks)
    tags = tagger.tag_ids(ids, [restore_case(word, tagger, wordnet) for word in WORDS])
    kept = np.flatnonzero(ids != PUNCTUATION)
    parts = [PARTS.get(tagger.tags[tags[at]]) if ids[at] >= 0 else None for at in kept]
    entries = [(WORDS[ids[at]], part) for at, part in zip(kept, parts, strict=True) if part]
    wanted = np.where([part is not None for part in parts], np.cumsum([part is not None for part in parts]) - 1, -1)
    senses = np.full(len(ids), -1)
    senses[kept] = Disambiguator(wordnet, method, WORDS, entries).choose(ids[kept], wanted)

    monkeypatch.setattr(tagging, "STRETCH", 64)
    monkeypatch.setattr(annotating, "STRETCH", 64)
    arguments = {"stream": write_stream(tmp_path / "stream", ids), "disambiguator": method, **files}
    for block, threads, shards in [(64, 3, 1), (640, 1, 3), (64000, 2, 2)]:
        monkeypatch.setattr(annotating, "BLOCK", block)
        made = [Annotation(tmp_path / f"{block}-{shard}") for shard in range(shards)]
        for shard, annotation in enumerate(made):
            annotate(annotation.folder, Job(threads), shard=shard, shards=shards, **arguments)
        assert np.array_equal(np.concatenate([annotation.tags for annotation in made]), tags)
        assert np.array_equal(np.concatenate([annotation.senses for annotation in made]), senses)


@pytest.mark.parametrize(("synsets", "size"), [(0, 500), (6, 80_000), (1000, 500)])
def test_signals_equal_a_naive_listing(files, lexicons, tmp_path, monkeypatch, synsets, size):
    (wordnet, tagger), ids = lexicons, random_ids(4, size)
    monkeypatch.setattr(annotating, "BLOCK", tagging.STRETCH)
    stream, annotation = write_stream(tmp_path / "stream", ids), Annotation(tmp_path / "annotation")
    annotate(annotation.folder, Job(2), stream=stream, disambiguator="lesk", shard=0, shards=1, **files)

    # "zork" is left out, "car" is spelled like a tag, and "the a" is the one phrase.
    tokens, phrase = [*WORDS[:-2], "<NN>", "the a"], len(WORDS) - 1
    longest = np.where(ids == WORDS.index("zork"), UNKNOWN, ids).astype(np.int32)
    longest[:-1][(ids[:-1] == 0) & (ids[1:] == 1)] = phrase
    counts = np.r_[Stream(stream).counts[:-1], np.count_nonzero(longest == phrase)]
    grams = Lattice(tmp_path / "grams")
    grams.folder.mkdir()
    grams.write_phrase_statistics({})
    grams.write_vocabulary(
        tokens,
        Summary("words", len(longest), 1, len(tokens), ""),
        counts=counts,
        lengths=np.r_[[1] * phrase, 2],
        shorter=np.r_[[-1] * phrase, 0],
    )
    longest.tofile(grams.ids_file)

    expected, start = [], 0
    for word, gram, tag, sense in zip(ids, longest, annotation.tags, annotation.senses, strict=True):
        if word == END:
            expected.append(None)
        elif word >= 0:
            found = [("the a", "phrase", 2, 2)] * bool(gram == phrase)
            found += [(WORDS[word], "word", 1, 2)] * (WORDS[word] not in ("car", "zork"))
            found.append((f"<{tagger.tags[tag]}>", "tag", 1, 2))
            if sense >= 0:
                found.append((wordnet.name(sense), "synset", 1, 2))
                found += [(wordnet.name(to), "synset", 1, 1) for to in wordnet.related(sense, "@", "&", "^")]
            expected += [(token, kind, start % 2**16, length, halves) for token, kind, length, halves in found]
            start += 1

    combine_signals(tmp_path / "out", Job(2), grams=grams.folder, annotations=[annotation.folder], synsets=synsets)
    signals = Signals(tmp_path / "out")
    kinds, known = signals.kinds.tolist(), set(signals.tokens)
    listed = [
        None if signal == END else (signals.tokens[signal], kinds[signal], *span)
        for signal, span in zip(signals.ids.tolist(), signals.spans.tolist(), strict=True)
    ]
    assert listed == [row for row in expected if row is None or row[1] != "synset" or row[0] in known]
    uses = Counter(row[0] for row in expected if row and row[1] == "synset")
    assert [uses[token] for token in signals.tokens if token in uses] == sorted(uses.values(), reverse=True)[:synsets]
    assert signals.counts.tolist() == np.bincount(signals.ids[signals.ids >= 0], minlength=len(kinds)).tolist()
    assert len(known) == len(kinds) and "<UH>" not in known and (np.diff(signals.counts) <= 0).all()


def test_one_sentence(lexicons):
    signals = sentence_signals("...Stalling engines, in Paris!", *lexicons, {"stalling engines", "engines in"}, "lesk")
    assert [signal[:5] for signal in signals] == [
        ("stalling engines", "phrase", 0, 2, 1),
        ("stalling", "word", 0, 1, 1),
        ("<VBG>", "tag", 0, 1, 1),
        ("stall.v.01", "synset", 0, 1, 1),
        ("engines", "word", 1, 1, 1),
        ("<NN>", "tag", 1, 1, 1),
        ("engine.n.01", "synset", 1, 1, 1),
        ("thing.n.01", "synset", 1, 1, 0.5),
        ("in", "word", 2, 1, 1),
        ("<IN>", "tag", 2, 1, 1),
        ("paris", "word", 3, 1, 1),
        ("<NNP>", "tag", 3, 1, 1),
        ("paris.n.01", "synset", 3, 1, 1),
    ]
    assert (signals[0].gloss, signals[6].gloss) == ("", "what moves a car")


def test_a_sentence_has_every_short_phrase_unless_told(lexicons):
    phrases = [signal.token for signal in sentence_signals("in the a of", *lexicons) if signal.kind == "phrase"]
    assert phrases == ["in the a", "in the", "the a of", "the a", "a of"]
    with pytest.raises(GramvecError, match="no words"):
        sentence_signals("?!", *lexicons)
