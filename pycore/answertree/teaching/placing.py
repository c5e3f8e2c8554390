"""Decides which Python runs each problem: the page's own, unless a script needs what that lacks."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from answertree.author.needs import modules_needed
from answertree.files import Problem
from answertree.teaching.checking.browser import Modules, obstacles
from answertree.teaching.checking.findings import Weight
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import Errand, Limits, Runtime, Setup, request_for
from answertree.teaching.site import Kit
from answertree.teaching.site.needs import Needs, find_needs, modules_offered
from answertree.teaching.source import Source
from answertree.teaching.source.including import all_scripts
from answertree.teaching.worker import Open, Settle

_MAY_DIFFER = "so a score may differ from the one that the page showed"


@dataclass(frozen=True, slots=True)
class Placement:
    problems: tuple[Problem, ...]
    runtimes: tuple[Runtime, ...]  # of each problem
    available: frozenset[Runtime]
    modules: Modules  # what a script can import on the page
    notes: tuple[str, ...]  # for the teacher
    needs_of: Callable[[Iterable[Problem]], Needs]
    stranded: tuple[str, ...] = ()  # why a problem needs the native Python, where there is none

    def setups(
        self,
        limits: Limits,
        *,
        only: Iterable[int] | None = None,
        rehearsal: Callable[[int], Errand] | None = None,
        hash_seed: int = 0,
    ) -> Mapping[int, Setup]:
        """Return a setup for each problem, by its index. Those of one runtime share theirs."""
        indexes = list(range(len(self.problems)) if only is None else only)
        setups: dict[int, Setup] = {}
        for runtime in {self.runtimes[index] for index in indexes}:
            own = [index for index in indexes if self.runtimes[index] is runtime]
            problems = [self.problems[index] for index in own]
            modules = modules_needed(all_scripts(problems))
            rehearsals = [*map(rehearsal, own), Settle()] if rehearsal else []
            setup = Setup(
                runtime,
                limits,
                request_for(Open(self.problems, tuple(sorted(modules)))),
                tuple(map(request_for, rehearsals)),
                self.needs_of(problems),
                hash_seed,
            )
            setups |= dict.fromkeys(own, setup)
        return setups


def place(
    source: Source, kit: Kit, available: frozenset[Runtime], *, solutions: bool = True
) -> Placement:
    assignment, notes = source.assignment, []
    problems = tuple(p if solutions else replace(p, solution=None) for p in assignment.problems)

    def needs_of(some: Iterable[Problem]) -> Needs:
        alone = tuple(Problem(each.id, script) for each in some for script in all_scripts([each]))
        return find_needs(source, replace(assignment, problems=alone), kit, strict=False)

    try:
        wheels = needs_of(()).wheels
    except UserError as error:  # a teacher who has them installed can still grade
        notes.append(f"The page's Python goes without the assignment's {error.message}")
        assignment, wheels = replace(assignment, packages=()), ()
    modules = modules_offered(kit, wheels)
    own_python = "this computer's Python {}.{}".format(*sys.version_info)
    runtimes, stranded = [], []
    for problem in problems:
        reason = _why_not_on_the_page(problem, modules)
        if reason and Runtime.NATIVE not in available:
            stranded.append(reason)
            reason = ""
        runtimes.append(Runtime.NATIVE if reason or Runtime.PAGE not in available else Runtime.PAGE)
        if reason and Runtime.PAGE in available:
            notes.append(f"{problem.id} runs in {own_python}, {_MAY_DIFFER}. {reason}")
    if Runtime.PAGE not in available:
        cause = "" if Runtime.KATEX in available else " Deno, for the page's, cannot run here."
        notes.append(f"Scripts run in {own_python}, {_MAY_DIFFER}.{cause}")
    return Placement(
        problems, tuple(runtimes), available, modules, tuple(notes), needs_of, tuple(stranded)
    )


def _why_not_on_the_page(problem: Problem, modules: Modules) -> str:
    for script in all_scripts([problem]):
        for found in obstacles(script, modules):
            # A grading script's `except` could fail a whole class, and no page would disagree.
            if found.weight is Weight.FAULT or script is problem.grading:
                return f"{script.name}: {found.message}"
    return ""
