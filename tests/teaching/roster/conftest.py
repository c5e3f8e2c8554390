import pytest

from answertree.teaching.roster import read_roster


@pytest.fixture
def read(tmp_path):
    def read(content, id_column=None):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path, id_column)

    return read
