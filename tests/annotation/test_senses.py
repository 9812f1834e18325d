import math
import re
import shutil
from collections import Counter

import numpy as np
import pytest
from annotation.toy_lexicon import WORDS, all_synsets, nltk_wordnet, random_ids, write_wordnet
from nltk.wsd import lesk

from gramvec.annotation import signatures as glosses
from gramvec.annotation.senses import NO_SENSE, WIDE, Disambiguator, _likely_senses
from gramvec.annotation.wordnet import WordNet
from gramvec.corpus.stream import END
from gramvec.errors import GramvecError
from gramvec.text.normalize import words


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_wordnet(tmp_path_factory.mktemp("toy") / "wordnet")


@pytest.fixture
def wordnet(folder, monkeypatch):
    monkeypatch.setattr(glosses, "_COMMON", 0.5)  # among so few glosses, every word is common
    return WordNet.load(folder)


def window(ids, at, reach):
    first, last = at, at + 1
    while first > max(0, at - reach) and ids[first - 1] != END:
        first -= 1
    while last <= at + reach and ids[last] != END:
        last += 1
    return ids[first:last]


def choices(wordnet, method, tokens, ids, weighing=None):
    """The entry and the chosen synset at each word, with parts of speech in rotation."""
    places = np.flatnonzero(ids >= 0)
    entries = [(tokens[ids[at]], "nvnar"[at % 5]) for at in places]
    disambiguator, wanted = Disambiguator(wordnet, method, tokens, entries), np.full(len(ids), -1, np.int32)
    disambiguator.weighing = weighing or disambiguator.weighing
    wanted[places] = range(len(places))
    return zip(places, entries, disambiguator.choose(ids, wanted)[places], strict=True)


def assert_lesk_equals_nltk(ours, theirs, tokens, ids):
    later_senses = 0
    for at, (word, pos), sense in choices(ours, "lesk", tokens, ids):
        expected = lesk([tokens[near] for near in window(ids, at, 5)], word, pos, theirs.synsets(word))
        assert (None if sense == NO_SENSE else ours.name(sense)) == (expected and expected.name())
        later_senses += sense in ours.senses(word, pos)[1:]
    assert later_senses > 5


@pytest.mark.parametrize("ends", [0, 0.2])
def test_lesk_equals_nltk(wordnet, folder, ends):
    assert_lesk_equals_nltk(wordnet, nltk_wordnet(folder), WORDS, random_ids(1, 3000, ends, marks=0))


@pytest.mark.slow
def test_lesk_equals_nltk_on_real_text(data, tmp_path):
    shutil.unpack_archive(data / "lexical/wordnet.zip", tmp_path)
    text = words(re.sub("<[^>]*>", " ", (data / "eval/wsd/ALL.data.xml").read_text()), "letters")[:8000]
    tokens, ids = np.unique(text, return_inverse=True)
    ours, theirs = WordNet.load(tmp_path), nltk_wordnet(tmp_path / "wordnet")
    assert_lesk_equals_nltk(ours, theirs, tokens.tolist(), np.append(ids, END).astype(np.int32))


def test_wide_signatures_equal_a_naive_version(wordnet):
    def stem(word):
        forms = wordnet.base_forms(word, "v") + [form for form in wordnet.base_forms(word, "n") if len(form) > 2]
        return min(forms or [word], key=len)

    def stems(*texts):
        return {stem(word) for word in re.findall("[a-z]+", " ".join(texts).lower())}

    every = range(len(wordnet))
    names = [stems(*synset.lemmas) for synset in all_synsets(wordnet)]
    texts = [stems(*synset.lemmas, synset.definition, *synset.examples) for synset in all_synsets(wordnet)]
    links = [{to for _, to, _ in wordnet.pointers(synset)} for synset in every]
    tokens = sorted(set().union(*texts))
    signatures, terms = glosses.wide_glosses(wordnet, list(every), tokens)
    for synset in every:
        mentions = Counter()
        for token in tokens:
            mentions[token] = 3 * (token in texts[synset]) + sum(token in texts[near] for near in links[synset])
            mentions[token] += 0.3 * sum(token in names[far] for near in links[synset] for far in links[near])
        rarity = [max(0, math.log(len(wordnet) / (1 + sum(token in text for text in texts))) - 0.5) for token in tokens]
        expected = np.sqrt(list(mentions.values())) * rarity
        expected *= glosses.WEIGHT_UNIT / np.linalg.norm(expected) ** 0.5
        row = slice(*signatures.starts[synset : synset + 2])
        found = dict(zip(signatures.terms[row].tolist(), signatures.weights[row].tolist(), strict=True))
        assert [found.get(term, 0) for term in terms] == pytest.approx(expected, abs=0.501)


@pytest.mark.parametrize(("ends", "weighing"), [(0, WIDE._replace(near=2, far=9)), (0.1, WIDE)])
def test_wide_equals_a_naive_version(wordnet, ends, weighing):
    ids, chosen = random_ids(2, 1500, ends, marks=0), set()
    signatures, terms = glosses.wide_glosses(wordnet, list(range(len(wordnet))), WORDS)

    def score(sense, prior, at):
        row, overlap, draws = slice(*signatures.starts[sense : sense + 2]), 0, 0
        for reach, gain in (weighing[:2], weighing[2:]):
            context = terms[window(ids, at, reach)]
            overlap += gain * int(signatures.weights[row][np.isin(signatures.terms[row], context)].sum())
            draws += gain * len(context)
        return prior + overlap - int(draws * signatures.chance[sense])

    for at, entry, sense in choices(wordnet, "wide", WORDS, ids, weighing):
        [candidates], priors = _likely_senses(wordnet, [entry], False)
        scores = [score(candidate, prior, at) for candidate, prior in zip(candidates, priors, strict=True)]
        assert sense == (candidates[np.argmax(scores)] if candidates else NO_SENSE)
        chosen.add(sense)
    assert set(wordnet.senses("bank")) <= chosen


@pytest.mark.parametrize(
    ("text", "lemmatized", "expected"),
    [
        ("bank", False, "bank.n.01"),
        ("bank rivers water land", False, "bank.n.02"),
        ("glasses", False, "glass.n.01"),  # WordNet's counts outweigh the exact spelling
        ("glasses", True, "glasses.n.01"),
    ],
)
def test_wide_weighs_order_counts_and_context(wordnet, text, lemmatized, expected):
    tokens = text.split()
    disambiguator = Disambiguator(wordnet, "wide", tokens, [(tokens[0], "n")], lemmatized)
    senses = disambiguator.choose(np.array([*range(len(tokens)), END]), np.array([0] + [-1] * len(tokens)))
    assert senses.tolist() == [wordnet.number(expected)] + [NO_SENSE] * len(tokens)


@pytest.mark.parametrize("method", ["lesk", "wide"])
def test_text_that_wordnet_does_not_know_has_no_senses(wordnet, method):
    assert [sense for *_, sense in choices(wordnet, method, ["река"], np.array([0, 0, END]))] == [NO_SENSE] * 2


def test_an_unknown_method_is_refused(wordnet):
    with pytest.raises(GramvecError, match="choose wide or lesk"):
        Disambiguator(wordnet, "best", [], [])
