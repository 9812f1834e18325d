"""The kernels against naive versions, and the statistics against samples whose truth is known."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy import stats
from stages import lattice_of, topical_text

from gramvec.comparison import uses as uses_module
from gramvec.comparison.algebra import strongest_directions
from gramvec.comparison.contexts import TESTED, WINDOW, Contexts, Sample
from gramvec.comparison.cosines import Sums, by_group, cosine
from gramvec.comparison.distances import distance_of, trend_weights
from gramvec.comparison.mapping import Mapping
from gramvec.comparison.permutations import LEAST_P, permutation_test
from gramvec.comparison.shifts import close_calls, false_discovery_rates, finding_of, sizes_of
from gramvec.comparison.uses import GroupedText, Units
from gramvec.corpus.stream import END
from gramvec.kernels.random import random_key

NO_TREND = np.empty(0)
SPREAD = 1 / np.arange(1, TESTED + 1) ** 0.5  # a few directions vary most, as in text


def sample_of(rng, sizes, centres=0, spreads=1, clusters=None):
    groups = np.repeat(np.arange(len(sizes)), sizes) if clusters is None else np.asarray(sizes)
    size = groups.max() + 1
    noise = rng.standard_normal((len(groups), TESTED)) * SPREAD * np.broadcast_to(spreads, size)[groups, None]
    means = (noise + np.broadcast_to(centres, (size, TESTED))[groups]).astype(np.float32)
    clusters = np.arange(len(groups)) if clusters is None else np.asarray(clusters)
    return Sample(means, rng.uniform(1, 2, len(groups)), groups.astype(np.int32), clusters.astype(np.int32))


def apart(distance, direction=3):
    return np.outer([0, distance**0.5], np.eye(TESTED)[direction])


@pytest.fixture(scope="module")
def lattice(tmp_path_factory):
    text = topical_text(300, words=120).replace(" wb ", " new york city, ").replace(" wc ", " new york ")
    lattice = lattice_of(tmp_path_factory.mktemp("text"), text, min_count=12, ranking="frequency")
    assert lattice.lengths.max() == 3 and lattice.ids.min() == -3
    return lattice


def grouped(lattice):
    starts = np.r_[0, 1 + np.flatnonzero(lattice.ids == END)[2::3]]
    documents = np.arange(len(starts) - 1)
    return GroupedText(
        lattice.ids, lattice.lengths, lattice.shorter, starts, Units.of(documents % 3 - 1, documents // 9)
    )


def naive_uses(text, gram):
    found = []
    for at, longest in enumerate(text.ids.tolist()):
        while longest >= 0 and longest != gram:
            longest = text.shorter[longest]
        unit = text.units.of_document[np.searchsorted(text.starts, at, "right") - 1]
        if longest == gram and unit >= 0:
            found.append((unit, at))
    return sorted(found)


def test_uses_and_contexts_match_a_naive_reading(lattice):
    text, size = grouped(lattice), len(lattice.tokens)
    matrix = np.random.default_rng(0).standard_normal((size, 20)).astype(np.float32)
    contexts = Contexts.of(matrix, np.arange(size), lattice.shorter, lattice.counts)
    grams = np.array([0, 30, *(lattice.tokens.index(term) for term in ("new", "new york", "new york city"))])
    tally = text.tally(grams)

    def side(ids):
        ids = ids[: np.argmax(np.r_[ids, END] == END)]
        return sum(
            (WINDOW - far) * contexts.table[contexts.words[gram]] for far, gram in enumerate(ids[ids >= 0][:WINDOW])
        )

    for gram, counts, uses in zip(grams, tally.counts, text.uses(grams, tally.sampled, memory=600), strict=True):
        expected = naive_uses(text, gram)
        assert list(zip(uses.units, uses.positions, strict=True)) == expected
        assert counts.tolist() == np.bincount(text.units.groups[uses.units], minlength=2).tolist()
        sums = np.array([side(text.ids[:at][::-1]) + side(text.ids[at + text.lengths[gram] :]) for _, at in expected])
        unit = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        sample = contexts.sample(text, gram, uses)
        np.testing.assert_allclose(
            sample.means, [unit[uses.units == u].mean(0) for u in np.unique(uses.units)], atol=1e-5
        )
        np.testing.assert_allclose(sample.weights, np.unique(uses.units, return_counts=True)[1] ** 0.25)


def test_of_very_many_units_some_are_sampled_and_all_are_counted():
    documents = 2 * uses_module.MOST_UNITS + 50
    ids, groups = np.tile(np.array([0, END], np.int32), documents), (np.arange(documents) < 30).astype(int)
    grams = np.ones(1, np.int32), np.full(1, -1, np.int32)
    text = GroupedText(ids, *grams, np.arange(0, len(ids) + 1, 2), Units.of(groups, np.arange(documents)))
    tally = text.tally(np.array([0]))
    (uses,) = text.uses(np.array([0]), tally.sampled, 10**6)
    assert tally.counts.tolist() == [[documents - 30, 30]]
    assert np.bincount(text.units.groups[uses.units]).tolist() == [uses_module.MOST_UNITS, 30]
    assert abs(uses.positions.mean() / len(ids) - 0.5) < 0.03  # not the first of the text


def test_the_strongest_directions_hold_what_the_principal_components_do():
    rows = (np.random.default_rng(0).standard_normal((3000, 100)) * np.linspace(0.2, 2, 100)).astype(np.float32)
    directions = strongest_directions(rows, np.ones(3000), TESTED)
    np.testing.assert_allclose(directions.T @ directions, np.eye(TESTED), atol=1e-4)
    assert ((rows @ directions) ** 2).sum() > 0.995 * (np.linalg.svd(rows, compute_uv=False)[:TESTED] ** 2).sum()


def naive_statistic(sample, groups, contrast=None):
    centred = sample.means - np.average(sample.means, 0, sample.weights)
    shares = np.array([sample.weights * (groups == group) for group in range(groups.max() + 1)])
    shares /= shares.sum(axis=1, keepdims=True)
    means, noises = shares @ centred, shares**2 @ (centred**2).sum(axis=1)
    if contrast is None:
        return ((means - means.mean(axis=0)) ** 2).sum() / noises.sum()
    return ((contrast @ means) ** 2).sum() / (contrast**2 @ noises)


def mean_p(sample, size, trend=NO_TREND):
    return np.mean([permutation_test(sample, size, trend, random_key(seed))[:2] for seed in range(60)], axis=0)


@pytest.mark.parametrize("distance", [0, 1, 2])
def test_p_is_the_share_of_all_deals(distance):
    sample = sample_of(np.random.default_rng(1), [7, 5], apart(distance))
    every = [naive_statistic(sample, np.isin(np.arange(12), some) * 1) for some in combinations(range(12), 5)]
    exact = np.mean(np.array(every) >= naive_statistic(sample, sample.groups) - 1e-9)
    assert mean_p(sample, 2)[0] == pytest.approx(exact, rel=0.1)


def test_p_of_many_groups_and_of_their_trend_match_naive_deals():
    rng, trend = np.random.default_rng(2), trend_weights(4)
    sample = sample_of(rng, [9, 20, 6, 12], np.outer([0, 0.3, 0.6, 0.9], np.eye(TESTED)[1]))
    deals = [rng.permutation(sample.groups) for _ in range(3000)]
    for found, contrast in zip(mean_p(sample, 4, trend), (None, trend), strict=True):
        observed = naive_statistic(sample, sample.groups, contrast)
        expected = np.mean([naive_statistic(sample, deal, contrast) >= observed for deal in deals])
        assert found == pytest.approx(expected, abs=0.03)
    assert trend @ np.array([1, 3, 5, 7]) == pytest.approx(6)


def test_clusters_in_several_groups_are_dealt_within_themselves():
    groups, clusters = [0, 1, 0] + [0, 1] * 5 + [1], [0, 1, 2, *np.repeat(range(3, 8), 2), 8]
    sample = sample_of(np.random.default_rng(3), groups, apart(2), clusters=clusters)
    every = []
    for alone, flips in product(combinations([0, 1, 2, 13], 2), product([0, 1], repeat=5)):
        dealt = np.isin(np.arange(14), alone) * 1
        dealt[3:13] = [group for flip in flips for group in (flip, 1 - flip)]
        every.append(naive_statistic(sample, dealt))
    exact = np.mean(np.array(every) >= naive_statistic(sample, sample.groups) - 1e-9)
    assert mean_p(sample, 2)[0] == pytest.approx(exact, rel=0.1)


def test_more_deals_settle_a_close_call_where_few_terms_shift():
    flat, rng = np.linspace(0.01, 1, 1000), np.random.default_rng(5)
    places, effort = close_calls(np.r_[LEAST_P, 4e-5, 2e-4, 9e-4, flat])
    assert places.tolist() == [1, 2] and not len(close_calls(np.r_[np.full(100, 4e-4), flat])[0])

    sample = sample_of(rng, [60, 10], apart(1.3))
    usual, settled = (
        np.log([finding_of(sample, np.array([600, 100]), False, random_key(key), *more).p for key in range(12)])
        for more in ((), (effort,))
    )
    assert 1e-5 < np.exp(settled.mean()) < 1e-3 and settled.std() < usual.std() / 2


def test_p_is_never_below_what_so_few_units_can_show():
    rng = np.random.default_rng(4)
    assert permutation_test(sample_of(rng, [10, 10], apart(400)), 2, NO_TREND, random_key(0)).p >= 2 / 184_756 - 1e-12
    assert permutation_test(sample_of(rng, [99, 99], apart(400)), 2, NO_TREND, random_key(0)).p == LEAST_P
    same = sample_of(rng, [30, 30], centres=0.1, spreads=0)
    assert permutation_test(same, 2, NO_TREND, random_key(0)).p == 1


def test_with_equal_weights_the_distance_is_the_unbiased_one_of_chen_and_qin():
    sample = sample_of(np.random.default_rng(5), [8, 15, 6], np.eye(3, TESTED))._replace(weights=np.ones(29))
    rows = [sample.means[sample.groups == group].astype(float) for group in range(3)]
    products = np.array([[(a @ b.T).mean() for b in rows] for a in rows])
    np.fill_diagonal(products, [(a @ a.T)[~np.eye(len(a), dtype=bool)].mean() for a in rows])
    found, trend = distance_of(sample, 3, trend_weights(3)), trend_weights(3)
    pairs = [products[a, a] + products[b, b] - 2 * products[a, b] for a, b in combinations(range(3), 2)]
    assert (found.corrected, found.trend, found.length) == pytest.approx(
        (np.mean(pairs), trend @ products @ trend, products.mean())
    )


def test_what_a_cluster_shares_between_groups_is_not_taken_for_noise():
    rng, found = np.random.default_rng(6), []
    for _ in range(200):
        sample = sample_of(rng, [0, 1] * 20, apart(1), spreads=0.5, clusters=np.repeat(range(20), 2))
        sample.means[:] += np.repeat(rng.standard_normal((20, TESTED)), 2, axis=0).astype(np.float32)
        found.append(distance_of(sample, 2, NO_TREND).corrected)
    assert np.mean(found) == pytest.approx(1, abs=0.06)


@pytest.mark.parametrize(
    ("sizes", "distance", "spreads"),
    [
        ([30, 30], 0, 1),
        ([8, 80], 0, 1),
        ([15, 90], 0, [1.5, 1]),
        ([30, 30], 0.5, 1),
        ([10, 100], 2, 1),
        ([40, 40], 9, 1),
    ],
)
def test_intervals_cover_the_true_distance(sizes, distance, spreads):
    rng = np.random.default_rng(7)
    samples = (sample_of(rng, sizes, apart(distance), spreads) for _ in range(600))
    findings = [finding_of(sample, np.array([5000, 5000]), False, random_key(at)) for at, sample in enumerate(samples)]
    table = sizes_of(findings, 1.0)
    assert 0.92 <= ((table["low"] <= distance) & (distance <= table["high"])).mean() <= 0.98
    assert np.mean([finding.plain[0] for finding in findings]) == pytest.approx(distance, abs=0.05 + 0.02 * distance)
    if not distance:
        assert 0.025 <= np.mean([finding.p < 0.05 for finding in findings]) <= 0.075


def test_one_trait_of_the_documents_does_not_move_all_widespread_terms_together():
    rng, shares = np.random.default_rng(8), []
    for _ in range(12):
        trait = rng.standard_normal((120, 1))
        trait[:60] += 0.25 - trait[:60].mean()  # as uneven as one deal in a hundred
        trait[60:] -= 0.25 + trait[60:].mean()
        sample = sample_of(rng, [60, 60])
        sample.means[:] += (trait * rng.standard_normal(TESTED) / 2).astype(np.float32)
        shares.append([finding_of(sample, np.array([n, n]), False, random_key(0)).p < 0.05 for n in (60, 5000)])
    widespread, undamped = np.mean(shares, axis=0)
    assert undamped >= 0.75 and widespread < undamped / 2


def test_false_discovery_rates_are_scipys():
    p = np.random.default_rng(9).random(500).round(2) ** 3
    np.testing.assert_allclose(false_discovery_rates(p), stats.false_discovery_control(p))


def test_a_small_groups_cosine_is_not_lowered_by_its_noise():
    rng, tables = np.random.default_rng(10), []
    mapping = Mapping(np.eye(TESTED, dtype=np.float32), np.zeros((2, TESTED), np.float32))
    first, second = 1.5 * np.eye(TESTED)[5], 0.9 * np.eye(TESTED)[5] + 1.2 * np.eye(TESTED)[6]
    for _ in range(200):
        sums = [Sums.of(sample_of(rng, [15, 150], centre), mapping, np.array([5, 5])) for centre in (first, second)]
        tables.append(by_group(cosine(*sums), ["small", "large"], "cosine").iloc[:, 1:].to_numpy())
    values, low, high, *_, p = np.array(tables).transpose(2, 0, 1)
    np.testing.assert_allclose(values.mean(axis=0), 0.6, atol=0.02)  # the plain cosine of the small group is 0.53
    assert (((low <= 0.6) & (high >= 0.6)).mean(axis=0) > 0.92).all()
    assert 0.005 <= (p[:, 0] < 0.05).mean() <= 0.08


def test_the_map_recovers_a_linear_relation():
    rng = np.random.default_rng(11)
    contexts, turn = rng.standard_normal((2000, 32)).astype(np.float32) + 1, rng.standard_normal((32, 9))
    vectors, drifts = (contexts @ turn + 3).astype(np.float32), np.outer([0, 1], np.ones(32)).astype(np.float32)
    mapping = Mapping.fitted(contexts.copy(), vectors, np.ones(2000), drifts)
    assert np.corrcoef(mapping(contexts, 0).ravel(), vectors.ravel())[0, 1] > 0.995
    np.testing.assert_allclose(mapping(contexts + 1, 1), mapping(contexts, 0), atol=1e-4)
