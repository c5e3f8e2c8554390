"""Works the desk as a teacher does, finding everything by its accessible name.

teacher = Teacher(page, desk_url).arrive().open({"first.py": "input('Why?')"})
site = teacher.go("Publish").download("Download site")
"""

import io
import re
import zipfile
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from e2e.browsers import PATIENCE_MS


def zip_of(files: Mapping[str, str | bytes], folder: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(f"{folder}/{name}", content)
    return buffer.getvalue()


def unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def upload(name: str, content: str | bytes) -> dict[str, object]:
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


class Teacher:
    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        self.url = url

    def arrive(self) -> "Teacher":
        self.page.goto(self.url)
        self.tab("Write").wait_for()
        return self

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def tab(self, name: str) -> Locator:
        return self.page.get_by_role("tab", name=name, exact=True)

    def go(self, name: str) -> "Teacher":
        self.tab(name).click()
        return self

    def give(self, name: str, content: str | bytes) -> None:
        """Choose a file for "Open assignment", and do not wait."""
        self.page.get_by_label("Open assignment").set_input_files(upload(name, content))

    def open(self, files: Mapping[str, str | bytes], folder: str = "week1") -> "Teacher":
        with self._reloading():
            self.give(f"{folder}.zip", zip_of(files, folder))
        return self.wait_until_open()

    def start_from(self, example: str = "A first assignment") -> "Teacher":
        with self._reloading():
            self.page.get_by_role("button", name=re.compile(f"^{example}")).click()
        return self.wait_until_open()

    def _reloading(self) -> AbstractContextManager[object]:
        """The page is loaded anew if another assignment is open."""
        return self.page.expect_event("load") if self.button("My desk").count() else nullcontext()

    def wait_until_open(self) -> "Teacher":
        # The start panel shows the progress of opening, until a tab takes its place.
        self.page.wait_for_selector(".panel:not(#panel-start):not([hidden])")
        return self.wait_until_stored()

    def wait_until_stored(self) -> "Teacher":
        expect(self.page.locator("#where")).to_contain_text("Stored", timeout=PATIENCE_MS)
        return self

    def download(self, name: str, to: Path | None = None) -> Path:
        with self.page.expect_download() as download:
            self.button(name).click()
        if to:
            download.value.save_as(to)
        return to or download.value.path()

    def saved(self) -> dict[str, bytes]:
        """Save as a zip, and return its files by their paths in the folder."""
        files = unzipped(self.download("Save as zip"))
        return {name.partition("/")[2]: content for name, content in files.items()}
