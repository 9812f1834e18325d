import numpy as np
import pytest

from gramvec.kernels import rows
from gramvec.kernels.jit import kernel


def compiled_afresh():
    """Whether a new copy of a kernel had to be compiled. Either way it must work."""
    copy, matrix = kernel(rows.scale_to_unit.py_func), np.array([[3, 4]], np.float32)
    copy(matrix, 0.0)
    assert np.allclose(matrix, [[0.6, 0.8]])
    return bool(copy.stats.cache_misses)


def test_a_damaged_entry_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAMVEC_CACHE", str(tmp_path))
    assert compiled_afresh() and not compiled_afresh()
    [entry] = tmp_path.glob("kernels/*/*")
    whole = entry.read_bytes()
    for damaged in b"", whole[:1000], whole[:500] + bytes([whole[500] ^ 1]) + whole[501:]:
        entry.write_bytes(damaged)
        assert compiled_afresh() and not compiled_afresh()


def test_a_closure_is_refused():
    size = 3
    with pytest.raises(TypeError, match="closure"):
        kernel(lambda: size)
