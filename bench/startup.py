"""Times the page against the stock set-up, in the same run and browser.

    python -m bench.startup [--rounds 3]

Stock is PyScript with Pyodide on the main thread, importing sympy from its wheel. Both run the
example's eigenvalue problem, ours with a pool, from a host that gzips and lets browsers cache. Each
round takes a new browser profile, makes a first visit over a 10 Mbit/s link, restarts the browser,
and returns. On both visits an answer is entered as soon as the question shows.
"""

import argparse
import json
import os
import platform
import re
import shutil
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psutil
from playwright.sync_api import BrowserType, Page, sync_playwright

from answertree.host.building import build_site
from answertree.problem import run
from answertree.teaching.source import load
from bench.startup_stock import write_stock_site
from e2e.browsers import launch_options
from e2e.hosting import Answer, Host

EXAMPLE = Path(__file__).parent.parent / "examples" / "linear-algebra"
STUDENT = 130
POOL = 20
WRONG = "99"
LINK_BITS_PER_SECOND = 10e6

# Times are taken in the page, from the start of navigation to the frame after a thing is true.
WATCH = """
(async () => {
  const { stored, answer } = %s;
  const frame = () => new Promise(requestAnimationFrame);
  const until = async (step, test) => {
    while (!test()) await frame();
    await frame();
    return performance.mark(`answertree:${step}`).startTime / 1000;
  };
  const fields = () => document.querySelectorAll("[data-field]");
  const asked = () => document.querySelector(".katex, #asked") && fields()[0]?.value === stored;
  const legible = () => fields()[0].checkVisibility() && document.fonts.status === "loaded";
  const shown = await until("question shown", () => asked() && legible());
  const [field] = fields();
  field.focus();
  field.select();
  document.execCommand("insertText", false, answer);
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  const verdict = stored ? "Now find an eigenvector" : "is not an eigenvalue";
  const said = () => document.querySelector("main").textContent;
  const checked = await until("answer checked", () => said().includes(verdict));
  window.times = { shown, checked };
})();
"""

Figures = dict[str, float]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    figures: dict[tuple[str, str], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch)
        host, right = serve_sites(root)
        for _ in range(rounds):
            for site in ("ours", "stock"):
                measured = two_visits(playwright.chromium, host, site, root / "profile", right)
                for name, value in measured.items():
                    figures[site, name].append(value)
        with browser(playwright.chromium, root / "profile") as page:
            host.bytes_sent, host.requests = 0, []
            page.goto(f"{host.origin}/plain/?id={STUDENT}")
            page.evaluate("navigator.serviceWorker.ready.then(() => true)")
            version = page.evaluate("navigator.userAgent.match(/Chrome.(\\d+)/)[1]")
    print(
        f"Chromium {version}, {platform.machine()}, {os.cpu_count()} cores; medians of {rounds}.\n"
    )
    print_table({key: statistics.median(values) for key, values in figures.items()})
    sympy = sum("sympy" in path for path in host.requests)
    print(f"\nWithout sympy: {host.bytes_sent / 1e6:.1f} MB in all, {sympy} requests for sympy.")


def serve_sites(root: Path) -> tuple[Host, str]:
    """Return the host of the three sites, and an eigenvalue of the student's matrix."""
    script = EXAMPLE / "eigenvectors.py"
    (root / "pooled").mkdir()
    shutil.copy(script, root / "pooled")
    (root / "pooled" / "assignment.toml").write_text(f"pool = {POOL}\n")
    ours = load(root / "pooled", building=True)
    seed = ours.assignment.seed_for(str(STUDENT))
    build_site(ours, root / "www" / "ours")
    write_stock_site(script.read_text(encoding="utf-8"), seed, root / "www" / "stock")
    (root / "plain.py").write_text("print('What is 1 + 1?')\nassert input() == '2'\n")
    build_site(load(root / "plain.py"), root / "www" / "plain")
    solution = load(EXAMPLE).assignment.problems[0].solution
    assert solution is not None
    host = Host(root / "www")
    host.meddle = as_a_good_host
    for file in host.root.rglob("*.*"):  # so that no visit waits for the host's gzip
        host.answer(f"/{file.relative_to(host.root).as_posix()}").wire_body()
    return host, run(solution, seed, []).cases[0].answers[0]


