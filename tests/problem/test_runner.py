import decimal
import math
import random
import sys

import pytest

from answertree.fields import Field, Kind
from answertree.problem import Case, Script, Status, current, imports, run
from tests.problem.playing import notice, play

DIVISOR = """
import json
print("Name a divisor of $12$.")
d = int(input())
if 12 % d:
    raise Exception(f"${d}$ does not divide $12$.")
rows = json.loads(input("Now a row: "))[0]  #matrix
if rows != [[d, 12 // d]]:
    raise Exception("That is not it.")  #score = 0.5
print("Done.")
"""


def test_a_run_waits_at_the_first_missing_answer() -> None:
    result = play(DIVISOR, "2")
    assert (result.status, result.score) == (Status.WAITING, 0)
    assert [(p.line, p.field.kind, p.question.text) for p in result.prompts] == [
        (3, Kind.TEXT, "Name a divisor of $12$.\n"),
        (6, Kind.MATRIX, "Now a row: "),
    ]
    assert result.prompts[0].context == "d = int(input())"


def test_reaching_the_end_scores_one_and_ignores_further_answers() -> None:
    result = play(DIVISOR, " ２ ", "2 6", "unasked")
    assert (result.status, result.score, result.closing.text) == (Status.CORRECT, 1, "Done.\n")


def test_a_raise_is_a_wrong_answer_with_its_message_and_score() -> None:
    result = play(DIVISOR, "2", "2 5")
    assert (result.status, result.score, result.line) == (Status.WRONG, 0.5, 8)
    assert (result.message.text, result.notice) == ("That is not it.", None)


def test_text_that_the_field_cannot_read_never_reaches_the_script() -> None:
    result = play(DIVISOR, "2", "1 2; 3")
    assert (result.status, result.score) == (Status.WRONG, 0)
    assert result.notice
    assert result.notice.key.startswith("fields.")


@pytest.mark.parametrize(
    "handler",
    [
        "except Exception:\n        print('again')",
        "except:\n        print('again')",
        "except BaseException:\n        pass",
        "except* BaseException:\n        pass",
        "except:\n        raise Exception('wrong')  #score = 1",
        "finally:\n        continue",
    ],
)
def test_no_handler_can_swallow_the_stop(handler: str) -> None:
    result = play(f"print('Q')\nwhile True:\n    try:\n        input()\n    {handler}")
    assert (result.status, len(result.prompts), result.closing.text) == (Status.WAITING, 1, "")


def test_nor_can_a_context_manager() -> None:
    start = "from contextlib import suppress\n"
    loop = "while True:\n    with suppress(BaseException):\n        input()"
    assert play(start + loop).status is Status.WAITING
    assert play(start + "with suppress(BaseException):\n    input()").status is Status.WAITING


RETRY = """
while True:
    try:
        int(input())
        break
    except:
        print("Again.")
"""


def test_a_retry_loop_asks_again() -> None:
    assert play(RETRY, "one").prompts[-1].question.text == "Again.\n"
    assert play(RETRY, "one", "1").status is Status.CORRECT


def test_unfinished_work_gets_blanks_up_to_a_hundred() -> None:
    assert play("for _ in range(101): input()", "a", finish=True).score == 1
    assert play("for _ in range(102): input()", "a", finish=True).score == 0
    assert notice(play(RETRY, finish=True)) == "unfinished"
    assert play("input()\nint(input())  #score = 0.4", "a", finish=True).score == 0.4


def test_a_script_may_ask_two_hundred_times() -> None:
    assert play("for _ in range(200): input()", *"a" * 300).status is Status.CORRECT
    result = play("for _ in range(201): input()", *"a" * 300)
    assert (result.status, notice(result)) == (Status.ERROR, "too_many_questions")
    assert len(result.prompts) == 200


def test_endless_output_is_stopped() -> None:
    result = play("while True:\n    try: print('x' * 1000)\n    except: pass")
    assert (result.status, notice(result), result.line) == (Status.ERROR, "too_much_output", 2)
    assert 0 < len(result.closing.text) <= 2000


