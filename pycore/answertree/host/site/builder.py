"""The three things that can be built."""

from pathlib import Path

from answertree.host.site import output, scorm
from answertree.host.site.offline import offline_files
from answertree.host.site.page import Form, Page, make_page
from answertree.host.site.resources import vendor_folder
from answertree.host.source import Source


def build_site(
    source: Source, out: Path, *, solutions: bool = False, preview: bool = False
) -> None:
    """Write the site into the folder `out`. A preview has no service worker."""
    page = make_page(source, Form.PREVIEW if preview else Form.SITE, solutions=solutions)
    offline = [] if preview else offline_files(source.assignment, page)
    output.write_folder(out, _files(page) | {asset.path: asset.body for asset in offline})


def build_single_file(source: Source, out: Path, *, solutions: bool = False) -> None:
    page = make_page(source, Form.SINGLE_FILE, solutions=solutions)
    notices = _licences().replace("--", "- -")
    output.write_file(out, f"{page.html}\n<!--\n{notices}\n-->\n".encode())


def build_scorm(source: Source, out: Path, *, solutions: bool = False) -> None:
    page = make_page(source, Form.SCORM, solutions=solutions)
    output.write_file(out, scorm.package(source.assignment, _files(page)))


def _files(page: Page) -> dict[str, bytes]:
    files = {asset.path: asset.body for asset in page.assets}
    return files | {"index.html": page.html.encode(), "licences.txt": _licences().encode()}


def _licences() -> str:
    paths = sorted((vendor_folder() / "licences").iterdir())
    return "\n\n".join(f"==== {p.stem} ====\n\n{p.read_text(encoding='utf-8')}" for p in paths)
