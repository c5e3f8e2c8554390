"""The Write tab. Its preview starts a Python of its own, so one visit does it all."""

import re

from playwright.sync_api import expect

from e2e.axe import audit
from e2e.desk.teacher import Teacher, upload
from e2e.desk.writer import Writer

SUM = """\
from answertree.author import ask_all, blank
import random
n = random.randint(100, 999)
ask_all(f"Seed's number {n}. Two and two: {blank.number(4, label='sum')}")
"""
SETTINGS = (
    '# Keep me.\ntitle = "Old"  # and me\ntime_limit = 600\n\n[[problem]]\nscript = "sum.py"\n'
)
SETTINGS += "guard = false\n"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="9"/>'
DRAGGED = """(text) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], "dot.svg"));
  return transfer;
}"""
CHOSEN_AFTER_A_REDRAWING = """(chooser, { files }) => {
  chooser.replaceWith(chooser.cloneNode());
  chooser.files = files;
  chooser.dispatchEvent(new Event("change", { bubbles: true }));
}"""
REACHES = """\
import js
for name, reach in dict(
    network=lambda: (x := js.XMLHttpRequest.new(), x.open("GET", "{url}", False), x.send()),
    database=lambda: js.indexedDB.open("any"),
    cache=lambda: js.caches.keys(),
).items():
    try:
        reach()
        print(name, "reached;")
    except Exception:
        print(name, "refused;")
js.fetch("{url}").catch(lambda error: None)
input("origin " + js.origin)
"""
COURSE = {
    "course.toml": '[[assignment]]\nfolder = "one"\n\n[[assignment]]\nfolder = "two"\n',
    "one/assignment.toml": SETTINGS,
    "one/sum.py": SUM,
    "two/old.py": "input('Déjà vu?')",
}


def test_a_teacher_writes_beside_the_students_page(page, desk_url, host):
    teacher = Teacher(page, desk_url).arrive().open(COURSE)
    writer = Writer(teacher)
    for step in (
        follows_edits_and_keeps_answers,
        puts_errors_on_their_lines,
        completes_and_lets_the_keyboard_go,
        shows_dropped_pictures,
        edits_settings,
        survives_a_hang,
    ):
        step(writer)

    secret = f"{desk_url}reached"  # the desk's own policy would allow this
    writer.rewrite(REACHES.format(url=secret))
    expect(problem(writer)).to_contain_text(
        re.compile(r"network refused;\s*database refused;\s*cache refused;\s*origin null")
    )
    frame = page.locator("#preview iframe").element_handle().content_frame()
    assert frame.evaluate("try { parent.document } catch (error) { error.name }") == "SecurityError"

    page.get_by_role("button", name="two", exact=True).click()
    expect(writer.editing("two/old.py")).to_have_text("input('Déjà vu?')")
    expect(problem(writer)).to_contain_text("Déjà vu?")
    data = upload("old.csv", "Déjà,1".encode("utf-16"))
    page.get_by_label("Add pictures or files").set_input_files(data)
    teacher.button("two/old.csv").click()
    expect(writer.editing("two/old.csv")).to_have_text("Déjà,1")
    teacher.button("Let scripts open it").click()
    expect(teacher.button("Let scripts open it")).to_have_count(0)
    teacher.button("From the gallery").click()
    page.get_by_role("button", name="A moon's orbit").wait_for()
    audit(page, "gallery")
    page.get_by_role("button", name="Rates of growth").click()
    expect(writer.preview.get_by_role("heading", name="Rates of growth")).to_be_visible()
    teacher.button("Solution").click()
    expect(writer.preview.locator(".solution .worked")).to_be_visible()
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    audit(page, "a phone, in the dark")

    saved = teacher.saved()
    assert saved["two/old.csv"] == data["buffer"]  # it was only looked at
    assert saved["two/assignment.toml"].startswith(b'include = ["old.csv"]')
    settings, dues = re.subn(
        r"due = 2027-01-15T23:59:00\S+\n", "", saved["one/assignment.toml"].decode()
    )
    assert (settings, dues) == (SETTINGS.replace("Old", "New"), 1)
    assert not [path for path in host.requests if "reached" in path]


def problem(writer):
    return writer.preview.locator(".problem").first


