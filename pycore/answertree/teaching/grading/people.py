"""Who is in the class, and the ways of finding one of them."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from answertree.files import Assignment, id_key, normal_id

_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, slots=True)
class Member:
    """One row of a roster."""

    id: str  # what they type on the page
    name: str = ""
    aliases: tuple[str, ...] = ()  # their other IDs: a login, an e-mail address
    account: str = ""  # the course system's own number, which it puts in the names of files
    row: int = 0
    system: str = ""  # the course system whose sheet this is
    group: str = ""  # only where students hand in as a group

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.aliases)


def name_keys(name: str) -> set[str]:
    """Return the ways in which a course system may write a name.

    >>> sorted(name_keys("Last, First"))
    ['firstlast', 'lastfirst']
    """
    words = _WORD.findall(normal_id(name))
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def is_like(name: str, member: Member) -> bool:
    """Whether `name` has a word of the member's. Systems differ on order and on short forms."""
    words = (word for word in _WORD.findall(normal_id(member.name)) if len(word) > 1)
    return any(word in _squeezed(name) for word in words)


def is_group_of(name: str, member: Member) -> bool:
    """Before 4.1, Moodle put the member's name after the group's."""
    return bool(member.group) and _squeezed(name).startswith(_squeezed(member.group))


def _squeezed(name: str) -> str:
    return "".join(_WORD.findall(normal_id(name)))


class Directory:
    """Finds the one member who fits. What two members share finds neither."""

    def __init__(self, members: Sequence[Member], assignment: Assignment) -> None:
        self.members = members
        main = _index(members, lambda member: [id_key(member.id)])
        self._ids = _index(members, lambda member: map(id_key, member.aliases)) | main
        self._accounts = _index(members, lambda member: [member.account] if member.account else [])
        self._names = _index(members, lambda member: name_keys(member.name))
        self._groups: dict[str, list[Member]] = {}
        for member in (each for each in members if each.group):
            self._groups.setdefault(_squeezed(member.group), []).append(member)
        # A pool's seed names nobody, even if only one member has it.
        seeded = () if assignment.pool else members
        self._seeds = _index(seeded, lambda member: map(assignment.seed_for, member.ids))

    def by_id(self, student: str) -> Member | None:
        return self._ids.get(id_key(student))

    def by_account(self, account: str) -> Member | None:
        return self._accounts.get(account)

    def by_name(self, name: str) -> Member | None:
        return self._names.get(_squeezed(name))

    def by_group(self, name: str) -> list[Member]:
        """A file's name loses some punctuation, which may be all that tells two groups apart."""
        alike = self._groups.get(_squeezed(name), [])
        several = len({member.group for member in alike}) > 1
        return [member for member in alike if not several or member.group == name]

    def by_seed(self, seed: int) -> Member | None:
        return self._seeds.get(seed)


def _index(
    members: Sequence[Member], keys: Callable[[Member], Iterable[Hashable]]
) -> dict[Hashable, Member | None]:
    index: dict[Hashable, Member | None] = {}
    for member in members:
        for key in set(keys(member)):
            index[key] = None if key in index else member
    return index
