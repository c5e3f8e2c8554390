"""Seeds and guards sympy and numpy, without importing either for a script that does not."""

import functools
import itertools
import random
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from answertree.problem.guard import guard_ast_parser, guard_sympy
from answertree.problem.running import current
from answertree.problem.shortcuts import speed_up
from answertree.problem.state import replace_for_now

_PRETTY_COLUMNS = 100  # left alone, `pprint` would wrap at the width of the host's terminal
_PRNG_POSITION = 7  # among the parameters of `randMatrix`


def prepare_libraries(seed: int, undo: ExitStack) -> None:
    """Prepare each library for this run: now if it is loaded, otherwise once it is."""
    awaited: dict[str, Callable[[ModuleType], None]] = {}
    for name, prepare in _PREPARATIONS.items():
        if module := sys.modules.get(name):
            prepare(module, seed, undo)
        else:
            awaited[name] = functools.partial(prepare, seed=seed, undo=undo)
    watcher = _ImportWatcher(awaited)
    sys.meta_path.insert(0, watcher)
    undo.callback(sys.meta_path.remove, watcher)


def _sympy(sympy: Any, seed: int, undo: ExitStack) -> None:
    _adapt_sympy(sympy)
    sys.modules["sympy.core.random"].seed(seed)
    parameters = sys.modules["sympy.core.parameters"].global_parameters
    for name in ("evaluate", "distribute"):
        undo.callback(setattr, parameters, name, getattr(parameters, name))
    printer = sys.modules["sympy.printing.printer"].Printer
    undo.callback(setattr, printer, "_global_settings", printer._global_settings)
    printer._global_settings = {"num_columns": _PRETTY_COLUMNS}
    use_unicode = sys.modules["sympy.printing.pretty.pretty_symbology"].pretty_use_unicode
    undo.callback(use_unicode, use_unicode(True))


@functools.cache
def _adapt_sympy(sympy: Any) -> None:
    """Make the changes that stay. Outside a run they do nothing."""
    _seed_random_matrices(sympy)
    speed_up(sympy)
    guard_sympy()
    _note_tex(sys.modules["sympy.printing.latex"].LatexPrinter)


def _note_tex(printer: Any) -> None:
    """Keep a student's lone brace or backslash from being looked for in sympy's TeX."""
    original = printer.doprint

    @functools.wraps(original)
    def doprint(self: Any, expr: Any) -> Any:
        tex = original(self, expr)
        if running := current():
            running.echoes.typeset.add(tex)
        return tex

    printer.doprint = doprint


def _seed_random_matrices(sympy: Any) -> None:
    original = sympy.randMatrix

    @functools.wraps(original)
    def rand_matrix(*args: Any, **kwargs: Any) -> Any:
        if (running := current()) and len(args) <= _PRNG_POSITION and not kwargs.get("prng"):
            kwargs["prng"] = random.Random(running.seed)
        return original(*args, **kwargs)

    for name in ("sympy", "sympy.matrices", "sympy.matrices.dense"):
        vars(sys.modules[name])["randMatrix"] = rand_matrix


def _ast_parser(module: ModuleType, seed: int, undo: ExitStack) -> None:
    guard_ast_parser(module)


def _mpmath(mpmath: Any, seed: int, undo: ExitStack) -> None:
    undo.callback(setattr, mpmath.mp, "prec", mpmath.mp.prec)
    undo.callback(setattr, mpmath.mp, "pretty", mpmath.mp.pretty)


def _numpy(numpy: Any, seed: int, undo: ExitStack) -> None:
    undo.enter_context(numpy.printoptions())
    undo.enter_context(numpy.errstate(**numpy.geterr()))


def _numpy_random(module: Any, seed: int, undo: ExitStack) -> None:
    short_seed = seed % 2**32
    module.seed(short_seed)
    seeds = itertools.count(short_seed, 2**32)
    default_rng, reseed = module.default_rng, module.seed

    def seeded_rng(seed: Any = None) -> Any:
        return default_rng(next(seeds) if seed is None else seed)

    def seeded_again(seed: Any = None) -> None:
        reseed(divmod(next(seeds), 2**32) if seed is None else seed)

    replace_for_now(module, "default_rng", seeded_rng, undo)
    replace_for_now(module, "seed", seeded_again, undo)


_PREPARATIONS: dict[str, Callable[..., None]] = {
    "mpmath": _mpmath,
    "sympy": _sympy,
    "sympy.parsing.ast_parser": _ast_parser,
    "numpy": _numpy,
    "numpy.random": _numpy_random,
}


class _ImportWatcher:
    """A finder that leaves the finding to the others, and acts once a module has been run."""

    def __init__(self, awaited: dict[str, Callable[[ModuleType], None]]) -> None:
        self._awaited = awaited

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._awaited:
            return None
        for finder in sys.meta_path:
            if not isinstance(finder, _ImportWatcher) and (
                spec := finder.find_spec(name, path, target)
            ):
                spec.loader = _ThenLoader(spec, self._awaited[name])  # type: ignore[assignment]
                return spec
        return None


class _ThenLoader:
    def __init__(self, spec: ModuleSpec, then: Callable[[ModuleType], None]) -> None:
        self._spec = spec
        self._loader: Any = spec.loader
        self._then = then

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._spec.loader = module.__loader__ = self._loader
        # The run that happens to do the importing must draw the same numbers as any other.
        state = random.getstate()
        self._loader.exec_module(module)
        random.setstate(state)
        self._then(module)
