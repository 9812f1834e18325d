"""What the setting `init` names, and the settings that follow from it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gramvec.errors import GramvecError, did_you_mean
from gramvec.settings import Model
from gramvec.sources.catalogue import catalogue
from gramvec.vectors.suffixes import COMPRESSIONS, FORMATS, NATIVE

_INHERITED = ("method", "normalize", "language", "phrases")


def is_source(init: str) -> bool:
    return init in catalogue().sources and not Path(init).exists()


def file_and_member(init: str) -> tuple[Path, str]:
    """As in glove.6B.zip/glove.6B.50d.txt. The member is empty unless a zip holds it."""
    path = Path(init).expanduser()
    archive = next((folder for folder in path.parents if folder.suffix.lower() == ".zip" and not folder.is_dir()), None)
    return (archive, path.relative_to(archive).as_posix()) if archive else (path, "")


def require_file(file: Path, models: Iterable[str] = ()) -> None:
    if not file.is_file():
        raise GramvecError(f"init: {file} is not a file{did_you_mean(str(file), [*models, *catalogue().sources], 0.7)}")


def is_ours(init: str) -> bool:
    return init.lower().endswith(NATIVE)


def recorded_name(init: str) -> str:
    """Without folder and format, so that a model's name and its file give the same bytes."""
    name = Path(Path(init).name)
    while name.suffix.lower() in (*FORMATS, *COMPRESSIONS):
        name = name.with_suffix("")
    return name.name


def dim_asked(model: Model) -> int | None:
    return model.dim if "dim" in model.model_fields_set else None


def following_file(model: Model) -> Model:
    """The model with the settings of the file that it starts from, if that is ours and is there."""
    if not model.init or not is_ours(model.init) or not (path := Path(model.init).expanduser()).is_file():
        return model
    from gramvec.vectors.formats import load

    start = load(path, mapped=True)
    return following(model, start.meta.get("settings", {}) | {"dim": start.dim})


def following(model: Model, start: Mapping[str, Any]) -> Model:
    """The start's dimension; and its way to read and to train, in as far as the model names none."""
    if "dim" in start and dim_asked(model) not in (None, start["dim"]):
        raise GramvecError(f"{model.init} has {start['dim']} dimensions, not {model.dim}; leave dim out")
    inherited = {name: start[name] for name in (*_INHERITED, "dim") if name in start}
    return Model.of(inherited | model.model_dump(exclude_unset=True))
