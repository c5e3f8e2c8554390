"""The packages that pip fetches for a site."""

import shutil

import pytest

from answertree.teaching.errors import UserError
from tests.disk import write
from tests.host.site.support import refusal
from tests.teaching.site.support import needs_of, wheel


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A folder of wheels that pip takes for the whole world."""
    (tmp_path / "index").mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "index").as_uri())
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "index"


def test_dependencies_are_followed_as_the_browser_would_need_them(index, tmp_path):
    desktop_only = "desk; sys_platform != 'emscripten'"
    wheel(index, "units", "tables>=1", "sympy", desktop_only, "plots; extra == 'plot'")
    wheel(index, "tables", version="2.0rc1")
    needs = needs_of(tmp_path / "homework", "import units, tables", "units")
    assert [each.name for each in needs.wheels] == ["tables", "units"]
    assert needs.sympy

    for file in index.iterdir():
        file.unlink()  # a second build needs no network
    assert needs_of(tmp_path / "homework", "import units", "units").wheels == needs.wheels


def test_a_cache_that_is_damaged_is_filled_again_and_one_that_is_closed_is_named(index, tmp_path):
    wheel(index, "units")
    wheels = needs_of(tmp_path / "homework", "import units", "units").wheels
    (kept,) = (tmp_path / "cache").rglob("*.whl")
    kept.write_bytes(kept.read_bytes()[:50])
    assert needs_of(tmp_path / "homework", "import units", "units").wheels == wheels
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").touch()
    with pytest.raises(UserError, match="XDG_CACHE_HOME"):
        needs_of(tmp_path / "homework", "import units", "units")


def test_packages_that_cannot_work_are_named(index, tmp_path):
    folder = tmp_path / "homework"
    with pytest.raises(UserError, match="compiled for a computer"):
        needs_of(folder, "input()", wheel(folder, "fast", tag="cp311-cp311-win_amd64"))
    with pytest.raises(UserError, match=r"version 1\.0 was chosen first"):
        needs_of(folder, "input()", wheel(folder, "old"), wheel(folder, "picky", "old>=2"))
    write(folder, {"torn-1.0-py3-none-any.whl": "PK"})
    with pytest.raises(UserError, match="cannot read torn"):
        needs_of(folder, "input()", "torn-1.0-py3-none-any.whl")
    wheel(index, "native", tag="cp314-cp314-manylinux_2_28_x86_64")
    write(folder, {"assignment.toml": "packages = ['native']"})
    assert "no wheel of native that runs in a browser" in refusal(folder, tmp_path / "site")
    assert not (tmp_path / "site").exists()
