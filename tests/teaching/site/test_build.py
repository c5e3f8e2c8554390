import json
import re
import struct
import zipfile
from xml.etree import ElementTree

import pytest

from answertree.host.building import build_scorm, build_single_file
from answertree.host.kit import shipped_kit
from tests.disk import link_or_skip, write
from tests.teaching.site.support import SUM, built, files_of, refusal, site_data


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "homework", {"sum.py": SUM})


def test_the_same_source_builds_the_same_bytes(source, tmp_path):
    assert files_of(built(source, tmp_path / "one")) == files_of(built(source, tmp_path / "two"))


def test_a_rebuild_removes_its_own_old_files_and_leaves_all_others(source, tmp_path):
    out = write(tmp_path / "site", {"CNAME": "maths.example", "assets/logo.svg": "<svg/>"})
    write(source, {"sum.py": "import sympy\n" + SUM})
    assert any("sympy" in name for name in files_of(built(source, out)))
    write(source, {"sum.py": SUM})
    names = files_of(built(source, out))
    assert not any("sympy" in name for name in names)
    assert {"CNAME", "assets/logo.svg"} <= names.keys()


def test_somebody_elses_page_is_not_replaced(source, tmp_path):
    out = write(tmp_path / "course", {"index.html": "<h1>My course</h1>"})
    assert "index.html was not written by answertree" in refusal(source, out)
    assert "was not written by answertree" in refusal(source, out / "index.html", build_single_file)
    assert files_of(out) == {"index.html": b"<h1>My course</h1>"}


def test_an_edited_record_cannot_remove_files_elsewhere(source, tmp_path):
    record = json.dumps(["../homework/sum.py", str(source / "sum.py"), 7])
    built(source, write(tmp_path / "site", {"answertree-files.json": record}))
    assert (source / "sum.py").exists()


def test_a_teachers_text_stays_text(source, tmp_path):
    script = "print('</script><!-- {{ 1 + 1 }} version-not-yet-known')\ninput()\n"
    write(source, {"sum.py": script, "assignment.toml": 'title = "x < y & </title>"'})
    out = built(source, tmp_path / "site")
    assert site_data(out)["assignment"]["problems"][0]["code"] == script
    assert b"<title>x &lt; y &amp; &lt;/title&gt;</title>" in files_of(out)["index.html"]


def test_the_apps_icons_are_the_sizes_that_it_says(source, tmp_path):
    files = files_of(built(source, tmp_path / "site"))
    icons = json.loads(files["manifest.json"])["icons"]
    sizes = {"{}x{}".format(*struct.unpack(">II", files[icon["src"]][16:24])) for icon in icons}
    assert sizes == {icon["sizes"] for icon in icons} == {"192x192", "512x512"}


def test_a_scorm_manifest_lists_exactly_the_packages_files(source, tmp_path):
    write(source, {"assignment.toml": 'title = "Sums & <products>"'})
    with zipfile.ZipFile(built(source, tmp_path / "package.zip", build_scorm)) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        names = set(package.namelist()) - {"imsmanifest.xml"}
    assert {file.get("href") for file in manifest.iterfind(".//{*}file")} == names
    assert manifest.findtext(".//{*}item/{*}title") == "Sums & <products>"
    assert manifest.findtext(".//{*}schemaversion") == "1.2"


def test_a_rebuild_does_not_write_through_a_link_to_a_file_elsewhere(source, tmp_path):
    page = built(source, tmp_path / "site") / "index.html"
    elsewhere = write(tmp_path, {"course.html": "<h1>My course</h1>"}) / "course.html"
    page.unlink()
    link_or_skip(page, elsewhere)
    assert site_data(built(source, tmp_path / "site"))
    assert elsewhere.read_text() == "<h1>My course</h1>"


def test_no_style_of_the_page_hangs_on_all_that_the_page_holds():
    """The browser would restyle every problem after each answer."""
    styles = re.sub(r"(?s)/\*.*?\*/", "", shipped_kit().text("web/page.css"))
    assert ":has(" in styles
    assert not re.findall(r"(?:html|body|:root|#main|#sheet|#problems)[^\s,{]*:has\(", styles)
