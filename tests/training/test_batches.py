import numpy as np
import pytest

from gramvec.corpus.stream import END
from gramvec.kernels.alias import alias_table
from gramvec.kernels.random import random_key
from gramvec.kernels.tickets import APART
from gramvec.training.word2vec.batch_kernel import new_parts, run_batches
from gramvec.training.word2vec.batches import CBOW, GROUPS, PAIRS, SKIPGRAM, SPAN, Planner

SIZE, DIM, WINDOW, NEGATIVES, KEY = 300, 32, 3, 3, random_key(0)


def plan_of(kind, length=300):
    rng = np.random.default_rng(0)
    planner = Planner(alias_table(np.ones(SIZE)), SKIPGRAM if kind == "skipgram" else CBOW, WINDOW, NEGATIVES)
    if kind.startswith("pairs"):
        pairs = rng.integers(SIZE, size=(500, 2), dtype=np.int32)
        return planner.pairs(pairs, alias_table(np.ones(500)), length, kind == "pairs-output", 0.05, KEY)
    tokens = np.where(rng.random(length) < 0.1, END, rng.integers(SIZE, size=length)).astype(np.int32)
    return planner.text(tokens, 0.05, KEY)


def examples(plan, batch):
    """Slots of the inputs, and (slot, label, weight) for each thing that their mean is scored against."""
    side = SPAN + 2 * plan.reach
    for example, (low, high) in enumerate(plan.windows[batch]):
        slot = plan.reach + example
        others = [other for other in range(low, high) if other != slot]
        if low < high:
            targets = others if plan.objective == SKIPGRAM else [slot]
            noise, weight = 2 * side + example % GROUPS * plan.pool, len(targets) * plan.negatives / plan.pool
            scored = [(side + other, 1, 1) for other in targets] + [(noise + n, 0, weight) for n in range(plan.pool)]
            yield others if plan.objective == CBOW else [slot], scored


def naive_batch(plan, batch, weights):
    """The loss, and minus its gradient by each slot (equations 5 to 8 of the salience paper)."""
    rows, loss, changes = weights[plan.rows[batch]], 0, np.zeros((plan.rows.shape[1], DIM))
    for inputs, scored in examples(plan, batch):
        hidden = rows[inputs].mean(axis=0)
        for slot, label, weight in scored:
            f = 1 / (1 + np.exp(-hidden @ rows[slot]))
            loss -= weight * np.log(f if label else 1 - f)
            changes[slot] += weight * (label - f) * hidden
            changes[inputs] += weight * (label - f) * rows[slot]  # undivided, as in word2vec
    return loss, changes


def run(plan, weights, rate):
    """One thread, which must stand in for the second part's."""
    parts = new_parts([DIM // 2] * 2, len(weights), WINDOW, plan.pool)
    parts.weights[:] = np.ravel(np.hsplit(weights, 2))
    run_batches(plan._replace(rate=rate), parts, np.zeros(2 * APART, np.int64), 0)
    return np.hstack(parts.weights.reshape(2, len(weights), -1)), parts.losses.sum(dtype=float)


def random_weights(rows=2 * SIZE):
    return np.random.default_rng(1).normal(0, 0.4, (rows, DIM)).astype(np.float32).astype(float)


@pytest.mark.parametrize("kind", ["cbow", "skipgram", "pairs-input", "pairs-output"])
def test_kernel_equals_a_naive_version(kind):
    plan, rate = plan_of(kind), 1e-3  # small, since a batch's later errors use the rows that its earlier steps moved
    expected, expected_loss = random_weights(), 0
    for batch in range(len(plan.rows)):
        loss, changes = naive_batch(plan, batch, expected)
        np.add.at(expected, plan.rows[batch], rate * plan.scales[batch, :, None] * changes)
        expected_loss += loss
    weights, loss = run(plan, random_weights(), rate)
    assert loss == pytest.approx(expected_loss, rel=1e-4)
    assert np.linalg.norm(weights - expected) < 0.01 * np.linalg.norm(expected - random_weights())


@pytest.mark.parametrize("kind", ["cbow", "skipgram", "pairs-input", "pairs-output"])
def test_steps_follow_the_numerical_gradient(kind):
    plan, start, rate = plan_of(kind, 100), random_weights(), 1e-3
    plan.scales[plan.scales > 0] = 1
    step = (run(plan, start, rate)[0] - start) / rate
    for seed in range(3):
        direction = np.sign(step) * np.random.default_rng(seed).random(start.shape)
        direction[: SIZE if kind == "cbow" else 0] = 0  # CBOW's inputs get a multiple of their gradient
        ahead, behind = (naive_batch(plan, 0, start + sign * 1e-5 * direction)[0] for sign in (1, -1))
        assert (step * direction).sum() == pytest.approx((behind - ahead) / 2e-5, rel=0.01)


def test_each_token_is_one_example_and_windows_stay_in_their_units():
    units = np.split(np.arange(25_000, dtype=np.int32), [1, 2, 5, 20_005, 20_009])
    tokens = np.concatenate([np.r_[unit, np.int32(END)] for unit in units])
    plan = Planner(alias_table(np.ones(25_000)), CBOW, WINDOW, NEGATIVES).text(tokens, 0.05, KEY)
    unit_of, radii = np.repeat(range(len(units)), list(map(len, units))), {}
    for batch, rows in enumerate(plan.rows):
        for inputs, scored in examples(plan, batch):
            word = rows[scored[0][0]] - 25_000
            assert word not in radii
            assert (unit_of[rows[inputs]] == unit_of[word]).all()
            radii[word] = np.abs(rows[inputs] - word).max()
    assert sorted(radii) == list(range(2, 25_000))
    assert np.bincount(list(radii.values()))[1:] / 25_000 == pytest.approx([1 / WINDOW] * WINDOW, abs=0.02)


def test_an_overused_row_is_scaled_down():
    plan = Planner(alias_table(np.r_[0.0, 0, np.ones(SIZE)]), CBOW, WINDOW, NEGATIVES).pairs(
        np.array([[0, 1]], np.int32), alias_table(np.ones(1)), SPAN, False, 0.05, KEY
    )
    assert plan.objective == PAIRS
    assert (plan.scales[0, : 2 * SPAN] == 32 / SPAN).all()
