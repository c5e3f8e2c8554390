"""Finds the assignment or course in what a teacher hands over: a folder, a zip or loose files."""

import re
import stat
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from answertree.files import BadFile, parse_json, read_problems
from answertree.teaching.errors import UserError
from answertree.teaching.site.output import RECORD
from answertree.teaching.site.scorm import MANIFEST
from answertree.teaching.source.folder import stable_name
from answertree.teaching.source.settings_file import COURSE_FILE, SETTINGS_FILE, is_named
from answertree.teaching.wording import counted
from answertree.teaching.zips import (
    ENCRYPTED,
    USUAL_METHODS,
    ZIP_ERRORS,
    entry_name,
    files_in,
    is_clutter,
)

Files = dict[str, bytes]

MAX_FILE_BYTES = 50_000_000
MAX_TOTAL_BYTES = 200_000_000
MAX_FILES = 5000

OPENABLE = "an assignment's folder, a zip of it, a script (.py) or a problem set (.json)"
FOR_GRADING = "Open the assignment that was answered, then give students' files to the Grade tab."

_TOOLS_FOLDERS = frozenset({"__pycache__", "node_modules"})
# A folder that holds one of these is a built site or a virtual environment.
_MADE_BY_A_TOOL = frozenset({RECORD, MANIFEST, "pyvenv.cfg"})
_NAMES_LISTED = 4


@dataclass(frozen=True, slots=True)
class Found:
    top: PurePosixPath  # where the folder lies among the files
    files: Files  # by their paths from there
    notes: tuple[str, ...] = ()
    rearranged: bool = False  # it is no longer the folder that is on the teacher's disk


def tidy(path: str) -> str:
    """
    >>> tidy("/week1//./a.py")
    'week1/a.py'
    """
    return PurePosixPath(stable_name(path).lstrip("/")).as_posix()


