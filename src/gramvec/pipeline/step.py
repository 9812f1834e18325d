"""A step: one stage applied to given inputs with given settings."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from pydantic_core import to_jsonable_python

Input: TypeAlias = "Step | Path | Sequence[Input] | Mapping[str, Input] | None"


@dataclass(frozen=True, eq=False)
class Step:
    """Runs as `stage(out, job, **inputs, **params)`, with each input step replaced by its path."""

    stage: str  # "module:function" below gramvec; a name, so that planning imports no kernel
    inputs: Mapping[str, Input] = field(default_factory=dict)
    params: Mapping[str, Any] = field(default_factory=dict)  # JSON values, paths and settings
    suffix: str = ""  # of the output file; none for a folder

    @cached_property
    def key(self) -> str:
        """Equal steps have equal keys, so models share them."""
        described = to_jsonable_python([self.stage, _keys(self.inputs), self.params])
        return hashlib.sha256(json.dumps(described).encode()).hexdigest()[:12]


def leaves(inputs: Input) -> Iterator["Step | Path"]:
    """The steps and files in a nest of inputs."""
    if isinstance(inputs, Step | Path):
        yield inputs
    elif inputs is not None:
        for item in inputs.values() if isinstance(inputs, Mapping) else inputs:
            yield from leaves(item)


def _keys(inputs: Input) -> Any:
    if isinstance(inputs, Step):
        return inputs.key
    if isinstance(inputs, Mapping):
        return {name: _keys(item) for name, item in inputs.items()}
    return [_keys(item) for item in inputs] if isinstance(inputs, Sequence) else inputs
