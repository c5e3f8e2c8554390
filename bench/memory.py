"""Follows the page's memory over a first visit and a long run of new answers. Linux only.

    python -m bench.memory [--answers 500] [--pause 1] [FOLDER]

Each answer is a new number, typed into the first field of the assignment, which by default is the
linear algebra example: there every one brings new formulas. With no pause, the browser never gets
the idle moment in which it would collect garbage. It runs without Playwright, whose inspector
would keep a copy of every download in the page's process.
"""

import argparse
import queue
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from answertree.host.building import build_site
from answertree.teaching.source import load
from bench.startup import EXAMPLE, STUDENT, megabytes
from e2e.browsers import launch_options
from e2e.hosting import Answer, Host

PATIENCE_SECONDS = 600
REPORT = "/report/"
LAST = "after 20 s of rest"

DRIVER = """
const [answers, pause, last] = [%d, %f, "%s"];
const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
const until = async (selector) => {
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(selector));
};
const CHECKED = "html[data-python=ready]:has([aria-busy=false]):not(:has([aria-busy=true]))";
await until(CHECKED);
await navigator.serviceWorker.ready;
await fetch("report/started");
for (let count = 1; count <= answers; count++) {
  const field = document.querySelector("[data-field=text]");
  field.focus();
  field.select();
  for (const digit of `${count + 10}`) document.execCommand("insertText", false, digit);
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  await until(CHECKED);
  await sleep(pause);
  if (count %% Math.ceil(answers / 10) === 0) await fetch(`report/${count} answers`);
}
await sleep(20);
await fetch(`report/${last}`);
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=EXAMPLE)
    parser.add_argument("--answers", type=int, default=500)
    parser.add_argument("--pause", type=float, default=1, help="seconds between answers")
    given = parser.parse_args()
    reports: queue.Queue[str] = queue.Queue()

    def meddle(path: str, answer: Answer) -> Answer:
        if path.startswith(REPORT):
            reports.put(path.removeprefix(REPORT))
        driver = b'<script type="module" src="driver.js"></script>' if path == "/" else b""
        return replace(answer, body=answer.body + driver)

    with tempfile.TemporaryDirectory() as scratch:
        www = Path(scratch, "www")
        build_site(load(given.folder, building=True), www)
        (www / "driver.js").write_text(DRIVER % (given.answers, given.pause, LAST))
        host = Host(www)
        host.meddle = meddle
        print("| moment | held | peak so far (target 250 MB) |\n| --- | --- | --- |")
        with bare_browser(f"{host.origin}/?id={STUDENT}", Path(scratch, "profile")):
            follow(reports)


def follow(reports: queue.Queue[str]) -> None:
    moment, peak, heard = "", 0.0, time.monotonic()
    while moment != LAST:
        if time.monotonic() > heard + PATIENCE_SECONDS:
            raise SystemExit("The page has stopped answering.")
        time.sleep(0.5)
        peak = max(peak, megabytes("VmHWM"))  # Chromium resets that mark now and then
        if not reports.empty():
            moment, heard = reports.get(), time.monotonic()
            print(f"| {moment} | {megabytes('VmRSS'):.0f} MB | {peak:.0f} MB |", flush=True)


@contextmanager
def bare_browser(url: str, profile: Path) -> Iterator[None]:
    options = launch_options()
    with sync_playwright() as playwright:
        program = options["executable_path"] or playwright.chromium.executable_path
    alone = [
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    window = ["--headless", "--no-sandbox", "--window-size=1280,720", f"--user-data-dir={profile}"]
    command = [program, *options["args"], *alone, *window, url]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        try:
            yield
        finally:
            browser.terminate()


if __name__ == "__main__":
    main()
