"""The things that can be built, as bytes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from answertree.teaching.errors import UserError
from answertree.teaching.site import scorm
from answertree.teaching.site.assets import Asset
from answertree.teaching.site.front import make_front_page, membership, page_name
from answertree.teaching.site.kit import Kit
from answertree.teaching.site.offline import offline_files
from answertree.teaching.site.page import Form, Page, Site, join, make_page
from answertree.teaching.site.views import NO_VIEWS, FirstViews
from answertree.teaching.source import Course, Source

# Git would otherwise change line ends on Windows, and with them the hashes that the site checks.
GIT_ATTRIBUTES = ".gitattributes"


def site_files(
    source: Source | Course,
    kit: Kit,
    *,
    solutions: bool = False,
    preview: bool = False,
    views: FirstViews = NO_VIEWS,
) -> dict[str, bytes]:
    """Return the site by path. A preview has no service worker."""
    form = Form.PREVIEW if preview else Form.SITE
    if isinstance(source, Course):
        title = source.title or source.id
        site = join(_course_pages(source, kit, form, solutions, views), kit)
    else:
        title = source.assignment.title or source.assignment.id
        site = _lone_page(source, kit, form, solutions, views)
    return as_folder(site, kit, [] if preview else offline_files(title, site, kit))


def single_file(
    source: Source, kit: Kit, *, solutions: bool = False, views: FirstViews = NO_VIEWS
) -> bytes:
    return as_one_file(_lone_page(source, kit, Form.SINGLE_FILE, solutions, views), kit)


def scorm_package(
    source: Source, kit: Kit, *, solutions: bool = False, views: FirstViews = NO_VIEWS
) -> bytes:
    # Practice is on another page, and leaving this one ends the course system's session.
    source = replace(source, assignment=replace(source.assignment, practice=False))
    site = _lone_page(source, kit, Form.SCORM, solutions, views)
    return scorm.package(source.assignment, _files(site, kit))


def as_folder(site: Site, kit: Kit, offline: Iterable[Asset]) -> dict[str, bytes]:
    files = _files(site, kit) | {asset.path: asset.body for asset in offline}
    return files | {GIT_ATTRIBUTES: b"* -text\n"}


def as_one_file(site: Site, kit: Kit) -> bytes:
    notices = _licences(kit).replace("--", "- -")
    return f"{site.pages['index.html']}\n<!--\n{notices}\n-->\n".encode()


def _lone_page(source: Source, kit: Kit, form: Form, solutions: bool, views: FirstViews) -> Site:
    page = make_page(source, kit, form, solutions=solutions, views=views.get(source.assignment.id))
    return join({"index.html": page}, kit)


def _course_pages(
    course: Course, kit: Kit, form: Form, solutions: bool, views: FirstViews
) -> Mapping[str, Page]:
    pages = {"index.html": make_front_page(course, kit, form, solutions=solutions)}
    for source in course.sources:
        released = solutions or source.released
        within = membership(course, source, solutions=released)
        own = views.get(source.assignment.id)
        try:
            page = make_page(source, kit, form, solutions=released, views=own, course=within)
        except UserError as error:
            raise UserError(f"{source.folder}: {error.message}") from error
        pages[page_name(source.assignment.id)] = page
    return pages


def _files(site: Site, kit: Kit) -> dict[str, bytes]:
    files = {asset.path: asset.body for asset in site.assets}
    pages = {name: html.encode() for name, html in site.pages.items()}
    return files | pages | {"licences.txt": _licences(kit).encode()}


def _licences(kit: Kit) -> str:
    return "\n\n".join(
        f"==== {PurePosixPath(name).stem} ====\n\n{text.decode()}"
        for name, text in kit.folder("licences").items()
    )
