"""Carries TeX definitions from one formula to the later ones of a run, as MathJax does.

Each formula gets a copy of the definitions that it uses. So it can be typeset, cached and checked
alone.
"""

import re

_COMMAND = re.compile(r"\\[a-zA-Z]+")
# Up to the brace that opens the body or, for `\let`, to the end.
_HEAD = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator)\*?\s*"
    r"\{?\s*(?P<new>\\[a-zA-Z]+)\s*\}?\s*(?:\[[^\]]*\]\s*){0,2}\{"
    r"|\\g?def\s*(?P<def>\\[a-zA-Z]+)[^{}\\]{0,40}\{"
    r"|\\let\s*(?P<let>\\[a-zA-Z]+)\s*=?\s*\\[a-zA-Z]+"
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)


class Macros:
    def __init__(self) -> None:
        self._definitions: dict[str, str] = {}

    def complete(self, tex: str) -> str:
        r"""Return `tex` after the earlier definitions that it needs, and learn its own.

        >>> macros = Macros()
        >>> _ = macros.complete(r"\def\R{\mathbb R} \def\plane{\R^2} \def\C{\mathbb C}")
        >>> print(macros.complete(r"x \in \plane"))
        \def\R{\mathbb R} \def\plane{\R^2} x \in \plane
        """
        needed = self._needed(tex) if self._definitions else []
        position = 0
        while head := _HEAD.search(tex, position):
            position = head.end() if head["let"] else _end_of_group(tex, head.end())
            name = head["new"] or head["def"] or head["let"]
            self._definitions[name] = tex[head.start() : position]
        return " ".join([*needed, tex])

    def _needed(self, tex: str) -> list[str]:
        used, unread = set[str](), [tex]
        while unread:
            fresh = self._definitions.keys() & set(_COMMAND.findall(unread.pop())) - used
            used |= fresh
            unread += (self._definitions[name] for name in fresh)
        return [definition for name, definition in self._definitions.items() if name in used]


def _end_of_group(tex: str, start: int) -> int:
    depth = 1
    for token in _BRACE.finditer(tex, start):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return len(tex)
