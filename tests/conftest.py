import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora, lexicons and evaluation sets."""
    if not os.environ.get("GRAMVEC_DATA"):
        pytest.skip("GRAMVEC_DATA does not name a folder of real data")
    return Path(os.environ["GRAMVEC_DATA"]).resolve()


@pytest.fixture(scope="session")
def gensim():
    """`gensim.models`, the peer of many tests."""
    return pytest.importorskip("gensim.models", reason="`make gensim` installs it")
