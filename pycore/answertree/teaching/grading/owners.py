"""Whose each file is, and whether the work in it is theirs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from answertree.files import Assignment, id_key, pool_seeds
from answertree.teaching.grading.names import FileName
from answertree.teaching.grading.people import Directory, Member, is_group_of, is_like, name_keys
from answertree.teaching.grading.records import Claim, Marked, Note, clip
from answertree.teaching.systems import Sender, moodle
from answertree.teaching.systems.moodle import PARTICIPANT

# A folder with more files than this is a section or a year, even if a student's ID is the same.
_OWN_FOLDER_FILES = 3


@dataclass(frozen=True, slots=True)
class Attribution:
    work: Marked
    name: FileName
    member: Member | None
    doubt: Note | None  # why the work may not be the owner's
    unlisted: bool = False  # the file is consistent, but with an ID that is not in the roster
    vouched: bool = False  # the course system names `member` as the sender
    unsure: str = ""  # why it may not be from `member` at all

    @property
    def owner(self) -> object:
        """Equal for two files exactly when they are one student's."""
        if self.member and not self.unsure:
            return self.member
        return id_key(self.work.claim.student), self.name.sender and self.name.sender.key


def attribute(
    files: Sequence[Marked], names: Sequence[FileName], assignment: Assignment, directory: Directory
) -> list[Attribution]:
    """Believe the course system first, then a file's name or folder, then its contents.

    A group's file has one attribution for each member.
    """
    claimants = [_claimant(work.claim, directory) for work in files]
    crowds = Counter(name.folder for name in names)
    present = set(claimants)
    attributions = []
    for work, name, claimant in zip(files, names, claimants, strict=True):
        owners: list[Member | None] = [*senders(name.sender, directory, claimant)]
        if not (vouched := bool(owners)):
            alone = crowds[name.folder] <= _OWN_FOLDER_FILES
            named = named_for(name, assignment, directory, by_folder=alone)
            # A name is weak evidence: it never displaces a file that carries the student's ID.
            owners = [named if named and named not in present else claimant]
        for member in owners:
            found = _examine(work, name, member, claimant, assignment, directory)
            attributions.append(replace(found, vouched=vouched))
    return [*_with_senders_compared(attributions)]


def senders(
    sender: Sender | None, directory: Directory, claimant: Member | None = None
) -> list[Member]:
    """Return whom the course system names: one member, a group, or no one in the roster."""
    if sender is None:
        return []
    named = directory.by_name(sender.person)
    numbered = directory.by_account(sender.account)
    if numbered and numbered.system not in ("", sender.system):
        numbered = None
    if sender.system == moodle.SYSTEM:
        if group := directory.by_group(sender.person):
            return group
        # Its number may be a group's, or from another assignment's worksheet.
        if numbered and numbered is not claimant and (named or not _may_be(sender, numbered)):
            numbered = None
    if claimant and not named and name_keys(sender.person) & name_keys(claimant.name):
        named = claimant  # one of two namesakes
    return [*filter(None, (numbered, *map(directory.by_id, sender.logins), named))][:1]


def _may_be(sender: Sender, member: Member) -> bool:
    if not member.name:  # anonymous marking, where a word like "Participant" stands for both
        return not member.group and (_is_anonymous(sender) or member.id[:2] == sender.person[:2])
    return _is_anonymous(sender) or is_like(sender.person, member)


def _is_anonymous(sender: Sender) -> bool:
    return not sender.logins and (not sender.person or bool(PARTICIPANT.fullmatch(sender.person)))


def _person(sender: Sender) -> object:
    """Moodle numbers a student anew in a second drop box, as for late work."""
    is_named = sender.system == moodle.SYSTEM and not _is_anonymous(sender)
    return sender.person if is_named else sender.key


