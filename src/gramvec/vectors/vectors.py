"""The one type for our models and outside ones."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gramvec.errors import GramvecError
from gramvec.job import threads_of
from gramvec.modes import Normalization, recorded_normalization
from gramvec.progress import log
from gramvec.vectors.contents import Contents, Matrix
from gramvec.vectors.nearest import Neighbor, Neighborhood, highest, neighborhood
from gramvec.vectors.spelling import JOINER, KINDS, UnknownWordError, first_repeat, joined, kind_of

if TYPE_CHECKING:
    import pandas as pd
    from gensim.models import KeyedVectors

    from gramvec.text.segment import Segmenter
    from gramvec.vectors.contributions import Composer
    from gramvec.vectors.embedding import Embedder

Query = str | Sequence[str] | ArrayLike
Kind = str | Iterable[str] | None
_NAME_MARK = re.compile(r"[+#@]|^\.\w")  # without it, C++, #metoo or .NET is another word


class Vectors:
    """A row of `matrix` for each token. Phrases are spelled with single spaces: "give up"."""

    def __init__(
        self,
        tokens: Sequence[str],
        matrix: ArrayLike,
        kinds: ArrayLike | None = None,
        counts: ArrayLike | None = None,
        scores: ArrayLike | None = None,
        meta: dict[str, Any] | None = None,
    ) -> None:
        self.tokens = list(tokens)
        self.matrix: Matrix = np.ascontiguousarray(matrix, np.float32)
        self._kinds = None if kinds is None else np.asarray(kinds, str)
        self.counts = None if counts is None else np.asarray(counts, np.int64)
        self.scores = None if scores is None else np.asarray(scores, np.float64)
        self.meta = meta or {}
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.tokens):
            raise GramvecError(f"{len(self.tokens):,} tokens do not fit a matrix of shape {self.matrix.shape}")
        for name, column in {"kinds": self._kinds, "counts": self.counts, "scores": self.scores}.items():
            if column is not None and column.shape != (len(self.tokens),):
                raise GramvecError(f"{len(self.tokens):,} tokens do not fit {name} of shape {column.shape}")

    @property
    def dim(self) -> int:
        return self.matrix.shape[1]

    @property
    def normalize(self) -> str | None:
        """How the model's text was normalised; None for outside vectors."""
        return self.meta.get("settings", {}).get("normalize")

    @property
    def normalization(self) -> Normalization | None:
        """The rules by which the model's text became words, with their language; None for outside vectors."""
        return recorded_normalization(self.meta.get("settings", {}))

    @property
    def matches_any_case(self) -> bool:
        """Whether a lookup may end at a token in another case, as in outside vectors and what was started from them."""
        return self.normalize is None or bool(self.meta.get("any_case"))

    @cached_property
    def kinds(self) -> NDArray[np.str_]:
        """`word`, `phrase`, `tag` or `synset` for each row; unless given, told from the spelling."""
        if self._kinds is not None:
            return self._kinds
        known = set() if self.normalize else set(self.tokens)
        return np.array([kind_of(token, known) for token in self.tokens], str)

    @cached_property
    def index(self) -> dict[str, int]:
        """The row of each exact spelling."""
        index = dict(zip(self.tokens, range(len(self)), strict=True))
        if len(index) < len(self) and (rows := first_repeat(self.tokens)):
            raise GramvecError(f"the token {self.tokens[rows[0]]!r} stands in both row {rows[0]} and row {rows[1]}")
        return index

    @cached_property
    def folded(self) -> dict[str, int]:
        """The first row of each spelling in lower case. Vector files list the commonest tokens first."""
        return {self.tokens[row].lower(): row for row in reversed(range(len(self)))}

    @cached_property
    def norms(self) -> Matrix:
        """The length of each row, or 1 for a row of zeros. Refuses rows that are not finite."""
        norms = np.sqrt(np.einsum("ij,ij->i", self.matrix, self.matrix))
        if len(bad := np.flatnonzero(~np.isfinite(norms))):
            raise GramvecError(f"the vector of {self.tokens[bad[0]]!r} (row {bad[0]}) has no finite length")
        return np.where(norms > 0, norms, np.float32(1))

    @cached_property
    def unit(self) -> Matrix:
        """The rows at length 1; a row of zeros stays so."""
        return self.matrix / self.norms[:, None]

    def find(self, text: str) -> int | None:
        """The row of the exact spelling, else of the text as the model normalises it; `_` and space match.

        Outside vectors have no normalising: there, the first row that is equal in lower case stands in.
        """
        if (row := self.index.get(text)) is not None:
            return row
        if _is_plain(text):
            return self.folded.get(text) if self.matches_any_case else None
        spellings = [text.replace(JOINER, " ").strip(" "), text.replace(" ", JOINER)]
        if self.normalization is not None:
            from gramvec.text.normalize import words  # slow to import, and an exact match does without

            normal = [" ".join(words(spelling, self.normalization)) for spelling in (text, spellings[0])]
            spellings += [*normal, normal[1].replace(" ", JOINER)]
        row = _first_row(self.index, spellings)
        if row is None and self.matches_any_case:
            return _first_row(self.folded, map(str.lower, [text, *spellings]))
        return row

    def row(self, text: str) -> int:
        """As `find`, but an unknown word is an error."""
        if not isinstance(text, str):
            raise TypeError(f"a token is a string, not {type(text).__name__}; for many texts, use embed()")
        if (row := self.find(text)) is None:
            raise UnknownWordError(text, self.tokens)
        if _NAME_MARK.search(text) and not _NAME_MARK.search(self.tokens[row]):
            log.warning("%r is not in the vocabulary, so this answers for %r", text, self.tokens[row])
        return row

    def __getitem__(self, text: str) -> Matrix:
        return self.matrix[self.row(text)].copy()

    def vector(self, text: str) -> Matrix:
        """A vector for any word or phrase: its own, or else a guess from its spelling and its words."""
        if not isinstance(text, str) or text in self:
            return self[text]
        if (guess := self.guesses([text]).get(text)) is None:
            raise UnknownWordError(text, self.tokens, ", and no known word is spelled enough like it for a guess")
        return guess

    def guesses(self, texts: Iterable[str], *, threads: int | None = None) -> dict[str, Matrix]:
        """What `vector` gives for each of the texts that is unknown and can be guessed.

        threads: The most to use. By default, one for each CPU. It changes no result.
        """
        unknown = [text for text in dict.fromkeys([texts] if isinstance(texts, str) else texts) if text not in self]
        return self._composer.guess(unknown, threads_of(threads)) if unknown and len(self) else {}

    @cached_property
    def _composer(self) -> "Composer":
        from gramvec.vectors.contributions import Composer

        return Composer(self)

    @cached_property
    def _embedder(self) -> "Embedder":
        from gramvec.vectors.embedding import Embedder

        return Embedder(self._composer)

    def __reduce__(self) -> tuple[type["Vectors"], tuple[Any, ...]]:
        """A pickle or a copy leaves out the indexes, which are made again when needed."""
        return type(self), tuple(self._contents)

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and self.find(text) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} tokens, {self.dim} dimensions>"

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two tokens."""
        return float(_unit(self[first]) @ _unit(self[second]))

    def neighbors(
        self, query: Query, n: int = 10, kind: Kind = None, mix_forms: bool = False, guess: bool = False
    ) -> list[Neighbor]:
        """The `n` tokens nearest by cosine to a term, to several terms together, or to a vector.

        kind: List only tokens of this kind, or of these kinds.
        mix_forms: Also list a term's own forms, its words and the phrases that hold it.
        guess: Take an unknown term's vector from `vector`.
        """
        if mix_forms:
            return highest(self.tokens, self._cosines(*self._target(query, guess), kind), n)
        return self.neighborhood(query, n, kind, guess).others

    def neighborhood(self, query: Query, n: int = 10, kind: Kind = None, guess: bool = False) -> Neighborhood:
        """`others` is what `neighbors` lists, and `forms` is what it passed over."""
        target, rows = self._target(query, guess)
        return neighborhood(self.tokens, self._cosines(target, rows, kind), n, [self.tokens[row] for row in rows])

    def analogy(self, a: str, b: str, c: str, n: int = 10, kind: Kind = None) -> list[Neighbor]:
        """`a` is to `b` as `c` is to what? The tokens nearest to b - a + c, apart from those three."""
        target = _unit(self[b]) - _unit(self[a]) + _unit(self[c])
        return highest(self.tokens, self._cosines(target, [self.row(text) for text in (a, b, c)], kind), n)

    def _target(self, query: Query, guess: bool) -> tuple[Matrix, list[int]]:
        """A query's vector, and the rows of its terms."""
        terms: Any = [query] if isinstance(query, str) else query
        if np.ndim(terms) == 1 and len(terms) and all(isinstance(term, str) for term in terms):
            rows = [self.row(term) for term in terms if not guess or term in self]
            guessed = [_unit(self.vector(term)) for term in terms if guess and term not in self]
            return np.vstack([self.matrix[rows] / self.norms[rows, None], *guessed]).sum(axis=0), rows
        vector = np.asarray(query)
        if vector.shape != (self.dim,) or vector.dtype.kind not in "fiu" or not np.isfinite(vector).all():
            raise GramvecError(f"a query is a term, a list of terms or a vector of {self.dim} finite numbers")
        return vector.astype(np.float32), []

    def _cosines(self, target: Matrix, excluded: list[int], kind: Kind) -> Matrix:
        cosines = self.matrix @ _unit(target) / self.norms
        cosines[excluded] = -np.inf
        if kind is not None:
            cosines[~self._of_kind(kind)] = -np.inf
        return cosines

    def _of_kind(self, kind: str | Iterable[str]) -> NDArray[np.bool_]:
        kinds = [kind] if isinstance(kind, str) else list(kind)
        if unknown := [name for name in kinds if name not in KINDS]:
            raise GramvecError(f"unknown kind {unknown[0]!r}; the kinds are {', '.join(KINDS)}")
        return np.isin(self.kinds, kinds)

    @cached_property
    def _segmenter(self) -> "Segmenter":
        from gramvec.text.segment import Segmenter

        if self.normalization is None:
            return Segmenter([token.replace(JOINER, " ") for token in self.folded], "cased", any_case=True)
        return Segmenter(self.tokens, self.normalization, kept=self.meta.get("phrases", {}).get("kept", ()))

    def token_batches(self, text: str) -> Iterator[list[str]]:
        """What `tokenize` gives, some thousands of tokens at a time, for a text of any length."""
        if not isinstance(text, str):
            raise GramvecError(f"a text is a string, not {type(text).__name__}")
        if self.normalization is not None:
            return self._segmenter.batches(text)
        if text in self.index:  # outside vectors have keys that no rule for words would give, such as /c/en/tea
            return iter([[text]])
        return (list(map(self._as_held, batch)) for batch in self._segmenter.batches(text))

    def _as_held(self, token: str) -> str:
        row = self.find(token)
        return token if row is None else self.tokens[row]

    def tokenize(self, text: str) -> list[str]:
        """A text as the model's words and phrases, the same way every time. Unknown words stay."""
        if isinstance(text, str) and _is_plain(text) and self.normalize:
            return [text]
        return list(chain.from_iterable(self.token_batches(text)))

    def embed(self, texts: str | Iterable[str], *, plain: bool = False, threads: int | None = None) -> Matrix:
        """A vector for each text, in which rarer words count more and unknown ones are guessed.

        A text that is one known token gets that token's vector. A text with nothing to go on gets zeros and a warning.

        plain: Give the mean vector of the text's known words and phrases instead.
        threads: The most to use. By default, one for each CPU. It changes no result.
        """
        from gramvec.vectors.embedding import as_texts

        if isinstance(texts, str):
            return self.embed([texts], plain=plain, threads=threads)[0]
        return self._embedder.embed(as_texts(texts), plain, threads_of(threads))

    def phrases(self) -> "pd.DataFrame":
        """Every phrase, in the model's order, with its length in words and, if known, its count and score."""
        import pandas as pd

        rows = np.flatnonzero(self.kinds == "phrase")
        phrases = [self.tokens[row] for row in rows]
        return pd.DataFrame(
            {
                "phrase": pd.array(phrases, "str"),
                "words": np.array([(phrase.count(" ") or phrase.count(JOINER)) + 1 for phrase in phrases], np.int64),
                "count": np.nan if self.counts is None else self.counts[rows],
                "score": np.nan if self.scores is None else self.scores[rows],
            }
        )

    def to_gensim(self, joiner: str = JOINER) -> "KeyedVectors":
        """A copy as gensim's KeyedVectors, with phrases spelled as in our word2vec files: give_up."""
        try:
            from gensim.models import KeyedVectors
        except ImportError:
            raise GramvecError("to_gensim needs gensim; install it, or save a .bin file, which it reads") from None
        converted = KeyedVectors(self.dim)
        converted.add_vectors(joined(self.tokens, joiner), self.matrix)
        if self.counts is not None:
            converted.expandos["count"] = self.counts.copy()
        return converted

    def to_projector(self, folder: str | os.PathLike[str], limit: int | None = None) -> None:
        """Write the first `limit` rows, or all, as a folder for `tensorboard --logdir`."""
        from gramvec.vectors.projector import write_projector

        write_projector(self._contents, folder, limit)

    def to_model2vec(self, folder: str | os.PathLike[str]) -> None:
        """Write a folder for model2vec and sentence-transformers, whose vectors for texts are those of `embed`."""
        from gramvec.vectors.model2vec import write_model2vec

        write_model2vec(self._embedder, folder)

    def save(self, path: str | os.PathLike[str], joiner: str = JOINER) -> None:
        """Write the format that the suffix names: .safetensors, .bin, .vec or .txt."""
        from gramvec.vectors.saving import save

        save(self._contents, path, joiner)

    @property
    def _contents(self) -> Contents:
        return Contents(self.tokens, self.matrix, self.kinds, self.counts, self.scores, self.meta)


def _is_plain(text: str) -> bool:
    """Whether a text is one word that no normalising changes."""
    return text.isascii() and text.isalpha() and text.islower()


def _first_row(index: dict[str, int], spellings: Iterable[str]) -> int | None:
    return next((index[spelling] for spelling in spellings if spelling in index), None)


def _unit(vector: Matrix) -> Matrix:
    return vector / (np.linalg.norm(vector) or np.float32(1))
