"""What the page's Python can import, and the scripts that want more."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from answertree.files import Problem
from answertree.host.kit import shipped_kit
from answertree.teaching.checking.browser import Modules, obstacles
from answertree.teaching.checking.findings import Finding, Role, Trouble, Weight, script_of
from answertree.teaching.source import Source

_WITHHELD = frozenset({"answertree.host", "answertree.teaching"})


def modules_in_the_page(source: Source) -> Modules:
    packages = {"answertree", "sympy", "mpmath", *listed_modules(source)}
    return Modules(shipped_kit().standard_modules, frozenset(packages), _WITHHELD)


def listed_modules(source: Source) -> set[str]:
    """Return the top-level modules of `packages` and what they need, with no download."""
    modules: set[str] = set()
    wanted: list[str] = []
    for entry in source.assignment.packages:
        if entry.endswith(".whl"):
            with (
                suppress(OSError, zipfile.BadZipFile),
                zipfile.ZipFile(source.folder / entry) as it,
            ):
                modules |= {name.partition("/")[0].removesuffix(".py") for name in it.namelist()}
        else:
            wanted.append(Requirement(entry).name)
    names: set[str] = set()
    while wanted:
        if (name := canonicalize_name(wanted.pop())) not in names:
            names.add(name)
            wanted += _requirements(name)
    for module, providers in metadata.packages_distributions().items() if names else ():
        if not names.isdisjoint(map(canonicalize_name, providers)):
            modules.add(module)
    return modules | {name.replace("-", "_") for name in names}


def _requirements(distribution: str) -> list[str]:
    try:
        needs = map(Requirement, metadata.requires(distribution) or ())
    except metadata.PackageNotFoundError:
        return []
    return [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]


def missing_from_the_page(problem: Problem, seed: int, modules: Modules) -> Iterator[Finding]:
    for role in Role:  # once released, the other two scripts run in the page as well
        if script := script_of(problem, role):
            for found in obstacles(script.code, modules):
                weight = found.weight if role is Role.STUDENT else Weight.WARNING
                yield Finding(Trouble.BROWSER, weight, role, seed, (), found.message, found.message)
