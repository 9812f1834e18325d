"""What a stage may use of the machine. Nothing here may change a result."""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gramvec.errors import GramvecError

_SIZE = re.compile(r"(\d+(?:\.\d+)?) ?([KMGT])(?:(I?)(B))?")
_LIBRARIES = 512 * 2**20  # bytes of address space that loading them takes
_LEAST_ADDRESS_SPACE = 768 * 2**20


def available_threads() -> int:
    """The CPUs that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def threads_of(threads: int | None) -> int:
    """What a user asked for, or all. More threads than CPUs only cost time and memory."""
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise GramvecError(f"threads must be a whole number of at least 1, not {threads!r}")
    return min(threads or available_threads(), available_threads())


def available_memory() -> int:
    """Three quarters of the bytes that the machine, the container, the Slurm job and `ulimit` allow this process."""
    import psutil

    beside_libraries = (max(0, limit - _LIBRARIES) for limit in _address_limits())
    return min([int(psutil.virtual_memory().total), *cgroup_limits(), *_slurm_limits(), *beside_libraries]) * 3 // 4


def require_address_space() -> None:
    """Under too low a `ulimit -v`, the compiler and BLAS abort or hang as they load."""
    for limit in _address_limits():
        if limit < _LEAST_ADDRESS_SPACE:
            raise GramvecError(
                f"`ulimit -v` allows {limit >> 20} MiB, and loading the libraries needs {_LEAST_ADDRESS_SPACE >> 20}"
            )


def _address_limits() -> Iterator[int]:
    if sys.platform != "win32":
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            yield limit


def parse_memory(size: str) -> int:
    """Bytes in a size such as `4GiB`, `4G` (the same) or `4GB` (decimal)."""
    if not (match := _SIZE.fullmatch(size.strip().upper())) or not float(match[1]):
        raise GramvecError(f"{size!r} is not an amount of memory; write it as 4GiB or 500MB")
    number, prefix, binary, byte = match.groups()
    return int(float(number) * (1000 if byte and not binary else 1024) ** ("KMGT".index(prefix) + 1))


def cgroup_limits(root: Path = Path("/")) -> Iterator[int]:
    """The memory limits of this process's control groups and their parents; none where there are no such groups."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        mount, file = ("memory", "memory.limit_in_bytes") if controllers else ("", "memory.max")  # version 1 or 2
        group = PurePosixPath(name.lstrip("/"))
        for folder in (group, *group.parents):
            if (limit := _text(root / "sys/fs/cgroup" / mount / folder / file).strip()).isdigit():
                yield int(limit)


def _slurm_limits() -> Iterator[int]:
    # Slurm counts in MiB, and 0 means the whole node.
    per_node = int(os.environ.get("SLURM_MEM_PER_NODE", 0))
    per_cpus = int(os.environ.get("SLURM_MEM_PER_CPU", 0)) * int(os.environ.get("SLURM_CPUS_ON_NODE", 1))
    return (mebibytes << 20 for mebibytes in (per_node, per_cpus) if mebibytes)


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except OSError:
        return ""


@dataclass(frozen=True)
class Job:
    threads: int = field(default_factory=available_threads)
    memory: int = field(default_factory=available_memory)  # bytes of anonymous memory
    checkpoint: Path | None = None  # where a long stage keeps its state across a kill
    digest: str = ""  # of the stage's code, settings and inputs; a checkpoint must match it
