"""What the published scripts import, and whether the page can give it to them."""

import sys
from dataclasses import dataclass

from answertree.author.needs import HELPER_MODULES, modules_needed
from answertree.files import Assignment
from answertree.teaching.checking.browser import Modules
from answertree.teaching.checking.imports import library_imports
from answertree.teaching.errors import UserError
from answertree.teaching.site.kit import Kit
from answertree.teaching.site.wheels import BUILT_IN, Wheel, collect_wheels
from answertree.teaching.source import Source

LIBRARY_PACK = "library-"


@dataclass(frozen=True, slots=True)
class Needs:
    sympy: bool
    modules: frozenset[str]  # by their full names
    wheels: tuple[Wheel, ...]
    libraries: tuple[str, ...] = ()  # those of `shipped_libraries` that are used
    helpers: tuple[str, ...] = ()  # modules of the core to import before the snapshot


def shipped_libraries(kit: Kit) -> list[str]:
    """Return the import names of what a script may use, beside sympy, without listing it."""
    packs = kit.modules["packs"]
    return [pack.removeprefix(LIBRARY_PACK) for pack in packs if pack.startswith(LIBRARY_PACK)]


def modules_offered(kit: Kit, wheels: tuple[Wheel, ...]) -> Modules:
    listed = (name for wheel in wheels for name in wheel.modules)
    packages = {"answertree", *BUILT_IN, *shipped_libraries(kit), *listed}
    core = {path.split("/")[2].partition(".")[0] for path in kit.files if path.startswith("core/")}
    return Modules(kit.standard_modules, frozenset(packages), frozenset(core))


def find_needs(source: Source, published: Assignment, kit: Kit, *, strict: bool) -> Needs:
    """With `strict`, refuse a script that could never run on the page."""
    wheels = collect_wheels(published.packages, source.folder, kit)
    listed = {module for wheel in wheels for module in wheel.modules}
    offered = modules_offered(kit, wheels)
    scripts = [s for p in published.problems for s in (p.script, p.solution) if s is not None]
    modules: set[str] = set()
    for script in scripts:
        for file, found in library_imports(script):
            modules |= {found.module, *(f"{found.module}.{name}" for name in found.names)}
            top = found.module.partition(".")[0]
            if strict and not offered.has(top) and not found.optional:
                raise UserError(f"{file}, line {found.line}: {_why_absent(top, source)}")
    needed = modules_needed(scripts)
    used = {module.partition(".")[0] for module in needed}
    wanted = used.intersection(shipped_libraries(kit))
    sympy = any(wheel.needs_sympy for wheel in wheels) or not BUILT_IN.isdisjoint(used - wanted)
    if sympy:
        wanted -= BUILT_IN
    # A teacher who lists a library gets that version, which is unpacked only after the snapshot.
    helpers = sorted(needed & HELPER_MODULES) if wanted.isdisjoint(listed) else []
    libraries = sorted(wanted - listed)
    return Needs(
        sympy,
        frozenset(modules | needed & HELPER_MODULES),
        wheels,
        tuple(libraries),
        tuple(helpers),
    )


def _why_absent(module: str, source: Source) -> str:
    if not module or (source.folder / f"{module}.py").is_file():
        return (
            "a script cannot import a file beside it, unless by its name and with that file "
            f'listed in assignment.toml: include = ["{module or "_common"}.py"]'
        )
    if module in sys.stdlib_module_names:
        return f"the browser's Python has no `{module}` module."
    return (
        f"the page has no module `{module}`. If it is numpy, or a pure-Python package, list it in "
        f'assignment.toml: packages = ["{module}"]'
    )
