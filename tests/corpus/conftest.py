import pytest
from units import units_in


@pytest.fixture
def units(tmp_path):
    def units(content, name="corpus.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return units_in(tmp_path / name, **options)

    return units
