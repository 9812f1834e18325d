import pytest
from mirror import serving

from gramvec.sources import connection


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A loopback site that is also the package index, with an empty cache and no pauses between tries."""
    with serving() as site:
        monkeypatch.setenv("GRAMVEC_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("PIP_INDEX_URL", f"{site.url}/simple")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(connection, "PAUSES", (0, 0, 0))
        yield site
