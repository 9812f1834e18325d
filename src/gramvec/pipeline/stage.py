"""A stage is a function `stage(out, job, **arguments)` from files to files. This is how one is called."""

import errno
import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from gramvec.errors import GramvecError
from gramvec.files import atomic, remove, remove_partials
from gramvec.job import Job
from gramvec.pipeline.seals import files_under
from gramvec.room import fit

Stage = Callable[..., None]


def call_stage(stage: Stage, out: Path, job: Job, arguments: dict[str, Any]) -> None:
    """`out` and its siblings take their names only when they are whole. The caller must be their only writer."""
    fit(job, stage.__name__)
    remove_partials(out)
    if job.checkpoint:
        remove_partials(job.checkpoint)
    with naming_a_full_disk(out), atomic(out) as unfinished:
        try:
            stage(unfinished, job, **arguments)
        except Exception as error:
            # numpy and safetensors report a full disk without its error number.
            if not isinstance(error, GramvecError) and shutil.disk_usage(out.parent).free < 1 << 16:
                raise OSError(errno.ENOSPC, str(error)) from error
            raise
        if not unfinished.exists():
            raise RuntimeError(f"{stage.__name__} did not write {out.name}")
    if job.checkpoint:
        remove(job.checkpoint)


@contextmanager
def naming_a_full_disk(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise GramvecError(f"no space is left for {out}; free some and repeat the command") from None


def digest(*values: Any) -> str:
    """Of JSON values, paths and settings."""
    return hashlib.sha256(json.dumps(to_jsonable_python(values)).encode()).hexdigest()[:16]


def stamps(paths: Iterable[Path]) -> list[tuple[str, int, int, int]]:
    """What tells a file from a later one. The change time shows a copy that kept the size and the date."""
    try:
        found = {ascii(str(file)): file.stat() for path in paths for file in files_under(path)}
    except OSError as error:
        raise GramvecError(f"cannot read {error.filename}: {error.strerror}") from None
    return [(name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in found.items()]
