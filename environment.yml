# micromamba create -f environment.yml && micromamba activate gramvec
name: gramvec
channels:
  - conda-forge
dependencies:
  - python=3.14
  - pip
  - pip:  # Snakemake is not on conda-forge
      - --requirement requirements.txt
      - --editable .
