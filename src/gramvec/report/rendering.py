"""Filling a template of `report/web/` into one file, with its styles and scripts inside."""

import base64
from pathlib import Path
from typing import Any

import jinja2

from gramvec.report.cells import covered_share, duration, number, size

WEB = Path(__file__).parent / "web"


def render(out: Path, template: str, **values: Any) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([WEB / "templates", WEB / "styles"]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"number": number, "size": size, "duration": duration, "coverage": covered_share}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False, "allow_nan": False}
    with out.open("w", encoding="utf-8", errors="replace", newline="") as file:  # a file's name need not be Unicode
        file.writelines(environment.get_template(template).generate(import_map=_import_map(), **values))


def _import_map() -> dict[str, dict[str, str]]:
    """Lets the scripts import each other by name from inside the page, with no bundler."""
    encoded = {path.name: base64.b64encode(path.read_bytes()).decode() for path in sorted(WEB.glob("scripts/*.js"))}
    return {"imports": {name: f"data:text/javascript;base64,{text}" for name, text in encoded.items()}}
