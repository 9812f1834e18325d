"""`gramvec explore`."""

import os
from pathlib import Path

import click

from gramvec.cli.options import PATH, quiet_option
from gramvec.errors import GramvecError


@click.command()
@click.argument("paths", metavar="VECTORS...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--out", required=True, type=PATH, metavar="FILE", help="Ends in .html.")
@quiet_option
def explore(paths: tuple[Path, ...], out: Path) -> None:
    """Write a page that searches vector files, side by side.

    It shows neighbours, analogies and maps, and opens from disk with no server and no network.
    """
    from gramvec.files import atomic, remove
    from gramvec.progress import log
    from gramvec.report.explorer.shelf import models_folder
    from gramvec.report.explorer.standalone import write_explorer
    from gramvec.vectors.formats import load

    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise GramvecError(f"{out}: the page is a file whose name ends in .html")
    models = {name: load(path, mapped=True) for name, path in _named(paths).items()}
    with atomic(out) as unfinished:
        write_explorer(unfinished, models)
        has_folder = models_folder(unfinished).exists()
    if has_folder:
        log.info("Wrote %s, and %s/, which must stay beside it", out, models_folder(out))
    else:
        remove(models_folder(out))  # an earlier page's
        log.info("Wrote %s", out)


def _named(paths: tuple[Path, ...]) -> dict[str, Path]:
    """Each file under its name without the suffix, or under as much of its path as tells them apart."""
    files = list({os.path.abspath(path): path for path in paths}.items())  # noqa: PTH100, as a link keeps its own name
    shared = os.path.commonpath([Path(whole).parent for whole, _ in files])
    below = [Path(whole).relative_to(shared) for whole, _ in files]
    choices = (
        [path.stem for path in below],
        [path.with_suffix("").as_posix() for path in below],
        map(Path.as_posix, below),
    )
    names = next(names for names in map(list, choices) if len(set(names)) == len(files))
    return {name: path for name, (_, path) in zip(names, files, strict=True)}
