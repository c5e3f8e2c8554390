"""Keeps what would fill the memory in a temporary file, until it is known whether it is wanted."""

import json
import tempfile
from collections.abc import Sequence
from typing import IO, Self

from answertree.teaching.errors import UserError
from answertree.teaching.grading.records import Marked
from answertree.teaching.grading.results import Outcome, read_outcome

Place = tuple[int, int]


class Spool:
    """A full disk shows only on reading, so that it costs no grade that needs no spool."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._size = 0
        self._failure = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._file:
            self._file.close()

    def put(self, data: bytes) -> Place:
        try:
            self._file = self._file or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            self._file.seek(self._size)
            if self._file.write(data) != len(data):
                self._failure = "No space left on device"
        except OSError as error:
            self._failure = error.strerror or str(error)
        self._size += len(data)
        return self._size - len(data), len(data)

    def get(self, place: Place) -> bytes:
        if self._failure or self._file is None:
            raise UserError(f"Cannot write a temporary file: {self._failure}.")
        self._file.seek(place[0])
        return self._file.read(place[1])


class Details:
    """The outcomes of one assignment's files. Which files count shows only once all are read."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._places: dict[int, Place] = {}

    def keep(self, work: Marked, outcomes: Sequence[Outcome]) -> None:
        self._places[work.number] = self._spool.put(json.dumps(outcomes).encode())

    def of(self, work: Marked) -> list[Outcome]:
        return [*map(read_outcome, json.loads(self._spool.get(self._places[work.number])))]
