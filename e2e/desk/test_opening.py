"""The first screen, what is opened there, and the site that comes out."""

import re
from hashlib import sha256

from playwright.sync_api import expect

from answertree.host.building import build_scorm, build_single_file, build_site
from answertree.teaching.source import load_any
from e2e.axe import audit
from e2e.desk.teacher import Teacher, unzipped
from tests.disk import write

WEEK = {
    "assignment.toml": 'title = "<b>Größen</b>"\r\npool = 2\r\n',
    "area.py": "import random\r\nprint('Größe', random.random(), '<img src=\"a.svg\">')\r\ninput()",
    "area_Solution.py": "print(4)",
    "a.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
}
PHONE = {"width": 320, "height": 640}


def audit_both_ways(page, state):
    audit(page, state)
    desktop = page.viewport_size
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    audit(page, f"{state}, on a phone in the dark")
    page.set_viewport_size(desktop)
    page.emulate_media(color_scheme="light")


def test_a_wrong_file_is_explained_and_the_right_one_builds_as_the_command_does(
    page, desk_url, tmp_path
):
    teacher = Teacher(page, desk_url).arrive()
    audit_both_ways(page, "the first screen")
    controls = page.locator("button:not([tabindex='-1']), input")
    teacher.tab("Write").focus()
    for control in controls.all()[1:]:
        page.keyboard.press("Tab")
        expect(control).to_be_focused()
    assert controls.count() == 9
    teacher.tab("Write").press("End")
    page.keyboard.press("ArrowLeft")
    expect(teacher.tab("Publish")).to_be_focused()
    expect(page.get_by_text("To publish an assignment, first open it")).to_be_visible()

    teacher.give("<i>sheet.pdf", "%PDF")
    expect(page.get_by_role("alert")).to_contain_text("<i>sheet.pdf cannot be opened here")
    with (huge := tmp_path / "everything.zip").open("wb") as file:
        file.truncate(3_000_000_000)
    page.get_by_label("Open assignment").set_input_files(huge)
    expect(page.get_by_role("alert")).to_contain_text("everything.zip is 3,000 MB")
    huge.unlink()

    teacher.open(WEEK)
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Größen</b>")
    expect(page.get_by_role("region", name="Stays private")).to_contain_text("area_Solution.py")
    with page.expect_download() as site:
        teacher.button("Download site").press("Enter")
    expect(page.get_by_role("heading", name="Downloaded week1-site.zip")).to_be_focused()
    audit_both_ways(page, "published")
    buttons = {"file": "Download one file", "scorm": "Download SCORM"}
    packages = {name: teacher.download(label).read_bytes() for name, label in buttons.items()}

    source = load_any(write(tmp_path / "week1", WEEK), building=True)
    build_site(source, built := tmp_path / "site")
    paths = (path for path in built.rglob("*") if path.is_file())
    theirs = {path.relative_to(built).as_posix(): path.read_bytes() for path in paths}
    assert digests(unzipped(site.value.path())) == digests(theirs)
    build_single_file(source, tmp_path / "file")
    build_scorm(source, tmp_path / "scorm")
    assert digests(packages) == digests({name: (tmp_path / name).read_bytes() for name in packages})
    assert teacher.saved() == {name: text.encode() for name, text in WEEK.items()}

    # A newer version of the folder takes over what was published, and the older one stays.
    teacher.open(WEEK | {"assignment.toml": 'salt = "spring"'})
    expect(page.locator("#notices")).to_contain_text("The earlier week1 is unchanged")
    teacher.button("Download site").click()
    expect(page.get_by_role("dialog")).to_contain_text("every student gets another seed")
    audit_both_ways(page, "a question")
    page.keyboard.press("Escape")
    expect(teacher.button("Download site")).to_be_focused()

    teacher.button("My desk").press("Enter")
    stored = page.get_by_role("button", name=re.compile("week1 · changed"))
    expect(stored).to_have_count(2)
    audit_both_ways(page, "the stored work")
    teacher.button("Remove <b>Größen</b>").press("Enter")
    expect(teacher.button("Cancel")).to_be_focused()
    teacher.button("Remove").press("Enter")
    expect(stored).to_have_count(1)


def digests(files):
    """Megabytes of bytes would take pytest minutes to compare in words."""
    return {name: sha256(content).hexdigest() for name, content in files.items()}
