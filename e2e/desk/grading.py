"""Works the Grade tab by its accessible names."""

import csv
import io

from playwright.sync_api import Locator, expect

from e2e.desk.teacher import Teacher, upload


class Grading(Teacher):
    def submit(self, files) -> None:
        self.page.get_by_label("Submissions", exact=True).set_input_files(
            [upload(name, content) for name, content in files.items()]
        )

    def roster(self, content, name="class.csv") -> None:
        self.page.get_by_label("Roster", exact=True).set_input_files(upload(name, content))

    def section(self, name: str) -> Locator:
        return self.page.get_by_role("navigation", name="Grading").get_by_role("button", name=name)

    def settled(self) -> None:
        self.page.wait_for_selector('[aria-label="Grades"]:not([aria-busy])')

    def sees(self, text: str) -> None:
        expect(self.page.get_by_role("tabpanel")).to_contain_text(text)

    def points(self, student: str) -> Locator:
        return self.page.get_by_role("group", name=student).get_by_label("Points, out of")

    def comment(self, student: str) -> Locator:
        return self.page.get_by_role("group", name=student).get_by_label("Comment")

    def rows(self, name: str = "Download grades") -> list[dict[str, str]]:
        return [*csv.DictReader(io.StringIO(self.download(name).read_text("utf-8-sig")))]

    def totals(self) -> list[tuple[str, str]]:
        return [(row["id"], row["total"]) for row in self.rows()]
