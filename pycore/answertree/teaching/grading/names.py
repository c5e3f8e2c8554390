"""What the name of a handed-in file says about who sent it, and when."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass

from answertree.teaching.systems import Sender, blackboard, brightspace, canvas, find_sender

_ENDINGS = re.compile(r"(\.(json|txt))+$", re.IGNORECASE)
# A browser adds " (1)" to a second download, and a file manager " - Copy" or " copy 2".
_COPY = re.compile(r"(?: ?\(([0-9]{1,4})\)|(?: -)? copy(?: [0-9]+)?)+$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FileName:
    stem: str  # the student's own name for it, without ending or copy number
    folder: str
    copy: int = 0
    sender: Sender | None = None


def read_name(path: str, classes: Container[str] = ()) -> FileName:
    """`classes` are zips and folders that the teacher named, and so name no sender.

    >>> read_name("week 3/130 (2).json.txt")
    FileName(stem='130', folder='week 3', copy=2, sender=None)
    """
    own, sender = path, find_sender(path)
    while wrapper := _wrapper(path, own, sender):
        inside = path.removeprefix(wrapper)
        inner = find_sender(inside)
        if wrapper not in classes and not (inner and _is_on_disk(wrapper)):
            break
        own, sender = inside, inner
    stem = _ENDINGS.sub("", own[sender.span[1] if sender else 0 :].rpartition("/")[2])
    copy = _COPY.search(stem)
    return FileName(
        stem=_ENDINGS.sub("", stem[: copy.start()]) if copy else stem,
        folder=path.rpartition("/")[0],
        copy=int(copy[1] or 0) if copy else 0,
        sender=sender,
    )


def find_classes(claims: Mapping[str, str]) -> set[str]:
    """Find what only looks like one student's upload to Canvas, as `math_101_2026_fall.zip` does.

    `claims` has the ID in each file, by path. A class has several, and no classmates beside it.
    """
    contents: defaultdict[str, set[object]] = defaultdict(set)
    with_uploads = set()
    for path, student in claims.items():
        sender = find_sender(path)
        if wrapper := _wrapper(path, path, sender):
            inner = find_sender(path.removeprefix(wrapper))
            contents[wrapper].add(inner.key if inner else student)
        elif sender:
            with_uploads.add(path.rpartition("/")[0])
    return {
        wrapper
        for wrapper, students in contents.items()
        if len(students) > 1
        and (_is_on_disk(wrapper) or wrapper[:-1].rpartition("/")[0] not in with_uploads)
    }


def is_paperwork(path: str, systems: Container[str]) -> bool:
    """Whether one of `systems` added this file to its zip."""
    if sender := find_sender(path):
        return sender.system == blackboard.SYSTEM and path[sender.span[1] :] == ".txt"
    return brightspace.SYSTEM in systems and path.rpartition("/")[2] == brightspace.INDEX


def _wrapper(path: str, rest: str, sender: Sender | None) -> str:
    """Return the zip or folder, if any, whose name in the `rest` of `path` is like Canvas's."""
    if sender is None or sender.system != canvas.SYSTEM:
        return ""
    end = rest.find("/", sender.span[1])
    return path[: len(path) - len(rest) + end + 1] if end >= 0 else ""


def _is_on_disk(wrapper: str) -> bool:
    return ".zip/" not in wrapper[:-1].lower()
