"""Draws a pool's first views with the commands' workers."""

from collections.abc import Callable

from answertree.host.engines.deno import find_deno
from answertree.host.engines.engine import Engine
from answertree.host.kit import shipped_kit
from answertree.host.printing import warn
from answertree.teaching.first_views import draw_first_views
from answertree.teaching.site.views import NO_VIEWS, FirstViews
from answertree.teaching.source import Course, Source


def first_views(
    loaded: Source | Course,
    *,
    solutions: bool = False,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> FirstViews:
    if not any(source.assignment.pool for source in loaded.sources):
        return NO_VIEWS
    if not find_deno():  # another Python might draw another question
        warn("Deno cannot run here, so the pool was not tried, and students will wait for Python.")
        return NO_VIEWS
    with Engine() as engine:
        return engine.drive(
            draw_first_views(loaded, shipped_kit(), solutions=solutions, progress=progress)
        )
