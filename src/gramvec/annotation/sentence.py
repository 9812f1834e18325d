"""The signals of one sentence, made by the code that annotates a corpus."""

import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gramvec.annotation.annotate import write_annotation
from gramvec.annotation.combine import combine_signals
from gramvec.annotation.tagger import Tagger
from gramvec.annotation.wordnet import WordNet
from gramvec.corpus.signals import FULL_WEIGHT, Signals
from gramvec.corpus.stream import END, PUNCTUATION, Summary
from gramvec.errors import GramvecError
from gramvec.grams.lattice import Lattice
from gramvec.job import Job
from gramvec.text.normalize import BREAK, words_and_breaks

LONGEST_GRAM = 3


class Signal(NamedTuple):
    token: str
    kind: str  # word, phrase, tag or synset
    start: int  # in words
    length: int
    weight: float  # 0.5 for a synset that is only related to the chosen one
    gloss: str  # of a synset


def sentence_signals(
    text: str, wordnet: WordNet, tagger: Tagger, phrases: Collection[str] | None = None, disambiguator: str = "wide"
) -> list[Signal]:
    """Every signal of a text, in order. Its phrases are all runs of two or three words, or only those listed."""
    found = words_and_breaks(text, "letters")
    found = [word for word, before in zip(found, [BREAK, *found], strict=False) if word or before]
    if not found:
        raise GramvecError(f"there are no words to annotate in {text!r:.60}")
    tokens = list(dict.fromkeys(filter(None, found)))
    index = {BREAK: PUNCTUATION} | {token: number for number, token in enumerate(tokens)}
    ids = np.array([*map(index.__getitem__, found), END], np.int32)
    with tempfile.TemporaryDirectory() as name:
        notes, grams, signals = (Path(name) / part for part in ("notes", "grams", "signals"))
        write_annotation(notes, 1, ids, range(len(ids)), tokens, tagger, wordnet, disambiguator)
        _write_grams(grams, found, phrases)
        combine_signals(signals, Job(threads=1), grams=grams, annotations=[notes], synsets=len(wordnet))
        return _listed(Signals(signals), wordnet)


def _write_grams(out: Path, found: list[str], phrases: Collection[str] | None) -> None:
    """A grams folder whose vocabulary is the text's own words and phrases."""
    index: dict[str, int] = {}
    shorter, counts, ids = [], [], []
    for start in range(len(found)):
        longest = -1
        for length in range(1, LONGEST_GRAM + 1):
            run = found[start : start + length]
            gram = " ".join(run)
            if len(run) == length and all(run) and (length == 1 or phrases is None or gram in phrases):
                if gram not in index:
                    index[gram] = len(index)
                    shorter.append(longest)
                    counts.append(0)
                longest = index[gram]
                counts[longest] += 1
        ids.append(longest if found[start] else PUNCTUATION)
    summary = Summary("letters", words=sum(map(bool, found)), units=1, distinct=len(index), checksum="")
    grams, lengths = Lattice(out), np.array([gram.count(" ") + 1 for gram in index])
    grams.write_vocabulary(list(index), summary, counts=np.array(counts), lengths=lengths, shorter=np.array(shorter))
    grams.write_phrase_statistics({})
    np.array([*ids, END], np.int32).tofile(grams.ids_file)


def _listed(signals: Signals, wordnet: WordNet) -> list[Signal]:
    assert signals.spans is not None
    kinds, wrapped = signals.kinds.tolist(), signals.spans["start"]
    starts = np.cumsum(np.diff(wrapped, prepend=wrapped[:1]), dtype=np.int64).tolist()
    listed = []
    for signal, start, (_, length, halves) in zip(signals.ids.tolist(), starts, signals.spans.tolist(), strict=True):
        if signal != END:
            token, kind = signals.tokens[signal], kinds[signal]
            gloss = wordnet.gloss(token) if kind == "synset" else ""
            listed.append(Signal(token, kind, start, length, halves / FULL_WEIGHT, gloss))
    return listed
