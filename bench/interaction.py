"""Times keys on a loaded page whose answer tree has 5,000 nodes.

    python -m bench.interaction [--presses 40]

Each time runs from a real key event until the frame that shows its result has been rendered. The
baseline is a keystroke in a bare text box, in the same browser and run.
"""

import argparse
import os
import platform
import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

from answertree.host.building import build_site
from answertree.teaching.source import load
from e2e.browsers import launch_options
from e2e.hosting import Host
from e2e.student import Student

EXAMPLE = Path(__file__).parent.parent / "examples" / "linear-algebra"
WIDTHS = (20, 19, 12)  # siblings at each depth
NODES = 5000

SCRIPT = r"""
print(r"Let $$A = \begin{bmatrix} 9 & -2 \\ 12 & -1 \end{bmatrix}.$$ Choose a shift $s$.")
shift = int(input())
print(rf"Choose a scale $c$ for $$A - {shift} I.$$")
scale = int(input())
print(rf"Give a vector $v$ for $${scale} (A - {shift} I) v.$$")
input()  #matrix
"""

# Resolves `window.timed` for the next key, once `done` holds and a frame has been rendered.
TIME_NEXT_KEY = """(waitsForCore) => {
  const frame = () => new Promise(requestAnimationFrame);
  const afterRendering = () => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  window.timed = new Promise((resolve) => addEventListener("keydown", async (event) => {
    let frames = 0;
    const waiting = () => waitsForCore && document.querySelector("[aria-busy=true]");
    do { await frame(); frames++; } while (waiting());
    await afterRendering();
    resolve({ ms: performance.now() - event.timeStamp, frames });
  }, { once: true, capture: true }));
}"""

WATCH_LONG_TASKS = """() => {
  window.longTasks = [];
  const note = (list) => longTasks.push(...list.getEntries().map((task) => task.duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
}"""

Timing = dict[str, float]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=40)
    presses = parser.parse_args().presses
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        host = Host(build(Path(scratch)))
        browser = playwright.chromium.launch(**launch_options())
        page = browser.new_page(service_workers="block", locale="en-GB")
        page.set_default_timeout(180_000)
        page.set_content("<input>")
        timings = {
            "Baseline: a keystroke in a bare text box": typing(page.locator("input"), presses)
        }
        student = Student(page, f"{host.origin}/").start()
        timings |= measure(student, presses)
        long_tasks = page.evaluate("longTasks")
        nodes = count(student.download()[0]["answerTree"]["nodes"])
        version = browser.version
        host.stop()
    print(f"Chromium {version}, {platform.machine()}, {os.cpu_count()} cores; {nodes} nodes.\n")
    print_table(timings)
    longest = f" (longest {max(long_tasks):.0f} ms)" if long_tasks else ""
    print(f"\nMain-thread tasks over 50 ms, saving included: {len(long_tasks)}{longest}.")


def build(scratch: Path) -> Path:
    """Build the example's problems, with the one to be timed before them."""
    source = scratch / "source"
    shutil.copytree(EXAMPLE, source)
    (source / "wide.py").write_text(SCRIPT, encoding="utf-8")
    settings = source / "assignment.toml"
    first = '[[problem]]\nscript = "wide.py"\n\n[[problem]]'
    settings.write_text(settings.read_text("utf-8").replace("[[problem]]", first, 1), "utf-8")
    build_site(load(source, building=True), scratch / "www")
    return scratch / "www"


def full_tree() -> list[dict[str, Any]]:
    """Return a saved file in which every branch has answers to resume, down to the matrix."""

    def level(depth: int, width: int) -> list[dict[str, Any]]:
        return [
            {
                "value": str(n + 1) if depth < 2 else f"[[[{n}],[1]]]",
                "active": n == 0,
                "lastActive": 0,
                "children": level(depth + 1, WIDTHS[depth + 1]) if depth < 2 else [],
            }
            for n in range(width)
        ]

    nodes = level(0, WIDTHS[0])
    for branch in nodes[0]["children"][: (NODES - count(nodes)) // 8]:
        branch["children"] = level(2, WIDTHS[2] + 8)
    answers = (("1", ""), ("1", ""), ("[[[0],[1]]]", "matrix"))
    inputs = [{"value": value, "type": kind, "ready": True} for value, kind in answers]
    return [{"problemId": "wide", "seed": 130, "inputs": inputs, "answerTree": {"nodes": nodes}}]


def count(nodes: list[dict[str, Any]]) -> int:
    return sum(1 + count(node["children"]) for node in nodes)


def measure(student: Student, presses: int) -> dict[str, list[Timing]]:
    student.open(full_tree())
    first, second, matrix = (student.field(1, number) for number in (1, 2, 3))
    matrix.wait_for()
    for _ in range(WIDTHS[0]):  # see each branch once
        first.press("ArrowDown")
        student.wait()
    student.wait_until_stored()
    student.page.evaluate(WATCH_LONG_TASKS)

    arrows = [timed(first, "ArrowDown", waits_for_core=True) for _ in range(presses)]
    tabs = []
    for _ in range(presses):
        student.answer(1, 2, "")
        tabs.append(timed(second, "Tab", waits_for_core=True))
    keystrokes = {
        "A keystroke in a text field": typing(first, presses),
        "A keystroke in a matrix, with its preview": typing(matrix, presses),
    }
    student.wait_until_stored()
    return {"An arrow to a seen branch": arrows, "Tab to a seen branch": tabs} | keystrokes


def typing(field: Locator, presses: int) -> list[Timing]:
    before = field.input_value()
    field.fill("1 ")
    keys = "1234567 " * presses
    timings = [timed(field, key, waits_for_core=False) for key in keys[:presses]]
    field.fill(before)
    return timings


def timed(field: Locator, key: str, *, waits_for_core: bool) -> Timing:
    page: Page = field.page
    field.focus()
    page.wait_for_timeout(120)  # a quick typist's pace
    page.evaluate(TIME_NEXT_KEY, waits_for_core)
    page.keyboard.press(key)
    timing: Timing = page.evaluate("window.timed")
    return timing


def print_table(timings: dict[str, list[Timing]]) -> None:
    medians = {name: statistics.median(t["ms"] for t in times) for name, times in timings.items()}
    baseline = next(iter(medians.values()))
    print("| until painted | median | 90th percentile | ratio to baseline | frames, median |")
    print("| --- | --- | --- | --- | --- |")
    for name, times in timings.items():
        slow = statistics.quantiles([time["ms"] for time in times], n=10)[-1]
        frames = statistics.median(time["frames"] for time in times)
        median = medians[name]
        print(
            f"| {name} | {median:.1f} ms | {slow:.1f} ms | {median / baseline:.2f} | {frames:g} |"
        )


if __name__ == "__main__":
    main()
