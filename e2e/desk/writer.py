"""Works the Write tab."""

from playwright.sync_api import Locator, expect

from e2e.desk.teacher import Teacher


class Writer:
    def __init__(self, teacher: Teacher) -> None:
        self.teacher, self.page = teacher, teacher.page
        self.editor = self.page.get_by_role("textbox", name="Text of ")
        self.preview = self.page.frame_locator("#preview iframe")
        self.faults = self.page.locator("#faults")

    def editing(self, path: str) -> Locator:
        return self.page.get_by_role("textbox", name=f"Text of {path}", exact=True)

    def rewrite(self, text: str) -> None:
        """Paste `text` over the open file."""
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def add_problem(self, title: str, command: str = "New problem") -> None:
        self.teacher.button(command).click()
        self.page.get_by_role("dialog").get_by_label("Title").fill(title)
        self.page.keyboard.press("Enter")
        expect(self.preview.get_by_role("heading", name=title)).to_be_visible()
        expect(self.editor).to_be_focused()

    def settled(self) -> None:
        """Wait until the preview has shown all that follows from the edits so far."""
        self.page.wait_for_selector("#preview:not([aria-busy])", state="attached")
