"""The Publish tab: what `answertree build` writes, as a download."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from answertree.files import to_manifest
from answertree.teaching.desk import Desk
from answertree.teaching.desk.workspace import folder
from answertree.teaching.errors import UserError
from answertree.teaching.first_views import draw_first_views
from answertree.teaching.jobs import Rounds
from answertree.teaching.site import scorm_package, single_file, site_files
from answertree.teaching.site.changes import changes_since
from answertree.teaching.site.contents import contents_of, published_files
from answertree.teaching.site.front import page_name
from answertree.teaching.site.output import RECORD, record_of
from answertree.teaching.source import Course, Source, load_any
from answertree.teaching.source.settings_file import COURSE_FILE, SETTINGS_FILE, is_named
from answertree.teaching.zips import zipped

Form = Literal["site", "file", "scorm"]


def plan(desk: Desk, solutions: bool = False) -> dict[str, Any]:
    """Say what students could read, and what stays on the desk."""
    top = folder(desk.root)
    loaded = _load(top, solutions)
    assignments = [source.assignment for source in loaded.sources]
    shown = {path.resolve() for one in loaded.sources for path in published_files(one, solutions)}
    if any(assignment.packages for assignment in assignments):
        shown |= {path.resolve() for path in top.rglob("*.whl")}
    files = {
        path.relative_to(top).as_posix(): path.resolve() in shown
        for path in sorted(top.rglob("*"))
        if path.is_file() and not (is_named(path, SETTINGS_FILE) or is_named(path, COURSE_FILE))
    }
    return {
        "course": isinstance(loaded, Course),
        "contents": contents_of(loaded, solutions).rstrip(","),
        "released": solutions or any(source.released for source in loaded.sources),
        "assignments": [
            {"id": one.id, "title": one.title or one.id, "released": source.released}
            for one, source in zip(assignments, loaded.sources, strict=True)
        ],
        "public": [name for name, is_public in files.items() if is_public],
        "private": [name for name, is_public in files.items() if not is_public],
        "variants": any(source.variants for source in loaded.sources),
        "notes": [desk.shown(note) for note in loaded.notes],
    }


def build(
    desk: Desk,
    form: Form = "site",
    solutions: bool = False,
    assignment: str = "",
    published: str | None = None,
) -> Rounds[dict[str, Any]]:
    """`published` is from the reply to the last build, and `assignment` picks one of a course."""
    loaded = _load(folder(desk.root), solutions)
    earlier = json.loads(published or "{}")
    chosen = loaded if form == "site" else _one_of(loaded, assignment)
    views = yield from draw_first_views(
        chosen,
        desk.kit,
        solutions=solutions,
        progress=lambda done, total: desk.progress({"done": done, "total": total}),
    )
    stem = Path(page_name(chosen.id if isinstance(chosen, Course) else chosen.assignment.id)).stem
    if form == "site" or isinstance(chosen, Course):
        files = site_files(chosen, desk.kit, solutions=solutions, views=views)
        # Dated, since hosts and browsers go by a file's date to tell that it has changed.
        name, content = (
            f"{stem}-site.zip",
            zipped(files | {RECORD: record_of(files)}, datetime.now()),
        )
    else:
        make, ending = (single_file, ".html") if form == "file" else (scorm_package, "-scorm.zip")
        name = stem + ending
        content = make(chosen, desk.kit, solutions=solutions or chosen.released, views=views)
    (desk.outbox / "published").write_bytes(content)

    now = {source.assignment.id: to_manifest(source.assignment) for source in chosen.sources}
    # One assignment of a course says nothing of the others.
    kept = (
        {} if chosen is loaded else {key: earlier.pop(key) for key in earlier.keys() - now.keys()}
    )
    return {
        "path": "out/published",
        "name": name,
        "megabytes": f"{len(content) / 1e6:.1f}",
        "warnings": changes_since(earlier.values(), chosen.sources),
        "published": json.dumps(kept | now),
    }


def _load(top: Path, solutions: bool) -> Source | Course:
    loaded = load_any(top, building=True)
    if solutions and isinstance(loaded, Course):
        raise UserError("A course releases its solutions by assignment, in course.toml.")
    return loaded


def _one_of(loaded: Source | Course, assignment: str) -> Source:
    for source in loaded.sources:
        if source is loaded or source.assignment.id == assignment:
            return source
    raise UserError(f"The course has no assignment {assignment}. Choose one.")


OPERATIONS = {"plan": plan, "build": build}
