"""Digests of the package's own code, so that stale results and kernels are never reused."""

import hashlib
import re
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_IMPORT = re.compile(r"from (gramvec[\w.]*) import (\([^)]*\)|.*)")
# These decide no result. Nor does `gramvec.settings`, a folder: settings reach a stage as values.
_INERT = {
    "gramvec.errors",
    "gramvec.files",
    "gramvec.job",
    "gramvec.methods",
    "gramvec.progress",
    "gramvec.provenance",
    "gramvec.room",
    "gramvec.workflow.jobs",
}


def _file(module: str) -> Path:
    return _ROOT / (module.replace(".", "/") + ".py")


@cache
def _is_module(name: str) -> bool:
    return _file(name).is_file()


@cache
def _imports(module: str) -> frozenset[str]:
    return imported_by(_file(module).read_text(encoding="utf-8"))


def imported_by(source: str) -> frozenset[str]:
    """The package's modules that a source names in `from gramvec... import` lines."""
    named = set()
    for parent, names in _IMPORT.findall(source):
        named |= {parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))}
    return frozenset(name for name in named - _INERT if _is_module(name))


@cache
def code_digest(*modules: str) -> str:
    """Digest of these modules' source and of all they import from the package. Imports nothing."""
    seen, waiting = set(), set(modules)
    while waiting:
        seen.add(name := waiting.pop())
        waiting |= _imports(name) - seen
    return hashlib.sha256(b"".join(_file(name).read_bytes() for name in sorted(seen))).hexdigest()[:16]
