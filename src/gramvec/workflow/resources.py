"""The threads, memory and time that a job asks for, from the size of its input. None of them changes a result."""

import math
from dataclasses import dataclass
from pathlib import Path

from gramvec.pipeline.step import Step
from gramvec.pipeline.store import Store, files_under, outside_files

MB = 10**6
_BYTES_A_THREAD = 256 * MB  # less than this is not worth a second thread while other jobs wait
_BASE_MINUTES = 10
_CLUSTER_MB = 12_000  # a first attempt's budget on a cluster, when the study names none


@dataclass(frozen=True)
class Stage:
    """A stage's rule and appetite."""

    rule: str
    name: str  # "module:function", as in a Step
    parallel: bool = False  # whether it can use several threads
    base_mb: int = 500  # for Python, its libraries, and whatever the stage holds at any size
    memory: float = 2  # bytes for each byte of input
    minutes: float = 10  # on one slow thread, for each GB of input; in training, at 100 dimensions and 10 epochs
    login_node: bool = False
    priority: int = 0  # higher goes first, so that no long job is left to run alone at the end


@dataclass(frozen=True)
class Demand:
    """What one step of a stage needs."""

    stage: Stage
    size: int  # of the input, in bytes
    rows: int = 0  # of the input's vocabulary
    dim: int = 0  # in training only
    epochs: int = 10
    pairs: int = 0  # bytes of input that are pairs of words, which grow as they are read

    @classmethod
    def of(cls, stage: Stage, step: Step, store: Store) -> "Demand":
        """Inputs that are not made yet count as empty; Snakemake asks again when they are."""
        inputs = [*outside_files(step), *map(store.output, step.needs)]
        trained = next((group for group in step.params.values() if hasattr(group, "dim")), None)
        rows = max((_size(path / "counts.npy") // 8 for path in inputs), default=0)  # reading it would need numpy
        epochs = getattr(trained, "epochs", None) or cls.epochs
        pairs = sum(_size(path) for path in inputs if path.suffix == ".terms")
        return cls(stage, sum(map(_size, inputs)), rows, getattr(trained, "dim", 0), epochs, pairs)

    def threads(self, spare: int) -> int:
        """One for each share of the input, or the `spare` cores that no other job of its rule is waiting for."""
        useful = 1 + int(4 * self._work_minutes())  # a short job is mostly start-up, which is serial
        return max(1, self.size // _BYTES_A_THREAD, min(spare, useful)) if self.stage.parallel else 1

    def local_mb(self, budget: int, threads: int, cores: int) -> int:
        """Jobs on one machine divide `budget` bytes. Each gets at least the share that goes with its threads."""
        return max(1, min(budget // MB, max(self._estimate_mb(), budget // MB * threads // cores)))

    def cluster_mb(self, budget: int | None, attempt: int) -> int:
        """A stage uses three quarters of what its job is given. Each retry asks for twice as much."""
        used = max(self.stage.base_mb, min(self._estimate_mb(), budget // MB if budget else _CLUSTER_MB))
        return used * 4 // 3 * 2 ** (attempt - 1)

    def minutes(self, threads: int, attempt: int) -> int:
        return (_BASE_MINUTES + math.ceil(self._work_minutes() / threads**0.8)) * 2 ** (attempt - 1)

    def _work_minutes(self) -> float:
        return self.stage.minutes * self.size / 1e9 * max(self.dim, 100) / 100 * self.epochs / 10

    def _estimate_mb(self) -> int:
        a_row = 900 + 3 * 4 * self.dim if self.dim else 200  # the token, two matrices and the result
        return self.stage.base_mb + math.ceil(
            (self.stage.memory * self.size + self.rows * a_row + 11 * self.pairs) / MB
        )


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in files_under(path)) if path.exists() else 0
