"""An assignment or a course, together with the files that it came from."""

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
    included: dict[str, Path] = field(default_factory=dict)  # all that `include` lists
    pictures: dict[str, Path] = field(default_factory=dict)  # those that student scripts show
    feedback_pictures: dict[str, Path] = field(default_factory=dict)  # grading scripts' too
    released_pictures: dict[str, Path] = field(default_factory=dict)  # those that any script shows
    variants: Mapping[str, int] = field(default_factory=dict)  # by student ID, so never published
    anonymous: bool = False  # a lone script or a set without ids: its ids are only stand-ins
    notes: tuple[str, ...] = ()  # what the teacher should hear, such as a script left out
    released: bool = False  # its course has released the solutions

    @property
    def sources(self) -> tuple["Source", ...]:
        """As a course's, for whoever takes either."""
        return (self,)


@dataclass(frozen=True, slots=True)
class Member:
    """An assignment's place in a course."""

    source: Source  # with the course's defaults filled in
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Course:
    id: str
    folder: Path
    members: tuple[Member, ...]  # as listed; no two assignments have one id
    title: str = ""
    description: str = ""
    language: str = ""
    notes: tuple[str, ...] = ()  # the assignments' too, each after its id

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(member.source for member in self.members)
