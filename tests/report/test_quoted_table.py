import numpy as np

from gramvec.papers import quoted_table


def test_distinct_grams_equal_a_naive_count(monkeypatch):
    monkeypatch.setattr(quoted_table, "_BLOCK", 37)
    monkeypatch.setattr(quoted_table, "_BAND", 300)
    ids = np.random.default_rng(0).integers(-2, 12, 1000).astype(np.int32)
    grams = {tuple(ids[at : at + length]) for length in (1, 2, 3) for at in range(len(ids))}
    assert quoted_table.distinct_grams(ids, 12) == sum(min(gram) >= 0 for gram in grams)
