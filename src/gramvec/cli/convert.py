"""`gramvec convert`."""

from pathlib import Path

import click

from gramvec.cli.options import PATH, joiner_option


@click.command()
@click.argument("source", metavar="IN", type=PATH)
@click.argument("out", type=PATH)
@joiner_option
@click.option("--projector", is_flag=True, help="Write OUT as a folder for TensorBoard's projector.")
def convert(source: Path, out: Path, joiner: str, projector: bool) -> None:
    """Write vectors in another format.

    The suffix picks the format: .safetensors (gramvec), .bin (word2vec binary), .vec (word2vec text) or .txt (GloVe
    text). All but the first may be compressed, as in .vec.gz.
    """
    from gramvec.vectors.formats import check_output, load

    if projector:
        load(source, joiner).to_projector(out)
    else:
        check_output(out)
        load(source, joiner).save(out, joiner)
