"""The form for `assignment.toml` and `course.toml`. What it has no field for is edited as text."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import PurePosixPath
from typing import Any

from answertree.files import Assignment
from answertree.messages.catalogue import LANGUAGES
from answertree.teaching.desk.context import Desk
from answertree.teaching.desk.editing import Change, Folder, Settings
from answertree.teaching.errors import UserError
from answertree.teaching.source import is_course, load
from answertree.teaching.source.course_settings import LISTING_KEYS, SCHEDULE_KEYS
from answertree.teaching.source.mistakes import Mistake
from answertree.teaching.source.settings import ASSIGNMENT_KEYS, PROBLEM_KEYS, Table
from answertree.teaching.source.settings_file import COURSE_FILE, SETTINGS_FILE, is_named


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    label: str
    kind: str = "text"  # or "lines", "number", "switch", "moment", "list" or "choice"
    hint: str = ""
    options: tuple[tuple[str, str], ...] = ()  # a choice's values, with their names
    value: str | bool = ""
    default: str = ""  # what holds while it is empty


_LANGUAGE_NAMES = {
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "de": "German",
    "zh": "Chinese",
    "ar": "Arabic",
}
_LANGUAGES = (("", "Not set"), *((code, _LANGUAGE_NAMES[code]) for code in LANGUAGES))
_DUE = Field("due", "Due", "moment", "In your time zone. It never locks anything.")
_GROUPS = {
    "What students see": (
        Field("title", "Title"),
        Field("description", "Description", "lines"),
        _DUE,
        Field("submit_url", "Where to hand in", hint="An address: https://… or mailto:…"),
        Field("language", "Language", "choice", "Unless set, each browser's own.", _LANGUAGES),
        Field("practice", "Offer other variants for practice", "switch"),
        Field("practice_answers", "Show the right answers in practice", "switch"),
        Field("coach", "Let the coach remark on dead ends", "switch"),
    ),
    "Variants and IDs": (
        Field(
            "pool",
            "Number of variants",
            "number",
            "Unless set, one for each ID. Keep it once they have begun.",
        ),
        Field("salt", "Salt", hint="Any text. Changing it gives everyone another variant."),
        Field("id_pattern", "Pattern of student IDs", hint="A regular expression: [0-9]{7}"),
        Field("id_example", "Example of a student ID"),
        Field("id", "Id", hint="Students' work is kept under it. Keep it once they have begun."),
    ),
    "Scripts": (
        Field("time_limit", "Seconds for one run", "number"),
        Field("include", "Files that scripts use", "list", "One on each line: _common.py"),
        Field("packages", "Packages", "list", "One on each line. Add each one's .whl file too."),
    ),
}
_OF_A_PROBLEM = (
    Field("title", "Title"),
    Field("points", "Points", "number", default="1"),
    Field("manual", "Marked by hand", "switch"),
)
_OF_AN_ASSIGNMENT = (
    replace(_DUE, hint=""),
    Field("weight", "Weight", "number", default="1"),
    Field("release", "Solutions", "choice", "", (("", "Private"), ("solutions", "Released"))),
)
_DEFAULTS = {
    key: getattr(Assignment("", ()), key)
    for key in ("practice", "practice_answers", "coach", "time_limit")
}


def form(desk: Desk, path: str) -> dict[str, object]:
    within = Folder(desk)
    settings = _settings(within, path)
    table, defaults = _schedule(within, settings, None) | settings.table, _DEFAULTS
    if settings.listed == "problem" and is_course(within.top):
        course = Settings(within, "", COURSE_FILE).table
        defaults = defaults | {key: course[key] for key in course.keys() - {"id", "title"}}
    groups = [
        {"title": title, "fields": [_filled(each, table, defaults) for each in fields]}
        for title, fields in _GROUPS.items()
    ]
    with suppress(UserError):  # which the preview shows, and a field of this form may mend
        settings.entries()
    tables = settings.table.get(settings.listed)
    entries = [
        {
            "name": str(entry.get("script") or entry.get("folder", "")),
            "fields": [
                _filled(each, _schedule(within, settings, place) | entry, {})
                for each in _entry_fields(settings)
            ],
        }
        for place, entry in enumerate(tables if isinstance(tables, list) else ())
        if isinstance(entry, dict)
    ]
    return {"groups": groups, "listed": settings.listed, "entries": entries}


def set_value(desk: Desk, path: str, entry: int | None, key: str, typed: str | bool) -> Change:
    """Take what was `typed` in a field: of the file's top, or of one problem or assignment."""
    within = Folder(desk)
    settings = _settings(within, path)
    if entry is None:
        fields, checks = sum(_GROUPS.values(), ()), ASSIGNMENT_KEYS
    else:
        fields = _entry_fields(settings)
        checks = PROBLEM_KEYS if settings.listed == "problem" else LISTING_KEYS
    field = next(each for each in fields if each.key == key)
    value = _value(field, typed)
    try:
        if value is not None:
            checks[key]((field.label,), value)
    except Mistake as mistake:
        raise UserError(str(mistake).replace(f"`{field.label}`", field.label)) from None
    if key in _schedule(within, settings, entry) and key not in _table(settings, entry):
        settings, entry = next(_counterpart(within, settings, entry))
    section = settings.text.top if entry is None else settings.entries()[entry]
    section.set(key, value)
    return settings.change()


