"""Co-occurrence counts on disk, cut into tiles by id modulo the number of stripes.

Tile (i, j) holds the records whose word is in stripe i and whose context is in stripe j. Tiles on one
diagonal share no word and no context, so they train at the same time without races. A band is some stripes' tiles:
`records.bin` has them stripe after stripe and tile after tile, and `tiles.npz` has each one's number of records.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import mapped

RECORD = np.dtype([("row", np.uint16), ("column", np.uint16), ("count", np.float32)])  # ids divided by stripes
Records = NDArray[np.void]


def stripe_count(size: int) -> int:
    """Enough that two stripes' vectors stay in a core's cache, and that many threads find work."""
    return min(max(size // 1536, min(32, 1 + size // 64)), 512)


def _read_table(band: Path) -> dict[str, NDArray[Any]]:
    with np.load(band / "tiles.npz") as table:
        return dict(table)


class Tiles:
    def __init__(self, bands: Sequence[Path]) -> None:
        tables = [_read_table(band) for band in bands]
        self.size = int(tables[0]["size"])
        self.stripes = stripe_count(self.size)
        self.counts: Offsets = np.concatenate([table["counts"] for table in tables])
        self.seen = np.logical_or.reduce([table["seen"] for table in tables])  # ids that have any record
        self._stripes: list[Records] = []
        for band, table in zip(bands, tables, strict=True):
            sizes = table["counts"].sum(axis=1)
            self._stripes += np.split(mapped(band / "records.bin", RECORD), np.cumsum(sizes))[:-1]

    def addresses(self) -> Offsets:
        """Where each tile lies in memory, for as long as this object lives."""
        firsts = np.array([records.ctypes.data for records in self._stripes])
        return np.asarray(firsts[:, None] + (np.cumsum(self.counts, axis=1) - self.counts) * RECORD.itemsize)

    def stripe(self, stripe: int) -> tuple[Offsets, Offsets, NDArray[np.float32]]:
        """The word, context and count of each record in a stripe."""
        records = self._stripes[stripe]
        across = np.repeat(np.arange(self.stripes), self.counts[stripe])
        rows, columns = (records[name].astype(np.int64) * self.stripes for name in ("row", "column"))
        return rows + stripe, columns + across, records["count"]


def read_rows(bands: Sequence[Path], ids: Sequence[int] | Offsets) -> Any:
    """Whole rows of the matrix, as a sparse array with one row for each of the distinct `ids`."""
    from scipy.sparse import csr_array

    tiles = Tiles(bands)
    place = np.full(tiles.size, -1)
    place[np.asarray(ids, np.int64)] = np.arange(len(ids))
    found = [(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))]
    for stripe in np.unique(np.asarray(ids, np.int64) % tiles.stripes):
        rows, columns, counts = tiles.stripe(stripe)
        wanted = place[rows] >= 0
        found.append((place[rows[wanted]], columns[wanted], counts[wanted]))
    rows, columns, counts = map(np.concatenate, zip(*found, strict=True))
    return csr_array((counts, (rows, columns)), shape=(len(ids), tiles.size))
