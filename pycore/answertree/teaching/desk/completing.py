"""The authors' helpers, described for the editor's completion.

The browser's Python has no docstrings, so this runs when the desk is built.
"""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from answertree import author
from answertree.author import blank, distribution, plotting
from answertree.author.blank_base import Common


@dataclass(frozen=True, slots=True)
class Helper:
    name: str  # as a script spells it: `ask_all`, `blank.number`
    signature: str  # none for a module
    keywords: list[str]
    about: str


def helpers() -> list[Helper]:
    named: dict[str, Any] = {name: getattr(author, name) for name in author.__all__}
    named["plot"] = plotting.plot
    named |= {f"blank.{name}": getattr(blank, name) for name in blank.__all__}
    named |= {
        f"distribution.{name}": function
        for name, function in inspect.getmembers(distribution, inspect.isfunction)
        if function.__module__ == distribution.__name__ and not name.startswith("_")
    }
    return [_describe(name, thing) for name, thing in named.items()]


def _describe(name: str, thing: Any) -> Helper:
    about = inspect.getdoc(thing) or ""
    if inspect.ismodule(thing):
        return Helper(name, "", [], about)
    signature = inspect.signature(thing)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    shown = signature.replace(parameters=bare, return_annotation=signature.empty)
    return Helper(name, str(shown).replace("**common", "…"), list(_keywords(bare)), about)


def _keywords(parameters: list[inspect.Parameter]) -> Iterator[str]:
    for each in parameters:
        if each.kind is each.VAR_KEYWORD and each.name == "common":
            yield from Common.__annotations__
        elif each.kind is each.KEYWORD_ONLY or each.default is not each.empty:
            yield each.name