def release(desk: Desk, place: int, released: bool) -> Change:
    """Release the solutions of one assignment of a course, or take that back."""
    return set_value(desk, COURSE_FILE, place, "release", "solutions" if released else "")


def include(desk: Desk, folder: str, path: str) -> Change:
    """Let scripts import or open a file: the assignment's if it lies there, or the course's."""
    within = Folder(desk)
    file, settings = within.top / path, Settings(within, folder)
    if not file.is_relative_to(settings.folder):
        settings = Settings(within, "", COURSE_FILE)
    names = [*settings.table.get("include", ()), settings.spelling(file)]
    settings.text.top.set("include", list(dict.fromkeys(names)))
    return replace(settings.change(), open=path)


def give_seeds(desk: Desk, folder: str, key: str, seeds: dict[str, int]) -> Change:
    """Add what `check` proposes to `variants` or to `replace_seeds`."""
    settings = Settings(Folder(desk), folder)
    if sections := settings.text.tables(key):
        for name, seed in seeds.items():
            sections[0].set(name, seed)
    else:
        merged = settings.table.get(key, {}) | seeds
        while key in settings.table:  # dotted keys take a line each
            settings.text.top.set(key, None)
        settings.text.top.set(key, merged)
    return settings.change()


def waive(desk: Desk, folder: str, problem: str, kind: str) -> Change:
    settings = Settings(Folder(desk), folder)
    for place, each in enumerate(load(settings.folder).assignment.problems):
        if each.id == problem and kind not in each.waived:
            settings.entries()[place].set("waive", [*each.waived, kind])
    return settings.change()


def _settings(within: Folder, path: str) -> Settings:
    name = COURSE_FILE if is_named(within.top / path, COURSE_FILE) else SETTINGS_FILE
    return Settings(within, str(PurePosixPath(path).parent), name)


def _table(settings: Settings, entry: int | None) -> Table:
    return settings.table if entry is None else dict(settings.table[settings.listed][entry])


def _counterpart(
    within: Folder, settings: Settings, entry: int | None
) -> Iterator[tuple[Settings, int | None]]:
    """Lead from an assignment's own file to its entry in the course, or back."""
    if not is_course(within.top) or (entry is None) != (settings.listed == "problem"):
        return
    with suppress(UserError):  # a mistake in the other file is shown there
        course = Settings(within, "", COURSE_FILE)
        listings = course.table.get("assignment")
        for place, listing in enumerate(listings if isinstance(listings, list) else ()):
            name = listing.get("folder") if isinstance(listing, dict) else None
            if not isinstance(name, str):
                continue
            if place == entry:
                yield Settings(within, name), None
            elif entry is None and within.top / name == settings.folder:
                yield course, place


def _schedule(within: Folder, settings: Settings, entry: int | None) -> Table:
    """A deadline may stand in either file but not in both, so both forms show the one there is."""
    tables = (_table(*other) for other in _counterpart(within, settings, entry))
    return {key: table[key] for table in tables for key in SCHEDULE_KEYS if key in table}


def _entry_fields(settings: Settings) -> tuple[Field, ...]:
    return _OF_A_PROBLEM if settings.listed == "problem" else _OF_AN_ASSIGNMENT


def _filled(field: Field, table: Table, defaults: Table) -> Field:
    own, default = table.get(field.key), defaults.get(field.key, field.default)
    if own is not None and field.key in ("language", "due"):  # whose controls take one spelling
        with suppress(Mistake):
            own = ASSIGNMENT_KEYS[field.key]((field.key,), own)
    if field.kind == "switch":
        return replace(field, value=(default if own is None else own) is True)
    return replace(field, value="" if own is None else _shown(own), default=_shown(default))


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return value.isoformat() if isinstance(value, date) else str(value)


def _value(field: Field, typed: str | bool) -> Any:
    """What cannot be read stays text, for the key's own check to explain."""
    if isinstance(typed, bool):
        return typed
    text = typed.strip()
    if not text:
        return None
    try:
        match field.kind:
            case "list":
                return [line.strip() for line in text.split("\n") if line.strip()]
            case "number" if text == "false":  # lifts a course's pool
                return False
            case "number":
                return int(text) if text.isdecimal() else float(text)
            case "moment":
                return datetime.fromisoformat(text)
    except ValueError:
        pass
    return text


OPERATIONS = {
    "form": form,
    "set": set_value,
    "release": release,
    "include": include,
    "give_seeds": give_seeds,
    "waive": waive,
}
