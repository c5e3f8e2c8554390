"""What the Write tab's operations share. They change no file: the page's store makes a `Change`."""

import os
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from answertree.teaching.desk.context import Desk
from answertree.teaching.desk.toml_text import Section, TomlText
from answertree.teaching.desk.workspace import folder
from answertree.teaching.errors import UserError
from answertree.teaching.source import load
from answertree.teaching.source.settings import Table
from answertree.teaching.source.settings_file import SETTINGS_FILE, SettingsFile, find_settings


@dataclass(slots=True)
class Change:
    """Paths are from the teacher's folder."""

    write: dict[str, str] = field(default_factory=dict)
    rename: dict[str, str] = field(default_factory=dict)
    remove: list[str] = field(default_factory=list)
    open: str = ""  # the file to show next


@dataclass(frozen=True, slots=True)
class Fault:
    message: str
    path: str = ""
    line: int = 0


class Folder:
    """The teacher's folder, which the page knows only by paths from its top."""

    def __init__(self, desk: Desk) -> None:
        self.top = folder(desk.root)

    def name(self, path: Path) -> str:
        name = Path(os.path.relpath(path, self.top)).as_posix()
        return "" if name == "." else name

    def sizes(self) -> dict[str, int]:
        files = (path for path in sorted(self.top.rglob("*")) if path.is_file())
        return {self.name(path): path.stat().st_size for path in files}

    def plain(self, message: str) -> str:
        return message.replace(f"{self.top}{os.sep}", "").replace(str(self.top), self.top.name)

    def fault(self, error: UserError) -> Fault:
        message = self.plain(error.message)
        if found := re.match(r"(?s)([^\n]+?), line (\d+): (.*)", message):
            return Fault(found[3][:1].upper() + found[3][1:], found[1], int(found[2]))
        return Fault(message)


class Settings:
    """An `assignment.toml` or a `course.toml` that is being changed. It need not exist yet."""

    def __init__(self, within: Folder, place: str, name: str = SETTINGS_FILE) -> None:
        self.folder = within.top / place
        file = find_settings(self.folder, name) or SettingsFile(self.folder / name, "")
        with file.reading():
            self.text = TomlText(file.text)
        self.path = within.name(file.path)
        self.listed = "problem" if name == SETTINGS_FILE else "assignment"

    @property
    def table(self) -> Table:
        return tomllib.loads(str(self.text))

    @property
    def is_listing(self) -> bool:
        return bool(self.table.get(self.listed))

    def entries(self) -> list[Section]:
        """Return the section of each problem or assignment, first listing any that were found."""
        if self.listed == "problem" and not self.is_listing:
            self.text.top.set("problem", None)
            # As for a site: a listed script is published, however much it looks like a solution.
            for script in load(self.folder, building=True).paths.values():
                self.text.append("problem", {"script": script.name})
        if not (sections := self.text.tables(self.listed)):
            raise UserError(
                f"{self.path} has no [[{self.listed}]] headings, so change that list as text."
            )
        return sections

    def spelling(self, file: Path) -> str:
        return Path(os.path.relpath(file, self.folder)).as_posix()

    def change(self) -> Change:
        return Change({self.path: str(self.text)})
