"""Writes the workflow's schema from the settings, and its conda environment from the pinned requirements."""

import re
import tomllib
from pathlib import Path
from typing import Any

import yaml

from gramvec.study.keys import StudySettings

ROOT = Path(__file__).parent.parent
_HEADER = "# Written by `python workflow/generate.py`; do not edit.\n"


def schema() -> dict[str, Any]:
    made = StudySettings.model_json_schema()
    sections, text = made["$defs"], {"type": "string"}
    one_or_many = {"anyOf": [text, {"type": "array", "items": text}]}
    # The short forms that the settings' validators accept.
    for corpus in ("CorpusSettings", "StudyCorpus"):
        for name in ("paths", "sources"):
            field = sections[corpus]["properties"][name]
            sections[corpus]["properties"][name] = {"description": field["description"], **one_or_many}
        sections[corpus] = {"anyOf": [*one_or_many["anyOf"], sections[corpus]]}
    sections["Dump"]["properties"]["date"].pop("type")
    sections["Dump"] = {"anyOf": [text, sections["Dump"]]}
    for section in sections.values():
        for name in section.get("properties", {}).keys() & {"groups", "breaks", "where"}:
            section["properties"][name] = {"description": section["properties"][name]["description"]}
    sections["StudyModel"]["type"] = ["object", "null"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_untitled(made)}


def _untitled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _untitled(item) for key, item in value.items() if key != "title" or not isinstance(item, str)}
    return [_untitled(item) for item in value] if isinstance(value, list) else value


def environment() -> dict[str, Any]:
    """What jobs import. They get Snakemake, and gramvec itself, from the Python that runs Snakemake."""
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    pins = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    extras = dict(re.match(r"([\w-]+)(\[\w+\])?", line).groups("") for line in needed if "snakemake" not in line)
    pip = [
        name + extras[name] + "==" + rest for name, _, rest in (pin.partition("==") for pin in pins) if name in extras
    ]
    python = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    return {"channels": ["conda-forge"], "dependencies": [f"python={python}", "pip", {"pip": pip}]}


def files() -> dict[Path, str]:
    made = {"schemas/config.schema.yaml": schema(), "envs/gramvec.yaml": environment()}
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "default_flow_style": None, "width": 120}
    return {ROOT / "workflow" / name: _HEADER + yaml.safe_dump(value, **options) for name, value in made.items()}


if __name__ == "__main__":
    for path, content in files().items():
        path.write_text(content, encoding="utf-8", newline="\n")
