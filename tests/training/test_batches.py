import numpy as np
import pytest

from gramvec.corpus.stream import END
from gramvec.kernels.alias import alias_table
from gramvec.kernels.random import random_key
from gramvec.training.word2vec.batches import CBOW, GROUPS, MEMBERS, SKIPGRAM, SPAN, Batcher
from gramvec.training.word2vec.buffers import Buffers
from gramvec.training.word2vec.merging import new_weights
from gramvec.training.word2vec.round_kernel import new_plan, new_scratch, run_tasks
from gramvec.training.word2vec.rounds import UNSHARED, in_rounds
from gramvec.training.word2vec.slots import UNIT

SIZE, DIM, WINDOW, NEGATIVES, KEY = 300, 64, 5, 3, random_key(0)
ROWS = 2 * SIZE + 1
KINDS = ["cbow", "skipgram", "pairs-input", "pairs-output"]


def batches_of(kind, length, buffers=None):
    rng, buffers = np.random.default_rng(0), buffers or Buffers()
    batcher = Batcher(alias_table(np.ones(SIZE)), SKIPGRAM if kind == "skipgram" else CBOW, WINDOW, NEGATIVES)
    if kind.startswith("pairs"):
        pairs = rng.integers(SIZE, size=(500, 2), dtype=np.int32)
        return batcher.pairs(pairs, alias_table(np.ones(500)), length, kind == "pairs-output", KEY, buffers)
    tokens = np.where(rng.random(length) < 0.1, END, rng.integers(SIZE, size=length)).astype(np.int32)
    return batcher.text(tokens, KEY, buffers)


def examples(batches, batch):
    """Slots of the inputs, and (slot, label, weight) for each thing that their mean is scored against."""
    side, pool = SPAN + 2 * batches.reach, batches.pool
    for example, (low, high) in enumerate(batches.windows[batch]):
        slot = batches.reach + example
        others = [other for other in range(low, high) if other != slot]
        if low < high:
            targets = others if batches.objective == SKIPGRAM else [slot]
            group = example % GROUPS if batches.objective == CBOW else example // MEMBERS
            noise, weight = 2 * side + group * pool, len(targets) * batches.negatives / pool
            scored = [(side + other, 1, 1) for other in targets] + [(noise + n, 0, weight) for n in range(pool)]
            yield others if batches.objective == CBOW else [slot], scored


def naive_batch(batches, batch, weights):
    """The loss, and minus its gradient by each slot (equations 5 to 8 of the salience paper)."""
    rows, loss, changes = weights[batches.rows[batch]], 0, np.zeros((batches.rows.shape[1], DIM))
    for inputs, scored in examples(batches, batch):
        hidden = rows[inputs].mean(axis=0)
        for slot, label, weight in scored:
            f = 1 / (1 + np.exp(-hidden @ rows[slot]))
            loss -= weight * np.log(f if label else 1 - f)
            changes[slot] += weight * (label - f) * hidden
            changes[inputs] += weight * (label - f) * rows[slot]  # undivided, as in word2vec
    return loss, changes


def naive_round(batches, rounds, number, weights):
    """The loss, and each row's step."""
    loss, steps = 0, np.zeros_like(weights)
    for batch in range(*rounds.first_batches[number : number + 2]):
        batch_loss, changes = naive_batch(batches, batch, weights)
        np.add.at(steps, batches.rows[batch], rounds.rates[batch, :, None] * changes)
        loss += batch_loss
    some = slice(*rounds.first_shared[number : number + 2])
    shared, cuts = rounds.shared[some], rounds.stiff_cuts[some]
    for side in (shared < SIZE, shared >= SIZE):
        partners = ~side if batches.against_outputs else side
        if side.any():
            mean = cuts[partners] @ weights[shared[partners]]
            steps[shared[side]] -= np.outer(cuts[side] * (steps[shared[side]] @ mean), mean) / (mean @ mean or 1)
    return loss, steps


def run(batches, rounds, rate, start, key=KEY):
    """Three threads' scratch takes turns, a task each."""
    plan, weights = new_plan(batches, rounds, rate, key), new_weights(SIZE, DIM, threads=3, places=ROWS)
    matrix = weights.numbers[: ROWS * DIM]
    matrix[:] = start.ravel() / UNIT
    scratch = [new_scratch(thread, 3, DIM, WINDOW, batches.pool) for thread in range(3)]
    for task in range(plan.phase_ends[-1]):
        run_tasks(plan, task + 1, weights, scratch[task % 3])
    assert not weights.pending.any()
    return matrix.reshape(ROWS, DIM) * UNIT, plan.losses.sum(dtype=float)


def random_weights():
    weights = np.rint(np.random.default_rng(1).normal(0.1, 0.3, (ROWS, DIM)) / UNIT) * UNIT
    weights[-1] = 0
    return weights