def follows_edits_and_keeps_answers(writer):
    page, answer = writer.page, writer.preview.get_by_role("textbox", name="sum")
    answer.fill("5")
    answer.press("Enter")
    expect(problem(writer).locator(".status.wrong")).to_be_visible()
    audit(page, "writing")
    writer.rewrite(SUM.replace("two: {blank.number(4", "three: {blank.number(5"))
    expect(problem(writer)).to_contain_text("Two and three")
    expect(problem(writer).locator(".status.correct")).to_be_visible()
    expect(answer).to_have_value("5")
    expect(writer.editor).to_be_focused()
    assert starts(page) == 1

    expect(problem(writer)).to_contain_text("number 237")
    writer.teacher.button("Next seed").click()
    expect(problem(writer)).to_contain_text("number 983")
    expect(answer).to_have_value("")
    page.get_by_label("Seed", exact=True).fill("1")
    expect(answer).to_have_value("5")


def starts(page):
    frame = page.locator("#preview iframe").element_handle().content_frame()
    return frame.evaluate("performance.getEntriesByName('answertree:python').length")


def puts_errors_on_their_lines(writer):
    marked = writer.page.locator(".cm-lintRange-error")
    writer.rewrite(SUM.replace("import random", "import random as"))
    expect(writer.faults).to_contain_text("Line 2 SyntaxError")
    expect(problem(writer)).to_contain_text("Two and three")  # the last that could be read
    audit(writer.page, "a mistake")
    writer.rewrite(SUM.replace("randint", "randit"))
    expect(writer.faults).to_contain_text("Line 3 AttributeError")
    expect(marked.first).to_contain_text("n")
    writer.teacher.button("Line 3").click()
    expect(writer.page.locator(".cm-activeLine")).to_contain_text("randit")
    writer.rewrite(SUM)
    expect(writer.faults).to_be_empty()
    expect(marked).to_have_count(0)


def completes_and_lets_the_keyboard_go(writer):
    page, keyboard = writer.page, writer.page.keyboard
    keyboard.type("equiva")
    page.get_by_role("option", name="equivalent").click()
    expect(writer.editor).to_contain_text("import equivalent, ask_all, blank")
    writer.rewrite("pass")
    keyboard.press("Tab")
    assert writer.editor.text_content() == "    pass"
    keyboard.press("Escape")
    keyboard.press("Shift+Tab")
    expect(writer.teacher.button("Delete")).to_be_focused()
    keyboard.press("Tab")
    expect(writer.editor).to_be_focused()
    keyboard.press("Tab")  # nothing was typed, so it passes through
    expect(writer.editor).not_to_be_focused()
    assert writer.editor.text_content() == "    pass"
    writer.rewrite(SUM.rstrip())


def shows_dropped_pictures(writer):
    page = writer.page
    files = page.evaluate_handle(DRAGGED, DOT.format(11))
    writer.editor.dispatch_event("drop", {"dataTransfer": files})
    page.get_by_label("Describe it").fill("A dot")
    page.keyboard.press("Enter")
    picture = writer.preview.get_by_role("img", name="A dot")
    expect(picture).to_have_js_property("naturalWidth", 11)
    larger = page.evaluate_handle(DRAGGED, DOT.format(22))
    page.get_by_label("Add pictures or files").evaluate(CHOSEN_AFTER_A_REDRAWING, larger)
    writer.teacher.button("Replace").click()
    expect(picture).to_have_js_property("naturalWidth", 22)


def edits_settings(writer):
    page = writer.page
    writer.teacher.button("Settings").click()
    title = page.get_by_label("Title").first
    title.fill("")
    title.press_sequentially("New")
    expect(writer.preview.get_by_role("heading", name="New", level=1)).to_be_visible()
    page.get_by_label("Seconds for one run").fill("soon")
    expect(page.get_by_text("must be a number of seconds")).to_be_visible()
    page.get_by_label("Due").fill("2027-01-15T23:59")
    expect(writer.preview.locator("#masthead")).to_contain_text("2027")
    audit(page, "settings")
    page.get_by_role("button", name="sum", exact=True).click()
    expect(writer.editing("one/sum.py")).to_be_visible()


def survives_a_hang(writer):
    writer.settled()
    writer.rewrite("while True: pass")
    expect(problem(writer)).to_have_attribute("aria-busy", "true")
    assert writer.teacher.wait_until_stored().saved()["one/sum.py"] == b"while True: pass"
    writer.rewrite("input('Mended')")  # long before its time limit
    expect(problem(writer)).to_contain_text("Mended")
    assert starts(writer.page) == 2
