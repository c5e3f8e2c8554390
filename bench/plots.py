"""What a plot adds to each run of a script: `python -m bench.plots`."""

import statistics
import time

from answertree.problem import Script, run

_START = """
from sympy import symbols, latex
from answertree.author import *
x, y = symbols("x y")
f = (x**2 - 3) / (x - 1)
"""
_BASELINE = "print(latex(f.diff(x).factor()))"
_PLOTS = {
    "a rational function": "f",
    "a region and its two curves": "plot.region(f, x, (3, 5)), f, x",
    "a slope field": "plot.slopes(x - y)",
    "an implicit curve": "plot.implicit(x**3 + y**3 - 6 * x * y)",
    "a histogram of 500 values": "plot.histogram(n * n % 97 for n in range(500))",
}


def milliseconds(code: str) -> float:
    script, times = Script(_START + code), []
    for _ in range(21):
        start = time.process_time()
        assert run(script, 1, []).score == 1
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


if __name__ == "__main__":
    baseline = milliseconds(_BASELINE)
    print("| a run that prints | ms | to one that prints a derivative |\n| --- | --- | --- |")
    for name, items in _PLOTS.items():
        spent = milliseconds(f"print(plot({items}, description='A graph.'))")
        print(f"| {name} | {spent:.1f} | {spent / baseline:.1f} |")
