"""What the children are to do, and the ways in which one can fail."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

MEGABYTE = 1 << 20


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float = 10.0  # between reports; time spent waiting for a free core is not counted
    memory: int = 1024 * MEGABYTE  # on top of what the child starts with
    output: int = 16 * MEGABYTE  # reports and result together
    reports: int = 1_000_000  # each restarts the clock, so this bounds the whole run


class Layer(StrEnum):
    """A confinement by the operating system."""

    LANDLOCK = "Landlock"
    SECCOMP = "seccomp"
    SEATBELT = "the macOS sandbox"


@dataclass(frozen=True, slots=True)
class Plan:
    """Functions travel by pickle: use module-level ones, or `functools.partial` of them."""

    work: Callable[[Any], object]  # returns anything that JSON can hold
    limits: Limits = Limits()
    preload: Sequence[str] = ()  # modules to import first, off the clock; missing ones are skipped
    warm_up: Sequence[Callable[[], object]] = ()  # one that fails or hangs is left out
    hash_seed: int = 0  # the page's
    layers: frozenset[Layer] = frozenset(Layer)  # those that the system lacks are left out
    fork: bool = hasattr(os, "fork")


class Cause(StrEnum):
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"
    CRASH = "crash"


@dataclass(frozen=True, slots=True)
class Failure:
    cause: Cause
    detail: str = ""  # a traceback or an exit status, where there is one
    reports: tuple[Any, ...] = ()  # all that the child passed to `report` before it failed


class Tag(StrEnum):
    """A child writes lines of JSON, each `[tag, value]`."""

    READY = "ready"  # with the layers in force; the clock starts
    REPORT = "report"
    RESULT = "result"
    NO_MEMORY = "no memory"
    RAISED = "raised"
