"""The three things that can be built, as bytes."""

from pathlib import PurePosixPath

from answertree.teaching.site import scorm
from answertree.teaching.site.kit import Kit
from answertree.teaching.site.offline import offline_files
from answertree.teaching.site.page import Form, Page, make_page
from answertree.teaching.source import Source


def site_files(
    source: Source, kit: Kit, *, solutions: bool = False, preview: bool = False
) -> dict[str, bytes]:
    """Return the site by path. A preview has no service worker."""
    page = make_page(source, kit, Form.PREVIEW if preview else Form.SITE, solutions=solutions)
    offline = [] if preview else offline_files(source.assignment, page)
    return _files(page, kit) | {asset.path: asset.body for asset in offline}


def single_file(source: Source, kit: Kit, *, solutions: bool = False) -> bytes:
    page = make_page(source, kit, Form.SINGLE_FILE, solutions=solutions)
    notices = _licences(kit).replace("--", "- -")
    return f"{page.html}\n<!--\n{notices}\n-->\n".encode()


def scorm_package(source: Source, kit: Kit, *, solutions: bool = False) -> bytes:
    page = make_page(source, kit, Form.SCORM, solutions=solutions)
    return scorm.package(source.assignment, _files(page, kit))


def _files(page: Page, kit: Kit) -> dict[str, bytes]:
    files = {asset.path: asset.body for asset in page.assets}
    return files | {"index.html": page.html.encode(), "licences.txt": _licences(kit).encode()}


def _licences(kit: Kit) -> str:
    return "\n\n".join(
        f"==== {PurePosixPath(name).stem} ====\n\n{text.decode()}"
        for name, text in kit.folder("licences").items()
    )
