from pathlib import Path

from gramvec.study.pruning import prune

print(prune(map(Path, snakemake.params.unused), Path(snakemake.log[0])))
