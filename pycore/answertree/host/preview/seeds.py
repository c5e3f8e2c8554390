"""Lets an author ask for a seed, on a page that knows only students' IDs.

Usually a numeric ID is its own seed. Where a salt, a pool, a variant or a pattern is in the way,
the preview invents a student `seed-7`, so that real IDs still show what their owners will see.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from answertree.files import Assignment, variant_key

_PREFIX = "seed-"
_STAND_IN = rf"{_PREFIX}([0-9]{{1,18}})"


def id_prefix(assignment: Assignment) -> str:
    """Return what to put before a seed to make an ID that gets it."""
    in_the_way = (assignment.salt, assignment.pool, assignment.variants, assignment.id_pattern)
    return _PREFIX if any(in_the_way) else ""


def seed_asked_by(student: str) -> int | None:
    found = re.fullmatch(_STAND_IN, student)
    return int(found[1]) if found else None


def with_stand_ins(assignment: Assignment, seeds: Iterable[int]) -> Assignment:
    stand_ins = {variant_key(assignment.id, f"{_PREFIX}{seed}"): seed for seed in seeds}
    if not stand_ins:
        return assignment
    pattern = assignment.id_pattern and f"(?:{assignment.id_pattern})|{_STAND_IN}"
    return replace(assignment, variants={**assignment.variants, **stand_ins}, id_pattern=pattern)
