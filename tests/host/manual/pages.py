"""The README and the pages under docs/, taken apart."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tests.disk import ROOT


@dataclass(frozen=True)
class Example:
    """A code block, or a command in a sentence. A fence reads: three backticks, language, name."""

    language: str
    name: str
    text: str


@dataclass(frozen=True)
class Cell:
    text: str
    code: list[str]


@dataclass(frozen=True)
class Page:
    path: Path

    @cached_property
    def tokens(self) -> list[Token]:
        """In reading order, with what is inside a paragraph after that paragraph."""
        blocks = MarkdownIt().enable("table").parse(self.path.read_text(encoding="utf-8"))
        return [token for block in blocks for token in (block, *(block.children or ()))]

    @property
    def examples(self) -> list[Example]:
        found = []
        for token in self.tokens:
            if token.type in ("fence", "code_block"):
                language, _, name = token.info.partition(" ")
                found.append(Example(language, name, token.content))
            elif token.type == "code_inline" and re.match("(answertree|python) ", token.content):
                found.append(Example("sh", "", token.content))
        return found

    @property
    def code(self) -> list[str]:
        return [token.content for token in self.tokens if token.type == "code_inline"]

    @property
    def controls(self) -> list[str]:
        """What is in bold and is no sentence is the name of something to press."""
        found = re.findall(r"\*\*([^*]+)\*\*", self.path.read_text(encoding="utf-8"))
        bold = (" ".join(text.split()) for text in found)
        return [text for text in bold if text[:1].isupper() and len(text.split()) <= 4]

    @property
    def links(self) -> list[str]:
        targets = (token.attrs.get("href", token.attrs.get("src")) for token in self.tokens)
        return [target for target in targets if target is not None]

    @property
    def anchors(self) -> set[str]:
        """As GitHub makes them."""
        return {
            re.sub(r"[^\w -]", "", self.tokens[index + 1].content.lower()).replace(" ", "-")
            for index, token in enumerate(self.tokens)
            if token.type == "heading_open"
        }

    def table(self, section: str, heading: str) -> list[list[Cell]]:
        """Return the rows of the table in `section` whose first column has this heading."""
        tables, rows, here = [], None, ""
        for index, token in enumerate(self.tokens):
            if token.type == "heading_open":
                here = self.tokens[index + 1].content
            elif token.type == "table_open" and here == section:
                tables.append(rows := [])
            elif token.type == "table_close":
                rows = None
            elif rows is not None and token.type == "tr_open":
                rows.append([])
            elif rows is not None and token.type == "inline":
                code = [each.content for each in token.children if each.type == "code_inline"]
                rows[-1].append(Cell(token.content, code))
        [found] = [table[1:] for table in tables if table[0][0].text == heading]
        return found


PAGES = {path.stem: Page(path) for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
