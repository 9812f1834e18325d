"""The token stream: a corpus as int32 ids with breaks, in a folder beside its vocabulary."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gramvec.settings import Normalization
from gramvec.text.marks import END as END
from gramvec.text.marks import PUNCTUATION as PUNCTUATION

Ids = NDArray[np.int32]

UNKNOWN = -3  # a word that a model leaves out


def mapped(path: Path, kind: DTypeLike) -> NDArray[Any]:
    """A file as a read-only array, which keeps it open."""
    return np.asarray(np.memmap(path, kind, "r")) if path.stat().st_size else read_only(np.empty(0, kind))


def read_only(ids: Ids) -> Ids:
    """A view that kernels take as they take a memory map, so that one compiled form serves both."""
    view = ids.view()
    view.flags.writeable = False
    return view


class Summary(NamedTuple):
    """Of the text that a stream was read from."""

    normalize: Normalization
    words: int
    units: int
    distinct: int
    checksum: str


@dataclass(frozen=True)
class Stream:
    """Ids are places in `tokens`, which is sorted commonest first."""

    folder: Path

    @property
    def ids_file(self) -> Path:
        return self.folder / "ids.int32"

    @property
    def tokens_file(self) -> Path:
        return self.folder / "tokens.txt"

    @property
    def documents_file(self) -> Path:
        return self.folder / "document-starts.int64"

    @cached_property
    def document_starts(self) -> NDArray[np.int64]:
        """Of a corpus's stream of words: document `i` is `ids[starts[i] : starts[i + 1]]`, which may be empty."""
        return mapped(self.documents_file, np.int64)

    @cached_property
    def ids(self) -> Ids:
        """Memory-mapped and read-only. The last id is END."""
        return mapped(self.ids_file, np.int32)

    @cached_property
    def tokens(self) -> list[str]:
        return self.tokens_file.read_bytes().decode().split("\n")[:-1]

    def commonest(self, count: int) -> list[str]:
        """The first tokens. A large corpus has millions, which would take most of a stage's memory."""
        with self.tokens_file.open("rb") as file:
            return b"".join(islice(file, count)).decode().split("\n")[:-1]

    def ids_of(self, tokens: set[str]) -> dict[str, int]:
        """The ids of those that occur."""
        wanted = {f"{token}\n".encode(): token for token in tokens}
        with self.tokens_file.open("rb") as file:
            return {wanted[line]: place for place, line in enumerate(file if wanted else ()) if line in wanted}

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return self._column("counts")

    @cached_property
    def summary(self) -> Summary:
        return Summary(**json.loads((self.folder / "summary.json").read_text(encoding="utf-8")))

    def write_vocabulary(
        self, tokens: list[str] | bytes, summary: Summary | None = None, **columns: NDArray[Any]
    ) -> None:
        """Write everything but the ids. As bytes, the tokens are one a line. A column has one value for each token."""
        self.folder.mkdir(exist_ok=True)
        self.tokens_file.write_bytes(tokens if isinstance(tokens, bytes) else "\n".join([*tokens, ""]).encode())
        if summary:
            (self.folder / "summary.json").write_text(json.dumps(summary._asdict()), encoding="utf-8")
        for name, values in columns.items():
            np.save(self.folder / f"{name}.npy", values)

    def _column(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.folder / f"{name}.npy"))


class TokenStream(Stream):
    """A stream in a model's vocabulary, which is what training reads."""

    @cached_property
    def uses(self) -> NDArray[np.int64]:
        """About how often each token is trained on. A word inside a joined phrase is counted, but not used."""
        return self._column("uses")

    @cached_property
    def kinds(self) -> NDArray[np.str_]:
        return self._column("kinds")

    @cached_property
    def scores(self) -> NDArray[np.float64] | None:
        """What ranked each phrase; NaN for other tokens."""
        return self._column("scores") if (self.folder / "scores.npy").exists() else None

    @cached_property
    def phrase_statistics(self) -> dict[str, Any]:
        """What a model's file records under `phrases`."""
        return dict(json.loads((self.folder / "phrases.json").read_text(encoding="utf-8")))

    def write_phrase_statistics(self, statistics: dict[str, Any]) -> None:
        (self.folder / "phrases.json").write_text(json.dumps(statistics, sort_keys=True), encoding="utf-8")
