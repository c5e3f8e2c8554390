"""The desk's downloads are what `answertree build` writes."""

import zipfile

import pytest
from click.testing import CliRunner

from answertree.host.cli import main
from tests.disk import write
from tests.teaching.desk.asking import Asker
from tests.teaching.desk.test_publishing import COURSE, WEEK


def build(*arguments):
    done = CliRunner().invoke(main, ["build", *map(str, arguments)])
    assert done.exit_code == 0, done.output


@pytest.mark.parametrize(("files", "release"), [(WEEK, False), (WEEK, True), (COURSE, False)])
def test_the_site(tmp_path, files, release):
    ask, site = Asker(tmp_path / "desk"), tmp_path / "site"
    build(write(ask.desk.work / "term", files), "-o", site, *["--release=solutions"] * release)
    built = ask("publishing.build", solutions=release)
    with zipfile.ZipFile(ask.desk.root / built["path"]) as archive:
        archive.extractall(tmp_path / "unzipped")
    assert contents(tmp_path / "unzipped") == contents(site)


@pytest.mark.parametrize(("form", "flag"), [("file", "--single-file"), ("scorm", "--scorm")])
def test_the_packages_of_a_course(tmp_path, form, flag):
    ask = Asker(tmp_path / "desk")
    build(write(ask.desk.work / "term", COURSE), flag, "-o", tmp_path / "out")
    for name in ("w1", "w2"):
        built = ask("publishing.build", form=form, assignment=name)
        (theirs,) = (tmp_path / "out").glob(f"{name}.*")
        assert (ask.desk.root / built["path"]).read_bytes() == theirs.read_bytes()


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in paths}
