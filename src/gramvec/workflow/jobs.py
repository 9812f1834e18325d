"""The inside of a Snakemake job. Every job is a new process, so this imports little."""

import gc
import inspect
import json
import logging
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NoReturn

from pydantic import TypeAdapter

from gramvec.errors import GramvecError
from gramvec.files import remove
from gramvec.job import Job, available_memory, available_threads, parse_memory
from gramvec.pipeline.seals import seal, seal_of
from gramvec.pipeline.stage import Stage, call_stage, digest, naming_a_full_disk, stamps
from gramvec.progress import log
from gramvec.room import TooLittleMemoryError, watching_memory
from gramvec.workflow.locks import all_memory, share_of_memory, signed_in

FAILURE_MARK = " ERROR "
SHARED_MEMORY = "GRAMVEC_SHARED_MB"  # in the environment of jobs that share one machine: the memory for all of them

# Scripts import this first. Importing a stage's numba and pandas makes many objects and no garbage.
gc.set_threshold(100_000)


def run_stage(snakemake: Any, stage: Stage, without: Collection[str] = ()) -> NoReturn:
    """Call `stage(out, job, **arguments)` for a rule, and end the process.

    `out` is the rule's first output; any others are its siblings. Each named input and each param is an argument, of
    the type that the stage declares. With a param `x_names`, the input `x` is a mapping from those names to its files;
    a name may repeat where the stage takes a list for each. The param `version` and those named in `without` are not
    passed on.
    """
    status = 1
    with _logging_to(snakemake.log[0]):
        try:
            with signed_in(Path.cwd()):
                _run(snakemake, stage, _arguments(snakemake, {"version", *without}))
            status = 0
        except GramvecError as error:
            log.error("%s", error)
        except Exception as error:
            log.exception("%s failed with %r; see %s", snakemake.rule, error, snakemake.log[0])
    os._exit(status)  # unloading the libraries takes longer than many a stage


def typed(stage: Stage, arguments: dict[str, Any]) -> dict[str, Any]:
    """JSON values as the paths and settings that a stage declares. An empty input is None where a file is optional."""
    parameters = inspect.signature(stage, eval_str=True).parameters
    if unknown := arguments.keys() - parameters.keys():
        raise GramvecError(f"the rule passes {min(unknown)!r}, which {stage.__name__} does not take")
    converted = {}
    for name, value in arguments.items():
        kind = Any if parameters[name].annotation is inspect.Parameter.empty else parameters[name].annotation
        if kind in (Path, Path | None):
            value = _only(value)
        elif kind == dict[str, Path]:
            value = {key: _only(files) for key, files in value.items()}
        converted[name] = TypeAdapter(kind).validate_python(value)
    return converted


def _only(files: Any) -> Any:
    return next(iter(files), None) if isinstance(files, list) and len(files) <= 1 else files


def _arguments(snakemake: Any, without: set[str]) -> dict[str, Any]:
    inputs = {
        name: str(item) if isinstance(item, str) else list(map(str, item)) for name, item in snakemake.input.items()
    }
    arguments: dict[str, Any] = {name: value for name, value in snakemake.params.items() if name not in without}
    for name, files in inputs.items():
        if arguments.get(name) is None:  # or else a param stands in for this input
            arguments[name] = files
        if (keys := arguments.pop(f"{name}_names", None)) is not None:
            arguments[name] = {key: [] for key in keys}
            for key, file in zip(keys, files, strict=True):
                arguments[name][key].append(file)
    return arguments


def _run(snakemake: Any, stage: Stage, arguments: dict[str, Any]) -> None:
    outputs = list(map(Path, snakemake.output))
    log.debug("Calling %s:%s for %s with %s", stage.__module__, stage.__name__, outputs[0], json.dumps(arguments))
    # A checkpoint is no output, since Snakemake would delete it. So it must tell by itself when it is stale.
    decided_by = digest(ascii(arguments), snakemake.params.get("version"), stamps(map(Path, snakemake.input)))
    checkpoint, arguments = outputs[0].with_suffix(".checkpoint"), typed(stage, arguments)
    threads, most = min(snakemake.threads, available_threads()), _most_memory(snakemake)

    def attempt(memory: int, turn: AbstractContextManager[None]) -> None:
        with turn if SHARED_MEMORY in os.environ else nullcontext(), watching_memory() as usage:
            call_stage(stage, outputs[0], Job(threads, memory, checkpoint, decided_by), arguments)
        log.debug("Used %d MiB of %d MiB of memory", usage.peak >> 20, memory >> 20)

    for output in outputs:
        remove(seal_of(output))
    share = min(snakemake.resources.mem_mb * 10**6, most)
    try:
        attempt(share, share_of_memory(Path.cwd()))
    except TooLittleMemoryError:
        if share == most:
            raise
        attempt(most, all_memory(Path.cwd()))  # its share was an estimate
    with naming_a_full_disk(outputs[0]):
        for output in outputs:
            if output.parts[2:3] == ("work",) and output.exists() and not output.is_symlink():
                seal(output)


def _most_memory(snakemake: Any) -> int:
    study = [parse_memory(str(snakemake.config["memory"]))] if snakemake.config.get("memory") else []
    shared = [int(os.environ[SHARED_MEMORY]) * 10**6] if SHARED_MEMORY in os.environ else []
    return min([*study, *shared, available_memory()])


@contextmanager
def _logging_to(path: str) -> Iterator[None]:
    """Messages go to the job's log, and warnings and progress bars to the terminal too."""
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    file = logging.FileHandler(path, encoding="utf-8", errors="backslashreplace")
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    log.setLevel(logging.DEBUG)
    log.handlers, log.propagate = [terminal, file], False
    yield
    log.debug("Used %.2f s of processor time", sum(os.times()[:4]))  # Snakemake's benchmark only samples it
    sys.stdout.flush()
