"""What holds of the coach whatever a student does."""

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from tests.coach.student import CHAIN, GRADED, Student
from tests.worksheet.driver import EIGEN, assignment_of

QUICK = [Phase.explicit, Phase.generate]  # shrinking a long visit takes minutes
ASSIGNMENT = assignment_of(EIGEN, GRADED, CHAIN)
# Few, so that they meet again; as the fields show them, so that they compare with labels.
NUMBERS = ("2", "3", "4", "5", "6", "12", "x", "")
VECTORS = ("[1, 0]", "[0, 1]", "[1, 1]", "[1, 2]", "")
VERBS = ["commit"] * 10 + ["take"] * 3 + ["draft", "step", "choose", "reset", "settle", "dismiss"]


@st.composite
def visits(draw):
    """A problem, and steps in it: a verb, a part, a choice of text, and whether to await a run."""
    awaits = st.sampled_from([True, True, True, False])
    step = st.tuples(st.sampled_from(VERBS), st.integers(0, 2), st.integers(0, 39), awaits)
    return draw(st.integers(1, 3)), draw(st.lists(step, min_size=15, max_size=40))


def typing(*texts):
    return [("commit", 0, NUMBERS.index(text), True) for text in texts]


def act(student, problem, step, offer):
    """Take one step, and return what was typed in it."""
    verb, part, choice, run = step
    parts = student.problem(problem)["parts"]
    answer = min(part + 1, len(parts))
    shown, where = parts[answer - 1], {"problem": problem, "run": run}
    texts = VECTORS if shown["kind"] == "matrix" else NUMBERS
    if verb in ("commit", "draft"):
        student.do(verb, answer, text=texts[choice % len(texts)], **where)
        return texts[choice % len(texts)]
    if verb == "step":
        student.do(verb, answer, by=choice % 2 * 2 - 1, **where)
    elif verb == "choose" and (values := shown["suggestions"] + shown["attempts"]):
        student.do(verb, answer, value=values[choice % len(values)]["value"], **where)
    elif verb == "take" and offer:
        student.do("restore", answers=offer["action"]["answers"], **where)
    elif verb == "dismiss" and student.remark:
        student.coach("dismiss", id=student.remark["id"], run=False)
    elif verb in ("reset", "settle"):
        student.do(verb, **where)
    return None


def values_shown(student, remark, problem):
    """Return what a remark names, and what its action would put in the fields."""
    params = remark["message"]["params"] | remark["action"]["label"]["params"]
    after = student.reloaded().do("restore", problem=problem, answers=remark["action"]["answers"])
    brought = [part["text"] for part in after.problem(problem)["parts"] if part["answered"]]
    return {value for name, value in params.items() if name != "part"} | set(brought)


def test_it_speaks_only_of_errors_only_once_and_only_of_what_was_typed():
    patterns = set()

    @settings(max_examples=100, deadline=None, derandomize=True, database=None, phases=QUICK)
    @given(visits())
    @example((1, [*typing("2", "5", "2", "5"), ("take", 0, 0, True), *typing("6")]))
    @example((1, typing("4", "5", "6")))
    def check(visit):
        problem, steps = visit
        student, typed, said = Student(ASSIGNMENT), set(), {}
        for step in steps:
            typed.add(act(student, problem, step, student.remark))
            if (remark := student.remark) is None:
                continue
            assert student.problem(problem)["parts"][remark["depth"]]["verdict"] == "wrong"
            if remark["id"] not in said:
                assert remark["message"] not in said.values()
                assert values_shown(student, remark, problem) <= typed
                said[remark["id"]] = remark["message"]
                patterns.add(remark["pattern"])

    check()
    # Silence alone would pass all of the above.
    assert patterns == {"right-work-erased", "second-guessing", "correction-erased", "dead-end"}


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(visits())
def test_what_is_stored_saved_and_scored_is_the_same_with_it_on_and_off(visit):
    problem, steps = visit
    on, off = Student(ASSIGNMENT), Student(ASSIGNMENT, settings={"on": False, "model": None})
    for step in steps:
        count = len(on.log)
        act(on, problem, step, on.remark)
        off.send("events", events=on.log[count:], run=step[3] and len(on.log) > count)
        assert off.remark is None
    on.await_verdict()
    off.await_verdict()
    assert on.reply["view"] == off.reply["view"]
    assert on.save() == off.save()
    assert on.call("download") == off.call("download")
