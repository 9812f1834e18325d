"""Writes docs/settings.md from the settings themselves. Run it after changing one."""

import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BeforeValidator
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from gramvec.cli.options import plain_type
from gramvec.settings import Model, Reading, Settings
from gramvec.study.keys import StudyComparison, StudySettings

PAGE = Path(__file__).with_name("settings.md")

_INTRODUCTION = """\
# Settings

<!-- Written by `python docs/write_settings.py` from the settings' own definitions. -->

A model's setting has one name everywhere: `min_count` in a study's config file, `min_count=` in `gramvec.train` and
`--min-count` in `gramvec train`. The corpus and these settings decide a model's bytes. Where the default is blank, the
setting is unset, or gramvec chooses it by the method and [the size of the corpus](training.md#defaults-by-corpus-size).
An unknown name is an error, and so is a setting that the chosen method does not use.
"""
# For each group of a model's settings, its heading and the page that explains it.
_GROUPS = {
    "Reading": ("Reading the corpus", "reference/corpora.md"),
    "Normalizing": ("Words", "reference/corpora.md#words"),
    "Phrasing": ("Vocabulary and phrases", "training.md#phrases"),
    "Training": ("Training", "training.md"),
    "Word2vec": ("CBOW and skip-gram", "training.md#cbow-and-skip-gram"),
    "GloVe": ("GloVe", "training.md#glove"),
    "Knowledge": ("Pairs of related words", "reference/knowledge.md"),
    "Refining": ("Refining", "training.md#refining"),
    "Continuing": ("Starting from other vectors", "adapting.md#train-on-new-text"),
}
_KINDS = {
    int: "whole number",
    float: "number",
    bool: "`true`, `false`",
    str: "text",
    Path: "path",
    tuple: "list",
    list: "list",
    dict: "mapping",
}
_BOUNDS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}


def _is_section(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Settings)


def _limits(annotation: Any) -> Iterator[Any]:
    """Constraints, which stay inside the annotation when a setting may also be None."""
    yield annotation
    for part in [*getattr(annotation, "metadata", ()), *get_args(annotation)]:
        yield from _limits(part)


def _values(field: FieldInfo) -> str:
    kind = plain_type(field.annotation)
    if get_origin(kind) is Literal:
        return ", ".join(f"`{choice}`" for choice in get_args(kind))
    if kind is int and any(isinstance(limit, BeforeValidator) for limit in _limits(field.annotation)):
        return "text"  # parsed into a number, as a size is
    if kind not in (int, float):
        return "section" if _is_section(kind) else _KINDS.get(get_origin(kind) or kind, "text")
    limits = [*field.metadata, *_limits(field.annotation)]
    bounds = [
        f"{sign} {getattr(one, name):,}" for one in limits for name, sign in _BOUNDS.items() if hasattr(one, name)
    ]
    return ", ".join([_KINDS[kind], *bounds])


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    if isinstance(value, Settings) or value in (None, (), [], {}):
        return ""
    return f"`{value if isinstance(value, str) else json.dumps(to_jsonable_python(value), ensure_ascii=False)}`"


def _table(heading: str, group: type[Settings], above: Collection[str] = ()) -> str:
    """`above` names the settings that an earlier table describes."""
    lines = [heading, ""]
    if repeated := [f"`{name}`" for name in group.model_fields if name in above]:
        lines += [f"This section also takes {', '.join(repeated)}, which override each model's.", ""]
    lines += ["| Setting | Values | Default | Meaning |", "|---|---|---|---|"]
    for name, field in group.model_fields.items():
        if name in above:
            continue
        cells = [f"`{name}`", _values(field), _default(field), " ".join((field.description or "").split())]
        lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines) + "\n"


def _sections(group: type[Settings], keys: tuple[str, ...], shown: list[type]) -> Iterator[str]:
    """A table for a group and for each section within it. A section that only repeats an earlier one gets none."""
    shown += group.__mro__
    heading = f"### `{'.'.join(keys)}`" if keys else "## A study"
    yield _table(heading, group, Reading.model_fields if issubclass(group, Reading) else ())
    for name, field in group.model_fields.items():
        if _is_section(kind := plain_type(field.annotation)) and kind not in shown:
            yield from _sections(kind, (*keys, name), shown)


def page() -> str:
    model = [_table("### [{}]({})".format(*_GROUPS[group.__name__]), group) for group in reversed(Model.__bases__)]
    comparison = _table("## [A comparison](comparing.md)", StudyComparison)
    study = _sections(StudySettings, (), [*Model.__mro__])
    return "\n".join([_INTRODUCTION, "## A model\n", *model, comparison, *study])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
