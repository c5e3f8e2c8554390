"""An assignment together with the files that it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from answertree.files import Assignment


@dataclass(frozen=True, slots=True)
class Source:
    assignment: Assignment
    folder: Path
    paths: dict[str, Path]  # a problem's id to its student script, or to the problem set
    scripts: tuple[Path, ...] = ()  # every script read from a folder, whatever its role
    pictures: dict[str, Path] = field(default_factory=dict)  # those that student scripts show
    released_pictures: dict[str, Path] = field(default_factory=dict)  # those that any script shows
    variants: Mapping[str, int] = field(default_factory=dict)  # by student ID, so never published
    anonymous: bool = False  # a lone script or a set without ids: its ids are only stand-ins
    notes: tuple[str, ...] = ()  # what the teacher should hear, such as a script left out
