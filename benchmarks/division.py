"""What dividing CBOW and skip-gram among many threads costs. One core does each thread's share in turn, timed apart.

So this runs on any machine. It shows added work, imbalance and how often threads meet, but not what real cores
lose to a shared memory: its gain is a projection. Where the machine has the cores, a measured gain stands beside it.
"""

import time
from collections.abc import Iterator

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from benchmarks.features.training import CBOW, SKIPGRAM
from benchmarks.harness import scratch, write_rows
from benchmarks.inputs import Inputs
from benchmarks.texts import JOB, stream_of
from gramvec.grams.lattice import Lattice
from gramvec.job import available_threads
from gramvec.kernels.threads import Team
from gramvec.pipeline import chain
from gramvec.pipeline.work import Work
from gramvec.settings import Model
from gramvec.training.word2vec.predict import Trainer
from gramvec.training.word2vec.round_kernel import Plan, run_task

DIVISIONS = (1, 2, 4, 8, 16, 32)
MODELS = {"CBOW, 200d": CBOW, "CBOW, 100d": CBOW | {"dim": 100}, "Skip-gram, 200d": SKIPGRAM}
CHUNKS = 6  # the first is not counted, since it meets fresh memory


@intrinsic
def _ticks(_):
    def generate(context, builder, signature, args):
        kind = ir.FunctionType(ir.IntType(64), [])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.readcyclecounter"), [])

    return numba.int64(), generate


@numba.njit(error_model="numpy")
def _now():
    return _ticks()


@numba.njit(error_model="numpy", _nrt=False)
def _run_share(plan, phase, weights, own):
    """Every so-manieth task of a phase. Timed inside, since a call from Python takes as long as a small share."""
    began = _ticks()
    end, threads = plan.phase_ends[phase + 1], len(weights.pending)
    for task in range(plan.phase_ends[phase] + own.thread, end, threads):
        run_task(plan, phase, task, task + threads if task + 2 * threads <= end else task, weights, own)
    return _ticks() - began


def seconds_a_tick() -> float:
    first, began = _now(), time.perf_counter()
    time.sleep(0.2)
    return (time.perf_counter() - began) / (_now() - first)


def shares_of(trainer: Trainer, plan: Plan) -> Iterator[list[int]]:
    """For each phase, each thread's ticks."""
    for phase in range(len(plan.phase_ends) - 1):
        yield [_run_share(plan, phase, trainer.weights, own) for own in trainer.scratch]


def epoch_seconds(trainer: Trainer) -> float:
    """On real threads. The second epoch is timed, since the first meets fresh memory and has small rounds."""
    with Team(len(trainer.scratch)) as team:
        list(trainer.epoch(team, 0))
        began = time.perf_counter()
        list(trainer.epoch(team, 1))
        return time.perf_counter() - began


def measure(name: str, lattice: Lattice, model: Model) -> Iterator[dict]:
    """The divisions take turns chunk by chunk, so that a drift in the machine's speed meets them alike."""
    trainers = {threads: Trainer(lattice, model, [], threads) for threads in DIVISIONS}
    shares = {threads: [] for threads in DIVISIONS}
    pieces, planning = trainers[1].pieces_by_chunk(1), 0.0
    for chunk in range(CHUNKS):
        began = time.perf_counter()
        [plan] = trainers[1].plans(1, pieces, chunk)
        planning += (time.perf_counter() - began) * (chunk > 0)  # any thread can plan any chunk
        for threads, trainer in trainers.items():
            measured = list(shares_of(trainer, plan))
            shares[threads] += measured if chunk else []

    tick = seconds_a_tick()
    alone = planning + tick * np.sum(shares[1])
    real = {threads: epoch_seconds(trainers[threads]) for threads in DIVISIONS if threads <= available_threads()}
    for threads in DIVISIONS:
        seconds = tick * np.array(shares[threads])
        work = planning + seconds.sum()
        busiest = planning / threads + seconds.max(axis=1).sum()
        yield {
            "model": name,
            "threads": threads,
            "work": round(work / alone, 2),
            "busiest": round(busiest / (work / threads), 2),
            "microseconds between meetings": round(1e6 * seconds.max(axis=1).mean()),
            "microseconds of a merge": round(1e6 * seconds[1::2].max(axis=1).mean()),
            "projected gain": round(alone / busiest, 1),
            "measured gain": round(real[1] / real[threads], 1) if threads in real else "",
        }


def main() -> None:
    with scratch() as folder:
        work, words = Work(folder, JOB), Model.of(CBOW)
        lattice = Lattice(chain.lattice(work, stream_of(work, Inputs("large", folder).text, words), words))
        write_rows("division", [row for name, some in MODELS.items() for row in measure(name, lattice, Model.of(some))])


if __name__ == "__main__":
    main()
