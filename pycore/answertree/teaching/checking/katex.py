"""Says what KaTeX would refuse, without running it.

The names come from the source of the KaTeX that the package ships. The rules of structure are the
ones that authors break; in doubt a formula passes, since a false alarm costs more than a miss.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

_TOKEN = re.compile(
    r"\\verb\*?([^*a-zA-Z]).*?\1|\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z@]+|\\.?|%[^\n]*|[^ \t\r\n]",
    re.DOTALL,
)
_DEFINES = re.compile(r"\\(?:[gex]?def|let|(?:re|provide)?(?:new)?command|DeclareMathOperator)\b")
_TEXT_COMMAND = re.compile(r"\\(?:text(?:rm|sf|tt|normal|bf|md|it|up)?|mbox|hbox|emph|fbox|tag)")
_TAKES_AN_ADDRESS = re.compile(r"\\(?:url|href|includegraphics|html\w+|char|label|require)\b")
_COLOUR = re.compile(r"(\\(?:text|f)?color(?:box)?)((?:\{#?\w+\})+)")
_DISPLAY_ONLY = {"align", "align*", "alignat", "alignat*", "gather", "gather*", "split", "CD"}
_CLOSERS = ("}", "&", r"\\", r"\right", r"\end")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    commands: frozenset[str]
    environments: frozenset[str]
    arguments: Mapping[str, int]  # how many a command needs, where the source says so
    maths_only: frozenset[str]  # symbols that `\text` cannot hold
    tables: frozenset[str]  # the page's macros whose argument is a table
    renamed: Mapping[str, str]  # environments that the page swaps for others

    @classmethod
    def read(cls, katex_source: str, dialect: Mapping[str, Any]) -> Self:
        """Take the names from KaTeX's minified source, and from the page's tex.json."""

        def names(text: str) -> list[str]:
            return re.findall(r'"\\(\\[a-zA-Z@]+)"', text)

        macros: Mapping[str, str] = dialect["macros"]
        lists = re.findall(r'type:"(\w+)",names:\[(.*?)\],(?:props:\{)?numArgs:(\d)', katex_source)
        modes: dict[str, set[str]] = {}
        for mode, name in re.findall(r'\((\w+),\w+,\w+,"[^"]+","\\(\\[a-zA-Z]+)"', katex_source):
            modes.setdefault(name, set()).add(mode)
        defined_otherwise = re.findall(r'\("\\(\\[a-zA-Z]+)",', katex_source)
        single = re.findall(r'"\\(\\(?:\\|\\"|[^a-zA-Z"]))\\?"', katex_source)
        return cls(
            commands=frozenset([*names(katex_source), *single, '\\"', *macros]),
            environments=frozenset(
                name
                for kind, listed, _ in lists
                if kind == "array"
                for name in re.findall(r'"([^"]+)"', listed)
            ),
            arguments={name: int(count) for _, listed, count in lists for name in names(listed)},
            maths_only=frozenset(
                name for name, its in modes.items() if its == modes[r"\alpha"]
            ).difference(defined_otherwise),
            tables=frozenset(name for name, body in macros.items() if r"\begin" in body),
            renamed=dialect["environments"],
        )

    def adapt(self, tex: str) -> str:
        """Rename environments as the page does."""
        return re.sub(
            r"\\(begin|end)\s*\{([a-z]+\*?)\}",
            lambda found: f"\\{found[1]}{{{self.renamed.get(found[2], found[2])}}}",
            tex,
        )


class _Refused(Exception):
    pass


def refusal(tex: str, display: bool, vocabulary: Vocabulary) -> str:
    """Return why KaTeX would refuse `tex`, or nothing."""
    if _DEFINES.search(tex) or _TAKES_AN_ADDRESS.search(tex):
        return ""  # its own macros can make anything right
    plain = _COLOUR.sub(lambda found: found[1] + found[2].replace("#", ""), vocabulary.adapt(tex))
    tokens = [found[0] for found in _TOKEN.finditer(plain) if not found[0].startswith("%")]
    try:
        _Reader(vocabulary, display, tokens[::-1]).group(closer=None)
    except _Refused as why:
        return str(why)
    except RecursionError:
        return ""
    return ""


@dataclass(slots=True)
class _Reader:
    vocabulary: Vocabulary
    display: bool
    tokens: list[str] = field(repr=False)  # the next one is last

    def group(self, closer: str | None, *, text: bool = False, table: bool = False) -> None:
        scripts = ""
        while self.tokens:
            token = self.tokens.pop()
            if token == closer:
                return
            if token in ("^", "_"):
                if text:
                    raise _Refused(f"{token} cannot stand in text")
                if token in scripts:
                    raise _Refused(f"{token} comes twice on one symbol; add braces")
                scripts += token
                self._argument(token, text=False)
            elif token == "&" and table:
                scripts = ""
            elif token not in ("'", r"\limits", r"\nolimits"):
                scripts = ""
                self._atom(token, text=text)
        if closer is not None:
            raise _Refused(f"{closer} is missing")

    def _argument(self, owner: str, *, text: bool, table: bool = False) -> None:
        if not self.tokens or self.tokens[-1].startswith(r"\end{") or self.tokens[-1] in _CLOSERS:
            raise _Refused(f"{owner} lacks an argument")
        if (token := self.tokens.pop()) == "{":
            self.group("}", text=text, table=table)
        else:
            self._atom(token, text=text)

    def _atom(self, token: str, *, text: bool) -> None:
        if token == "{":
            self.group("}", text=text)
        elif text and token in ("$", r"\("):
            self.group("$" if token == "$" else r"\)")
        elif environment := re.fullmatch(r"\\begin\s*\{(.*)\}", token, re.DOTALL):
            self._environment(environment[1])
        elif token in ("}", "&", "#", "$", "\\", r"\right") or re.match(r"\\end\s*\{", token):
            raise _Refused(f"{token} is out of place")
        elif token < " ":
            raise _Refused(f"it holds the control character {token!r}")
        elif token.startswith("\\") and not re.match(r"\\verb[^a-zA-Z]|\\\s", token):
            self._command(token, text=text)

    def _environment(self, name: str) -> None:
        if name not in self.vocabulary.environments:
            raise _Refused(f"the environment {name} is unknown")
        if name in _DISPLAY_ONLY and not self.display:
            raise _Refused(f"the environment {name} needs $$…$$")
        self.group(f"\\end{{{name}}}", table=True)

    def _command(self, name: str, *, text: bool) -> None:
        known = self.vocabulary
        if name not in known.commands:
            raise _Refused(f"{name} is unknown")
        if text and (name in known.maths_only or name in (r"\frac", r"\sqrt")):
            raise _Refused(f"{name} cannot stand in text")
        if name == r"\tag" and not self.display:
            raise _Refused(r"\tag needs $$…$$")
        if name == r"\left":
            self._delimiter(name)
            self.group(r"\right")
            self._delimiter(r"\right")
        elif name in known.tables:
            self._argument(name, text=False, table=True)
        elif _TEXT_COMMAND.fullmatch(name):
            self._argument(name, text=True)
        elif not self.tokens or self.tokens[-1] != "[":  # an optional argument ends our count
            for _ in range(known.arguments.get(name, 0)):
                self._argument(name, text=text or name.endswith("colorbox") or name == r"\raisebox")

    def _delimiter(self, owner: str) -> None:
        token = self.tokens.pop() if self.tokens else ""
        if token in ("", "{", "}") or token.isalnum():
            raise _Refused(f"{owner} needs a delimiter, such as ( or \\{{")
        if token.startswith("\\") and token not in self.vocabulary.commands:
            raise _Refused(f"{token} is unknown")
