"""Vectors for words that a model lacks, guessed from WordNet. Nothing calls this unless asked to."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gramvec.annotation.wordnet import ALSO_SEE, HYPERNYM, PARTS, SIMILAR_TO, WordNet
from gramvec.progress import log
from gramvec.text.normalize import words
from gramvec.vectors.spelling import JOINER
from gramvec.vectors.vectors import Vectors

Source = Literal["synsets", "definitions"]
Vector = NDArray[np.float64]

_RELATIONS = (HYPERNYM, SIMILAR_TO, ALSO_SEE, "@i", "+", "\\")  # then an instance's class, derivations, pertainyms
_COMMON_ROWS = 1000  # a word at this rank has half the weight of a rare one
_WEAK = 0.25  # a shorter sum, such as that of "a" and "of", is not stretched to full length


def with_unknown_words(vectors: Vectors, wanted: Iterable[str], wordnet: WordNet) -> tuple[Vectors, dict[str, Source]]:
    """New vectors with a row for each wanted word that is missing and that WordNet knows; and which those are."""
    added: dict[str, Source] = {}
    rows: dict[str, Vector] = {}
    missing = [word for word in dict.fromkeys([wanted] if isinstance(wanted, str) else wanted) if word not in vectors]
    guesser = Guesser(vectors, wordnet)
    for word in missing:
        token = _spelled(word, vectors)
        if token and token not in vectors.index and (guess := guesser.guess(word)):
            rows.setdefault(token, guess[0])
            added[word] = guess[1]
    log.info("Guessed vectors from WordNet for %d of %d unknown words", len(added), len(missing))
    return Vectors(
        [*vectors.tokens, *rows],
        np.concatenate([vectors.matrix, np.array(list(rows.values()), np.float32).reshape(-1, vectors.dim)]),
        kinds=[*vectors.kinds, *("phrase" if " " in token else "word" for token in rows)],
        counts=None if vectors.counts is None else np.pad(vectors.counts, (0, len(rows))),
        scores=None if vectors.scores is None else np.pad(vectors.scores, (0, len(rows)), constant_values=np.nan),
        meta={**vectors.meta, "added_words": [*vectors.meta.get("added_words", []), *rows]},
    ), added


def _spelled(word: str, vectors: Vectors) -> str:
    """As the model would have spelled it."""
    spaced = word.replace(JOINER, " ")
    return " ".join(words(spaced, vectors.normalization) if vectors.normalization else spaced.lower().split())


class Guesser:
    """Adds up, for each sense of a word, its base form, synset, synonyms, definition and related synsets."""

    def __init__(self, vectors: Vectors, wordnet: WordNet) -> None:
        self._vectors, self._wordnet = vectors, wordnet
        self._guessed = set(vectors.meta.get("added_words", []))
        self._usual_length = float(np.median(vectors.norms)) if len(vectors) else 1.0

    def guess(self, word: str) -> tuple[Vector, Source] | None:
        """A vector of typical length, and whether a synset's own vector went into it. The word's own never does."""
        wordnet, lemma = self._wordnet, JOINER.join(word.lower().split())
        own = self._vectors.find(word)
        total, source = np.zeros(self._vectors.dim), False
        for pos in PARTS:
            for form in wordnet.base_forms(lemma, pos):
                for place, sense in enumerate(wordnet.lemma_senses(form, pos), 1):
                    parts = {kind: self._mean(texts, own) for kind, texts in self._evidence(form, sense).items()}
                    source |= bool(parts["synset"].any())
                    total += sum(parts.values()) / place
        return (
            (total * (self._usual_length / _length(total)), "synsets" if source else "definitions")
            if total.any()
            else None
        )

    def _evidence(self, form: str, sense: int) -> dict[str, list[str]]:
        wordnet, synset = self._wordnet, self._wordnet.synset(sense)
        related = [to for symbol, to, _ in wordnet.pointers(sense) if symbol in _RELATIONS]
        return {
            "base forms": [form],
            "synset": [synset.name] if synset.name in self._vectors.index else [],
            "synonyms": [lemma for lemma in synset.lemmas if lemma.lower() != form],
            "definition": words(synset.definition, self._vectors.normalization or "words"),
            "related": [lemma for to in related for lemma in wordnet.lemmas(to)]
            + [name for name in map(wordnet.name, related) if name in self._vectors.index],
        }

    def _mean(self, texts: list[str], own: int | None) -> Vector:
        """The direction of the known texts, in which common words count less. Rows are sorted commonest first."""
        vectors, total = self._vectors, np.zeros(self._vectors.dim)
        for row in map(vectors.find, texts):
            if row is not None and row != own and vectors.tokens[row] not in self._guessed:
                vector = vectors.matrix[row].astype(np.float64)
                total += vector / (_length(vector) or 1) * ((row + 1) / (row + 1 + _COMMON_ROWS))
        return total / max(_length(total), _WEAK)


def _length(vector: Vector) -> float:
    return float(np.sqrt((vector * vector).sum()))
