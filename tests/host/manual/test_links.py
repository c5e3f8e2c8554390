"""Whatever the manual points to is there, and so is any page that the source points to."""

import re

import pytest

from answertree.host.cli import COMMANDS, main
from tests.disk import ROOT
from tests.host.manual.pages import PAGES, Page

every_page = pytest.mark.parametrize("doc", PAGES.values(), ids=PAGES)


def targets(page):
    for link in page.links:
        name, _, anchor = link.partition("#")
        yield (page.path.parent / name).resolve() if name else page.path, anchor


@every_page
def test_each_link_leads_to_a_file_and_a_heading(doc):
    for path, anchor in targets(doc):
        assert path.exists()
        assert not anchor or anchor in Page(path).anchors, path


def test_the_readme_lists_every_page_and_each_picture_is_shown():
    assert set(ROOT.glob("docs/*.md")) <= {path for path, _ in targets(PAGES["README"])}
    linked = {path for page in PAGES.values() for path, _ in targets(page)}
    assert {path for path in ROOT.glob("docs/**/*") if path.is_file()} <= linked


@every_page
def test_each_option_and_source_file_that_is_named_exists(doc):
    commands = [main.get_command(None, name) for name in COMMANDS]
    options = {name for command in commands for each in command.params for name in each.opts}
    for code in doc.code:
        if code.startswith("--"):
            assert code.split()[0] in {*options, "--help", "--version"}
        elif re.fullmatch(r"(tests|e2e|web|packaging_tools)/[\w/.]+", code):
            assert (ROOT / code).exists()
        elif re.fullmatch(r"[a-z]+/\w+\.py", code):
            assert (ROOT / "pycore" / "answertree" / code).exists()


@pytest.mark.parametrize("name", ["students", "teachers", "desk"])
def test_each_control_that_is_named_is_in_the_product(name):
    files = [*ROOT.glob("web/desk/ui/*.py"), *ROOT.glob("pycore/answertree/messages/en/*.json")]
    wording = "".join(path.read_text(encoding="utf-8") for path in files)
    assert PAGES[name].controls
    assert [text for text in PAGES[name].controls if not re.search(f'"{text}…?"', wording)] == []


def test_the_source_names_only_pages_that_exist():
    files = (path for top in ("pycore", "web", "examples") for path in (ROOT / top).rglob("*.*"))
    for path in files:
        if path.is_file() and not {"_vendor", "__pycache__"} & set(path.parts):
            for name in re.findall(rb"docs/([\w-]+)\.md", path.read_bytes()):
                assert name.decode() in PAGES, path
