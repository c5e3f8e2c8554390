"""Finds and reads a TOML file of settings, and puts each mistake in it on its line."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from answertree.teaching.errors import UserError
from answertree.teaching.source.mistakes import Mistake, explain_syntax, line_of, with_plain_spaces
from answertree.teaching.source.roles import entries
from answertree.teaching.source.settings import Table
from answertree.teaching.source.text import read_text

SETTINGS_FILE = "assignment.toml"
COURSE_FILE = "course.toml"


@dataclass(frozen=True, slots=True)
class SettingsFile:
    path: Path
    text: str

    @contextmanager
    def reading(self) -> Iterator[Table]:
        """Yield the file's table, and turn a `Mistake` about it into a `UserError`."""
        try:
            yield tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            line, complaint = explain_syntax(self.text, error)
        except Mistake as mistake:
            line, complaint = line_of(self.text, mistake.key), str(mistake)
        else:
            return
        raise UserError(f"{self.path}, line {line}: {complaint}")


def is_named(path: Path, name: str) -> bool:
    # Notepad adds `.txt` unseen, and to overlook the file would silently change every variant.
    return path.name.lower().removesuffix(".txt") == name


def find_settings(folder: Path, name: str) -> SettingsFile | None:
    files = [path for path in entries(folder) if is_named(path, name)]
    if len(files) > 1:
        raise UserError(f"{folder} has both {files[0].name} and {files[1].name}. Remove one.")
    return SettingsFile(files[0], with_plain_spaces(read_text(files[0]))) if files else None
