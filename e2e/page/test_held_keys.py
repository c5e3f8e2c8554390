"""Keys that are typed before the page knows where they go."""

import json
import random

import pytest
from playwright.sync_api import expect

from e2e.axe import audit
from e2e.page.scripts import CHAIN, EVERY_KIND, MATRIX, ONE_ANSWER
from e2e.student import Student, answers_in

# `stall()` holds back all that goes to the worker, until `resume()`. With a list of `delays`, each
# message waits for the next of them. The order of the messages stays as it was.
SLOW_WORKER = """
const send = Worker.prototype.postMessage;
let line = Promise.resolve();
window.delays = [];
window.stall = () => void (line = line.then(() => new Promise((go) => (window.go = go))));
window.resume = async () => {
  while (!window.go) await new Promise((again) => setTimeout(again, 10));
  go();
  window.go = null;
};
if (location.search.includes("stalled")) stall();
Worker.prototype.postMessage = function (...message) {
  const delay = delays.shift() ?? 0;
  const wait = () => delay && new Promise((done) => setTimeout(done, delay));
  line = line.then(wait).then(() => send.apply(this, message));
};
"""
CAUGHT_UP = "html:not(:has([data-behind], [aria-busy=true], .held))"
TWO_GROUPS = """
from answertree.author import ask_all, blank
ask_all(f"{blank.text('1')} and {blank.text('2')}", worth=0.5, require=True)
ask_all(f"{blank.text('3')} and {blank.text('4')}")
"""


@pytest.fixture
def work_on(page, work_on):
    page.add_init_script(SLOW_WORKER)
    return work_on


def ahead(student, *keys):
    """Type with the check held open. A list is of keys to press, and a string is text."""
    student.page.evaluate("stall()")
    for each in keys:
        for key in each:
            student.page.keyboard.press(key)


def caught_up(student):
    student.page.evaluate("resume()")
    student.page.wait_for_selector(CAUGHT_UP, state="attached")
    return student.wait()


def test_keys_wait_for_the_next_field_and_reach_no_other_control(work_on):
    student = work_on(MATRIX, CHAIN, ONE_ANSWER)
    student.field(1, 1).focus()
    ahead(student, "-3", ["Tab", "Tab"], "[3,-2,0]", ["Enter"])
    expect(student.page.locator(".held")).to_contain_text("[3,-2,0]")
    expect(student.page.locator(".held")).to_have_css("opacity", "1")
    expect(student.problem(1)).to_have_attribute("aria-busy", "true")
    audit(student.page, "held keys")
    caught_up(student).expect_answers(1, "-3", "[3, -2, 0]")
    student.expect_answers(2, "")

    student.field(2, 1).focus()
    ahead(student, "2", ["Enter"], "3", ["Enter"])
    student.page.keyboard.insert_text("√")  # as dictation would, with no key
    caught_up(student).expect_answers(2, "2", "3", "√")
    expect(student.field(2, 3)).to_be_focused()

    # The fields below a changed answer are still on screen, and about to be others.
    student.field(2, 1).fill("b")
    ahead(student, ["Enter"])
    student.field(2, 2).click()
    student.page.keyboard.type("b2\n")
    student.field(2, 3).focus()
    student.page.keyboard.type("b3")
    caught_up(student).expect_answers(2, "b", "b2", "b3")


def test_text_whose_field_does_not_come_is_kept_until_it_does(work_on):
    student = work_on(CHAIN, ONE_ANSWER)
    for keys in (["Enter"], ["Tab", "Tab"], ["Enter", "Tab", "Tab", "Tab"]):
        student.field(1, 1).fill("no")
        ahead(student, keys, f"early {len(keys)}", ["Enter"])
        caught_up(student).expect_answers(1, "no")
        student.expect_answers(2, "")
        expect(student.problem(1)).to_contain_text(f"its question comes: early {len(keys)}")
        expect(student.field(1, 1)).to_be_focused()
        student.field(1, 1).fill("n")
    audit(student.page, "text typed ahead")

    student.reload().answer(1, 1, "a")
    student.expect_answers(1, "a", "early 4")
    expect(student.problem(1)).not_to_contain_text("its question comes")
    expect(student.problem(1)).to_contain_text("Other text typed for answer 2: early 1")


def test_text_for_a_later_blank_waits_for_that_blank(work_on):
    student = work_on(TWO_GROUPS)
    boxes = student.problem(1).get_by_role("textbox")
    boxes.nth(1).fill("2")
    boxes.first.fill("0")
    ahead(student, ["Enter", "Tab"], "4", ["Enter"])
    caught_up(student).expect_answers(1, "0", "2")
    boxes.first.fill("1")
    boxes.first.press("Enter")
    student.wait().expect_answers(1, "1", "2", "", "4")


def test_a_download_says_when_text_reached_its_field_too_late_to_count(work_on):
    student = work_on(CHAIN)
    student.field(1, 1).fill("no")
    ahead(student, ["Enter"], "b")
    caught_up(student).field(1, 1).fill("a")
    student.page.evaluate("stall()")
    with student.page.expect_download() as download:
        student.button("Download").click()
        caught_up(student).expect_answers(1, "a", "b")
    assert answers_in(json.loads(download.value.path().read_bytes())) == [["a"]]
    expect(student.page.locator("#bar")).to_contain_text(
        "answer 2: the text on screen has not been"
    )
    assert answers_in(student.download()) == [["a", "b"]]


def test_held_keys_go_on_after_a_click_elsewhere_and_download_waits_for_them(work_on):
    student = work_on(CHAIN, ONE_ANSWER)
    student.field(1, 1).click()
    ahead(student, "a", ["Enter"], "b", ["Enter"], "c")
    student.field(2, 1).focus()
    student.page.keyboard.type("4\n")
    with student.page.expect_download() as download:
        student.button("Download").click()
        caught_up(student)
    assert answers_in(json.loads(download.value.path().read_bytes())) == [["a", "b", "c"], ["4"]]


