"""Where steps keep their outputs, and whether what lies there is still good."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from gramvec.errors import GramvecError
from gramvec.pipeline.call import Call, is_finished
from gramvec.pipeline.step import Step, leaves, replace_steps
from gramvec.provenance import code_digest


class Store:
    """A folder of steps: `<stage>/<key>/` holds a step's output, its siblings and its digest."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._digests: dict[str, str] = {}

    def stage_folder(self, stage: str) -> Path:
        return self.root / stage.replace(":", ".")

    def folder(self, step: Step) -> Path:
        return self.stage_folder(step.stage) / step.key

    def output(self, step: Step) -> Path:
        return self.folder(step) / (step.stage.partition(":")[2] + step.suffix)

    def digest(self, step: Step) -> str:
        """Changes with the code, the settings or the outside files of this step or of any before it."""
        if step.key not in self._digests:
            code = code_digest("gramvec." + step.stage.partition(":")[0])
            files = [_fingerprint(path) for path in outside_files(step)]
            described = json.dumps([step.key, code, files, [self.digest(need) for need in step.needs]])
            self._digests[step.key] = hashlib.sha256(described.encode()).hexdigest()[:16]
        return self._digests[step.key]

    def has(self, step: Step) -> bool:
        return is_finished(self.output(step), self.digest(step))

    def call(self, step: Step) -> Call:
        arguments = to_jsonable_python({**replace_steps(step.inputs, self.output), **step.params})
        return Call(stage=step.stage, out=str(self.output(step)), digest=self.digest(step), arguments=arguments)


def outside_files(step: Step) -> Iterator[Path]:
    """The files and folders that a step reads and no step makes: among its inputs, or named in its settings."""
    settings = [value for group in step.params.values() if isinstance(group, BaseModel) for _, value in group]
    return (path for path in [*leaves(step.inputs), *settings] if isinstance(path, Path))


def files_under(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]


def _fingerprint(path: Path) -> list[tuple[str, int, int, int]]:
    # The change time shows a replacement that kept the size and the modification time, as `cp -p` can.
    try:
        found = {str(file): file.stat() for file in files_under(path)}
    except OSError as error:
        raise GramvecError(f"cannot read {error.filename}: {error.strerror}") from None
    return [(name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in found.items()]
