"""Times a keystroke among nine blanks, and the judging of each kind of answer, in the browser.

    python -m bench.blanks [--presses 40] [--answers 20]

A keystroke's baseline is one in a bare text box. Judging runs from Enter until the frame that shows
the mark, on answers not seen before; its baseline is a script that compares one plain `input()`.
"""

import argparse
import statistics
import tempfile
from itertools import combinations, permutations
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright

from answertree.host.building import build_site
from answertree.teaching.source import load
from bench.interaction import Timing, print_table, timed, typing
from e2e.browsers import launch_options
from e2e.hosting import Host
from e2e.page.blank_scripts import IMPORTS, TYPED
from e2e.student import Student
from tests.disk import write

PLAIN = "Baseline: a plain input()"
NINE = IMPORTS + "ask_all(' '.join(f'Term {n}: {blank.expression(x**n)}' for n in range(9)))"
NAMES = ["one", "two", "three", "four", "five", "six"]
ARRANGED = {
    "choice": ("choice(0, range(50))", [str(n) for n in range(1, 50)]),
    "choices": (f"choices(['one'], {NAMES})", ["\n".join(n) for n in combinations(NAMES, 3)]),
    "order": (f"order({NAMES})", ["\n".join(n) for n in permutations(NAMES)]),
    "match": (
        f"match(dict(zip(range(6), {NAMES})))",
        ["\n".join(f"{n} → {name}" for n, name in enumerate(row)) for row in permutations(NAMES)],
    ),
    "points": (
        "points([(1, 2)], on=plot(sympy.sin(x), x=(-5, 5), y=(-3, 3), description='A wave'))",
        [f"({n / 10}, 1)" for n in range(50)],
    ),
}
# Sets every control of a blank at once, as no hand could.
FILL = """(control, text) => {
  const blank = control.closest("[data-control]") ?? control.parentElement;
  const lines = text.split("\\n");
  const controls = [...blank.querySelectorAll("input, textarea, select")];
  for (const each of controls) {
    if (each.options) each.value = [...each.options].find((o) => lines.includes(o.value)).value;
    else if (each.type === "checkbox") each.checked = lines.includes(each.value);
    else each.value = text;
  }
  controls[0].dispatchEvent(new Event("input", { bubbles: true }));
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=40)
    parser.add_argument("--answers", type=int, default=20, choices=range(2, 21), metavar="2..20")
    options = parser.parse_args()
    numbers = range(2, options.answers + 2)
    typed = {
        name: (code, [wrong.format(n) for n in numbers]) for name, (code, _, wrong) in TYPED.items()
    }
    kinds = {
        name: (f"{IMPORTS}ask_all(blank.{code})", answers[: options.answers])
        for name, (code, answers) in (typed | ARRANGED).items()
    }
    kinds = {PLAIN: ("assert input() == '0'", list(map(str, numbers)))} | kinds
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        scripts = [NINE, *(code for code, _ in kinds.values())]
        source = write(Path(scratch, "source"), {f"p{n:02}.py": s for n, s in enumerate(scripts)})
        build_site(load(source, building=True), Path(scratch, "www"))
        host = Host(Path(scratch, "www"))
        page = playwright.chromium.launch(**launch_options()).new_page(
            service_workers="block", locale="en-GB"
        )
        page.set_default_timeout(180_000)
        page.set_content("<input>")
        bare = typing(page.locator("input"), options.presses)
        student = Student(page, f"{host.origin}/").start()
        among_nine = keystrokes(student, options.presses)
        judged = {
            name: [judging(student, problem, text) for text in answers]
            for problem, (name, (_, answers)) in enumerate(kinds.items(), 2)
        }
        host.stop()
    print_table({"Baseline: a bare text box": bare, "A keystroke among nine blanks": among_nine})
    print_judging(judged)


def keystrokes(student: Student, presses: int) -> list[Timing]:
    blanks = student.field(1, 1)
    for n in range(9):
        blanks.nth(n).fill(f"x^{n} + 1")
    student.page.keyboard.press("Enter")
    student.wait_until_stored()
    return typing(blanks.nth(4), presses)


def judging(student: Student, problem: int, text: str) -> float:
    student.field(problem, 1).evaluate(FILL, text)
    check: Locator = student.part(problem, 1).get_by_role("button", name="Check")
    # Arriving at Check from a field would commit before the clock starts, so focus stays on it.
    milliseconds = timed(check, "Enter", waits_for_core=True)["ms"]
    student.wait()
    return milliseconds


def print_judging(judged: dict[str, list[float]]) -> None:
    def slow(times: list[float]) -> float:
        return statistics.quantiles(times, n=20, method="inclusive")[-1]

    every = [time for name, times in judged.items() if name != PLAIN for time in times]
    print("\n| until the mark is painted | median | 95th percentile | ratio to baseline's |")
    print("| --- | --- | --- | --- |")
    for name, times in (judged | {"All kinds": every}).items():
        ratio = slow(times) / slow(judged[PLAIN])
        print(
            f"| {name} | {statistics.median(times):.0f} ms | {slow(times):.0f} ms | {ratio:.2f} |"
        )


if __name__ == "__main__":
    main()