def test_held_text_outlasts_two_escapes_and_a_reload(work_on):
    student = work_on(CHAIN)
    student.field(1, 1).focus()
    ahead(student, "a", ["Enter"], "b", ["Escape", "Escape", "Tab"])
    expect(student.button("Check")).to_be_focused()
    caught_up(student).expect_answers(1, "a", "b")

    student.field(1, 2).focus()
    ahead(student, ["Enter"], "c")
    student.reload().expect_answers(1, "a", "b", "c")


def test_a_repeated_press_does_nothing_more(work_on):
    student = work_on(CHAIN)
    student.answer(1, 1, "a")
    student.answer(1, 1, "b")
    mouse, attempt = student.page.mouse, student.button("a")
    attempt.hover()
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        student.wait()
    student.expect_answers(1, "a", "")

    student.field(1, 2).fill("a2")
    for _ in range(3):
        student.page.keyboard.down("Enter")
        student.wait()
    student.page.keyboard.up("Enter")
    student.expect_answers(1, "a", "a2", "")
    expect(student.problem(1)).not_to_contain_text("Not accepted")


class Typist:
    """Works through the assignment by keyboard, waiting after each key, and notes the keys."""

    def __init__(self, student, seed):
        self.student, self.random, self.keys = student, random.Random(seed), []

    def press(self, *keys):
        for key in keys:
            self.keys.append(key)
            self.student.page.keyboard.press(key)
            if len(key) > 1:
                self.student.page.wait_for_selector(CAUGHT_UP, state="attached")

    def write(self, text):
        slip = self.random.choice([[], ["x", "Backspace"], ["x", "ArrowLeft", "Delete"]])
        self.press(text[0], *slip, *text[1:])

    def tab_to(self, problem, answer, key="Tab"):
        part = self.student.part(problem, answer)
        while not part.evaluate("part => !!part.querySelector('[data-field]:focus')"):
            assert len(self.keys) < 400
            self.press(key)

    def move_on(self, problem, answer):
        self.press(self.random.choice(["Enter", "Tab"]))
        self.tab_to(problem, answer)

    def work(self):
        self.tab_to(1, 1)
        self.press(*"no", "Enter", "Control+a")
        for number, text in enumerate(["a", "a2"], 2):
            self.write(text)
            self.move_on(1, number)
        self.tab_to(1, 1, "Shift+Tab")
        self.press("b", "Enter", "Tab")  # which takes the suggestion
        self.tab_to(1, 3)
        self.write("b3")
        self.move_on(2, 1)
        self.write("-3")
        self.move_on(2, 2)
        self.press(*"1 2", "Shift+Enter", *"3 4", "Enter", "Control+a", *"[7, 8]", "Enter")
        self.press("ArrowUp")
        self.tab_to(3, 1)
        self.press(" ")
        self.move_on(3, 2)
        self.press("ArrowDown")
        self.move_on(3, 3)
        self.press(*"So", "Enter", *"there")
        self.tab_to(4, 1)
        self.press("2", "Tab", "9", "Tab", "ArrowDown", "Shift+Tab", "Shift+Tab", "1", "Enter")
        self.write("done")
        self.move_on(5, 1)
        self.press("4", "Enter")
        return self.keys


BLANKS = """
from answertree.author import ask_all, blank
ask_all(f"{blank.text('1')}, {blank.text('2')} and {blank.choice('up', ['up', 'down'])}.")
input("And then?")
"""
PROBLEMS = (CHAIN, MATRIX, EVERY_KIND, BLANKS, ONE_ANSWER)
ASSIGNMENT = {f"p{number}.py": script for number, script in enumerate(PROBLEMS, 1)}
ANSWERS = [
    ["b", "a2", "b3"],
    ["-3", "[[[1,2],[3,4]]]"],
    ["true", "$3^2$", "So\nthere"],
    ['["1","9","up"]', "done"],
    ["4"],
]


@pytest.mark.parametrize(
    ("seed", "waiting_for"), [(1, "checks"), (2, "python"), (3, "last view"), (4, "ui")]
)
def test_typing_at_full_speed_ends_as_typing_slowly_does(new_context, publish, seed, waiting_for):
    slow = Student(new_context().new_page(), publish(ASSIGNMENT).url).start()
    slow.page.locator("main").focus()
    keys = Typist(slow, seed).work()
    assert answers_in(slow.download()) == ANSWERS
    slow.page.close()

    context = new_context(service_workers="block")
    context.add_init_script(SLOW_WORKER)
    page = context.new_page()
    student = Student(page, slow.url)
    if waiting_for != "python":
        student.start().wait_until_stored()
    if waiting_for == "ui":
        context.route("**/*micropython*", lambda route: None)
    if waiting_for != "checks":
        page.goto(f"{student.url}?id=130&stalled", wait_until="commit")
        (student.problem(5) if waiting_for == "python" else student.field(5, 1)).wait_for()
    delays = random.Random(seed).choices([0, 0, 5, 30, 150, 400], k=60)
    page.evaluate("(all) => void delays.push(...all)", delays)
    page.locator("main").focus()
    for number, key in enumerate(keys):
        page.keyboard.press(key)
        if number == len(keys) * 2 // 3 and waiting_for != "checks":
            expect(page.locator("html")).to_have_attribute("data-python", "loading")
            context.unroute_all(behavior="ignoreErrors")
            page.evaluate("void resume()")
    page.wait_for_selector(CAUGHT_UP, state="attached")
    assert answers_in(student.wait().download()) == ANSWERS
    expect(page.locator("#problems")).not_to_contain_text("Typed ahead")
