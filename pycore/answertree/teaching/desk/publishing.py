"""The Publish tab: what `answertree build` writes, as a download."""

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from answertree.files import for_students, to_manifest
from answertree.teaching.desk import Desk
from answertree.teaching.desk.workspace import folder
from answertree.teaching.errors import UserError
from answertree.teaching.first_views import draw_first_views
from answertree.teaching.jobs import Rounds
from answertree.teaching.site import scorm_package, single_file, site_files
from answertree.teaching.site.changes import changes_since
from answertree.teaching.site.front import page_name
from answertree.teaching.site.output import RECORD, record_of
from answertree.teaching.source import Course, Source, load_any
from answertree.teaching.source.including import all_scripts, files_of
from answertree.teaching.wording import counted
from answertree.teaching.zips import zipped

Form = Literal["site", "file", "scorm"]


def plan(desk: Desk, solutions: bool = False) -> dict[str, Any]:
    """Say what students could read, and what stays on the desk."""
    top = folder(desk.root)
    loaded = _load(top, solutions)
    is_course = isinstance(loaded, Course)
    shown = {path.resolve() for one in loaded.sources for path in _published(one, solutions)}
    files = sorted(path for path in top.rglob("*") if path.is_file() and path.suffix != ".toml")
    assignments = [source.assignment for source in loaded.sources]
    wheels = any(assignment.packages for assignment in assignments)
    public = [
        path for path in files if path.resolve() in shown or (wheels and path.suffix == ".whl")
    ]
    problems = counted(sum(len(assignment.problems) for assignment in assignments), "problem")
    return {
        "course": is_course,
        "contents": f"{counted(len(assignments), 'assignment')}, {problems}"
        if is_course
        else problems,
        "assignments": [{"id": one.id, "title": one.title or one.id} for one in assignments],
        "public": [path.relative_to(top).as_posix() for path in public],
        "private": [path.relative_to(top).as_posix() for path in files if path not in public],
        "variants": any(source.variants for source in loaded.sources),
        "notes": [desk.shown(note) for note in loaded.notes],
    }


def _published(source: Source, solutions: bool) -> Iterator[Path]:
    released = solutions or source.released
    scripts = all_scripts(for_students(source.assignment, solutions=released).problems)
    yield from source.scripts if released else source.paths.values()
    yield from (source.included[name] for name in files_of(scripts))
    yield from (source.released_pictures if released else source.pictures).values()


def build(
    desk: Desk,
    form: Form = "site",
    solutions: bool = False,
    assignment: str = "",
    published: str | None = None,
) -> Rounds[dict[str, Any]]:
    """`published` is from the reply to the last build, and `assignment` picks one of a course."""
    loaded = _load(folder(desk.root), solutions)
    earlier = {manifest["id"]: manifest for manifest in json.loads(published or "[]")}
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
        "published": json.dumps(list((kept | now).values())),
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
