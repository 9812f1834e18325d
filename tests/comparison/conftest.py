import pytest
from speeches import SMALL, speeches

import gramvec


@pytest.fixture(scope="session")
def table():
    return speeches()


@pytest.fixture(scope="session")
def compared(tmp_path_factory):
    """`gramvec.compare`, which trains a text once for all tests."""
    work = tmp_path_factory.mktemp("work")
    return lambda corpus, **settings: gramvec.compare(corpus, work_folder=work, **SMALL | settings)


@pytest.fixture(scope="session")
def parties(compared, table):
    return compared(table, by="party")


@pytest.fixture(scope="session")
def periods(compared, table):
    return compared(table, by="year", breaks=[1860, 1920, 1970])
