"""`gramvec evaluate`."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gramvec.cli.options import PATH, guess_options, originals_option, quiet_option, source_options, threads_option
from gramvec.errors import GramvecError

if TYPE_CHECKING:
    import pandas as pd

    from gramvec.sources.origins import Sources

_DECIMALS = {"rho": 3, "low": 3, "high": 3, "found": 3, "found_exported": 3, "top1": 1, "top10": 1}
_SUMMARY_SECTIONS = ("semantic", "syntactic", "total")


@click.command()
@click.argument("paths", metavar="VECTORS...", nargs=-1, required=True, type=PATH)
@click.option("--similarity", multiple=True, metavar="FILE", help="Scored pairs, or a source's name. Repeatable.")
@click.option("--analogy", multiple=True, metavar="FILE", help="Lines `a b c d`, or a source's name. Repeatable.")
@click.option("--restrict", type=click.IntRange(1), metavar="N", help="Analogies among the N commonest words only.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with each section of the analogies.")
@guess_options
@threads_option
@source_options
@originals_option
@quiet_option
def evaluate(
    paths: tuple[Path, ...],
    similarity: tuple[str, ...],
    analogy: tuple[str, ...],
    restrict: int | None,
    as_json: bool,
    guess_unknown: bool,
    guess_with_wordnet: bool,
    threads: int | None,
    sources: dict[str, str],
    data: Path | None,
    originals: bool,
) -> None:
    """Score vectors on word similarity and analogies.

    Without --similarity or --analogy, the standard English sets are downloaded once and used. Similarity is
    Spearman's rho with its 95% interval. Found is the share of a set's closest pairs that are among each other's ten
    neighbours. Analogies are percent right. All count only what the vectors cover.
    """
    import pandas as pd

    from gramvec import api
    from gramvec.evaluation.analogy import analogies
    from gramvec.evaluation.datasets import read_pairs
    from gramvec.evaluation.found import close_pairs, found
    from gramvec.evaluation.similarity import similarity as score_similarity
    from gramvec.report.records import SET_TITLES
    from gramvec.vectors.formats import load

    job, known = api.job_of(threads, None), api.sources_of(sources, data, originals)
    results: dict[str, list[pd.DataFrame]] = {"similarity": [], "analogy": []}
    vectors = load(paths[0], mapped=True)  # before any download, so that a mistyped name fails at once
    with tempfile.TemporaryDirectory(prefix="gramvec-") as folder:
        standard = not similarity and not analogy
        files = _files(tuple(SET_TITLES) if standard else similarity, known, Path(folder), standard)
        questions = _files(("google-analogies",) if standard else analogy, known, Path(folder), standard)
        sets = {name: read_pairs(file) for name, file in files.items()}
        close = {name: close_pairs(pairs) for name, pairs in sets.items()}
        for at, path in enumerate(paths):
            vectors = load(path, mapped=True) if at else vectors
            if questions:
                results["analogy"].append(
                    analogies(vectors, questions, restrict, job.threads).assign(vectors=str(path))
                )
            if guess_with_wordnet and sets:
                words = [word for pairs in sets.values() for pair in pairs for word in (pair.first, pair.second)]
                vectors = api.guess_unknown(vectors, words, sources=sources, data=data)
            if sets:
                in_lists = pd.DataFrame(found(vectors, close).values())
                scores = score_similarity(vectors, sets, guess=guess_unknown)
                results["similarity"].append(scores.join(in_lists).assign(vectors=str(path)))
    tables = {task: [row for frame in frames for row in _rows(frame)] for task, frames in results.items()}
    if as_json:
        click.echo(json.dumps(tables, ensure_ascii=False, indent=2))
    else:
        tables["analogy"] = [row for row in tables["analogy"] if row["section"] in _SUMMARY_SECTIONS]
        click.echo("\n\n".join(_aligned(rows) for rows in tables.values() if rows))


def _files(names: tuple[str, ...], sources: Sources, folder: Path, standard: bool) -> dict[str, Path]:
    """Each set's file, under the name to print."""
    from gramvec.progress import log
    from gramvec.sources.catalogue import catalogue
    from gramvec.sources.obtain import source_file

    named = [name for name in names if standard or not Path(name).exists()]
    if missing := [name for name in named if name not in catalogue().sources]:
        raise GramvecError(f"{missing[0]}: no such file, and no source of that name")
    if standard and sources.stand_ins:  # the same sets everywhere, so none that only its makers' site has
        sources = replace(sources, packaged=True)
    files = {}
    for name in names:
        if name not in named:
            files[name] = Path(name)
        elif sources.available(name):
            files[f"{name} (stand-in)" if sources.differs(name) else name] = source_file(sources, name, folder)
        elif standard:
            log.info("%s is not on the package index, and is left out; --originals downloads it", name)
        else:
            raise GramvecError(f"{name} is not available; --source {name}=FILE names a copy")
    return files


def _rows(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rounded rows, with None for a score that cannot be computed."""
    ordered = frame[["vectors", *frame.columns.drop("vectors")]].round(_DECIMALS)
    return list(json.loads(ordered.to_json(orient="records")))


def _aligned(rows: list[dict[str, Any]]) -> str:
    def cell(name: str, value: Any) -> str:
        return "-" if value is None else f"{value:.{_DECIMALS[name]}f}" if name in _DECIMALS else str(value)

    columns = []
    for name, first in rows[0].items():
        cells = [name, *(cell(name, row[name]) for row in rows)]
        pad, width = str.ljust if isinstance(first, str) else str.rjust, max(map(len, cells))
        columns.append([pad(text, width) for text in cells])
    return "\n".join("  ".join(line) for line in zip(*columns, strict=True))
