"""What depends on the size of the job: the defaults that scale with the corpus, and the memory that it needs."""

from bisect import bisect

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.settings import Model

_SIZES = (300_000, 3_000_000, 10_000_000, 30_000_000, 200_000_000)  # words; each table has one more entry
_SAMPLE = (1e-3, 3e-4, 2e-4, 1e-4, 1e-4, 1e-4)
_BY_METHOD: dict[str, dict[str, float | tuple[float, ...]]] = {
    "cbow": {"rate": 0.07, "negatives": 10, "epochs": (40, 20, 15, 12, 8, 5), "sample": _SAMPLE},
    "skipgram": {"rate": 0.05, "negatives": 5, "epochs": (20, 10, 8, 6, 4, 3), "sample": _SAMPLE},
    "glove": {"rate": 0.1, "epochs": (100, 50, 25, 25, 25, 25), "x_max": (10, 10, 10, 10, 30, 100)},
}
_OVERHEAD = 300 << 20  # the interpreter, its libraries and the vocabulary


def with_defaults(model: Model, words: int) -> Model:
    """The model with a value for each training setting that was left open."""
    chosen = {
        name: value[bisect(_SIZES, words)] if isinstance(value, tuple) else value
        for name, value in _BY_METHOD[model.method].items()
        if getattr(model, name) is None
    }
    return Model.of({**dict(model), **chosen, "window": model.effective_window})


def require_memory(job: Job, rows: int, numbers: int) -> None:
    """Refuse at the start what could not finish."""
    if (needed := 4 * rows * numbers + _OVERHEAD) > job.memory:
        raise GramvecError(
            f"training {rows:,} vectors needs {needed / 2**30:.2f} GiB, but memory is {job.memory / 2**30:.2f} GiB; "
            "raise memory, or lower dim or max_vocabulary"
        )