def listed(names: Iterable[str]) -> str:
    """
    >>> listed("abcdef")
    'a, b, c, d and 2 more'
    """
    every = list(names)
    more = len(every) - _NAMES_LISTED
    return ", ".join(every[:_NAMES_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


LIMIT = f"the desk takes no file over {megabytes(MAX_FILE_BYTES)}"
LIMIT_IN_ALL = f"The desk takes up to {MAX_FILES:,} files and {megabytes(MAX_TOTAL_BYTES)}"


def worth_reading(label: str, sizes: Mapping[str, int]) -> tuple[list[str], list[str]]:
    """Judge by names and sizes alone, so that a film is never read. Return those, and notes."""
    paths = [PurePosixPath(name) for name in sizes]
    made = {path.parent for path in paths if path.name in _MADE_BY_A_TOOL}
    own = [str(path) for path in paths if not is_hidden(path) and made.isdisjoint(path.parents)]
    if made and not own:
        raise UserError(
            f"{label} is a site that was built for students. Open the folder of scripts that it "
            "was built from."
        )
    large = [name for name in own if sizes[name] > MAX_FILE_BYTES]
    wanted = [name for name in own if sizes[name] <= MAX_FILE_BYTES]
    if large and not any(name.lower().endswith((".py", ".json")) for name in wanted):
        raise UserError(f"{large[0]} is {megabytes(sizes[large[0]])}, and {LIMIT}.")
    total = sum(sizes[name] for name in wanted)
    if total > MAX_TOTAL_BYTES or len(wanted) > MAX_FILES:
        raise UserError(
            f"{label} holds {counted(len(wanted), 'file')} ({megabytes(total)}). {LIMIT_IN_ALL}: "
            "open the assignment's own folder, without the rest."
        )
    return wanted, [f"Left out, since {LIMIT}: {listed(large)}."] if large else []


def is_hidden(path: PurePosixPath) -> bool:
    """This takes in `..`, so no name leads out of the folder."""
    return not path.parts or any(
        part.startswith(".") or part in _TOOLS_FOLDERS or is_clutter(part) for part in path.parts
    )


def unzipped(path: Path) -> tuple[Files, list[str]]:
    again = "Unpack it, and open the folder."
    try:
        with zipfile.ZipFile(path) as archive:
            entries = {tidy(entry_name(entry)): entry for entry in files_in(archive)}
            sizes = {name: entry.file_size for name, entry in entries.items()}
            wanted, notes = worth_reading(path.name, sizes)
            files: Files = {}
            for name in wanted:
                entry = entries[name]
                if entry.flag_bits & ENCRYPTED:
                    raise UserError(f"{path.name} is locked with a password. {again}")
                if entry.compress_type not in USUAL_METHODS:
                    raise UserError(f"{path.name} is packed by an unusual method. {again}")
                if stat.S_ISLNK(entry.external_attr >> 16):
                    notes.append(f"{name} is left out: the zip holds only a link to it.")
                    continue
                with archive.open(entry) as stream:
                    files[name] = stream.read(entry.file_size + 1)
    except ZIP_ERRORS:
        raise UserError(f"{path.name} is not a zip, or is damaged or cut short.") from None
    return files, notes


def is_students_work(name: str, content: bytes) -> bool:
    if not name.lower().endswith((".json", ".json.txt")):
        return False
    try:
        problems = read_problems(parse_json(content), trees=False).problems
    except BadFile:
        return False
    # An older problem set may carry its author's trial answers, but only a student has an ID.
    return any(problem.student and problem.inputs for problem in problems)


def find(label: str, files: Files) -> Found | None:
    """Take the topmost folder with scripts or settings. Of those, a course goes first."""
    ranks: dict[PurePosixPath, tuple[int, int]] = {}
    for path in map(PurePosixPath, files):
        kinds = [is_named(Path(path), COURSE_FILE), is_named(Path(path), SETTINGS_FILE)]
        kinds.append(path.suffix.lower() == ".py")
        if any(kinds):
            rank = (len(path.parts), kinds.index(True))
            ranks[path.parent] = min(rank, ranks.get(path.parent, rank))
    if not ranks:
        return None
    best = min(ranks.values())
    top, *rivals = sorted(folder for folder in ranks if ranks[folder] == best)
    if rivals:
        raise UserError(
            f"{label} holds several assignments ({listed(map(str, [top, *rivals]))}), with no "
            f"{COURSE_FILE} above them. Open one of them, or add a {COURSE_FILE} that lists them."
        )
    found = with_borrowed(top, files)
    apart = [
        str(folder)
        for folder in sorted(ranks)
        if not folder.is_relative_to(top) and not _was_borrowed(folder, found)
    ]
    notes = [f"Only {top} was opened, and not {listed(apart)}."] if apart else []
    return Found(top, _spelled_as_named(found.files), (*found.notes, *notes), found.rearranged)


def _spelled_as_named(files: Files) -> Files:
    """To macOS, `é` as one character or two is one name. Here a file must have the one in use."""
    texts = b"\n".join(files[name] for name in files if name.lower().endswith((".py", ".toml")))

    def spelled(part: str) -> str:
        split = unicodedata.normalize("NFD", part)
        return split if part.encode() not in texts and split.encode() in texts else part

    # A solution is found by its problem's name, so the names that are not written must follow.
    stems = {part.partition(".")[0] for name in files for part in name.split("/")}
    splits = {stem: spelled(stem) for stem in sorted(stems) if not stem.isascii()}
    for stem, split in splits.items():
        at_start = re.compile(rf"(?<![^/]){re.escape(stem)}(?![^\W_])")
        files = {at_start.sub(split, name): content for name, content in files.items()}
    return files


def _was_borrowed(folder: PurePosixPath, found: Found) -> bool:
    return any((found.top.parent / name).is_relative_to(folder) for name in found.files)


def _under(top: PurePosixPath, files: Files) -> Files:
    paths = {PurePosixPath(name): content for name, content in files.items()}
    return {str(path.relative_to(top)): paths[path] for path in paths if top in path.parents}


def with_borrowed(top: PurePosixPath, files: Files) -> Found:
    """The desk holds one folder, so a bank of scripts beside it is moved in."""
    own, notes = _under(top, files), []
    settings = [name for name in own if is_named(Path(name), SETTINGS_FILE)]
    beside = {name.partition("/")[0] for name in _under(top.parent, files) if "/" in name}
    for bank in sorted(beside - {name.partition("/")[0] for name in own} - {top.name}):
        count = 0
        for name in settings if top.name else ():
            up = rb"\.\./" * name.count("/")
            mention = rb"""(["'])\.\./(%s%s/)""" % (up, re.escape(bank.encode()))
            own[name], changed = re.subn(mention, rb"\1\2", own[name])
            count += changed
        if count:
            borrowed = _under(top.parent / bank, files)
            own |= {f"{bank}/{name}": borrowed[name] for name in borrowed if name != SETTINGS_FILE}
            notes.append(f"{bank} lay beside {top.name}, which uses it. It is now inside.")
    return Found(top, own, tuple(notes), bool(notes))
