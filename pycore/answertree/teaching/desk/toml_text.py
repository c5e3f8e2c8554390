"""Edits a file of settings statement by statement, so that every comment stays beside its subject.

tomlkit counts the comment above a heading as the end of the table before, and so would leave it
behind when a table moves, or put a new key below it. Here it only writes single statements.
"""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import tomlkit


@dataclass(frozen=True, slots=True)
class _Statement:
    text: str  # whole lines
    key: str = ""  # none for a comment or an empty line
    is_heading: bool = False

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith("#")


@dataclass(slots=True)
class Section:
    """The top of the file, or a heading with the comment just above it and the keys below."""

    name: str = ""
    statements: list[_Statement] = field(default_factory=list)

    def set(self, key: str, value: object) -> None:
        """Give `key` a value, or with None remove it."""
        keys = ["" if each.is_heading else each.key for each in self.statements]
        if value is None:
            if key in keys:
                self._unset(keys.index(key))
            return
        place = keys.index(key) if key in keys else self._commented_out(key)
        if place is None:
            ends = [after for after, each in enumerate(self.statements, 1) if each.key]
            self.statements.insert(max(ends, default=0), _with_value("", key, value))
        else:
            text = self.statements[place].text
            self.statements[place] = _with_value(text if key in keys else _code(text), key, value)

    def _unset(self, place: int) -> None:
        """A line that a comment is about becomes one too, and so a new value finds its way back."""
        text = self.statements[place].text
        if "#" in text or (place and self.statements[place - 1].is_comment):
            lines = "".join(f"# {line}\n" for line in text.removesuffix("\n").split("\n"))
            self.statements[place] = _Statement(lines)
        else:
            del self.statements[place]

    def _commented_out(self, key: str) -> int | None:
        for place, each in enumerate(self.statements):
            code = _code(each.text) if each.is_comment else ""
            if code.startswith("["):  # what follows is about that table
                return None
            if code.partition("=")[0].strip() == key and any(_statements(code)):
                return place
        return None


class TomlText:
    def __init__(self, text: str) -> None:
        """`text` must be sound TOML."""
        self.sections = [Section()]
        for statement in _statements(text):
            if statement.is_heading:
                self.sections.append(Section(statement.key, _last_comment(self.sections[-1])))
            self.sections[-1].statements.append(statement)

    def __str__(self) -> str:
        texts = ("".join(each.text for each in section.statements) for section in self.sections)
        return "".join(texts)

    @property
    def top(self) -> Section:
        return self.sections[0]

    def tables(self, name: str) -> list[Section]:
        return [section for section in self.sections if section.name == name]

    def append(self, name: str, values: Mapping[str, object]) -> None:
        """Add a `[[name]]` at the end."""
        section = Section(name, [_Statement(f"[[{name}]]\n", name, is_heading=True)])
        for key, value in values.items():
            section.set(key, value)
        _end_with_a_gap(self.sections[-1])
        self.sections.append(section)

    def remove(self, section: Section) -> None:
        self.sections = [each for each in self.sections if each is not section]

    def swap(self, one: Section, other: Section) -> None:
        gaps = _take_gap(one), _take_gap(other)
        one.statements, other.statements = other.statements + gaps[0], one.statements + gaps[1]


def _statements(text: str) -> Iterator[_Statement]:
    """A statement is the fewest lines that can be read alone."""
    lines = ""
    for line in text.removesuffix("\n").split("\n") if text else ():
        lines += f"{line}\n"
        try:
            table = tomllib.loads(lines)
        except tomllib.TOMLDecodeError:
            continue
        yield _Statement(lines, next(iter(table), ""), lines.lstrip().startswith("["))
        lines = ""


def _code(comment: str) -> str:
    return comment.lstrip("# \t")


def _with_value(text: str, key: str, value: object) -> _Statement:
    document = tomlkit.parse(text)
    if isinstance(value, dict):  # a heading would take in the keys below it
        table = tomlkit.inline_table()
        table.update(value)
        value = table
    document[key] = value
    return _Statement(document.as_string(), key)


def _last_comment(section: Section) -> list[_Statement]:
    taken: list[_Statement] = []
    while section.statements and section.statements[-1].is_comment:
        taken.insert(0, section.statements.pop())
    return taken


def _take_gap(section: Section) -> list[_Statement]:
    gap: list[_Statement] = []
    while section.statements and section.statements[-1].text.isspace():
        gap.append(section.statements.pop())
    return gap


def _end_with_a_gap(section: Section) -> None:
    if section.statements and not section.statements[-1].text.isspace():
        section.statements.append(_Statement("\n"))
