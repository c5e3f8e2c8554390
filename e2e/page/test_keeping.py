"""The promise that no answer is lost, for a crashed browser, a second device and a hurried hand."""

import json
import os
import signal
from contextlib import suppress

import psutil
from playwright.sync_api import Error, expect

from e2e.axe import audit
from e2e.page.scripts import CHAIN, HANGS, MATRIX, ONE_ANSWER
from e2e.page.test_belonging import erase
from e2e.page.test_hangs import RUNNING
from e2e.page.test_held_keys import SLOW_WORKER
from e2e.page.test_storage import FILL_STORAGE
from e2e.runtime.support import wait_until_offline_ready
from e2e.runtime.test_offline import look_for_updates
from e2e.student import Student, answers_in

SAVED, UP_TO_DATE = "Saved on this device", "Your file is up to date"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

# Until `release()`, keeps a transaction open that every write to the disk's copy must wait for.
HOLD_THE_DISK = """() => new Promise((held) => {
  indexedDB.open("answertree-work").onsuccess = ({ target }) => {
    const store = target.result.transaction("keys", "readwrite").objectStore("keys");
    let holding = true;
    window.release = () => (holding = false);
    const again = () => holding && (store.count().onsuccess = again);
    held(void again());
  };
})"""
NOTE_DURABILITY = """
const begin = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (...given) {
  const transaction = begin.apply(this, given);
  if (this.name === "answertree-work") window.durability = transaction.durability;
  return transaction;
};
"""
# Once `missed` is a list, news from other tabs piles up there, as it does for a frozen tab.
SLEEP = """addEventListener("storage", (event) => {
  if (!window.missed || !event.isTrusted) return;
  event.stopImmediatePropagation();
  missed.push(new StorageEvent("storage", { key: event.key, newValue: event.newValue }));
})"""
KEEP_NO_VIEW = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...given) {
    return this.name === "views" ? this.count() : put.apply(this, given);
  };
}"""


def kill_browser(profile):
    """End every process of the browser on this profile, with no chance to write anything out."""
    ours = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"--user-data-dir={profile}" in " ".join(process.cmdline()):
                ours += [process, *process.children(recursive=True)]
    assert ours
    for sent in (signal.SIGSTOP, signal.SIGKILL):
        for process in ours:
            with suppress(ProcessLookupError):
                os.kill(process.pid, sent)
    psutil.wait_procs(ours)


def test_a_killed_browser_loses_nothing_that_was_shown_as_saved(start_browser, publish, tmp_path):
    site = publish({"p1.py": CHAIN, "p2.py": CHAIN})
    student = Student(start_browser().new_page(), site.url).start()
    student.answer_all(1, "a", "a2", "a3")
    student.answer_all(2, "b", "b2")
    student.field(2, 3).fill("draft")
    expect(student.page.get_by_text(SAVED)).to_be_visible()
    kill_browser(tmp_path / "profile")
    with suppress(Error):
        student.page.context.close()

    student = Student(start_browser().new_page(), site.url).start()
    student.expect_answers(1, "a", "a2", "a3")
    student.expect_answers(2, "b", "b2", "draft")


def test_saved_waits_for_the_disk_and_either_store_alone_restores_the_work(page, work_on):
    page.add_init_script(NOTE_DURABILITY)
    student = work_on(CHAIN)
    student.answer(1, 1, "a")
    expect(page.get_by_text(SAVED)).to_be_visible()
    assert page.evaluate("window.durability") == "strict"

    page.evaluate(HOLD_THE_DISK)
    student.answer(1, 2, "a2")
    student.wait_until_stored()
    expect(page.get_by_text("Saving…")).to_be_visible()
    expect(page.get_by_text(SAVED)).to_have_count(0)
    page.evaluate("release()")
    student.field(1, 3).fill("draft")
    expect(page.get_by_text(SAVED)).to_be_visible()

    tools = page.context.new_cdp_session(page)
    for lost in ("local_storage", "indexeddb"):
        origin = page.evaluate("location.origin")
        page.goto("about:blank")
        tools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": lost})
        student.start().expect_answers(1, "a", "a2", "draft")


def test_with_one_store_failing_the_page_promises_nothing_and_the_other_keeps_the_work(
    page, publish
):
    student = Student(page, publish({"p1.py": CHAIN}).url).start()
    student.answer(1, 1, "a")
    student.wait_until_stored()
    wait_until_offline_ready(page)
    page.evaluate(FILL_STORAGE)
    student.answer(1, 2, "a2")
    publish({"p1.py": CHAIN + "print('Well done.')"})
    look_for_updates(page)
    expect(page.get_by_text("Your teacher has updated")).to_contain_text("download it before")

    page.on("dialog", lambda leaving: leaving.accept())
    student.reload().expect_answers(1, "a", "a2", "")
    page.evaluate("localStorage.removeItem('filler')")
    page.evaluate("IDBObjectStore.prototype.put = () => { throw new Error('No room') }; null")
    student.answer(1, 3, "a3")
    expect(page.get_by_text("Saving is not assured")).to_be_visible()
    student.reload().expect_answers(1, "a", "a2", "a3")


def test_work_finished_on_another_device_is_what_is_handed_in(new_context, publish):
    site = publish({"p1.py": CHAIN, "p2.py": MATRIX})
    home, away = (Student(new_context().new_page(), site.url) for _ in range(2))
    home.page.add_init_script("const { now } = Date; Date.now = () => now() + 86_400_000;")
    home.start().answer_all(1, "a", "no")
    home.answer(2, 1, "7")
    away.start().open(first := home.download())
    away.expect_answers(1, "a", "no")
    away.answer(1, 2, "a2")
    away.answer(2, 2, "1 2; 3")
    expect(home.page.get_by_text(UP_TO_DATE)).to_be_visible()

    for file in (away.download(), first):
        home.open(file)
        expect(home.page.get_by_text("Your file is open")).to_be_visible()
        home.expect_answers(1, "a", "a2", "")
        home.reload().expect_answers(2, "7", "1 2; 3")
        expect(home.page.get_by_text("Changes not downloaded yet")).to_be_visible()
    assert answers_in(home.download()) == [["a", "a2"], ["7"]]


def test_a_file_is_not_up_to_date_after_a_draft_and_says_what_it_holds(work_on):
    student = work_on(MATRIX)
    student.answer_all(1, "7", "[1, 0]")
    student.download()
    expect(student.page.get_by_text(UP_TO_DATE)).to_be_visible()
    student.field(1, 2).fill("[9, 9")
    student.reload()
    expect(student.page.get_by_text("Changes not downloaded yet")).to_be_visible()
    student.button("Sign out").click()
    expect(student.page.get_by_role("dialog")).to_contain_text("not in any downloaded file")
    student.button("Close").click()

    assert answers_in(student.download()) == [["7", "[[[1],[0]]]"]]
    expect(student.page.locator("#bar").get_by_role("status")).to_contain_text("[1, 0]")


def test_a_download_that_a_frame_may_have_blocked_is_not_called_up_to_date(page, publish, traffic):
    site = publish({"p1.py": CHAIN})
    frame = f'<iframe src="{site.url}?id=130" sandbox="allow-scripts allow-same-origin" '
    frame += 'width="900" height="700"></iframe>'
    (site.host.root / "lms.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    traffic.allowed.append(f"{site.host.origin}/lms.html")
    page.goto(f"{site.host.origin}/lms.html")
    student = Student(page.frames[1], "").wait()
    student.answer(1, 1, "a")
    student.button("Download").click()
    expect(student.page.get_by_text("Check that your file arrived")).to_be_visible()
    student.button("Sign out").click()
    expect(student.page.get_by_role("dialog")).to_contain_text("may not be in any downloaded file")


def test_a_closed_tabs_draft_neither_wins_nor_is_lost(context, publish):
    site = publish({"p1.py": CHAIN})
    closed, other = (Student(context.new_page(), site.url) for _ in range(2))
    # As if it were asleep in the background.
    other.page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    closed.start().wait_until_stored()
    other.start()
    closed.page.evaluate("Worker.prototype.postMessage = () => {}")  # closed before any reply
    closed.field(1, 1).fill("7")
    closed.page.close()

    other.answer(1, 1, "2")
    assert answers_in(other.download()) == [["2"]]
    other.reload().expect_answers(1, "2", "")
    expect(other.problem(1)).to_contain_text("Other text typed for answer 1: 7")
    audit(other.page, "a draft from another tab")
    other.button("Put it in the field").click()
    expect(other.field(1, 1)).to_have_value("7")


def test_a_tab_that_hears_late_of_an_erase_leaves_newer_work_alone(context, publish):
    site = publish({"p1.py": CHAIN})
    awake, asleep = (Student(context.new_page(), site.url) for _ in range(2))
    asleep.page.add_init_script(SLEEP)
    awake.start().answer(1, 1, "old")
    asleep.start().wait_until_stored()
    asleep.page.evaluate("window.missed = []")
    erase(awake)
    awake.sign_in("130").answer(1, 1, "new")
    awake.wait_until_stored()
    awake.page.close()

    asleep.page.evaluate("dispatchEvent(missed.find(({ key }) => key.endsWith('/erased')))")
    expect(asleep.button("Start")).to_be_visible()
    asleep.sign_in("130").expect_answers(1, "new", "")
    expect(asleep.problem(1)).not_to_contain_text("previous attempt")


def test_typing_into_an_outdated_last_view_keeps_the_draft_that_it_lacks(new_context, publish):
    context = new_context(service_workers="block")
    site = publish(dict.fromkeys(("p1.py", "p2.py"), "input()  #matrix"))
    student = Student(page := context.new_page(), site.url).start()
    student.wait_until_stored()
    page.evaluate(KEEP_NO_VIEW)
    for problem in (1, 2):
        student.field(problem, 1).fill(f"[{problem}, 0")
    student.wait_until_stored(outdated_view=True)

    page.add_init_script(SLOW_WORKER)
    context.route("**/*micropython*", lambda route: None)
    page.goto(f"{site.url}?id=130&stalled", wait_until="commit")
    expect(page.get_by_role("textbox", name="Student ID")).to_have_value("130")
    student.field(1, 1).press_sequentially("[7")
    context.unroute_all(behavior="ignoreErrors")
    expect(page.get_by_role("progressbar")).to_be_visible()  # which the UI draws
    student.field(2, 1).press_sequentially("8")
    page.evaluate("resume()")
    student.wait()
    for problem in (1, 2):
        expect(student.problem(problem)).to_contain_text(f"typed for answer 1: [{problem}, 0")


def test_a_download_while_python_is_busy_holds_the_latest_answers(work_on):
    student = work_on(HANGS, CHAIN, settings="time_limit = 600")
    student.field(1, 1).fill("hang")
    student.field(1, 1).press("Enter")
    student.page.wait_for_function(RUNNING)
    student.field(2, 1).fill("meanwhile")
    saved = student.download()
    assert answers_in(saved) == [["hang"], ["meanwhile"]]
    assert "pendingEvents" not in json.dumps(saved)


def test_a_file_chosen_on_the_id_screen_opens_though_start_is_pressed(new_context, publish):
    site, held = publish({"p1.py": ONE_ANSWER}), []
    context = new_context(service_workers="block")
    context.route("**/worker*.js", lambda route: held.append(route))
    student = Student(context.new_page(), site.url)
    student.page.goto(site.url)
    student.open([{"seed": "130", "inputs": [{"value": "4"}]}])
    expect(student.page.get_by_text("Reading your file")).to_be_visible()
    student.page.get_by_role("textbox", name="Student ID").fill("130")
    student.button("Start").click()
    student.button("Yes, continue").click()
    context.unroute_all(behavior="ignoreErrors")
    student.wait().expect_answers(1, "4")


def test_a_repeated_press_passes_neither_confirmation(new_context, publish):
    student = Student(new_context(**PHONE).new_page(), publish({"p1.py": CHAIN}).url)
    page = student.page
    page.goto(student.url)
    page.get_by_role("textbox", name="Student ID").fill("130")
    for _ in range(4):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert student.button("Yes, continue").is_visible()
    page.keyboard.press("Enter")
    student.wait().answer(1, 1, "a")

    student.button("Sign out").click()
    box = student.button("Erase my work…").bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    tools = page.context.new_cdp_session(page)
    for count in (1, 2):  # as the browser counts them, however slow the machine
        for kind in ("mousePressed", "mouseReleased"):
            tools.send("Input.dispatchMouseEvent", {"type": kind, "clickCount": count, **spot})
    assert student.button("Erase and sign out").is_visible()
