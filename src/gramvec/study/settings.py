"""The keys of a study's config file."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from gramvec.errors import GramvecError
from gramvec.job import parse_memory
from gramvec.pipeline.corpora import CorpusSettings
from gramvec.settings import Model, Settings
from gramvec.study.paper_settings import GramPaper, SaliencePaper


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise ValueError(f"{name!r} becomes a file name, so use up to 100 letters, digits, '.', '_' and '-'")
    return name


def _bytes(size: Any) -> int:
    try:
        return parse_memory(str(size))
    except GramvecError as error:
        raise ValueError(str(error)) from None


def _folder(path: Path) -> Path:
    folder = Path(os.path.expandvars(path)).expanduser()
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder; name the right one with --config data=FOLDER")
    return folder


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | int) else value


Name = Annotated[str, AfterValidator(_file_name)]
Names = Annotated[tuple[str, ...], BeforeValidator(_as_list)]
Seed = Annotated[int, Field(ge=0, lt=2**63)]


class StudyCorpus(CorpusSettings):
    # These sit inside `corpus` so that `--config corpus=my-text/` replaces all of a study's text at once.
    appendix: CorpusSettings | None = None
    """Other text for the gram paper's appendices. The paper used text8."""
    salience: CorpusSettings | None = None
    """Other text for the salience paper. It used the Westbury Lab corpus."""


class StudySettings(Settings):
    model_config = ConfigDict(coerce_numbers_to_str=True)  # `name=2024` arrives as a number

    name: Name
    """Files go to `results/<name>/`."""
    corpus: StudyCorpus
    """The text: a path, a list of paths, or a section with `paths`, `sources` or `wikipedia`."""
    models: dict[Name, Annotated[Model, BeforeValidator(lambda model: model or {})]] = {}
    """Your own models: a name for each, and the settings that differ from those of `gramvec train`."""
    seeds: Annotated[tuple[Seed, ...], BeforeValidator(_as_list), Field(min_length=1)] = (1,)
    """Scores are averaged over one model a seed. The files in `vectors/` have the first."""
    tables: Names | None = None
    """The tables that `all` makes and the report shows. By default, every one."""
    figures: Names | None = None
    """The figures that `all` makes and the report shows. By default, every one."""
    memory: Annotated[int, BeforeValidator(_bytes)] | None = None
    """The most memory for a job, and for all jobs together on one machine, such as `12GiB`. By default three quarters
    of what the machine, container or Slurm job allows."""
    sources: dict[str, str] = {}
    """A local path or another URL for any source in `config/sources.yaml`."""
    data: Annotated[Path, AfterValidator(_folder)] | None = None
    """A folder of sources already downloaded. `{data}` stands for it at the start of a corpus's path."""
    packaged: bool = False
    """Take sources only from archives on the package index. Some are stand-ins, and tables mark them."""
    gram: GramPaper = GramPaper()
    """The gram paper's experiments."""
    salience: SaliencePaper = SaliencePaper()
    """The salience paper's experiments."""
