"""Keeps a built site in step with its SOURCE. A fault leaves the last good site standing."""

import ast
import secrets
import sys
import threading
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from answertree.files import Assignment
from answertree.host.building import build_site
from answertree.host.preview.seeds import id_prefix, seed_asked_by, with_stand_ins
from answertree.host.preview.watch import Stamps, attachments, stamps, watched
from answertree.problem import sources
from answertree.teaching.errors import UserError
from answertree.teaching.site.front import page_name
from answertree.teaching.source import Course, Source, load_any
from answertree.teaching.source.including import all_scripts


@dataclass(frozen=True, slots=True)
class Build:
    version: str = ""  # new with every site, and empty until there is one
    assignments: Mapping[str, Assignment] = field(default_factory=dict)  # by page
    id_prefix: str = ""
    errors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class Preview:
    def __init__(self, path: Path, builds: Path, *, solutions: bool = False) -> None:
        self.state = Build()
        self._path = path
        self._site = builds / "site"
        self._solutions = solutions
        self._lock = threading.Lock()  # no request sees half a site
        self._seeds: set[int] = set()
        self._source: Source | Course | None = None
        self._seen: Stamps | None = None
        self._built: tuple[Source | Course, Stamps] | None = None

    def refresh(self) -> Build:
        """Build again if anything was saved since the last call."""
        with self._lock:
            seen = stamps(watched(self._path, self._source))
            if seen != self._seen:
                self._seen = seen
                self._rebuild()
            return self.state

    def admit(self, student: str) -> None:
        """See to it that an ID such as `seed-7` gets that seed."""
        seed = seed_asked_by(student)
        with self._lock:
            if seed is not None and seed not in self._seeds:
                self._seeds.add(seed)
                self._rebuild()

    def read(self, name: str) -> tuple[bytes | None, Build]:
        """Return a file of the site, if it has one of that name, and the state it belongs to."""
        with self._lock:
            try:
                path = (self._site / name).resolve()
                inside = path.is_relative_to(self._site.resolve())
                return path.read_bytes() if inside else None, self.state
            except (OSError, ValueError):
                return None, self.state

    def _rebuild(self) -> None:
        try:
            self._source = load_any(self._path, building=True)
            self._build(self._source)
        except UserError as error:
            self.state = replace(self.state, errors=(error.message,))
        except OSError as error:  # such as a picture that went while it was being copied
            self.state = replace(self.state, errors=(str(error),))

    def _with_stand_ins(self, source: Source) -> Source:
        return replace(source, assignment=with_stand_ins(source.assignment, self._seeds))

    def _build(self, loaded: Source | Course) -> None:
        shown: Source | Course
        if isinstance(loaded, Course):
            members = (replace(m, source=self._with_stand_ins(m.source)) for m in loaded.members)
            shown = replace(loaded, members=tuple(members))
            pages = {page_name(one.assignment.id): one.assignment for one in shown.sources}
        else:
            shown = self._with_stand_ins(loaded)
            pages = {"index.html": shown.assignment}
        wanted = (shown, stamps(file for one in loaded.sources for file in attachments(one)))
        version = self.state.version
        if wanted != self._built:
            build_site(wanted[0], self._site, solutions=self._solutions, preview=True)
            self._built, version = wanted, secrets.token_hex(8)
        errors = tuple(error for one in pages.values() for error in _syntax_errors(one))
        prefix = max(id_prefix(one.assignment) for one in loaded.sources)
        self.state = Build(version, pages, prefix, errors, loaded.notes)


def _syntax_errors(assignment: Assignment) -> Iterator[str]:
    """The page would find these later, and never in a script that it does not run."""
    reader = "as this computer's Python {}.{} reads it".format(*sys.version_info)
    files = (file for script in all_scripts(assignment.problems) for file in sources(script))
    for name, code in dict.fromkeys(files):
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(code)
        except SyntaxError as error:
            quoted = (error.text or "").strip()
            yield f"{name}, line {error.lineno}: {error.msg} ({reader})\n{quoted}".strip()