@pytest.mark.parametrize("kind", KINDS)
def test_kernel_equals_a_naive_version(kind):
    batches = batches_of(kind, 1000)
    rounds = in_rounds(batches, 2, 0.1, ROWS, Buffers())
    assert len(rounds.first_batches) == 3
    assert rounds.stiff_cuts[: rounds.first_shared[-1]].max() > 0.5
    expected, expected_loss = random_weights(), 0
    for number in range(2):
        loss, steps = naive_round(batches, rounds, number, expected)
        expected += steps
        expected_loss += loss
    weights, loss = run(batches, rounds, 0.1, random_weights())
    assert loss == pytest.approx(expected_loss, rel=1e-3)
    wrong, steps = weights - expected, expected - random_weights()
    assert np.abs(wrong).max() < 0.05 * np.abs(steps).max()  # each use of a row is rounded to a UNIT
    assert np.linalg.norm(wrong) < 0.05 * np.linalg.norm(steps)
    assert not weights[-1].any()


@pytest.mark.parametrize("kind", KINDS)
def test_steps_below_a_unit_follow_the_numerical_gradient_on_average(kind):
    batches, start, rate = batches_of(kind, 100), random_weights(), 1e-3
    rounds = in_rounds(batches, 1, rate, ROWS, Buffers())
    results = [run(batches, rounds, rate, start, random_key(seed))[0] for seed in range(300)]
    step = (np.mean(results, axis=0) - start) / rate
    assert np.median(np.abs(step[step != 0])) * rate < UNIT / 2
    gradient = naive_round(batches, rounds, 0, start)[1]
    for seed in range(3):
        direction = np.sign(gradient) * np.random.default_rng(seed).random(start.shape)
        direction[: SIZE if kind == "cbow" else 0] = 0  # CBOW's inputs get a multiple of their gradient
        ahead, behind = (naive_batch(batches, 0, start + sign * 1e-5 * direction)[0] for sign in (1, -1))
        assert (step * direction).sum() == pytest.approx((behind - ahead) / 2e-5, rel=0.01)


def test_each_token_is_one_example_and_windows_stay_in_their_units():
    units = np.split(np.arange(25_000, dtype=np.int32), [1, 2, 5, 20_005, 20_009])
    tokens = np.concatenate([np.r_[unit, np.int32(END)] for unit in units])
    batches = Batcher(alias_table(np.ones(25_000)), CBOW, WINDOW, NEGATIVES).text(tokens, KEY, Buffers())
    unit_of, radii = np.repeat(range(len(units)), list(map(len, units))), {}
    for batch, rows in enumerate(batches.rows):
        for inputs, scored in examples(batches, batch):
            word = rows[scored[0][0]] - 25_000
            assert word not in radii
            assert (unit_of[rows[inputs]] == unit_of[word]).all()
            radii[word] = np.abs(rows[inputs] - word).max()
    assert sorted(radii) == list(range(2, 25_000))
    assert np.bincount(list(radii.values()))[1:] / 25_000 == pytest.approx([1 / WINDOW] * WINDOW, abs=0.02)


@pytest.mark.parametrize("kind", KINDS)
def test_the_rows_that_a_round_uses_twice_are_shared(kind):
    batches = batches_of(kind, 1500)
    rounds = in_rounds(batches, 2, 0.05, ROWS, Buffers())
    for number in range(len(rounds.first_batches) - 1):
        some = slice(*rounds.first_batches[number : number + 2])
        rows, places = batches.rows[some], rounds.places[some]
        shared = rounds.shared[slice(*rounds.first_shared[number : number + 2])]
        uses = np.bincount(rows.ravel(), minlength=ROWS)
        assert sorted(shared) == np.flatnonzero(uses > 1).tolist()
        assert (np.isin(rows, shared) == (places != UNSHARED)).all()
        assert (shared[places[places != UNSHARED] - 1] == rows[places != UNSHARED]).all()


def test_more_uses_of_a_row_do_not_add_up_to_a_larger_step():
    def summed_rate(count):
        batcher = Batcher(alias_table(np.r_[0.0, 0, np.ones(SIZE - 2)]), CBOW, WINDOW, NEGATIVES)
        batches = batcher.pairs(np.array([[0, 1]], np.int32), alias_table(np.ones(1)), count, True, KEY, Buffers())
        return in_rounds(batches, 100, 0.05, ROWS, Buffers()).rates[batches.rows == 0].sum()

    assert summed_rate(2) == pytest.approx(0.1)
    assert summed_rate(10 * SPAN) <= summed_rate(SPAN) * 1.001 < 0.5


def test_the_examples_of_a_batch_come_from_all_over_the_text():
    tokens = np.where(np.arange(30_000) % 10 == 9, END, np.arange(30_000)).astype(np.int32)
    batches = Batcher(alias_table(np.ones(30_000)), CBOW, WINDOW, NEGATIVES).text(tokens, KEY, Buffers())
    assert set(batches.rows[0, WINDOW : WINDOW + SPAN] // 3000) == set(range(10))


@pytest.mark.parametrize("kind", KINDS)
def test_a_plan_does_not_depend_on_what_its_buffers_held(kind):
    def plan(length, buffers):
        batches = batches_of(kind, length, buffers)
        rounds = in_rounds(batches, 2, 0.05, ROWS, buffers)
        return [part.tolist() for part in (batches.rows, batches.windows, rounds.places, rounds.rates)]

    plan(2000, used := Buffers())
    assert plan(700, used) == plan(700, Buffers())
