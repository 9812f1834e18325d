"""`gramvec convert`."""

from pathlib import Path

import click
from click.core import ParameterSource

from gramvec.cli.options import PATH, joiner_option


@click.command()
@click.argument("source", metavar="IN", type=PATH)
@click.argument("out", type=PATH)
@joiner_option
@click.option("--projector", is_flag=True, help="Write OUT as a folder for TensorBoard's projector.")
@click.option("--model2vec", is_flag=True, help="Write OUT as a folder for model2vec and sentence-transformers.")
def convert(source: Path, out: Path, joiner: str, projector: bool, model2vec: bool) -> None:
    """Write vectors in another format.

    The suffix picks the format: .safetensors (gramvec), .bin (word2vec binary), .vec (word2vec text) or .txt (GloVe
    text). All but the first may be compressed, as in .vec.gz. Tokens keep their spelling; a --joiner that you give is
    also read as the space of a phrase.
    """
    from gramvec.files import remove_partials
    from gramvec.vectors.formats import load
    from gramvec.vectors.saving import check_output

    is_given = click.get_current_context().get_parameter_source("joiner") is not ParameterSource.DEFAULT
    read_as_space = joiner if is_given else ""
    if projector and model2vec:
        raise click.UsageError("Give --projector or --model2vec, not both.")
    if model2vec:
        load(source, read_as_space).to_model2vec(out)
    elif projector:
        load(source, read_as_space).to_projector(out)
    else:
        check_output(out)
        remove_partials(out)
        load(source, read_as_space).save(out, joiner)
