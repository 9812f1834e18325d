"""Part-of-speech tags for a token stream, which has lost its capitals and may have no sentence ends."""

import numpy as np
from numpy.typing import NDArray

from gramvec.annotation.tagger import Tagger
from gramvec.annotation.wordnet import PARTS, WordNet
from gramvec.corpus.stream import END, Ids

# Each tag depends on those before it, so the tagger starts afresh at fixed places in the stream, whatever the
# blocks are. A lead-in lets it settle on the tags that it would have reached without the restart.
STRETCH = 4096
_LEAD_IN, _LOOK_AHEAD = 24, 2


class StreamTagger:
    def __init__(self, tagger: Tagger, wordnet: WordNet, tokens: list[str]) -> None:
        self._tagger = tagger
        self._traits = tagger.traits([restore_case(token, tagger, wordnet) for token in tokens])

    def tag(self, ids: Ids, start: int, stop: int) -> NDArray[np.uint8]:
        """The tags of ids[start:stop], where `start` is a multiple of STRETCH."""
        stop = min(stop, len(ids))
        firsts = range(start, stop, STRETCH)
        rows = np.full((len(firsts), _LEAD_IN + STRETCH + _LOOK_AHEAD + 1), END, np.int32)
        for row, first in zip(rows, firsts, strict=True):
            lead = min(first, _LEAD_IN)
            piece = ids[first - lead : first + STRETCH + _LOOK_AHEAD]
            row[_LEAD_IN - lead :][: len(piece)] = piece
        tags = self._tagger.tag_traits(rows.ravel(), self._traits).reshape(rows.shape)
        return tags[:, _LEAD_IN : _LEAD_IN + STRETCH].ravel()[: stop - start]


def restore_case(word: str, tagger: Tagger, wordnet: WordNet) -> str:
    """Capitalise what is likely a name: a word that WordNet lacks, or whose first senses it spells so."""
    if word in tagger.fixed or not word.islower():
        return word
    for pos in PARTS if word != "i" else ():
        for form in wordnet.base_forms(word, pos)[:1]:
            if form in wordnet.lemmas(wordnet.lemma_senses(form, pos)[0]):
                return word
    return word.capitalize()
