"""What the published scripts import, and whether the page can give it to them."""

import ast
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from answertree.author.needs import needs_sympy
from answertree.files import Assignment
from answertree.host.errors import UserError
from answertree.host.site.resources import page_modules
from answertree.host.site.wheels import BUILT_IN, Wheel, collect_wheels
from answertree.host.source import Source
from answertree.problem import Script, imports


@dataclass(frozen=True, slots=True)
class Needs:
    sympy: bool
    modules: frozenset[str]  # by their full names
    wheels: tuple[Wheel, ...]


@dataclass(frozen=True, slots=True)
class _Import:
    module: str
    names: tuple[str, ...]  # of `from module import ...`, any of which may be a module
    line: int
    optional: bool  # inside a `try` that handles its absence


def find_needs(source: Source, published: Assignment, *, strict: bool) -> Needs:
    """With `strict`, refuse a script that could never run on the page."""
    wheels = collect_wheels(published.packages, source.folder)
    offered = {"answertree", *BUILT_IN, *page_modules(), *(m for w in wheels for m in w.modules)}
    scripts = [s for p in published.problems for s in (p.script, p.solution) if s is not None]
    modules: set[str] = set()
    for script in scripts:
        for found in _imports(script):
            modules |= {found.module, *(f"{found.module}.{name}" for name in found.names)}
            top = found.module.partition(".")[0]
            if strict and top not in offered and not found.optional:
                raise UserError(f"{script.name}, line {found.line}: {_why_absent(top, source)}")
    sympy = any(wheel.needs_sympy for wheel in wheels) or any(
        needs_sympy(script.code) or not BUILT_IN.isdisjoint(imports(script)) for script in scripts
    )
    return Needs(sympy, frozenset(modules), wheels)


def _why_absent(module: str, source: Source) -> str:
    if not module or (source.folder / f"{module}.py").is_file():
        return (
            "a script cannot import a file beside it, because each script is published alone. "
            "Copy the code into the script, or make it a wheel and list that under `packages`."
        )
    if module in sys.stdlib_module_names:
        return f"the browser's Python has no `{module}` module."
    return (
        f"the page has no module `{module}`. If it is numpy, or a pure-Python package, list it in "
        f'assignment.toml: packages = ["{module}"]'
    )


def _imports(script: Script) -> Iterator[_Import]:
    try:
        with warnings.catch_warnings(action="ignore"):  # TeX in a plain string
            tree = ast.parse(script.code)
    except (SyntaxError, ValueError):
        return  # it may be written for the page's newer Python; `check` reports it if not
    yield from _walk(tree, optional=False)


def _walk(node: ast.AST, *, optional: bool) -> Iterator[_Import]:
    match node:
        case ast.Import(aliases):
            yield from (_Import(alias.name, (), node.lineno, optional) for alias in aliases)
        case ast.ImportFrom(module, aliases, level):
            names = tuple(alias.name for alias in aliases)
            yield _Import("" if level else module or "", names, node.lineno, optional)
        case ast.Try(handlers=handlers) if any(map(_catches_import_error, handlers)):
            optional = True
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _walk(child, optional=optional)


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    if handler.type is None:
        return True
    names = {node.id for node in ast.walk(handler.type) if isinstance(node, ast.Name)}
    return not names.isdisjoint({"ImportError", "ModuleNotFoundError", "Exception"})
