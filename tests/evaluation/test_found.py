import numpy as np
import pytest
from stages import name

from gramvec import Vectors
from gramvec.evaluation.datasets import Pair
from gramvec.evaluation.found import close_pairs, found


def test_close_pairs_are_the_top_fifth_without_like_spellings():
    pairs = [Pair("Tiger", "cat", 9), Pair("money", "moneyed", 10), *[Pair("a", "b", 1)] * 8]
    assert close_pairs(pairs, [Pair("cat", "tiger", 0.9), *[Pair("c", "d", 0.1)] * 4]) == [("cat", "tiger")]


def test_found_equals_gensims_lists_and_our_own(gensim):
    words = [name(number) for number in range(100, 160)]
    rows = np.random.default_rng(0).normal(size=(60, 6))
    vectors = Vectors([*words, *(f"{word} {end}" for end in "xyz" for word in words)], np.tile(rows, (4, 1)))
    vectors.matrix[60:] += np.random.default_rng(1).normal(0, 0.3, (180, 6))
    pairs = [(first, second) for first in words[:12] for second in words[20:]]
    both_ways = [*pairs, *(pair[::-1] for pair in pairs)]
    peer = vectors.to_gensim()
    score = found(vectors, {"set": [*pairs, ("unknown", words[0])]})["set"]
    assert score.close_pairs == len(pairs)
    assert score.found_exported == pytest.approx(np.mean([b in dict(peer.most_similar(a)) for a, b in both_ways]))
    assert score.found == pytest.approx(np.mean([b in dict(vectors.neighbors(a)) for a, b in both_ways]))
    assert score.found > score.found_exported > 0


def test_a_set_with_no_covered_pair_has_no_score():
    assert np.isnan(found(Vectors(["a", "b"], np.eye(2)), {"set": [("x", "y")]})["set"].found)