def test_every_way_of_printing_and_reading(capsys: pytest.CaptureFixture[str]) -> None:
    code = """
    import builtins, contextlib, io, pprint, sys
    sys.stdout.reconfigure(encoding="utf-8")
    print(1, 2, sep="-", end="|", flush=True)
    sys.stdout.write("a")
    print("b", file=sys.stdout)
    print("debugging", file=sys.stderr)
    with contextlib.redirect_stdout(io.StringIO()) as kept:
        print("kept")
    pprint.pprint([kept.getvalue()])
    if __name__ == "__main__":
        print(sys.stdin.readline().strip(), builtins.input())
    """
    assert play(code, "c", "d").prompts[0].question.text == "1-2|ab\n['kept\\n']\n"
    assert play(code, "c", "d").closing.text == "c d\n"
    assert tuple(capsys.readouterr()) == ("", "")


def test_the_digest_follows_the_question_but_not_its_spacing() -> None:
    def digest(question: str) -> str:
        return play(f"input({question!r})").prompts[0].digest

    assert digest("a b\n") == digest(" a\tb") == "fb8e20fc"  # saved files hold these
    assert digest("a c") != digest("a b")


def test_the_seed_is_pythons_own() -> None:
    code = "import random\nprint(random.random())"
    assert play(code, seed=130).closing.text == f"{random.Random(130).random()}\n"


def test_sympy_is_seeded_and_each_random_matrix_starts_afresh() -> None:
    import sympy

    code = """
    import random, sympy.core.random
    from sympy import randMatrix
    print(randMatrix(2), randMatrix(2), randMatrix(2, prng=random.Random(5)), sep="|", end="|")
    print(sympy.core.random.random(), end="")
    """
    ours, theirs = (str(sympy.randMatrix(2, prng=random.Random(seed))) for seed in (130, 5))
    drawn = str(random.Random(130).random())
    assert play(code, seed=130).closing.text.split("|") == [ours, ours, theirs, drawn]


def test_numpy_is_seeded_with_32_bits() -> None:
    numpy = pytest.importorskip("numpy")
    code = "import numpy\nprint(numpy.random.rand(), numpy.random.default_rng().random())"
    first = play(code, seed=2**32 + 7).closing.text
    assert first.split()[0] == str(numpy.random.RandomState(7).rand())
    assert play(code, seed=2**32 + 7).closing.text == first


def test_a_run_leaves_nothing_behind() -> None:
    probe = """
    import builtins, decimal, math, mpmath, sympy, sys
    print(math.pi, hasattr(math, "extra"), decimal.getcontext().prec, mpmath.mp.dps, abs(-1))
    print(sys.getrecursionlimit(), sympy.Add(1, 1), sympy.Symbol("x") ** 2 + 1, "left" in dir())
    """
    meddler = """
    import builtins, decimal, math, mpmath, sympy, sys
    left = math.pi = math.extra = 3
    builtins.abs = None
    decimal.getcontext().prec = mpmath.mp.dps = 5
    sys.setrecursionlimit(777)
    sympy.init_printing(order="rev-lex", pretty_print=False)
    sympy.core.parameters.global_parameters.evaluate = False
    sys.stdout = None
    """
    before = play(probe), random.getstate(), sys.stdout, list(sys.meta_path)
    assert play(meddler).status is Status.CORRECT
    assert (play(probe), random.getstate(), sys.stdout, sys.meta_path) == before
    assert (round(math.pi, 2), decimal.getcontext().prec, current()) == (3.14, 28, None)


HELPED = """
from answertree.fields import Field
from answertree.problem import Case, current
running = current()
running.expect(Case(("2",)))
running.award(0.25)
answer = running.ask(Field(form="number"), "How many?")
running.finish_with(int(answer) / 2)
"""


def test_helpers_set_fields_and_scores_as_data() -> None:
    waiting = play(HELPED)
    assert (waiting.prompts[0].field, waiting.cases) == (Field(form="number"), (Case(("2",)),))
    outcomes = [play(HELPED, answer) for answer in ("2", "1", "")]
    assert [(result.status, result.score) for result in outcomes] == [
        (Status.CORRECT, 1),
        (Status.WRONG, 0.5),
        (Status.WRONG, 0.25),
    ]


def test_an_observer_sees_the_globals() -> None:
    seen: dict[str, object] = {}
    run(Script("held = 7\ninput()"), 1, [], observe=seen.update)
    assert seen["held"] == 7


def test_imports_are_found_anywhere() -> None:
    code = "import a.b, c as d\ndef f():\n    from e.g import h\n__import__('i')\n# import j"
    assert imports(Script(code)) == {"a", "c", "e", "i"}
    assert imports(Script("import (")) == set()
    later = "import a, \\\n b\ntry:\n    from c.d import (e,\n f)\nsyntax of a later Python"
    assert imports(Script(later)) == {"a", "b", "c"}
