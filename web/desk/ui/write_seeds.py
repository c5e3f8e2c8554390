"""The seed switcher above the preview."""

import random

from . import TYPE_CHECKING
from .nodes import button, el, icon

if TYPE_CHECKING:
    from .nodes import Node

_RANDOM_SEEDS = 100_000
_LONGEST = 15  # digits that a JavaScript number holds exactly


class Seeds:
    def __init__(self) -> None:
        self.pool: list[int] = []
        self.chosen = ""  # none leaves it to the preview: the pool's first, or 1
        self._typed: str | None = None  # while that is no seed

    @property
    def seed(self) -> int:
        return int(self.chosen) if self.chosen else self.pool[0] if self.pool else 1

    def change(self, how: str, typed: str) -> None:
        self._typed = None
        if how != "typed":
            self.chosen = str(self._step(how))
        elif typed.isdigit() and len(typed) <= _LONGEST:
            self.chosen = str(int(typed))
        else:
            self._typed = typed

    def _step(self, how: str) -> int:
        """With a pool, go only to seeds that a student can get."""
        if how == "random":
            others = [seed for seed in self.pool if seed != self.seed]
            return random.choice(others) if others else random.randrange(_RANDOM_SEEDS)
        if self.seed in self.pool:
            return self.pool[(self.pool.index(self.seed) + int(how)) % len(self.pool)]
        return self.pool[0] if self.pool else max(self.seed + int(how), 0)

    def draw(self) -> "Node":
        box: dict[str, str | bool] = {
            "id": "seed",
            "inputmode": "numeric",
            "autocomplete": "off",
            "value": str(self.seed) if self._typed is None else self._typed,
            "aria-invalid": "true" if self._typed else False,
            "data-input": "write.seed",
            "data-arg": "typed",
        }
        return el(
            "div",
            "seeds",
            el("label", {"for": "seed"}, "Seed"),
            _button("-1", "previous", "Previous seed"),
            el("input", box),
            _button("1", "next", "Next seed"),
            _button("random", "shuffle", "Random seed"),
        )


def _button(how: str, picture: str, name: str) -> "Node":
    return button(
        "write.seed", "button small quiet tool", icon(picture), arg=how, aria_label=name, title=name
    )
