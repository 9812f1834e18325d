"""One call of a stage, as plain data, and its execution. The workflow's jobs and `run` both end here."""

import errno
import importlib
import inspect
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict

from filelock import FileLock
from pydantic import TypeAdapter

from gramvec.errors import GramvecError
from gramvec.files import atomic, remove, remove_partials
from gramvec.job import Job
from gramvec.room import fit

_DIGEST_FILE = ".digest"


class Call(TypedDict):
    stage: str
    out: str  # inside a folder that belongs to this step alone
    digest: str
    arguments: dict[str, Any]  # JSON values


def is_finished(out: Path, digest: str) -> bool:
    stamp = out.with_name(_DIGEST_FILE)
    return out.exists() and stamp.is_file() and stamp.read_text(encoding="ascii") == digest


def execute(call: Call, job: Job) -> None:
    """Run a stage unless its work is done. Its output and any siblings appear together, in one rename."""
    out = Path(call["out"])
    folder = out.parent
    checkpoint = folder.with_suffix(".checkpoint")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock")):  # a second run waits here, then finds the work done
            remove_partials(folder)
            remove_partials(checkpoint)
            if not is_finished(out, call["digest"]):
                with atomic(folder) as unfinished:
                    unfinished.mkdir()
                    _call_stage(call, unfinished / out.name, replace(job, checkpoint=checkpoint, digest=call["digest"]))
                    (unfinished / _DIGEST_FILE).write_text(call["digest"], encoding="ascii")
            remove(checkpoint)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise GramvecError(f"no space is left for {folder}; free some and repeat the command") from None


def _call_stage(call: Call, out: Path, job: Job) -> None:
    module, _, name = call["stage"].partition(":")
    fit(job, name)
    stage: Callable[..., None] = getattr(importlib.import_module(f"gramvec.{module}"), name)
    types = inspect.get_annotations(stage, eval_str=True)
    arguments = call["arguments"].items()
    typed = {key: TypeAdapter(types.get(key, Any)).validate_python(value) for key, value in arguments}
    try:
        stage(out, job, **typed)
    except Exception as error:
        # numpy and safetensors report a full disk without its error number.
        if not isinstance(error, GramvecError) and shutil.disk_usage(out.parent).free < 1 << 16:
            raise OSError(errno.ENOSPC, str(error)) from error
        raise
    if not out.exists():
        raise RuntimeError(f"{call['stage']} did not write {out.name}")
