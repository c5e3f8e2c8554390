"""What a teacher can start from: a first problem, or a copy of one of the shipped examples."""

import secrets
from pathlib import Path, PurePosixPath

import tomlkit

from answertree.teaching.desk.opening import Files, with_borrowed
from answertree.teaching.site import Kit
from answertree.teaching.source.settings_file import COURSE_FILE, SETTINGS_FILE
from answertree.teaching.source.starter import course_contents, starter_contents

# In place of `init`'s, which needs sympy: a first preview and a first check then wait far less.
_FIRST_SCRIPTS = {
    "roots.py": """\
# A problem is a Python script. Change anything here,
# and the student's page beside it follows.
import random

from answertree.author import ask_all, blank, hint

# Each student gets their own random numbers. Choose
# the answer first, and build the question from it.
a, b = sorted(random.sample(range(2, 20), 2))

# A blank holds its right answer, and marks itself.
smaller = blank.number(a, label="smaller root")
larger = blank.number(b, label="larger root")

# `print` writes HTML, with TeX between dollar signs.
print(f"Solve $$x^2 - {a + b}x + {a * b} = 0.$$")
hint(f"Their sum is ${a + b}$, and their product ${a * b}$.")

# A blank stands where it is printed.
ask_all(f"The smaller root is {smaller}, the larger {larger}.")
""",
    "roots_Solution.py": """\
# This stays private until you release the solutions.
import random

# The same random choices give the same numbers.
a, b = sorted(random.sample(range(2, 20), 2))

print(f"The left side is $(x - {a})(x - {b})$,")
print(f"so the roots are ${a}$ and ${b}$.")
""",
}


def fresh(place: Path, title: str, *, is_course: bool) -> Files:
    """Return the files for a folder that is yet to be made at `place`."""
    files = (course_contents if is_course else starter_contents)(place)
    for path in files:
        if script := _FIRST_SCRIPTS.get(PurePosixPath(path).name):
            files[path] = script.encode()
    settings = COURSE_FILE if is_course else SETTINGS_FILE
    files[settings] = _with_setting(files[settings], "title", title)
    return {path: content for path, content in files.items() if not path.startswith(".")}


def copy_of(example: str, kit: Kit) -> Files:
    files = with_borrowed(PurePosixPath(example), kit.folder("examples")).files
    copy = secrets.token_hex(3)  # two copies with one id would share students' stored answers
    for path in map(PurePosixPath, files):
        if path.name in (SETTINGS_FILE, COURSE_FILE):
            unique = f"{path.parent.name or example}-{copy}"
            files[str(path)] = _with_setting(files[str(path)], "id", unique)
    if COURSE_FILE in files:
        files[COURSE_FILE] = _for_a_real_class(files[COURSE_FILE])
    return files


def _for_a_real_class(course: bytes) -> bytes:
    """Left in, these would give solutions away, and send students to a made-up address."""
    document = tomlkit.parse(course)
    document.pop("submit_url", None)
    for listing in document.get("assignment", ()):
        listing.pop("release", None)
    return document.as_string().encode()


def _with_setting(settings: bytes, key: str, value: str) -> bytes:
    document = tomlkit.parse(settings)
    document[key] = value
    return document.as_string().encode()
