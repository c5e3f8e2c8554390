"""Ready-made problems, to copy into an assignment with their solutions, pictures and data."""

import ast
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from answertree.teaching.desk.composing import free_stem, list_problem
from answertree.teaching.desk.context import Desk
from answertree.teaching.desk.editing import Change, Folder, Settings
from answertree.teaching.errors import UserError
from answertree.teaching.source import Source, load
from answertree.teaching.source.creating import create

_OTHER_TOPICS = "More"


@dataclass(frozen=True, slots=True)
class Exhibit:
    id: str
    topic: str
    title: str
    about: str


class _Gallery:
    source: Source | None = None


def exhibits(desk: Desk) -> list[Exhibit]:
    found = []
    for problem in _source(desk).assignment.problems:
        topic, title = _split(problem.title)
        about = ast.get_docstring(ast.parse(problem.script.code)) or ""
        found.append(Exhibit(problem.id, topic, title, about.partition("\n\n")[0]))
    sizes = Counter(each.topic for each in found)
    # A topic with one problem does not need a heading.
    grouped = [
        each if sizes[each.topic] > 1 else replace(each, topic=_OTHER_TOPICS) for each in found
    ]
    return sorted(grouped, key=lambda each: (each.topic == _OTHER_TOPICS, each.topic))


def insert(desk: Desk, folder: str, exhibit: str) -> Change:
    within, gallery = Folder(desk), _source(desk)
    problem = next(each for each in gallery.assignment.problems if each.id == exhibit)
    settings = Settings(within, folder)
    stem = free_stem(settings.folder, problem.id)
    scripts = {f"{stem}.py": problem.script, f"{stem}_Solution.py": problem.solution}
    texts = {name: script.code for name, script in scripts.items() if script}
    code = "".join(texts.values())
    # The script moves to the top of the folder, and looks for its data beside itself.
    data = {PurePosixPath(name).name: text for name, text in problem.script.files}
    pictures = {name: path for name, path in gallery.released_pictures.items() if name in code}
    beside = data | {name: path.read_text("utf-8") for name, path in pictures.items()}
    for name, text in beside.items():
        there = settings.folder / name
        if there.exists() and not (there.is_file() and there.read_bytes() == text.encode()):
            raise UserError(f"That problem needs its own {name}. Rename yours first.")
    list_problem(settings, f"{stem}.py", _split(problem.title)[1])
    if data:
        included = [*settings.table.get("include", ()), *data]
        settings.text.top.set("include", list(dict.fromkeys(included)))
    change = settings.change()
    change.write |= {within.name(settings.folder / name): text for name, text in texts.items()}
    change.write |= {within.name(settings.folder / name): text for name, text in beside.items()}
    change.open = within.name(settings.folder / f"{stem}.py")
    return change


def _split(title: str) -> tuple[str, str]:
    topic, _, rest = title.rpartition(": ")
    return topic or _OTHER_TOPICS, rest[:1].upper() + rest[1:]


def _source(desk: Desk) -> Source:
    gallery = desk.kept(_Gallery)
    if gallery.source is None:
        folder = Path(tempfile.mkdtemp(dir=desk.root))
        create(folder, desk.kit.folder("examples/gallery"))
        gallery.source = load(folder)
    return gallery.source


OPERATIONS = {"list": exhibits, "insert": insert}
