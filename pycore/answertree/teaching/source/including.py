"""Gives each script those of the `include` files that it uses, and no others.

A site carries scripts with their files, so what only a grading or solution script uses is never
published. As with pictures, a computed name is a pattern, and a file that a private script names
more exactly than a student's script does stays private.
"""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from importlib.util import resolve_name
from pathlib import Path

from answertree.files import Problem
from answertree.problem import Script
from answertree.problem.program import module_name
from answertree.problem.syntax import imported_by_call, parsed
from answertree.teaching.source.mentions import ANY, PRIVATE_WORD, as_pattern, strings
from answertree.teaching.source.mistakes import Mistake, did_you_mean
from answertree.teaching.source.text import read_text

Files = Mapping[str, str]  # a name, as scripts spell it, to its text

_KEY = ("include",)
_LIBRARIES = frozenset({*sys.stdlib_module_names, "answertree", "mpmath", "numpy", "sympy"})


def listed_files(folder: Path, patterns: Iterable[str]) -> dict[str, Path]:
    """Return the files that `include` names, of which each entry must name at least one."""
    found: dict[str, Path] = {}
    for pattern in patterns:
        exact = folder / pattern
        matches = [exact] if exact.is_file() else sorted(_matches(folder, pattern))
        if not matches:
            beside = exact.parent.iterdir() if exact.parent.is_dir() else []
            advice = did_you_mean(exact.name, (path.name for path in beside))
            if exact.is_dir():
                advice = f' For the files in that folder, write "{pattern}/*".'
            raise Mistake(_KEY, f"`include` names {pattern}, which is not a file.{advice}")
        found |= {path.relative_to(folder).as_posix(): path for path in matches}
    for name in found:
        if (top := module_name(name).partition(".")[0]) in _LIBRARIES:
            raise Mistake(_KEY, f"{name} would hide the library `{top}`. Give it another name.")
    return found


def _matches(folder: Path, pattern: str) -> Iterator[Path]:
    for path in folder.glob(re.sub(r"\*\*+(?!/)|(?<=[^/])\*\*+", "*", pattern)):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
            yield path


def read_files(paths: Mapping[str, Path]) -> dict[str, str]:
    return {name: read_text(path) for name, path in paths.items()}


def with_files(problems: tuple[Problem, ...], files: Files) -> tuple[Problem, ...]:
    if not files:
        return problems
    privately: dict[str, int] = {}
    for script in (s for p in problems for s in (p.grading, p.solution) if s):
        for name, exactness in _used(script.code, files).items():
            privately[name] = max(exactness, privately.get(name, 0))

    def may_publish(name: str, exactness: int) -> bool:
        if exactness == len(name):
            return True
        return exactness >= privately.get(name, 0) and not PRIVATE_WORD.search(name)

    def carrying(script: Script, *, public: bool = False) -> Script:
        used = _used(script.code, files)
        names = [name for name in sorted(used) if not public or may_publish(name, used[name])]
        return replace(script, files=tuple((name, files[name]) for name in names))

    return tuple(
        replace(
            problem,
            script=carrying(problem.script, public=True),
            grading=problem.grading and carrying(problem.grading),
            solution=problem.solution and carrying(problem.solution),
        )
        for problem in problems
    )


def files_of(scripts: Iterable[Script | None]) -> dict[str, str]:
    return dict(sorted(pair for script in scripts if script for pair in script.files))


def all_scripts(problems: Iterable[Problem]) -> list[Script]:
    return [s for p in problems for s in (p.script, p.grading, p.solution) if s]


def unused_notes(problems: Iterable[Problem], files: Iterable[str]) -> list[str]:
    carried = files_of(all_scripts(problems))
    return [
        f"{name} is left out: `include` lists it, but no script imports it or names it."
        for name in files
        if name not in carried
    ]


def _used(code: str, files: Files) -> dict[str, int]:
    """Map each file that `code` uses, or its modules do, to how much of its name is spelled out."""
    modules = {module: name for name in files if (module := module_name(name))}
    used: dict[str, int] = {}
    pending = [(code, "")]
    while pending:
        code, package = pending.pop()
        for module in _imported(code, package) & modules.keys():
            if (name := modules[module]) not in used:
                used[name] = len(name)
                pending.append((files[name], name.rpartition("/")[0].replace("/", ".")))
        for mention in set(map(as_pattern, strings(code))):
            for name in files.keys() - modules.values():
                if exactness := _exactness(mention, name):
                    used[name] = max(exactness, used.get(name, 0))
    return used


def _imported(code: str, package: str) -> set[str]:
    """Return the full names of what may be modules, with the packages above them."""
    found: set[str] = set()
    depth = len(package.split(".")) if package else 0
    for node in ast.walk(parsed(code)):
        match node:
            case ast.Import(aliases):
                found.update(alias.name for alias in aliases)
            case ast.ImportFrom(module, aliases, level) if level <= depth:
                parent = resolve_name("." * level + (module or ""), package)
                found.update(f"{parent}.{alias.name}" for alias in aliases)
            case ast.Call() if module := imported_by_call(node):
                found.add(module)
    return {name.rsplit(".", cut)[0] for name in found for cut in range(name.count(".") + 1)}


def _exactness(mention: str, name: str) -> int:
    mention = mention.replace("\\", "/").removeprefix(f"{ANY}/").removeprefix("./").lstrip("/")
    if ANY in mention and not re.search(r"\.\w+$|/", mention):
        return 0  # any f-string at all would name every file
    pattern = ".*".join(map(re.escape, mention.split(ANY)))
    named = re.fullmatch(pattern, name) or re.fullmatch(pattern, name.rpartition("/")[2])
    return len(mention.replace(ANY, "")) if named else 0
