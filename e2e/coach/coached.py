"""A student who can also work the coach."""

import time

from playwright.sync_api import expect

from e2e.conftest import PATIENCE_MS
from e2e.student import Student


class Coached(Student):
    @property
    def remark(self):
        return self.page.get_by_role("region", name="Coach", exact=True)

    @property
    def settings(self):
        return self.page.get_by_role("dialog", name="Coach settings")

    def try_each(self, problem, answer, *texts):
        for text in texts:
            self.answer(problem, answer, text)

    def take(self, action):
        self.remark.get_by_role("button", name=action, exact=True).click()
        expect(self.remark).to_have_count(0)
        self.wait()

    def name_model(self, address, *, key="", seconds=120):
        """Fill in the settings, and leave them open."""
        self.button("Coach settings").click()
        self.settings.get_by_label("Use a language model").check()
        self.settings.get_by_label("Server address").fill(address)
        self.settings.get_by_label("API key").fill(key)
        self.settings.get_by_label("Seconds to wait").fill(str(seconds))

    def test_connection(self):
        self.button("Test connection").click()
        return self.settings.get_by_role("status")

    def save_settings(self):
        self.button("Save").click()
        expect(self.settings).to_have_count(0)

    def use_model(self, address, **settings):
        self.name_model(address, **settings)
        self.save_settings()

    def ask_for_hint(self, problem):
        self.problem(problem).get_by_role("button", name="Ask for a hint").click()

    def stored(self, student_id, *, once_it_holds):
        """Return what would outlive this tab for one student; the last view waits for a pause."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while once_it_holds not in (text := self._read_storage(student_id)):
            assert time.monotonic() < deadline, f"never stored: {once_it_holds}"
            self.page.wait_for_timeout(200)
        return text

    def _read_storage(self, student_id):
        [origin] = self.page.context.storage_state(indexed_db=True)["origins"]
        stores = [store for database in origin["indexedDB"] for store in database["stores"]]
        entries = origin["localStorage"] + [entry for store in stores for entry in store["records"]]
        return " ".join(text for text in map(str, entries) if student_id in text)
