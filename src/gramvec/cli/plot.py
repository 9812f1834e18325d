"""`gramvec plot`."""

from itertools import takewhile
from pathlib import Path

import click

from gramvec.cli.options import PATH
from gramvec.progress import log


@click.command()
@click.argument("arguments", metavar="VECTORS... TERM...", nargs=-1, required=True)
@click.option("-o", "--out", required=True, type=PATH, metavar="FILE", help="Ends in .png, .pdf or .svg.")
@click.option(
    "--paper-style",
    is_flag=True,
    help="As the gram paper does: the first term is the centre, and a phrase comes with its words and their sum.",
)
def plot(arguments: tuple[str, ...], out: Path, paper_style: bool) -> None:
    """Draw words and phrases on their first two principal components, with a panel for each vector file."""
    from gramvec.vectors.formats import load

    files = [arguments[0], *takewhile(_names_vectors, arguments[1:])]
    terms = arguments[len(files) :]
    if not terms:
        raise click.UsageError("Name the terms to draw, after the vector files.")
    if paper_style and len(files) > 1:
        raise click.UsageError("--paper-style draws one vector file.")
    names = [Path(file).name for file in files]
    names = names if len(set(names)) == len(names) else files
    models = {name: load(file, mapped=True) for name, file in zip(names, files, strict=True)}
    if paper_style:
        from gramvec.papers.gram.phrase_pca import plot_phrases

        missing = {names[0]: plot_phrases(models[names[0]], terms[0], terms[1:], out)}
    else:
        from gramvec.report.term_plot import plot_terms

        missing = plot_terms(models, terms, out)
    for name, absent in missing.items():
        if absent:
            log.warning("Not in %s, so not drawn: %s", name, ", ".join(map(repr, absent)))


def _names_vectors(argument: str) -> bool:
    """A mistyped model must not pass for a term, and no term ends in .safetensors."""
    return argument.lower().endswith(".safetensors") or ("." in argument and Path(argument).is_file())
