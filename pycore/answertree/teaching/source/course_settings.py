"""The keys of `course.toml`, and what it hands down to each assignment."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from answertree.teaching.source.mistakes import Key, Mistake
from answertree.teaching.source.settings import (
    ASSIGNMENT_KEYS,
    MOVE_UP,
    PROBLEM_KEYS,
    Check,
    Table,
    checked,
    fits_pattern,
    refuse_unfit_example,
    unknown_key,
    wrong,
)

# What changes from term to term, and so may stand beside the assignment's folder.
SCHEDULE_KEYS = ("due", "submit_url", "description")


def _release(key: Key, value: object) -> str:
    if value not in ("", "solutions"):
        raise wrong(key, '"solutions"', value)
    return str(value)


LISTING_KEYS: Mapping[str, Check] = {
    "folder": PROBLEM_KEYS["script"],
    "weight": PROBLEM_KEYS["points"],
    "release": _release,
    **{name: ASSIGNMENT_KEYS[name] for name in SCHEDULE_KEYS},
}


def _listings(key: Key, value: object) -> list[Table]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        complaint = "start each `assignment` with a line [[assignment]], in double brackets."
        raise Mistake(key, complaint)
    tables = [checked(item, LISTING_KEYS, (*key, n), _unknown) for n, item in enumerate(value)]
    for index, table in enumerate(tables):
        if "folder" not in table:
            complaint = 'this [[assignment]] needs a `folder`, such as folder = "week1".'
            raise Mistake((*key, index), complaint)
    return tables


COURSE_KEYS: Mapping[str, Check] = {
    **{name: check for name, check in ASSIGNMENT_KEYS.items() if name != "problem"},
    "assignment": _listings,
}


def checked_course(table: Table) -> Table:
    settings = checked(table, COURSE_KEYS, (), _unknown)
    refuse_unfit_example(settings)
    if not settings.get("assignment"):
        complaint = 'no assignment is listed. Add [[assignment]] and, below it, folder = "week1".'
        raise Mistake(("assignment",), complaint)
    return settings


def _unknown(name: str, known: Mapping[str, Check]) -> str:
    if name in ("id", "title"):
        return f"an assignment's `{name}` belongs in its own assignment.toml."
    if name in COURSE_KEYS:
        return (
            f"`{name}` cannot stand under [[assignment]]. Is it for every assignment? {MOVE_UP} "
            "If not, move it to that one's assignment.toml."
        )
    if name in LISTING_KEYS:
        return f"`{name}` is a setting of one assignment. Move it below an [[assignment]] line."
    if name == "problem" or name in PROBLEM_KEYS:
        return f"`{name}` belongs in an assignment.toml, which lists the problems."
    if name == "course":
        return "`course` needs no heading. Delete this line."
    return unknown_key(name, known, {"name": "title", "path": "folder", "dir": "folder"})


@dataclass(frozen=True, slots=True)
class Inheritance:
    """What a course says of one assignment."""

    defaults: Table = field(default_factory=dict)
    schedule: Table = field(default_factory=dict)  # from the assignment's own [[assignment]]

    def under(self, own: Table) -> Table:
        """Return the assignment's `own` settings, filled in."""
        for name, value in self.schedule.items():
            if own.get(name, value) != value:
                complaint = f"course.toml gives this assignment another `{name}`. Remove one."
                raise Mistake((name,), complaint)
        settings = {**self.defaults, **self.schedule, **own}
        if "variants" in self.defaults:  # the later spelling of an ID wins, so keep the order
            kept = self.defaults["variants"].items()
            mine = own.get("variants", {})
            settings["variants"] = {key: seed for key, seed in kept if key not in mine} | mine
        if "id_example" not in own and not fits_pattern(settings):
            del settings["id_example"]  # it was written for the course's pattern
        return settings
