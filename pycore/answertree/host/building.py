"""Builds with the shipped kit, onto the disk."""

from pathlib import Path

from answertree.host.kit import shipped_kit
from answertree.teaching.site import output, scorm_package, single_file, site_files
from answertree.teaching.source import Source


def build_site(
    source: Source, out: Path, *, solutions: bool = False, preview: bool = False
) -> None:
    files = site_files(source, shipped_kit(), solutions=solutions, preview=preview)
    output.write_folder(out, files)


def build_single_file(source: Source, out: Path, *, solutions: bool = False) -> None:
    output.write_file(out, single_file(source, shipped_kit(), solutions=solutions))


def build_scorm(source: Source, out: Path, *, solutions: bool = False) -> None:
    output.write_file(out, scorm_package(source, shipped_kit(), solutions=solutions))