def as_a_good_host(path: str, answer: Answer) -> Answer:
    zipped_already = path.endswith((".bin", ".zip", ".whl", ".woff2", ".png"))
    return replace(answer, gzip=not zipped_already, max_age=86_400)


@contextmanager
def browser(chromium: BrowserType, profile: Path) -> Iterator[Page]:
    context = chromium.launch_persistent_context(profile, **launch_options())
    context.set_default_timeout(180_000)
    context.pages[0].wait_for_timeout(1000)  # let the browser finish its own start-up
    try:
        yield context.pages[0]
    finally:
        context.close()


def visit(page: Page, url: str, *, stored: str, answer: str) -> Figures:
    page.add_init_script(WATCH % json.dumps({"stored": stored, "answer": answer}))
    page.goto(url, wait_until="commit")
    times: Figures = page.wait_for_function("() => window.times", polling=500).json_value()
    return times


def settle(page: Page, host: Host, site: str) -> None:
    """Let a site finish its downloads and write its caches."""
    host.bits_per_second = None
    if site == "ours":
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.wait_for_timeout(1500)


def two_visits(chromium: BrowserType, host: Host, site: str, profile: Path, right: str) -> Figures:
    url = f"{host.origin}/{site}/?id={STUDENT}"
    host.bits_per_second, host.bytes_sent = LINK_BITS_PER_SECOND, 0
    with browser(chromium, profile) as page:
        first = visit(page, url, stored="", answer=WRONG)
        settle(page, host, site)
        memory, downloaded = megabytes("VmHWM"), host.bytes_sent / 1e6
    host.bits_per_second = LINK_BITS_PER_SECOND
    with browser(chromium, profile) as page:
        back = visit(page, url, stored=WRONG, answer=right)
        page.wait_for_timeout(1000)
        memory_back = megabytes("VmHWM")
    host.bits_per_second = None
    shutil.rmtree(profile)
    return {
        "return shown": back["shown"],
        "return checked": back["checked"],
        "first shown": first["shown"],
        "first checked": first["checked"],
        "download": downloaded,
        "memory": memory,
        "return memory": memory_back,
    }


def megabytes(measure: str) -> float:
    """Return what the page's process holds ("VmRSS") or has at most ("VmHWM"), less mapped code."""
    if platform.system() != "Linux":
        return float("nan")
    sizes = [0.0]
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError, KeyError):  # it has just ended
            if "--type=renderer" in " ".join(process.cmdline()):
                status = Path(f"/proc/{process.pid}/status").read_text()
                kilobytes = dict(re.findall(r"(\w+):\s+(\d+) kB", status))
                sizes.append((int(kilobytes[measure]) - int(kilobytes["RssFile"])) * 1024 / 1e6)
    return max(sizes)


def print_table(medians: dict[tuple[str, str], float]) -> None:
    print("| measure | answertree | stock | ratio | target |\n| --- | --- | --- | --- | --- |")
    for name, label, unit, target in (
        ("first shown", "First visit: question on screen, field takes typing", "s", "ratio 0.08"),
        ("first checked", "First visit: first answer checked", "s", "ratio 0.45"),
        ("return shown", "Return visit: last view", "s", "ratio 0.05"),
        ("return checked", "Return visit: a new answer checked", "s", "ratio 0.12"),
        ("download", "Downloaded in all", "MB", ""),
        ("memory", "Peak memory, first visit", "MB", "250 MB"),
        ("return memory", "Peak memory, return visit", "MB", "250 MB"),
    ):
        ours, stock = medians["ours", name], medians["stock", name]
        print(
            f"| {label} | {ours:.3g} {unit} | {stock:.3g} {unit} | {ours / stock:.3f} | {target} |"
        )


if __name__ == "__main__":
    main()
