"""Text with a role for each token: through the tagger, or from a corpus that is tagged already."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gramvec.annotation.tagger import NO_TAG, Tagger
from gramvec.corpus.archives import entries
from gramvec.corpus.stream import END
from gramvec.errors import GramvecError
from gramvec.knowledge import roles as role
from gramvec.knowledge.sentences import sentences
from gramvec.text.intern import Interner

_MAX_TOKENS = 2**20  # distinct; past this a lexicon starts afresh, which bounds memory
_BLOCK_BYTES = 2**22


@dataclass(frozen=True)
class Tagged:
    """Whole sentences, each followed by END."""

    ids: NDArray[np.int32]
    tokens: list[str]
    is_word: NDArray[np.bool_]  # for each id, as against punctuation
    word_roles: NDArray[np.uint8]  # for each token
    tag_roles: Callable[[], NDArray[np.uint8]]  # for each id; the slow part, left for a worker thread

    def roles(self) -> NDArray[np.uint8]:
        by_word = np.append(self.word_roles, np.uint8(role.STOP)).take(self.ids)  # END is the last place
        return by_word + self.tag_roles() * (by_word % role.CAPITAL == role.BY_TAG)


class _Lexicon:
    """Numbers the tokens of successive blocks, and describes each once."""

    def __init__(self, describe: Callable[[list[str]], NDArray[Any]], encoding: str = "utf-8") -> None:
        self._describe, self._encoding = describe, encoding
        self._start()

    def _start(self) -> None:
        self._interner = Interner()
        self.tokens: list[str] = []
        self.described = self._describe([])
        self._roles, self._is_word = np.empty(0, np.uint8), np.empty(0, np.bool_)

    def add(self, text: bytes) -> NDArray[np.int32]:
        if len(self.tokens) > _MAX_TOKENS:
            self._start()
        ids = self._interner.add(text)
        new = self._interner.spelling(len(self.tokens)).decode(self._encoding, "replace").split("\n")[:-1]
        self.tokens += new
        self.described = np.concatenate([self.described, self._describe(new)])
        self._roles = np.concatenate([self._roles, role.word_roles(new)])
        self._is_word = np.concatenate([self._is_word, np.array([token[0].isalnum() for token in new], np.bool_)])
        return ids

    def tagged(self, ids: NDArray[np.int32], tag_roles: Callable[[], NDArray[np.uint8]]) -> Tagged:
        return Tagged(ids, self.tokens, np.append(self._is_word, False).take(ids), self._roles, tag_roles)


def through_tagger(blocks: Iterable[bytes], tagger: Tagger) -> Iterator[Tagged]:
    by_tag = role.tag_roles([*tagger.tags, *[""] * (NO_TAG + 1 - len(tagger.tags))])

    def tag_roles(ids: NDArray[np.int32], traits: NDArray[np.int32]) -> NDArray[np.uint8]:
        return by_tag.take(tagger.tag_traits(ids, traits))

    lexicon = _Lexicon(tagger.traits)
    for block in sentences(blocks):
        ids = lexicon.add(block)
        yield lexicon.tagged(ids, partial(tag_roles, ids, lexicon.described))


def from_vertical(path: Path, encoding: str) -> Iterator[Tagged]:
    """UKWaC's format: a token a line, with its tag in the second or third column, and lines such as <s> between."""
    lexicon = _Lexicon(role.tag_roles, encoding)
    files = sorted(path.rglob("*"), key=lambda file: file.parts) if path.is_dir() else [path]
    any_tagged = False
    for file in (file for file in files if file.is_file()):
        for _, stream in entries(file):
            column = 0
            for block in _vertical_blocks(iter(partial(stream.read, _BLOCK_BYTES), b"")):
                cells = lexicon.add(block.replace(b"<g/>\n", b"").replace(b" ", b"_"))
                ends = np.flatnonzero(cells == END)
                starts = np.concatenate([[0], ends[:-1] + 1])
                cell_roles = np.append(lexicon.described, np.uint8(role.OTHER))[cells]
                nouns = [np.sum(cell_roles[np.minimum(starts + at, ends)] == role.NOUN) for at in (1, 2)]
                column = column or (1 + int(nouns[1] > nouns[0]) if any(nouns) else 0)
                if not column:
                    break  # a note beside the corpus
                any_tagged = True
                ids = np.append(np.where(ends - starts > column, cells[starts], END), END).astype(np.int32)
                yield lexicon.tagged(ids, np.append(cell_roles[np.minimum(starts + column, ends)], np.uint8(0)).copy)
    if not any_tagged:
        raise GramvecError(f"{path} is not a tagged corpus: expected lines of a word, a tab and a Penn tag")


def _vertical_blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Blocks that end with a sentence, if the text marks any."""
    rest = b""
    for chunk in chunks:
        text = (rest + chunk).replace(b"\r\n" if b"\n" in chunk else b"\r", b"\n")
        end = text.rfind(b"\n</s>") + 1 or text.rfind(b"\n\n") + 1 or text.rfind(b"\n") + 1 or len(text)
        if len(chunk) < _BLOCK_BYTES:
            end = len(text)
        rest = text[end:]
        yield text[:end].removeprefix(b"\xef\xbb\xbf") + b"\n"
    if rest:
        yield rest + b"\n"
