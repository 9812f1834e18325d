"""A folder in which stages run only if their work is not there yet."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from gramvec.files import own_folder, remove
from gramvec.job import Job
from gramvec.kernels.threads import in_order, stop_if_given_up
from gramvec.pipeline.seals import is_intact, seal, seal_of
from gramvec.pipeline.stage import Stage, call_stage, digest, naming_a_full_disk, stamps
from gramvec.progress import log
from gramvec.provenance import code_digest
from gramvec.room import TooLittleMemoryError
from gramvec.settings import Settings

_LEAST_MEMORY = 512 << 20  # no call is left with less than this for the sake of running another beside it


class Work:
    """Each output's folder is named by a digest of all that decides it, so several processes may share `folder`."""

    def __init__(self, folder: Path, job: Job) -> None:
        self.folder, self.job = folder, job
        self._made: set[Path] = set()

    def make(self, stage: Stage, suffix: str = "", /, **arguments: Any) -> Path:
        """The stage's output: a folder, or a file with this suffix."""
        return self._make(stage, suffix, arguments, self.job)

    def make_each(self, stage: Stage, suffix: str, calls: list[dict[str, Any]]) -> list[Path]:
        """Several calls of one stage, such as shards, side by side. They divide the threads and the memory."""
        if (workers := min(len(calls), self.job.threads, self.job.memory // _LEAST_MEMORY)) > 1:
            share = replace(self.job, threads=self.job.threads // workers, memory=self.job.memory // workers)
            try:
                return list(in_order(lambda arguments: self._make(stage, suffix, arguments, share), calls, workers))
            except TooLittleMemoryError:
                pass  # one at a time, each has all of it
        return [self._make(stage, suffix, arguments, self.job) for arguments in calls]

    def _make(self, stage: Stage, suffix: str, arguments: dict[str, Any], job: Job) -> Path:
        # The names of earlier outputs stand for all that is behind them. `skipped` only feeds a message.
        deciding = {name: value for name, value in arguments.items() if name != "skipped"}
        outside = [path for path in _paths_in(deciding) if path not in self._made]
        key = digest(code_digest(stage.__module__, "gramvec.settings.pairing"), deciding, stamps(outside))
        folder = self.folder / f"{stage.__module__.removeprefix('gramvec.')}.{stage.__name__}" / key
        out = folder / (stage.__name__ + suffix)
        with naming_a_full_disk(out), _locked(own_folder(folder.parent) / f".{key}.lock"):
            if not is_intact(folder):
                if seal_of(folder).exists():
                    log.warning("%s is damaged, so it is made again", folder)
                remove(seal_of(folder))
                remove(folder)
                call_stage(
                    stage, out, replace(job, checkpoint=folder.with_suffix(".checkpoint"), digest=key), arguments
                )
                seal(folder)
        self._made.add(out)
        return out


def _locked(path: Path) -> Any:
    """A second process waits here, and then finds the work done."""
    lock = FileLock(path)
    while True:
        try:
            return lock.acquire(timeout=0.2)
        except Timeout:
            stop_if_given_up()


def _paths_in(value: Any) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, list | dict | Settings):
        for item in value if isinstance(value, list) else dict(value).values():
            yield from _paths_in(item)
