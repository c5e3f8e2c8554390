"""Works the page as a student does, finding everything by its accessible name.

student = Student(page, site.url).start("130")
student.answer(1, 1, "2")  # problem 1, answer 1; waits until it has been checked
assert answers_in(student.download()) == [["2"]]
"""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from playwright.sync_api import Locator, Page, expect

SavedFile = list[dict[str, Any]]

_UNTIL_STORED = """async (anyStatus) => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const places = (views) => JSON.parse(views).flatMap(({ parts }) => parts.map((p) => p.place));
  const above = (all) => JSON.stringify(all.map((place) => place.above));
  const parts = document.querySelectorAll("[data-place]");
  const shown = [...parts].map((part) => JSON.parse(part.dataset.place));
  // A problem's last answer brings no new place, so its status tells the views apart.
  const statuses = (root) => `${[...root.querySelectorAll(".status")].map((s) => s.className)}`;
  const parsed = (regions) => new DOMParser().parseFromString(regions[1], "text/html");
  const isShown = ({ views, regions }) =>
    above(places(views)) === above(shown) &&
    (anyStatus || statuses(parsed(regions)) === statuses(document.getElementById("problems")));
  for (const start = Date.now(); Date.now() - start < 120_000; ) {
    const ends = Object.keys(localStorage).map((key) => key.split("/").at(-1));
    // Opening it before the page has would leave the page an empty one.
    const made = (await indexedDB.databases()).some(({ name }) => name === "answertree");
    if (made && ends.includes("state") && !ends.includes("log")) {
      const database = await result(indexedDB.open("answertree"));
      const kept = await result(database.transaction("views").objectStore("views").getAll());
      if (kept.some(isShown)) return;
    }
    await new Promise((done) => setTimeout(done, 50));
  }
  throw new Error("The page never stored its state and view");
}"""


class Student:
    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        self.url = url

    def start(self, student_id: str = "130") -> "Student":
        self.page.goto(f"{self.url}?id={quote(student_id)}")
        return self.wait()

    def sign_in(self, student_id: str) -> "Student":
        """Type an ID into the ID screen, and confirm it if asked."""
        self.page.get_by_role("textbox", name="Student ID").fill(student_id)
        self.button("Start").click()
        if self.button("Yes, continue").is_visible():
            self.button("Yes, continue").click()
        return self.wait()

    def reload(self) -> "Student":
        self.page.reload()
        return self.wait()

    def wait(self) -> "Student":
        """Wait until Python is up and every answer has been checked."""
        self.page.wait_for_selector(
            "html[data-python=ready]:has([aria-busy=false]):not(:has([aria-busy=true]))",
            state="attached",
        )
        return self

    def wait_until_stored(self, *, outdated_view: bool = False) -> None:
        """Wait for the pause in which the page stores its state and keeps its view."""
        self.wait()
        self.page.evaluate(_UNTIL_STORED, outdated_view)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def problem(self, number: int) -> Locator:
        return self.page.get_by_role("region", name=re.compile(rf"^Problem {number}\b"))

    def field(self, problem: int, answer: int) -> Locator:
        return self.problem(problem).get_by_label(re.compile(rf"^Answer {answer}\b"))

    def part(self, problem: int, answer: int) -> Locator:
        """All that belongs to one answer: its question, field, verdict and attempts."""
        return self.problem(problem).locator("[data-place]").nth(answer - 1)

    def answer(self, problem: int, answer: int, text: str) -> None:
        field = self.field(problem, answer)
        field.fill(text)
        field.press("Control+Enter")  # Enter alone would start a new line in a textarea
        self.wait()

    def answer_all(self, problem: int, *texts: str) -> None:
        for number, text in enumerate(texts, 1):
            self.answer(problem, number, text)

    def click(self, problem: int, answer: int, name: str) -> None:
        """Click one of an answer's buttons, such as "Previous answer" or an earlier attempt."""
        self.part(problem, answer).get_by_role("button", name=name, exact=True).click()
        self.wait()

    def expect_answers(self, problem: int, *texts: str) -> None:
        """Check that a problem shows exactly these text fields."""
        fields = self.problem(problem).get_by_role("textbox")
        expect(fields).to_have_count(len(texts))
        for index, text in enumerate(texts):
            expect(fields.nth(index)).to_have_value(text)

    def download_to(self, path: Path) -> Path:
        with self.page.expect_download() as download:
            self.button("Download").click()
        download.value.save_as(path)
        return path

    def download(self) -> SavedFile:
        with self.page.expect_download() as download:
            self.button("Download").click()
        saved: SavedFile = json.loads(download.value.path().read_text(encoding="utf-8"))
        return saved

    def open(self, saved: SavedFile | bytes, name: str = "work.json") -> None:
        content = saved if isinstance(saved, bytes) else json.dumps(saved).encode()
        self.page.get_by_label("Open", exact=True).set_input_files(
            {"name": name, "mimeType": "application/json", "buffer": content}
        )


def answers_in(saved: SavedFile) -> list[list[str]]:
    """Return each problem's answered `inputs[]`."""
    return [[entry["value"] for entry in problem["inputs"] if entry["ready"]] for problem in saved]
