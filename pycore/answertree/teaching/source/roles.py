"""Tells from their names which scripts of a folder belong together, and what each is for."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from answertree.teaching.errors import UserError


class Role(StrEnum):
    PLAIN = ""
    EXERCISE = "exercise"
    GRADING = "grading"
    SOLUTION = "solution"


Family = dict[Role, Path]

_ROLE = re.compile(r"(?:(.*?)[ _.-]+)?(exercise|grading|solution)s?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Doubt:
    """A script that may give answers away, so that only its author can say what it is."""

    path: Path
    reason: str


def split_name(path: Path) -> tuple[str, Role]:
    """Return the problem's name and the role: `X_Grading.py` gives `X` and `GRADING`."""
    found = _ROLE.fullmatch(path.stem)
    if found is None:
        return path.stem, Role.PLAIN
    return found[1] or "exercise", Role(found[2].lower())


def entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir(), key=lambda path: _natural_order(path.stem))
    except OSError as error:
        raise UserError(f"Cannot read {folder}: {error.strerror}.") from error


def scripts_in(folder: Path) -> list[Path]:
    return [
        path
        for path in entries(folder)
        if path.suffix.lower() == ".py" and not path.name.startswith((".", "_")) and path.is_file()
    ]


def families(folder: Path) -> dict[str, Family]:
    """Group a folder's scripts by their problem's name in lower case, in natural order."""
    found: dict[str, Family] = {}
    for path in scripts_in(folder):
        name, role = split_name(path)
        first = found.setdefault(name.casefold(), {}).setdefault(role, path)
        if first != path:
            raise UserError(f"{first} and {path.name} claim the same role. Rename one of them.")
    return {name: found[name] for name in sorted(found, key=_natural_order)}


def grading_script_beside(script: Path) -> Path | None:
    name, role = split_name(script)
    if script.suffix.lower() != ".py" or role is Role.GRADING:
        return None
    named = ((path, *split_name(path)) for path in scripts_in(script.parent))
    graders = ((path, other) for path, other, its_role in named if its_role is Role.GRADING)
    return next((path for path, other in graders if other.casefold() == name.casefold()), None)


def discover(folder: Path) -> tuple[list[Path], list[Doubt]]:
    """Return the script that stands for each problem, and those unsafe to publish."""
    found = families(folder)
    scripts: list[Path] = []
    doubts: list[Doubt] = []
    for name, family in found.items():
        plain, exercise, grading, solution = (family.get(role) for role in Role)
        if plain and (beside := exercise or grading):
            doubts.append(Doubt(plain, f"lies beside {beside.name} and may hold the solution"))
            plain = None
        if plain and _is_stray_copy(name, found):
            doubts.append(Doubt(plain, "looks like a copy of a grading or solution script"))
        elif published := exercise or plain:
            scripts.append(published)
        elif grading:
            doubts.append(Doubt(grading, "is a grading script with no Exercise script beside it"))
            scripts.append(grading)  # enough to grade with
        elif solution:
            doubts.append(Doubt(solution, "is named like a solution, but has no problem beside it"))
    return scripts, doubts


def _is_stray_copy(name: str, found: dict[str, Family]) -> bool:
    """Spot `X_Solution (1)`, `X_Grading_old` and `Copy of X_Solution v2`."""
    return any(
        re.search(rf"{re.escape(other)}[ _.-]*(grading|solution)", name)
        for other in found
        if other != name
    )


def _natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
