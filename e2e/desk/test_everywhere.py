"""The main flow in Firefox, in WebKit, and from the single file in Chromium.

The three drivers have little in common but running a script and pressing keys, so the test looks
for names inside the page.
"""

import base64
import csv
import io
import json
import time
from contextlib import suppress
from pathlib import Path

import psutil
from selenium.webdriver.common.keys import Keys

from answertree.host.building import build_site
from answertree.teaching.desk.site import desk_file
from answertree.teaching.source import load
from e2e.browsers import PATIENCE_MS
from e2e.desk.exposed import RUN
from e2e.desk.reaching import from_a_script
from e2e.desk.teacher import unzipped, zip_of
from tests.disk import write
from tests.host.grade.test_desk import ROSTER
from tests.teaching.desk.marker import HOMEWORK, work
from tests.teaching.site.support import files_of

# Neither driver can choose a file that is not on the disk, or reach one that is downloaded.
TOOLS = """(patience) => {
  const until = async (what, look) => {
    for (const end = Date.now() + patience; Date.now() < end; ) {
      const found = look();
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    throw new Error(`No ${what} in: ${document.body.innerText}`);
  };
  const named = (kinds, name) => until(name, () => [...document.querySelectorAll(kinds)].find(
    (it) =>
    (it.labels?.[0] ?? it).textContent.trim().startsWith(name) && !it.disabled &&
    !it.closest("[hidden], [aria-disabled=true]")));
  const press = async (name) => (await named("button", name)).click();
  const address = URL.createObjectURL;
  const files = new Map();
  let sent;
  URL.createObjectURL = (file) => [address(file)].map((url) => (files.set(url, file), url))[0];
  HTMLAnchorElement.prototype.click = function () { sent = files.get(this.href); };
  window.teacher = {
    press,
    see: (text) => until(text, () => document.body.innerText.includes(text)),
    focused: (kind) => until(kind, () => document.activeElement.matches(kind)),
    async choose(name, chosen) {
      const [input, transfer] = [await named("input[type=file]", name), new DataTransfer()];
      for (const [file, bytes] of Object.entries(chosen)) {
        transfer.items.add(new File([new Uint8Array(bytes)], file));
      }
      input.files = transfer.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    },
    async download(name) {
      sent = null;
      await press(name);
      const reader = new FileReader();
      reader.readAsDataURL(await until("download", () => sent));
      await new Promise((resolve) => (reader.onload = resolve));
      return reader.result.split(",")[1];
    },
  };
}"""
EDITOR = ".cm-content"


class Teacher:
    def __init__(self, browser, url):
        self.browser = browser
        browser.visit(url)
        browser.evaluate(TOOLS, PATIENCE_MS * 3)  # a check starts several Pythons

    def __getattr__(self, tool):
        call = f"(given) => teacher.{tool}(...given)"
        return lambda *given: self.browser.evaluate(call, given)

    def give(self, name, files):
        as_bytes = {n: it.encode() if isinstance(it, str) else it for n, it in files.items()}
        self.choose(name, {file: list(content) for file, content in as_bytes.items()})

    def take(self, name):
        return io.BytesIO(base64.b64decode(self.download(name)))


class Chromium:
    """A page of Playwright's, worked as the other two are."""

    def __init__(self, page):
        self.page, self.evaluate = page, page.evaluate

    def visit(self, url):
        self.page.goto("about:blank")
        self.page.goto(url)

    def keys(self, selector, text):
        self.page.focus(selector)
        names = {Keys.RETURN: "Enter", Keys.END: "End", Keys.BACKSPACE: "Backspace"}
        for key in text:
            self.page.keyboard.press(names.get(key, key))


def main_flow(browser, url, elsewhere, tmp_path):
    teacher = Teacher(browser, url)
    faulty = HOMEWORK | {"word.py": f"1 / 0\n{HOMEWORK['word.py']}"}
    teacher.give("Open assignment", {"hw.zip": zip_of(faulty, "hw")})
    teacher.see("ZeroDivisionError")  # which only a run in the preview can tell
    teacher.press("Check")
    teacher.press("Run the check")
    teacher.press("Open word.py, line 1")
    teacher.focused(EDITOR)
    browser.keys(EDITOR, f"{Keys.END}{Keys.BACKSPACE}2")

    teacher.press("Publish")
    site = unzipped(teacher.take("Download site"))
    mended = write(tmp_path / "hw", faulty | {"word.py": faulty["word.py"].replace("0", "2", 1)})
    build_site(load(mended, building=True), tmp_path / "site")
    built = files_of(tmp_path / "site")
    assert [name for name in built | site if site.get(name) != built.get(name)] == []

    teacher.press("Grade")
    teacher.give("Submissions", {"a.json": work("130"), "b.json": work("131", "no")})
    teacher.see("131")

    teacher.give("Roster", {"class.csv": ROSTER})
    teacher.see("Ames")
    teacher.press("Start marking")
    teacher.focused("input")
    browser.keys(":focus", f"6{Keys.RETURN}3{Keys.RETURN}")
    teacher.press("Downloads")
    sheet = csv.DictReader(io.TextIOWrapper(teacher.take("Download filled sheet"), "utf-8-sig"))
    assert [row["hw (11)"] for row in sheet][1:] == ["100", "30", "", ""]

    assert from_a_script(browser, elsewhere) == {"opened": [], "origin": "null"}
    assert elsewhere.requests == []
    (hung,) = browser.evaluate(RUN, [["while True: pass"], 0.5])
    assert hung["cause"] == "time"
    wait_until_nothing_runs()


def wait_until_nothing_runs():
    """A thread that hangs is always ready to run, however busy the machine is."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while running := running_threads():
        assert time.monotonic() < deadline, json.dumps(running)
        time.sleep(0.2)


def running_threads():
    found = []
    for process in psutil.Process().children(recursive=True):
        for stat in Path(f"/proc/{process.pid}/task").glob("*/stat"):
            with suppress(OSError):
                name, _, rest = stat.read_text().rpartition(") ")
                found += [name] if rest.startswith("R") and "Worker" in name else []
    return found


def test_the_main_flow(other_browser, exposed_folder, host, host_desk, elsewhere, tmp_path):
    url = host_desk(exposed_folder)
    main_flow(other_browser, url, elsewhere, tmp_path)
    assert [path for path in host.requests if not path.startswith("/desk/")] == []


def test_the_main_flow_from_one_file(page, exposed, elsewhere, traffic, tmp_path):
    file = write(tmp_path, {"desk.html": desk_file(exposed)}) / "desk.html"
    traffic.allowed.append(file.as_uri())
    main_flow(Chromium(page), file.as_uri(), elsewhere, tmp_path)
    teacher = Teacher(Chromium(page), page.url)
    teacher.press("Write")
    teacher.see("1 / 2")
