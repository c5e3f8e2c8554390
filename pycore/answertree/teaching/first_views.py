"""What a new student sees of each variant in a pool, drawn beforehand by the page's own Python."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from answertree.author.needs import modules_needed
from answertree.files import Assignment, for_students
from answertree.teaching.drawing import Draw, Drawn
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import Failure, Job, Limits, Rounds, Runtime, Setup, request_for
from answertree.teaching.site import Kit
from answertree.teaching.site.needs import find_needs
from answertree.teaching.site.views import FirstViews
from answertree.teaching.source import Course, Source
from answertree.teaching.wire import from_json
from answertree.teaching.worker import Open, Settle

_SEEDS_NAMED = 6


def draw_first_views(
    loaded: Source | Course,
    kit: Kit,
    *,
    solutions: bool = False,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Rounds[FirstViews]:
    """Raise `UserError` if a variant that some ID gets has no first question."""
    pooled = [source for source in loaded.sources if source.assignment.pool]
    counts = iter(range(1, 1 + (total := sum(len(one.assignment.seeds) for one in pooled))))
    views = {}
    for source in pooled:
        published = for_students(source.assignment, solutions=solutions or source.released)
        try:
            drawing = _Drawing(published, lambda: progress(next(counts), total))
            yield drawing.jobs(_setup(source, published, kit))
            views[published.id] = drawing.views()
        except UserError as error:
            place = f"{source.folder}: " if isinstance(loaded, Course) else ""
            raise UserError(place + error.message) from error
    return views


def _setup(source: Source, published: Assignment, kit: Kit) -> Setup:
    scripts = (script for each in published.problems for script in (each.script, each.solution))
    opening = Open(published.problems, tuple(sorted(modules_needed(filter(None, scripts)))))
    return Setup(
        Runtime.PAGE,
        Limits(published.time_limit),
        request_for(opening),
        (request_for(Draw(published.pool[0])), request_for(Settle())),
        find_needs(source, published, kit, strict=True),
    )


class _Drawing:
    def __init__(self, assignment: Assignment, advance: Callable[[], object]) -> None:
        self._assignment, self._advance = assignment, advance
        self._drawn: dict[int, Drawn] = {}
        self._cut_short = False

    def jobs(self, setup: Setup) -> Iterator[Job]:
        for seed in self._assignment.seeds:
            if self._cut_short:  # each further hang would cost the whole time limit
                return
            yield Job(setup, request_for(Draw(seed)), partial(self._receive, seed))

    def views(self) -> dict[int, str]:
        drawn = dict(sorted(self._drawn.items()))
        for problem in self._assignment.problems:
            if seeds := [seed for seed, each in drawn.items() if problem.id in each.faults]:
                raise UserError(
                    f"{problem.script.name} fails before its first question, on {_named(seeds)}. "
                    "Mend it, or check the assignment, which finds other variants for broken "
                    f"ones.\n{drawn[seeds[0]].faults[problem.id]}"
                )
        return {seed: each.view for seed, each in drawn.items()}

    def _receive(self, seed: int, result: Any | Failure) -> None:
        self._advance()
        if not isinstance(result, Failure):
            self._drawn[seed] = from_json(Drawn, result)
        elif not result.reports:
            raise UserError(f"The page's Python could not start: {result.last_words}")
        elif problem := result.reports[-1]:
            limit = f"the time limit of {self._assignment.time_limit:g} s"
            why = {"time": f"It was stopped at {limit}.", "memory": "It used too much memory."}
            self._drawn[seed] = Drawn("", {problem: why.get(result.cause, result.last_words)})
            self._cut_short = True
        # Otherwise its questions are sound, and a later run was stopped. The page will say so.


def _named(seeds: list[int]) -> str:
    """
    >>> _named([7]), _named([*range(1, 10)])
    ('seed 7', 'seeds 1, 2, 3, 4, 5, 6 and 3 more')
    """
    listed, more = ", ".join(map(str, seeds[:_SEEDS_NAMED])), len(seeds) - _SEEDS_NAMED
    return f"seed{'s' * (len(seeds) > 1)} {listed}" + (f" and {more} more" if more > 0 else "")
