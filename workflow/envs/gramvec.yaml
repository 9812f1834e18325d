# Written by `python workflow/generate.py`; do not edit.
channels: [conda-forge]
dependencies:
- python=3.14
- pip
- pip: [click==8.5.1, filelock==4.7.0, icu4py==1.2.0, jinja2==3.1.6, lxml==6.2.1, markdown-it-py==4.4.0, matplotlib==3.11.2,
    numba==0.68.1, numpy==2.5.5, orjson==3.13.0, pandas==3.1.2, platformdirs==4.16.0, psutil==7.2.2, pyarrow==27.0.0, pydantic==2.14.4,
    pypi-simple==1.8.0, pyyaml==6.0.5, regex==2027.1.8, requests==2.34.2, safetensors==0.8.0, scipy==1.18.1, tqdm==4.70.2,
    wikiextractor==3.1.0, 'xopen[zstd]==2.1.0', zlib-ng==1.1.0]