def _with_senders_compared(attributions: Sequence[Attribution]) -> Iterator[Attribution]:
    """Where only a file's own word names its owner, see that its sender can be that student."""
    vouched = {each.member for each in attributions if each.vouched}
    known_systems = {a.name.sender.system for a in attributions if a.vouched and a.name.sender}
    claimed_by: defaultdict[tuple[Member, str], set[object]] = defaultdict(set)
    for each in attributions:
        if each.member and each.name.sender:
            claimed_by[each.member, each.name.sender.system].add(_person(each.name.sender))
    for each in attributions:
        sender, member = each.name.sender, each.member
        if each.vouched or sender is None or member is None:
            yield each
            continue
        has_rival = len(claimed_by[member, sender.system]) > 1
        expected = sender.system in (member.system, *known_systems)
        if has_rival and member in vouched:
            doubt = f"{sender.system} says that it is from another person than {_who(member)}."
            yield replace(each, member=None, doubt=Note(doubt, flag=True))
        elif has_rival:
            yield replace(each, unsure="Several people sent a file with this student's ID.")
        elif expected and not _is_anonymous(sender) and not is_like(sender.person, member):
            who = clip(sender.person or sender.logins[-1])
            unsure = f'{sender.system} says that it is from "{who}", who is not in the roster.'
            yield replace(each, unsure=unsure)
        else:
            yield each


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


def without_seed_as_id(work: Marked) -> Marked:
    """With a pool, a file that has no ID goes by its own name until a sender vouches for it."""
    if work.claim.has_id:
        return work
    return replace(work, claim=replace(work.claim, student=clip(work.file, 200)))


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
    sign = sign_of_owner(assignment)
    not_theirs = f"Its {'ID' if assignment.pool else f'seed, {seed},'} is not this student's"
    doubt, unlisted = "", False
    if assignment.pool and not claim.has_id:
        doubt = "It has no student ID, and a pool's seed does not say whose work it is."
    elif member and claimant is not member and not are_partners(name, member, claimant):
        if claimant:
            doubt = f"{not_theirs}: it is the work of {_who(claimant)}."
        elif not _could_have_made(member, claim, assignment):
            doubt = f'{not_theirs}: it was made as "{claim.student}".'
            unlisted = consistent
    elif not consistent and _was_replaced(claim, assignment):
        doubt = f"Its seed, {seed}, was this student's until `replace_seeds` took it out."
    elif not consistent:
        other = directory.by_seed(claim.seeds[0])
        whose = f"that of {_who(other)}" if other else "another"
        doubt = f'Its seed, {seed}, is not the one for the ID "{claim.student}", but {whose}.'
    elif _looks_like_another_id(stem := _stem(name, assignment), claim.student):
        doubt = f'It is named "{clip(stem)}", but its {sign} is that of "{claim.student}".'
    note = Note(f"{doubt} {consequence}", flag=True) if doubt else None
    return Attribution(work, name, member, note, unlisted)


def _was_replaced(claim: Claim, assignment: Assignment) -> bool:
    before = replace(assignment, pool=pool_seeds(len(assignment.pool), assignment.salt))
    return claim.seeds[0] == before.seed_for(claim.student)


def _could_have_made(member: Member, claim: Claim, assignment: Assignment) -> bool:
    if assignment.pool:
        return id_key(claim.student) in map(id_key, member.ids)
    return claim.seeds[0] in map(assignment.seed_for, member.ids)


def sign_of_owner(assignment: Assignment) -> str:
    """Name what tells one student's file from another's."""
    return "ID" if assignment.pool else "seed"


def are_partners(name: FileName, member: Member | None, other: Member | None) -> bool:
    """Whether this is the file of a group that both are in."""
    if not (name.sender and member and other):
        return False
    return member.group == other.group and is_group_of(name.sender.person, member)


def _looks_like_another_id(stem: str, student: str) -> bool:
    """
    >>> _looks_like_another_id("s131", "s130"), _looks_like_another_id("hw1", "130")
    (True, False)
    """
    shapes = {re.sub(r"[0-9]", "0", text.lower()) for text in (stem, student)}
    return len(shapes) == 1 and id_key(stem) != id_key(student)


def _who(member: Member) -> str:
    return clip(f"{member.id} ({member.name})" if member.name else member.id)
