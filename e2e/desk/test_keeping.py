"""The teacher never loses work: not to a killed browser, a second tab, a full disk or a save."""

import json
import re
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error, expect

from e2e.axe import audit
from e2e.desk.teacher import Teacher
from e2e.desk.writer import Writer
from e2e.page.test_keeping import kill_browser

WEEK = {"a.py": "input()\n", "assignment.toml": "title = 'Week'\n"}

# While `missed` is a list, news from other tabs piles up there, as it does for a frozen tab.
SLEEP = """
const { set } = Object.getOwnPropertyDescriptor(BroadcastChannel.prototype, "onmessage");
Object.defineProperty(BroadcastChannel.prototype, "onmessage", {
  set(hear) {
    set.call(this, (event) => (window.missed ? missed.push(() => hear(event)) : hear(event)));
  },
});
"""
FULL_DISK = """() => {
  const { put } = IDBObjectStore.prototype;
  window.makeRoom = () => void (IDBObjectStore.prototype.put = put);
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
FILES = """() => JSON.parse(answertreeDesk.call("readAll", '["work/"]'))"""
STORE = """(records) => new Promise((done) => {
  indexedDB.open("answertree-desk").onsuccess = ({ target }) => {
    const store = target.result.transaction("work", "readwrite").objectStore("work");
    for (const [key, value] of records) {
      if (Array.isArray(value.content)) value.content = new Uint8Array(value.content);
      store.put(value, key);
    }
    store.transaction.oncomplete = () => done();
  };
})"""
WOULD_ASK = "() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))"

# No test can work the system's own folder dialog, so it gives a folder in the origin's file system.
FOLDER = """
window.showDirectoryPicker = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle("week1", { create: true });
window.putFile = async (name, text) => {
  const file = await (await showDirectoryPicker()).getFileHandle(name, { create: true });
  await new Blob([text]).stream().pipeTo(await file.createWritable());
};
window.textOf = async (name) =>
  (await (await (await showDirectoryPicker()).getFileHandle(name)).getFile()).text();
"""


def add(writer, text):
    writer.editor.press("ControlOrMeta+End")
    writer.page.keyboard.type(text)


def test_two_tabs_that_change_one_script_keep_both_texts_through_a_killed_browser(
    start_browser, desk_folder, host_desk, tmp_path
):
    url, context = host_desk(desk_folder), start_browser()
    context.add_init_script(SLEEP)
    one = Writer(Teacher(context.new_page(), url).arrive().open(WEEK))
    other = Writer(Teacher(context.new_page(), url).arrive())
    expect(other.editor).to_contain_text("input()")
    add(one, "#seen")
    expect(other.editor).to_contain_text("#seen")

    for writer in (one, other):
        writer.page.evaluate("window.missed = []")
    add(one, " by one")
    add(other, " by the other")
    one.page.wait_for_function("missed.length")
    one.page.evaluate("missed.forEach((hear) => hear()), window.missed = null")
    expect(one.page.get_by_text("a.py was changed in two tabs at once")).to_be_visible()
    add(one, ", and more")
    for writer in (other, one):
        writer.teacher.wait_until_stored()
    expect(one.page.locator("#where")).to_have_text("Stored here; changes in no file")
    kill_browser(tmp_path / "profile")
    with suppress(Error):
        context.close()

    teacher = Teacher(start_browser().new_page(), url).arrive()
    teacher.button("Compare").press("Enter")
    expect(teacher.button("Keep both")).to_be_focused()
    audit(teacher.page, "two versions")
    teacher.page.keyboard.press("Enter")
    expect(teacher.button("Compare")).to_have_count(0)
    teacher.wait_until_stored().page.reload()
    teacher.tab("Write").wait_for()
    expect(teacher.button("Compare")).to_have_count(0)
    assert teacher.page.evaluate(FILES) == {
        "work/a.py": "input()\n#seen by one, and more",
        "work/a.py.other-1.txt": "input()\n#seen by the other",
        "work/assignment.toml": WEEK["assignment.toml"],
    }


def test_what_each_release_has_stored_opens_and_a_newer_format_is_left_alone(page, desk_url):
    teacher = Teacher(page, desk_url).arrive()
    newer = [["label", "newer"], {"format": 99, "id": "newer", "name": "week2", "title": "Week 2"}]
    newer[1] |= {"changed": 1, "marks": 0, "unfiled": False, "students": False}
    sample = json.loads((Path(__file__).parent / "samples/format-1.json").read_bytes())
    page.evaluate(STORE, [*sample, newer])
    page.goto("about:blank")
    teacher.arrive()
    # The clocks decide, though the earlier version has the later time.
    assert page.evaluate(FILES) == {"work/a.py": "input('Größe?')", "work/c.py": "input()"}
    expect(page.locator("#where")).to_have_text("Stored here; changes in no file")
    teacher.button("My desk").click()
    page.get_by_role("button", name="Week 2 week2").click()
    expect(page.get_by_role("alert")).to_contain_text("week2 was stored by a newer desk")


def test_a_full_disk_and_another_programs_changes_are_said_and_cost_nothing(page, desk_url):
    page.add_init_script(FOLDER)
    teacher = Teacher(page, desk_url).arrive()
    for name, text in WEEK.items():
        page.evaluate("([name, text]) => putFile(name, text)", [name, text])
    teacher.button("Open a folder").click()
    writer = Writer(teacher.wait_until_open())

    page.evaluate(FULL_DISK)
    add(writer, "#mine")
    expect(page.get_by_role("alert")).to_contain_text("The browser's storage is full")
    expect(page.locator("#where")).to_have_text("Not stored")
    assert page.evaluate(WOULD_ASK)
    teacher.give("b.py", "input()")
    expect(page.get_by_text("leaving it would lose it")).to_be_visible()
    page.evaluate("makeRoom()")
    add(writer, "!")
    teacher.wait_until_stored()
    assert not page.evaluate(WOULD_ASK)

    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator("#notices")).to_contain_text("Saved in the folder week1")
    assert page.evaluate("textOf('a.py')") == "input()\n#mine!"
    expect(page.locator("#where")).to_have_text("Stored in this browser")
    page.evaluate("putFile('a.py', 'theirs')")
    add(writer, "!")
    teacher.button("Save to folder").click()
    expect(page.get_by_role("dialog")).to_contain_text("Another program has changed a.py")
    teacher.download("Download mine as a zip")
    assert page.evaluate("textOf('a.py')") == "theirs"
    expect(page.locator("#where")).to_have_text(re.compile("changes in no file"))
    page.evaluate("putFile('assignment.toml', '')")
    teacher.button("Save to folder").click()
    teacher.button("Replace its changes").click()
    expect(page.locator("#notices")).to_contain_text("changed or deleted assignment.toml")

    # The browser's data is cleared under the open tab.
    cleared = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    add(writer, "?")
    teacher.wait_until_stored().page.reload()
    teacher.tab("Write").wait_for()
    assert page.evaluate(FILES) == {
        "work/a.py": "input()\n#mine!!?",
        "work/assignment.toml": WEEK["assignment.toml"],
    }
