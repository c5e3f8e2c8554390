"""Whose each file is, and whether its seed is theirs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from answertree.files import Assignment
from answertree.teaching.grading.names import FileName, read_name
from answertree.teaching.grading.people import Directory, Member, id_key
from answertree.teaching.grading.records import Claim, Marked, Note, clip

# A folder with more files than this is a section or a year, even if a student's ID is the same.
_OWN_FOLDER_FILES = 3


@dataclass(frozen=True, slots=True)
class Attribution:
    work: Marked
    name: FileName
    member: Member | None
    doubt: Note | None  # why the seed may not be the owner's
    unlisted: bool = False  # the file is consistent, but with an ID that is not in the roster

    @property
    def owner(self) -> tuple[str, str] | Member:
        """Equal for two files exactly when they are one student's."""
        return self.member or (id_key(self.work.claim.student), self.name.account)


def attribute(
    files: Sequence[Marked], assignment: Assignment, directory: Directory
) -> list[Attribution]:
    """Believe the course system first, then a file's name or folder, then its contents."""
    names = [read_name(work.file) for work in files]
    claimants = [_claimant(work.claim, directory) for work in files]
    crowds = Counter(name.folder for name in names)
    present = set(claimants)
    attributions = []
    for work, name, claimant in zip(files, names, claimants, strict=True):
        member = sender(name, directory)
        if member is None:
            alone = crowds[name.folder] <= _OWN_FOLDER_FILES
            named = named_for(name, assignment, directory, by_folder=alone)
            # A name is weak evidence: it never displaces a file that carries the student's ID.
            member = named if named and named not in present else claimant
        attributions.append(_examine(work, name, member, claimant, assignment, directory))
    return attributions


def sender(name: FileName, directory: Directory) -> Member | None:
    return directory.by_account(name.account) or directory.by_name(name.person)


def named_for(
    name: FileName, assignment: Assignment, directory: Directory, *, by_folder: bool = True
) -> Member | None:
    folder = name.folder.rpartition("/")[2].removesuffix(".zip") if by_folder else ""
    return (
        directory.by_id(folder)
        or directory.by_name(folder)
        or directory.by_id(_stem(name, assignment))
    )


def _stem(name: FileName, assignment: Assignment) -> str:
    return name.stem.removeprefix(f"{assignment.id}-")  # as the page names a download


def _claimant(claim: Claim, directory: Directory) -> Member | None:
    member = directory.by_id(claim.student)
    return member if member or claim.has_id else directory.by_seed(claim.seeds[0])


def _examine(
    work: Marked,
    name: FileName,
    member: Member | None,
    claimant: Member | None,
    assignment: Assignment,
    directory: Directory,
) -> Attribution:
    claim = work.claim
    seed, consequence = clip(str(claim.seeds[0])), "It was graded on the seed in the file."
    consistent = not claim.has_id or claim.seeds[0] == assignment.seed_for(claim.student)
    doubt, unlisted = "", False
    if member and claimant is not member:
        if claimant:
            doubt = f"Its seed, {seed}, is not this student's: it is the work of {_who(claimant)}."
        elif claim.seeds[0] not in map(assignment.seed_for, member.ids):
            doubt = f'Its seed, {seed}, is not this student\'s: it was made as "{claim.student}".'
            unlisted = consistent
    elif not consistent:
        other = directory.by_seed(claim.seeds[0])
        whose = f"that of {_who(other)}" if other else "another"
        doubt = f'Its seed, {seed}, is not the one for the ID "{claim.student}", but {whose}.'
    elif _looks_like_another_id(stem := _stem(name, assignment), claim.student):
        doubt = f'It is named "{clip(stem)}", but its seed is that of "{claim.student}".'
    note = Note(f"{doubt} {consequence}", flag=True) if doubt else None
    return Attribution(work, name, member, note, unlisted)


def _looks_like_another_id(stem: str, student: str) -> bool:
    """
    >>> _looks_like_another_id("s131", "s130"), _looks_like_another_id("hw1", "130")
    (True, False)
    """
    shapes = {re.sub(r"[0-9]", "0", text.lower()) for text in (stem, student)}
    return len(shapes) == 1 and id_key(stem) != id_key(student)


def _who(member: Member) -> str:
    return clip(f"{member.id} ({member.name})" if member.name else member.id)
