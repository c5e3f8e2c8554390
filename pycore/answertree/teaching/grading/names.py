"""What the name of a handed-in file says about who sent it, and when."""

import re
from dataclasses import dataclass

_MOODLE = re.compile(r"(?:^|/)([^/]*)_([0-9]+)_assignsubmission_[a-z]+(?:_?/|_)")
# "submissions_2026_10_05.zip" has the shape of Canvas's names, and would hide those inside it.
_DATE = r"20\d\d_\d\d?_\d\d?(?!\d)|\d\d?_\d\d?_20\d\d(?!\d)"
_CANVAS = re.compile(rf"(?:^|/)([^/_]+)_(LATE_|late_)?(?!{_DATE})([0-9]+)_([0-9]{{1,20}})_(?=[^/])")
_ENDINGS = re.compile(r"(\.(json|txt))+$", re.IGNORECASE)
# A browser adds " (1)" to a second download, and a file manager " - Copy" or " copy 2".
_COPY = re.compile(r"(?: ?\(([0-9]{1,4})\)|(?: -)? copy(?: [0-9]+)?)+$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FileName:
    stem: str  # the student's own name for it, without ending or copy number
    folder: str
    copy: int = 0
    person: str = ""  # the next four are the course system's, so a student cannot choose them
    account: str = ""
    upload: int = 0
    late: bool = False


def read_name(path: str) -> FileName:
    """
    >>> read_name("week 3/130 (2).json.txt")
    FileName(stem='130', folder='week 3', copy=2, person='', account='', upload=0, late=False)
    """
    person, account, upload, late, own = "", "", 0, False, path
    if found := _MOODLE.search(path):
        person, account, own = found[1], found[2], path[found.end() :]
    elif found := _CANVAS.search(path):
        person, account, own = found[1], found[3], path[found.end() :]
        upload, late = int(found[4]), bool(found[2])
    stem = _ENDINGS.sub("", own.rpartition("/")[2])
    copy = _COPY.search(stem)
    return FileName(
        stem=_ENDINGS.sub("", stem[: copy.start()]) if copy else stem,
        folder=path.rpartition("/")[0],
        copy=int(copy[1] or 0) if copy else 0,
        person=person,
        account=account,
        upload=upload,
        late=late,
    )
