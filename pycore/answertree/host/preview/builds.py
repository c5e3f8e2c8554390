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
from answertree.host.drawing import first_views
from answertree.host.preview.seeds import id_prefix, seed_asked_by, with_stand_ins
from answertree.host.preview.watch import Stamps, attachments, stamps, watched
from answertree.problem import sources
from answertree.teaching.errors import UserError
from answertree.teaching.site.front import page_name
from answertree.teaching.site.views import FirstViews
from answertree.teaching.source import Course, Source, load_any
from answertree.teaching.source.including import all_scripts


@dataclass(frozen=True, slots=True)
class Build:
    version: str = ""  # new with every site, and empty until there is one
    assignments: Mapping[str, Assignment] = field(default_factory=dict)  # by page
    id_prefix: str = ""
    errors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Trial:
    """What came of opening every variant in the pools of one state of the SOURCE."""

    of: tuple[Source | Course, Stamps] | None = None
    views: FirstViews = field(default_factory=dict)
    errors: tuple[str, ...] = ()


class _SavedAgain(Exception):
    pass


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
        self._trial = _Trial()
        self._untried: tuple[Source | Course, Stamps] | None = None

    def refresh(self) -> Build:
        """Build again if anything was saved since the last call."""
        with self._lock:
            seen = stamps(watched(self._path, self._source))
            if seen != self._seen:
                self._seen = seen
                self._rebuild()
            return self.state

    def try_pools(self) -> Build:
        """Do what `build` does with a pool. That takes a while, so the page has reloaded first."""
        if (untried := self._untried) is None:
            return self.state
        try:
            views = first_views(untried[0], solutions=self._solutions, progress=self._give_way)
            trial = _Trial(untried, views)
        except UserError as error:
            trial = _Trial(untried, errors=(error.message,))
        except _SavedAgain:
            return self.state
        with self._lock:
            self._trial = trial
            self._rebuild(has_new_views=bool(trial.views))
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

    def _give_way(self, done: int, total: int) -> None:
        if stamps(watched(self._path, self._source)) != self._seen:
            raise _SavedAgain

    def _rebuild(self, *, has_new_views: bool = False) -> None:
        self._untried = None
        try:
            self._source = load_any(self._path, building=True)
            self._build(self._source, has_new_views)
        except UserError as error:
            self.state = replace(self.state, errors=(error.message,))
        except OSError as error:  # such as a picture that went while it was being copied
            self.state = replace(self.state, errors=(str(error),))

    def _with_stand_ins(self, source: Source) -> Source:
        return replace(source, assignment=with_stand_ins(source.assignment, self._seeds))

    def _build(self, loaded: Source | Course, has_new_views: bool) -> None:
        shown: Source | Course
        if isinstance(loaded, Course):
            members = (replace(m, source=self._with_stand_ins(m.source)) for m in loaded.members)
            shown = replace(loaded, members=tuple(members))
            pages = {page_name(one.assignment.id): one.assignment for one in shown.sources}
        else:
            shown = self._with_stand_ins(loaded)
            pages = {"index.html": shown.assignment}
        wanted = (shown, stamps(file for one in loaded.sources for file in attachments(one)))
        trial = self._trial if self._trial.of == (loaded, wanted[1]) else _Trial()
        # First views change nothing on a page that is open, so they bring no reload.
        version = self.state.version if wanted == self._built else secrets.token_hex(8)
        if wanted != self._built or has_new_views:
            build_site(
                shown, self._site, solutions=self._solutions, preview=True, views=trial.views
            )
            self._built = wanted
        errors = tuple(error for one in pages.values() for error in _syntax_errors(one))
        if not (errors or trial.of) and any(one.pool for one in pages.values()):
            self._untried = (loaded, wanted[1])
        prefix = max(id_prefix(one.assignment) for one in loaded.sources)
        self.state = Build(version, pages, prefix, errors + trial.errors, loaded.notes)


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
