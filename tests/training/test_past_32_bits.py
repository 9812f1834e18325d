"""Positions and offsets past 2**31 and 2**32, in arrays and files that are nearly all untouched zeros."""

from types import SimpleNamespace

import numpy as np
import pytest

from gramvec.corpus.positions import count_ids, index_positions
from gramvec.corpus.stream import END, read_only
from gramvec.grams.count import _count_band
from gramvec.grams.tokenize import Tokenizer, pieces_of
from gramvec.grams.trie import Trie
from gramvec.kernels.random import random_key
from gramvec.training.glove.cooccurrence import _Counter
from gramvec.training.glove.tiles import RECORD, Tiles, stripe_count

pytestmark = pytest.mark.slow
TAIL = [END, *[1, 2, END] * 500]


@pytest.fixture(scope="module", params=[2**31, 2**32])
def text(request):
    ids = np.zeros(request.param + len(TAIL), np.int32)
    ids[request.param :] = TAIL
    counts = np.r_[request.param, 500, 500, np.zeros(200, np.int64)]
    summary = SimpleNamespace(words=counts.sum())
    return SimpleNamespace(ids=read_only(ids), spans=None, counts=counts, summary=summary, far=request.param)


def test_counts_and_positions(text):
    assert count_ids([text.ids], 3).tolist() == [text.far, 500, 500]
    assert index_positions(text.ids, 3, np.array([2]), 2)[1].tolist() == list(range(text.far + 2, len(text.ids), 3))


def test_grams_and_their_tokens(text):
    assert np.concatenate(list(_count_band(text, 3, np.array([1]), 3, 2))).tolist() == [[1, 2, -1, 500]]
    grams = Trie(3, np.array([[1, END], [2, END], [1, 2]]), np.array([1, 2, 3]), 0).longest(
        text.ids, text.far, len(TAIL)
    )
    tokenizer = Tokenizer(np.array([1, 1, 1, 2]), np.array([-1, -1, -1, 1]), np.array([1, 1, 1, 0.5]))
    far, near = (tokenizer.tokens([(first, grams)], random_key(1)) for first in (text.far, text.far % 2**31))
    assert 200 < np.count_nonzero(far == 3) < 300 and far.tolist() != near.tolist()
    assert pieces_of(text.ids, 2**30)[-1][1] == len(text.ids)


def test_cooccurrence(text):
    records, tiles, _ = _Counter(text, np.array([1]), 5, 2).count(0)
    assert (records.tolist(), tiles.tolist()) == ([(0, 0, 500)], [0, 0, 1, 0])


def test_tiles(tmp_path):
    stripes, far = stripe_count(100), 2**32 + 5
    np.savez(tmp_path / "tiles.npz", size=100, counts=np.array([[far, 0], [0, 1]]), seen=np.ones(100, bool))
    with (tmp_path / "records.bin").open("wb") as file:
        file.seek(far * RECORD.itemsize)
        file.write(np.array([(3, 4, 2.5)], RECORD).tobytes())
    tiles = Tiles([tmp_path])
    assert [column.tolist() for column in tiles.stripe(1)] == [[3 * stripes + 1], [4 * stripes + 1], [2.5]]
    assert tiles.addresses()[1, 1] - tiles.addresses()[0, 0] == far * RECORD.itemsize
