import json

import numpy as np
import pytest
from browsing import ODD

from gramvec.errors import GramvecError
from gramvec.report.explorer import packing
from gramvec.report.explorer.packing import pack
from gramvec.vectors.vectors import Vectors


def unpack(pieces):
    *blocks, vocabulary = pieces
    numbers = [
        (ord(coarse) - 63) * 64 + ord(fine) - 63 - 2048
        for block in blocks
        for coarse, fine in zip(block[: len(block) // 2], block[len(block) // 2 :], strict=True)
    ]
    vocabulary = json.loads(vocabulary)
    return np.reshape(numbers, (-1, vocabulary["dim"])), vocabulary


def test_directions_survive_at_any_scale_and_across_blocks(monkeypatch):
    monkeypatch.setattr(packing, "_NUMBERS_IN_BLOCK", 100)
    matrix = np.random.default_rng(0).normal(size=(len(ODD), 20)) * 10.0 ** np.arange(-6, len(ODD) - 6)[:, None]
    matrix[3] = 0
    model = Vectors(ODD, matrix)
    pieces = list(pack(model))
    numbers, vocabulary = unpack(pieces)
    assert len(pieces) == 4
    assert not any(mark in piece for piece in pieces for mark in "<>")
    assert vocabulary["tokens"] == ODD
    assert vocabulary["squares"] == (numbers**2).sum(axis=1).tolist()
    assert np.abs(numbers / np.sqrt(np.maximum(vocabulary["squares"], 1))[:, None] - model.unit).max() < 3e-4


@pytest.mark.parametrize(("counts", "kept"), [(None, ["a", "b"]), ([1, 5, 1, 9], ["b", "d"])])
def test_a_model_past_the_limit_keeps_its_commonest(monkeypatch, counts, kept):
    monkeypatch.setattr(packing, "MOST_TOKENS", 2)
    numbers, vocabulary = unpack(pack(Vectors(list("abcd"), np.eye(4), counts=counts)))
    assert vocabulary["tokens"] == kept
    assert ["abcd"[at] for at in numbers.argmax(axis=1)] == kept


def test_numbers_that_are_not_finite_are_refused():
    with pytest.raises(GramvecError, match="'b'"):
        list(pack(Vectors(["a", "b"], [[1], [np.nan]])))
