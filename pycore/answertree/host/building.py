"""Builds with the shipped kit, onto the disk. Each returns what the rebuild does to work begun."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from answertree.host.kit import shipped_kit
from answertree.teaching.site import output, scorm_package, single_file, site_files
from answertree.teaching.site.changes import changes
from answertree.teaching.site.views import NO_VIEWS, FirstViews
from answertree.teaching.source import Course, Source


def build_site(
    source: Source | Course,
    out: Path,
    *,
    solutions: bool = False,
    preview: bool = False,
    views: FirstViews | None = None,
) -> list[str]:
    views = _drawn(source, solutions) if views is None else views
    files = site_files(source, shipped_kit(), solutions=solutions, preview=preview, views=views)
    earlier = output.earlier_pages(out)
    output.write_folder(out, files)
    return changes(earlier, source.sources)


def _build_package(
    make: Callable[..., bytes],
    source: Source,
    out: Path,
    *,
    solutions: bool = False,
    views: FirstViews | None = None,
) -> list[str]:
    views = _drawn(source, solutions) if views is None else views
    content = make(source, shipped_kit(), solutions=solutions, views=views)
    earlier = output.earlier_pages(out)
    output.write_file(out, content)
    return changes(earlier, [source])


build_single_file = partial(_build_package, single_file)
build_scorm = partial(_build_package, scorm_package)


def _drawn(loaded: Source | Course, solutions: bool) -> FirstViews:
    if not any(source.assignment.pool for source in loaded.sources):
        return NO_VIEWS
    from answertree.host.drawing import first_views  # only a pool needs processes

    return first_views(loaded, solutions=solutions)
