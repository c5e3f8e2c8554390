"""Finds the pictures and handouts that scripts show, so that a site carries no others.

Scripts are read, not run. A name that a script computes, such as `f"graph{n}.svg"`, is taken as
the pattern `graph*.svg`. A picture belongs to the script that names it most exactly, which keeps
`graph_answer.svg` private when a solution names it in full.
"""

import glob
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from answertree.problem import Script, sources
from answertree.teaching.source.mentions import ANY, PRIVATE_WORD, as_pattern, strings
from answertree.teaching.source.model import Source

FORMATS = ("png", "jpg", "jpeg", "gif", "svg", "webp", "avif")

_SUFFIX = rf"\.(?i:{'|'.join(FORMATS)})\b"
_MENTION = re.compile(rf"""[^"'<>\n]{{0,255}}?{_SUFFIX}""")
_PLAINLY_SHOWN = re.compile(rf"""(?m)^[^#\n]*?(?:src=|picture\()\\?["']([\w ./-]+{_SUFFIX})""")
# A handout is published only by its whole name, since a pattern might match an answer key.
_HANDOUT = re.compile(r"""(?m)^[^#\n]*?href=\\?["']([\w ./%-]+\.(?i:pdf))\\?["']""")


def with_pictures(source: Source) -> Source:
    problems = source.assignment.problems
    public = _shown(source.folder, (problem.script for problem in problems))
    grading = _shown(source.folder, (p.grading for p in problems if p.grading))
    solutions = _shown(source.folder, (p.solution for p in problems if p.solution))
    published = _own(public, grading) & _own(public, solutions)
    marking = {name for name, exactness in grading.items() if exactness >= solutions.get(name, 0)}

    def paths(names: set[str]) -> dict[str, Path]:
        return {name: source.folder / name for name in sorted(names)}

    return replace(
        source,
        pictures=paths(published),
        feedback_pictures=paths(published | marking),
        released_pictures=paths({*public, *grading, *solutions}),
        notes=(*source.notes, *_missing(source)),
    )


def _own(shown: dict[str, int], private: dict[str, int]) -> set[str]:
    return {
        name
        for name, exactness in shown.items()
        if exactness >= private.get(name, 0)
        and (exactness == len(name) or not PRIVATE_WORD.search(name))
    }


def _missing(source: Source) -> Iterator[str]:
    for problem in source.assignment.problems:
        for script in filter(None, (problem.script, problem.solution)):
            for name in _PLAINLY_SHOWN.findall(script.code):
                if not any(_matches(source.folder, name.removeprefix("./"))):
                    yield f"{script.name} shows {name}, which is not a file in {source.folder}."
            for name in _handouts(script.code):
                if not name.startswith(("/", "..")) and not any(_matches(source.folder, name)):
                    yield f"{script.name} links to {name}, which is not a file in {source.folder}."


def _handouts(code: str) -> list[str]:
    return [unquote(name).removeprefix("./") for name in _HANDOUT.findall(code)]


def _shown(folder: Path, scripts: Iterable[Script]) -> dict[str, int]:
    """Map each picture to how many characters of its name some script spells out."""
    exactness: dict[str, int] = {}
    codes = {code for script in scripts for _, code in sources(script)}
    for mention in {mention for code in codes for mention in _mentions(code)}:
        for reading in _readings(mention):
            if names := list(_matches(folder, reading)):
                spelled = len(reading.replace(ANY, ""))
                exactness |= {name: max(exactness.get(name, 0), spelled) for name in names}
                break
    return exactness


def _readings(mention: str) -> list[str]:
    """Longest first: a name may hold spaces, and an unquoted one may follow `src=` or `url(`."""
    starts = [0, *(gap.end() for gap in re.finditer(r"[ =(]", mention))]
    return [unquote(mention[start:]).removeprefix("./") for start in starts]


def _mentions(code: str) -> Iterator[str]:
    yield from _handouts(code)
    if not any(name in code.lower() for name in FORMATS):
        return  # most scripts, which every command would otherwise parse as it starts
    for text in strings(code):
        for found in _MENTION.finditer(text):
            yield as_pattern(found[0])


def _matches(folder: Path, mention: str) -> Iterator[str]:
    if re.search(r"[:\\]", mention) or any(part[:1] in ("", ".") for part in mention.split("/")):
        return  # an address, a hidden file, or a way out of the folder
    pattern = glob.escape(mention).replace(ANY, "*")
    for name in glob.iglob(pattern, root_dir=folder):  # noqa: PTH207 (this one skips hidden files)
        path = folder / name
        if path.is_file() and path.resolve().is_relative_to(folder.resolve()):
            yield Path(name).as_posix()
