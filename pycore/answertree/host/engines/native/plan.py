"""What the children are to do."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from answertree.teaching.jobs import Limits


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
    prepare: Callable[[], object] | None = None  # off the clock, in every new interpreter
    warm_up: Sequence[Callable[[], object]] = ()  # one that fails or hangs is left out
    hash_seed: int = 0  # the page's
    packages: Path | None = None  # a further folder to import from, after those installed
    layers: frozenset[Layer] = frozenset(Layer)  # those that the system lacks are left out
    fork: bool = hasattr(os, "fork")
