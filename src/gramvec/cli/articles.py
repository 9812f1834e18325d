"""`gramvec extract`."""

from pathlib import Path

import click

from gramvec.cli.options import PATH, quiet_option, threads_option
from gramvec.errors import GramvecError


@click.command()
@click.argument("dumps", metavar="DUMP...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--out", required=True, type=PATH, metavar="FILE", help="May end in .gz, .bz2, .xz or .zst.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@threads_option
@quiet_option
def extract(dumps: tuple[Path, ...], out: Path, force: bool, threads: int | None) -> None:
    """Write the text of a Wikipedia dump.

    Each article is its title, a paragraph a line, and a blank line. The text has no markup.
    """
    from gramvec.job import Job, available_threads
    from gramvec.sources.extract import write_articles

    out, paths = out.expanduser(), [dump.expanduser() for dump in dumps]
    if out.exists() and (not out.is_file() or any(path.exists() and out.samefile(path) for path in paths)):
        raise GramvecError(f"{out}: is an input or not a file, so it is not replaced; name another output")
    if out.exists() and not force:
        raise GramvecError(f"{out}: exists; name another output, or pass --force to replace it")
    if threads is not None and threads < 1:
        raise GramvecError(f"threads must be a whole number of at least 1, not {threads}")
    write_articles(out, Job(min(threads or available_threads(), available_threads())), paths)
