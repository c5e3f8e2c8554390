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


@dataclass(slots=True)
class Section:
    """The top of the file, or a heading with the comment just above it and the keys below."""

    name: str = ""
    statements: list[_Statement] = field(default_factory=list)

    def set(self, key: str, value: object) -> None:
        """Give `key` a value, or with None remove it."""
        if isinstance(value, dict):  # a heading would take in the keys below it
            table = tomlkit.inline_table()
            table.update(value)
            value = table
        keys = ["" if each.is_heading else each.key for each in self.statements]
        if key in keys:
            place = keys.index(key)
            self.statements[place : place + 1] = _changed(self.statements[place], value)
        elif value is not None:
            ends = [place + 1 for place, each in enumerate(self.statements) if each.key]
            added = _Statement(tomlkit.dumps({key: value}), key)
            self.statements.insert(max(ends, default=0), added)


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


def _changed(statement: _Statement, value: object) -> list[_Statement]:
    document = tomlkit.parse(statement.text)
    if value is None:
        comment = document.body[0][1].trivia.comment
        return [_Statement(f"{comment}\n")] if comment else []
    document[statement.key] = value
    return [_Statement(document.as_string(), statement.key)]


def _last_comment(section: Section) -> list[_Statement]:
    taken: list[_Statement] = []
    while section.statements and section.statements[-1].text.lstrip().startswith("#"):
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
