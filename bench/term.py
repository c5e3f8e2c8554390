"""Times `answertree grade` on a whole term, against one of its assignments.

    python bench/term.py    12 assignments and 500 students, in the zips of five course systems

Each time is that of a whole command, start-up included, and every total is checked.
"""

import argparse
import platform
import tempfile
from dataclasses import replace
from pathlib import Path

from grading import EXAMPLE, Measurement, measure
from make_class import FIRST_ID, make_file
from make_term import make_term, totals_in

from answertree.host.engines.pool import cores
from answertree.teaching.source import load


def compare(work: Path, students: int, weeks: int) -> None:
    assignment = load(EXAMPLE).assignment
    ids = map(str, range(FIRST_ID, FIRST_ID + students))
    expected = make_term(work, EXAMPLE, {each: make_file(assignment, each) for each in ids}, weeks)
    first = {each: totals[:1] for each, totals in expected.items() if totals[0] is not None}
    grade = ["-m", "answertree", "grade", "--json", "--roster", work / "roster.csv"]
    grade += ["-o", work / "grades.csv"]

    def one_assignment() -> Measurement:
        return measure(
            [*grade, work / "course" / "week1", work / "in" / "week1.zip"],
            first,
            lambda printed: {each["id"]: [each["total"]] for each in printed["students"]},
        )

    before = one_assignment()
    term = measure([*grade, work / "course", work / "in"], expected, totals_in)
    after = one_assignment()
    one = replace(after, seconds=(before.seconds + after.seconds) / 2)
    print(f"| assignments | time | ratio | memory, of all its processes |\n{'| --- ' * 4}|")
    for count, each in ((1, one), (weeks, term)):
        memory = f"{each.memory / 1e6:.0f} MB"
        print(f"| {count} | {each.seconds:.1f} s | {each.seconds / one.seconds:.1f} | {memory} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument("--assignments", type=int, default=12)
    options = parser.parse_args()
    print(f"{cores()} cores, {platform.system()}, {options.students} students\n")
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), options.students, options.assignments)


if __name__ == "__main__":
    main()
