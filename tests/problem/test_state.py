import random
import sys

import pytest

from tests.problem.playing import play


def test_the_script_is_the_main_module_for_as_long_as_it_runs():
    before = sys.modules["__main__"]
    result = play("""
        from __future__ import annotations
        import pickle, typing
        from dataclasses import dataclass, fields
        from typing import ClassVar

        @dataclass
        class Load:
            mass: int
            next: Load | None = None
            g: ClassVar[float] = 9.8

        print(len(fields(Load)), pickle.loads(pickle.dumps(Load(2))))
        assert typing.get_type_hints(Load)["next"] == Load | None
    """)
    assert result.closing.text == "2 Load(mass=2, next=None)\n"
    assert result.score == 1
    assert sys.modules["__main__"] is before


@pytest.mark.parametrize(
    "draw",
    [
        "random.Random().random()",
        "random.Random(None).random()",
        "random.seed() or random.random()",
        "type('Dice', (random.Random,), {})().random()",
    ],
)
def test_a_generator_given_no_seed_follows_the_students(draw):
    code = f"import random\nprint(random.random(), {draw}, {draw})"
    first, again, other = (play(code, seed=seed).closing.text.split() for seed in (1, 1, 2))
    assert first == again
    assert len({*first, *other}) == 6
    assert random.Random().random() != random.Random().random()


def test_a_generator_given_a_seed_keeps_it():
    code = "import random\nrandom.seed(5)\nprint(random.random(), random.Random(0).random())"
    assert play(code).closing.text == f"{random.Random(5).random()} {random.Random(0).random()}\n"
