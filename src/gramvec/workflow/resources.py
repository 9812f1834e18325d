"""The threads, memory and time that a job asks for, from the size of its input. None of them changes a result."""

import math
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from gramvec.job import available_memory
from gramvec.pipeline.seals import files_under
from gramvec.settings import Model
from gramvec.study.study import Study

MB = 10**6
_BYTES_A_THREAD = 256 * MB  # on a cluster, less than this is not worth a second thread
_MINUTES_A_THREAD = 1 / 60  # on one machine; the estimates are generous, so this is a fraction of a second
_BASE_MINUTES = 10
_CLUSTER_MB = 12_000  # a first attempt's budget on a cluster, when the study names none


class Machine:
    """`threads`, `memory` and `minutes` give functions for a rule's `threads`, `mem_mb` and `runtime`.

    `minutes_per_gb` is the time of one slow thread for a GB of input. A rule that `trains` its `{model}` states it for
    100 dimensions and 10 epochs. Inputs that are not made yet count as empty; Snakemake asks again when they are.
    """

    def __init__(self, workflow: Any, study: Study) -> None:
        self._workflow, self._study = workflow, study

    def threads(self, minutes_per_gb: float = 10, trains: bool = False) -> Callable[..., int]:
        """On a cluster, one for each 256 MB of input. On one machine, the cores that no other job is waiting for."""

        def asked(wildcards: Any, input: Any, rulename: str) -> int:
            dag = self._workflow.dag
            if not self.is_local:
                if self._workflow.dryrun and self._cores == 1:  # Snakemake assumes that, and would cap the preview
                    self._workflow.register_resource("_cores", sys.maxsize)
                return max(1, _size(input) // _BYTES_A_THREAD)
            waiting = sum(job.rule.name == rulename for job in dag.needrun_jobs())
            # A job that asked for every core would wait for all smaller ones. Only training is worth that.
            spare = self._cores // max(1, waiting, 0 if trains else len(list(dag.ready_jobs)))
            work = _work_minutes(input, minutes_per_gb, self._trained(wildcards, trains))
            useful = 1 + max(int(work / _MINUTES_A_THREAD), _size(input) // _BYTES_A_THREAD)
            return max(1, min(spare, useful))

        return asked

    def memory(self, base_mb: int = 500, per_byte: float = 2, trains: bool = False) -> Callable[..., int]:
        """`base_mb` is for Python and whatever the stage holds at any size, and `per_byte` for each byte of input."""

        def asked(wildcards: Any, input: Any, threads: int, attempt: int) -> int:
            needed = base_mb + math.ceil(_growing_bytes(input, per_byte, self._trained(wildcards, trains)) / MB)
            if self.is_local:  # at least the share that goes with its threads
                return max(1, min(self.budget_mb, max(needed, self.budget_mb * threads // self._cores)))
            most = self._study.settings.memory // MB if self._study.settings.memory else _CLUSTER_MB
            return max(base_mb, min(needed, most)) * 4 // 3 * 2 ** (attempt - 1)  # a stage uses three quarters

        return asked

    def minutes(self, minutes_per_gb: float = 10, trains: bool = False) -> Callable[..., int]:
        def asked(wildcards: Any, input: Any, threads: int, attempt: int) -> int:
            work = _work_minutes(input, minutes_per_gb, self._trained(wildcards, trains))
            return (_BASE_MINUTES + math.ceil(work / threads**0.8)) * 2 ** (attempt - 1)

        return asked

    @property
    def is_local(self) -> bool:
        """Whether all jobs share this machine. A dry run has no executor, so a limit on jobs stands for a cluster."""
        if self._workflow.dryrun:
            return not self._workflow.resource_settings.nodes
        return bool(self._workflow.is_main_process and self._workflow.local_exec)

    @cached_property
    def budget_mb(self) -> int:
        """For all local jobs together."""
        given = self._workflow.global_resources.get("mem_mb").value  # by --resources
        return given or max(1, (self._study.settings.memory or available_memory()) // MB)

    @property
    def _cores(self) -> int:
        return self._workflow.resource_settings.cores or 1

    def _trained(self, wildcards: Any, trains: bool) -> Model | None:
        return self._study.runs[wildcards.model].model if trains else None


def _work_minutes(inputs: Iterable[str], minutes_per_gb: float, model: Model | None) -> float:
    scale = max(model.dim, 100) / 100 * (model.epochs or 10) / 10 if model else 1
    return minutes_per_gb * _size(inputs) / 1e9 * scale


def _growing_bytes(inputs: list[str], per_byte: float, model: Model | None) -> float:
    rows = max((_size([f"{path}/counts.npy"]) // 8 for path in inputs), default=0)  # reading it would need numpy
    a_row = 900 + 3 * 4 * model.dim if model else 200  # the token, two matrices and the result
    pairs = _size(path for path in inputs if path.endswith(".terms"))  # they grow as they are read
    return per_byte * _size(inputs) + rows * a_row + 11 * pairs


def _size(paths: Iterable[str]) -> int:
    return sum(file.stat().st_size for path in map(Path, paths) if path.exists() for file in files_under(path))
