"""What the page sends with each request about grades, and how it is told of a stop."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from answertree.teaching.desk import Desk
from answertree.teaching.grading.records import Marked

# The desk has a control for each of the command's options.
_CONTROLS = {
    r"Name one with --id-column: .*": "Choose it under “ID column”.",
    r"name it with --id-column": "choose it under “ID column”",
    r"Name one with --grade-column: .*": "Choose it under “Column to fill”.",
    r"To fill in the course's total, name a column with --grade-column: .*": (
        "Choose the one that it is for under “Assignment”. Or, for the course's total, choose a "
        "column under “Column to fill”."
    ),
    r"--marking-sheet writes a sheet that has them": "The desk's own sheet of marks has them",
}


@dataclass(frozen=True, slots=True)
class Given:
    files: Mapping[str, float] = field(default_factory=dict)  # under in/files; times in ms
    assignment: str = ""  # of a course's, the one to grade alone
    roster: str = ""  # under in/roster
    id_column: str = ""
    grade_column: str = ""
    maximums: Mapping[str, str] = field(default_factory=dict)  # by heading, if the sheet has none
    left_out: Sequence[str] = ()  # each a `file_key`
    confirmed: Sequence[str] = ()  # files that the teacher knows to be from their student
    marks: Mapping[str, str] = field(default_factory=dict)  # see `ledger`


@dataclass(frozen=True, slots=True)
class Remedy:
    label: str
    action: str  # "run", "find" or "mend"
    how: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Stop:
    """Why the command would not write these grades."""

    text: str
    remedies: Sequence[Remedy] = ()


def fingerprint(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:20]


def file_key(work: Marked) -> str:
    """A choice about a file must not pass to another of the same name, nor store the name."""
    return fingerprint(work.file, work.claim.student, work.digests)


def worded(desk: Desk, text: str) -> str:
    """Put a message of the command's in the desk's terms."""
    for option, control in _CONTROLS.items():
        text = re.sub(option, control, text, flags=re.DOTALL)
    return desk.shown(re.sub(rf"{re.escape(str(desk.inbox))}[/\\]\w+[/\\]", "", text))
