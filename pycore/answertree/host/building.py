"""Builds with the shipped kit, onto the disk. Each returns what the rebuild does to work begun."""

from collections.abc import Callable
from pathlib import Path

from answertree.host.engines.deno import find_deno
from answertree.host.engines.engine import Engine
from answertree.host.kit import shipped_kit
from answertree.host.printing import warn
from answertree.teaching.first_views import draw_first_views
from answertree.teaching.site import output, scorm_package, single_file, site_files
from answertree.teaching.site.changes import changes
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


def build_site(
    source: Source | Course,
    out: Path,
    *,
    solutions: bool = False,
    preview: bool = False,
    views: FirstViews | None = None,
) -> list[str]:
    views = first_views(source, solutions=solutions) if views is None else views
    files = site_files(source, shipped_kit(), solutions=solutions, preview=preview, views=views)
    earlier = output.earlier_pages(out)
    output.write_folder(out, files)
    return changes(earlier, source.sources)


def build_single_file(
    source: Source, out: Path, *, solutions: bool = False, views: FirstViews | None = None
) -> list[str]:
    views = first_views(source, solutions=solutions) if views is None else views
    content = single_file(source, shipped_kit(), solutions=solutions, views=views)
    return _replace(out, content, source)


def build_scorm(
    source: Source, out: Path, *, solutions: bool = False, views: FirstViews | None = None
) -> list[str]:
    views = first_views(source, solutions=solutions) if views is None else views
    content = scorm_package(source, shipped_kit(), solutions=solutions, views=views)
    return _replace(out, content, source)


def _replace(out: Path, content: bytes, source: Source) -> list[str]:
    earlier = output.earlier_pages(out)
    output.write_file(out, content)
    return changes(earlier, [source])
