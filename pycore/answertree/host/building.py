"""Builds with the shipped kit, onto the disk. Each returns what the rebuild does to work begun."""

from pathlib import Path

from answertree.host.kit import shipped_kit
from answertree.teaching.site import output, scorm_package, single_file, site_files
from answertree.teaching.site.changes import changes
from answertree.teaching.source import Course, Source


def build_site(
    source: Source | Course, out: Path, *, solutions: bool = False, preview: bool = False
) -> list[str]:
    files = site_files(source, shipped_kit(), solutions=solutions, preview=preview)
    earlier = output.earlier_pages(out)
    output.write_folder(out, files)
    return changes(earlier, source.sources)


def build_single_file(source: Source, out: Path, *, solutions: bool = False) -> list[str]:
    return _replace(out, single_file(source, shipped_kit(), solutions=solutions), source)


def build_scorm(source: Source, out: Path, *, solutions: bool = False) -> list[str]:
    return _replace(out, scorm_package(source, shipped_kit(), solutions=solutions), source)


def _replace(out: Path, content: bytes, source: Source) -> list[str]:
    earlier = output.earlier_pages(out)
    output.write_file(out, content)
    return changes(earlier, [source])
