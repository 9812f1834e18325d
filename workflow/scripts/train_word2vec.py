from gramvec.workflow.jobs import run_stage
from pathlib import Path

from gramvec.training.word2vec.joint import train_word2vec

Path(snakemake.output.outputs).touch()
run_stage(snakemake, train_word2vec)
