"""A step: one stage applied to given inputs with given settings."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
        described = [self.stage, replace_steps(self.inputs, lambda step: step.key), self.params, self.suffix]
        return hashlib.sha256(json.dumps(to_jsonable_python(described)).encode()).hexdigest()[:12]

    @cached_property
    def needs(self) -> list["Step"]:
        """The steps among the inputs, each once."""
        return list({leaf.key: leaf for leaf in leaves(self.inputs) if isinstance(leaf, Step)}.values())


def leaves(inputs: Input) -> Iterator["Step | Path"]:
    """The steps and files in a nest of inputs."""
    if isinstance(inputs, Step | Path):
        yield inputs
    elif inputs is not None:
        for item in inputs.values() if isinstance(inputs, Mapping) else inputs:
            yield from leaves(item)


def replace_steps(inputs: Input, replacement: Callable[[Step], Any]) -> Any:
    """The same nest of inputs, with something else for each step."""
    if isinstance(inputs, Step):
        return replacement(inputs)
    if isinstance(inputs, Mapping):
        return {name: replace_steps(item, replacement) for name, item in inputs.items()}
    return [replace_steps(item, replacement) for item in inputs] if isinstance(inputs, Sequence) else inputs


def in_dependency_order(goals: Iterable[Step], skip: Callable[[Step], bool] = lambda step: False) -> list[Step]:
    """The goals and all that they need, each once and after its inputs. Nothing is sought behind a skipped step."""
    found: dict[str, Step] = {}

    def visit(steps: Iterable[Step]) -> None:
        for step in steps:
            if step.key not in found and not skip(step):
                visit(step.needs)
                found[step.key] = step

    visit(goals)
    return list(found.values())
