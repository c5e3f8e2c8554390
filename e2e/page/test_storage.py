"""Tabs that die or multiply, and storage that is full, refused, damaged or evicted."""

import contextlib

from playwright.sync_api import Error, expect

from e2e.page.scripts import CHAIN, ONE_ANSWER
from e2e.student import Student, answers_in

FILL_STORAGE = """() => {
  let filler = "";
  for (let size = 1 << 22; size; size >>= 1) {
    try {
      for (;;) filler = localStorage.filler = filler + "x".repeat(size);
    } catch { continue; }
  }
}"""

REFUSE_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, {
    get() { throw Object.assign(new Error("Access is denied"), { name: "SecurityError" }); },
  });
}
"""

# It also keeps this tab from storing anything after the run, as if it were closed at once.
LEAVE_NOTES_OF_A_SECOND_TAB = """() => {
  const { setItem } = Storage.prototype;
  let hasRun = false;
  Storage.prototype.setItem = function (key, text) {
    if (hasRun && key.endsWith("/state")) throw new Error("closed");
    setItem.call(this, key, text);
    if (!key.endsWith("/running")) return;
    setItem.call(this, key.replace(/[^/]*.running$/, "second/running"), text);
    hasRun = true;
    IDBObjectStore.prototype.put = () => {};
  };
}"""

TYPE_AND_HIDE = """(field) => {
  field.focus();
  document.execCommand("insertText", false, "a");
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
STORED = "() => Object.fromEntries(Object.entries(localStorage))"


def test_a_tab_killed_straight_after_a_keystroke_loses_nothing(context, publish):
    site = publish({"p1.py": CHAIN})
    student = Student(context.new_page(), site.url).start()
    student.answer(1, 1, "a")
    killer = context.new_cdp_session(student.page)
    student.field(1, 2).press_sequentially("last key")
    with student.page.expect_event("crash"), contextlib.suppress(Error):
        killer.send("Page.navigate", {"url": "chrome://crash"})  # no handler of the page's runs

    Student(context.new_page(), site.url).start().expect_answers(1, "a", "last key")


def test_two_tabs_keep_both_sets_of_answers(context, publish):
    site = publish({"p1.py": CHAIN, "p2.py": ONE_ANSWER})
    one, other = (Student(context.new_page(), site.url).start() for _ in range(2))
    one.answer_all(1, "a", "a2")
    other.answer(2, 1, "4")
    other.expect_answers(1, "a", "a2", "")
    one.expect_answers(2, "4")

    one.answer(1, 1, "from one")
    other.answer_all(1, "from other", "later")
    one.page.close()
    other.page.close()

    third = Student(context.new_page(), site.url).start()
    third.expect_answers(1, "from other", "later", "")
    expect(third.part(1, 1)).to_contain_text("2 previous attempts")
    third.click(1, 1, "a")
    assert answers_in(third.download()) == [["a", "a2"], ["4"]]
    third.wait_until_stored()
    assert sum(key.endswith("/state") for key in third.page.evaluate(STORED)) == 1


def test_a_tab_closed_while_repeating_anothers_run_does_not_stop_that_answer(context, publish):
    site = publish({"p1.py": CHAIN})
    student = Student(context.new_page(), site.url).start()
    student.page.evaluate(LEAVE_NOTES_OF_A_SECOND_TAB)
    student.answer(1, 1, "a")
    student.page.close()

    Student(context.new_page(), site.url).start().expect_answers(1, "a", "")


def test_full_storage_is_reported_and_saving_resumes_when_there_is_room(work_on):
    student = work_on(CHAIN)
    student.answer(1, 1, "a")
    student.wait_until_stored()
    student.page.evaluate(FILL_STORAGE)

    student.answer(1, 2, "a2")
    warning = student.page.get_by_role("alert")
    expect(warning).to_contain_text("may not be saved: this browser’s storage is full")
    expect(student.page.get_by_text("Saving is not assured")).to_be_visible()
    expect(student.page.get_by_text("Saved on this device")).to_be_hidden()
    assert answers_in(student.download()) == [["a", "a2"]]

    student.page.evaluate("localStorage.removeItem('filler')")
    student.answer(1, 3, "a3")
    expect(student.page.get_by_text("Saved on this device")).to_be_visible()
    student.reload().expect_answers(1, "a", "a2", "a3")


def test_with_storage_refused_the_page_works_on_even_through_a_restart(page, work_on):
    page.add_init_script(REFUSE_STORAGE)
    hangs = CHAIN + "while third == 'hang': pass"
    student = work_on(hangs, settings="time_limit = 4")
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    student.answer_all(1, "a", "a2", "a3")
    student.answer(1, 3, "hang")
    student.click(1, 3, "a3")
    with page.expect_download():
        student.button("Save to a file").click()
    assert answers_in(student.download()) == [["a", "a2", "a3"]]


def test_with_storage_refused_even_a_lone_draft_is_not_left_without_a_question(page, work_on):
    page.add_init_script(REFUSE_STORAGE)
    field = work_on(CHAIN).field(1, 1)
    field.click()
    field.press_sequentially("unchecked")
    leaving = "() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    page.wait_for_function(leaving)


def test_damaged_storage_is_reported_and_never_overwritten(work_on):
    student = work_on(CHAIN)
    student.answer(1, 1, "a")
    student.wait_until_stored()
    stored = student.page.evaluate(STORED)
    ((key, state),) = (entry for entry in stored.items() if entry[0].endswith("/state"))
    prefix = key.rsplit("/", 2)[0]
    damaged = {
        f"{prefix}/cut/state": state[: len(state) // 2],
        f"{prefix}/newer/state": '{"format": 99}',
        f"{prefix}/cut/log": '[{"type": "dra',
        f"{prefix}/odd/log": '[null, {"type": "draft", "tab": "odd", "seq": 1, "at": 1}]',
        f"{prefix}/odd/running": "{",
    }
    student.page.evaluate("(damaged) => Object.assign(localStorage, damaged) && null", damaged)

    student.reload().expect_answers(1, "a", "")
    expect(student.page.get_by_role("alert")).to_contain_text("could not be read")
    student.answer(1, 2, "a2")
    student.reload().expect_answers(1, "a", "a2", "")
    assert student.page.evaluate(STORED).items() >= damaged.items()


def test_a_tab_hidden_straight_after_a_key_keeps_the_view_that_it_then_paints(work_on):
    student = work_on(CHAIN)
    student.field(1, 1).evaluate(TYPE_AND_HIDE)
    expect(student.problem(1)).to_contain_text("In progress")
    student.wait_until_stored()


def test_the_page_guards_against_eviction(page, work_on):
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    student = work_on(CHAIN)
    fresh = page.get_by_text("Changes not downloaded yet")
    expect(fresh).to_be_hidden()
    student.answer(1, 1, "a")
    assert page.evaluate("window.asked")
    expect(fresh).to_be_visible()
    student.download()
    student.reload()
    expect(page.get_by_text("Your file is up to date")).to_be_visible()
    student.answer(1, 2, "a2")
    expect(fresh).to_be_visible()

    student.wait_until_stored()
    page.evaluate("localStorage.clear()")  # a tab hears nothing of an eviction
    student.answer(1, 3, "a3")
    student.reload().expect_answers(1, "a", "a2", "a3")
