"""Small assignments on disk."""

from pathlib import Path

import pytest

from answertree.teaching.errors import UserError
from answertree.teaching.source import load

TRIO = {f"x_{role}.py": f"print('{role}')\n" for role in ("Exercise", "Grading", "Solution")}


def scripts(*names: str) -> dict[str, str]:
    return {name: f"print({name!r})\n" for name in names}


def ids(path: Path) -> list[str]:
    return [problem.id for problem in load(path).assignment.problems]


def refusal(path: Path, *, building: bool = False) -> str:
    with pytest.raises(UserError) as caught:
        load(path, building=building)
    return caught.value.message
