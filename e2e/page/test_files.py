"""Work that travels: opened, refused, shared, and copied as text."""

import json

from playwright.sync_api import expect

from answertree.files import MAX_FILE_BYTES
from e2e.page.scripts import CHAIN
from e2e.student import Student, answers_in

SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files }) => { window.shared = await files[0].text(); };
"""


def saved_by(seed, *answers, **more):
    inputs = [{"id": n, "value": text, "type": "", "ready": True} for n, text in enumerate(answers)]
    return [{"code": "raise SystemExit", "seed": seed, "inputs": inputs, **more}]


def test_a_conflict_with_a_file_is_offered_until_the_student_chooses(work_on):
    student = work_on(CHAIN)
    student.answer_all(1, "here", "here2")
    student.open(json.dumps(saved_by("130", "there", "there2")).encode("utf-16"))
    offer = "Your file has other answers here: there → there2"
    expect(student.problem(1)).to_contain_text(offer)
    student.reload().expect_answers(1, "here", "here2", "")
    expect(student.problem(1)).to_contain_text(offer)
    expect(student.page.locator("#bar")).to_contain_text("Two sets of answers in Problem 1")
    expect(student.page.get_by_role("region", name="Your work")).to_contain_text("there → there2")

    student.button("Use the file’s answers").click()
    student.wait().expect_answers(1, "there", "there2", "")
    student.reload().click(1, 1, "here")
    student.expect_answers(1, "here", "here2", "")
    expect(student.page.get_by_text("there → there2")).to_have_count(0)


def test_a_file_signs_its_owner_in_and_anothers_is_never_merged(page, publish):
    student = Student(page, publish({"p1.py": CHAIN}).url)
    page.goto(student.url)
    student.open(saved_by(17, "mine"))
    student.expect_answers(1, "mine", "")
    box, dialog = page.get_by_role("textbox", name="Student ID"), page.get_by_role("dialog")
    expect(box).to_have_value("17")

    student.open(saved_by(17, "other", assignmentId="last-week"))
    expect(dialog).to_contain_text("another assignment, last-week")
    expect(dialog.get_by_role("button")).to_have_text(["Close"])
    page.keyboard.press("Escape")

    student.open(saved_by(18, "theirs"))
    expect(dialog).to_contain_text("the work of 18")
    student.button("Switch to 18").click()
    student.expect_answers(1, "theirs", "")
    expect(box).to_have_value("18")
    expect(student.problem(1)).not_to_contain_text("previous attempt")
    student.start("17").expect_answers(1, "mine", "")
    expect(student.problem(1)).not_to_contain_text("previous attempt")


def test_files_that_are_too_large_too_deep_or_not_ours_are_refused(work_on):
    student = work_on(CHAIN)
    student.answer(1, 1, "a")
    before = student.download()
    for content, reason in (
        (b" " * (MAX_FILE_BYTES + 1), f"larger than {MAX_FILE_BYTES // 10**6} MB"),
        (b"[" * 100_000 + b"]" * 100_000, "nested too deeply"),
        (b"%PDF-1.7\n", "PDF"),
        (b'{"name": "package"}', "does not hold saved answers"),
        (b"", "empty"),
    ):
        student.open(content)
        expect(student.page.get_by_role("status").filter(has_text=reason)).to_be_visible()
    assert student.download() == before


def test_a_phone_can_share_the_file(new_context, publish):
    phone = new_context(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    phone.add_init_script(SHARE_SHEET)
    student = Student(phone.new_page(), publish({"p1.py": CHAIN}).url).start()
    student.answer(1, 1, "a")
    student.button("Share").tap()
    shared = student.page.wait_for_function("() => window.shared").json_value()
    assert answers_in(json.loads(shared)) == [["a"]]
    expect(student.page.get_by_text("Your file is up to date")).to_be_visible()


def test_in_a_frame_that_blocks_downloads_work_moves_as_text_to_a_tab(
    page, new_context, publish, traffic
):
    site = publish({"p1.py": CHAIN})
    sandbox = "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox"
    frame = f'<iframe src="{site.url}?id=130" sandbox="{sandbox}" width="900" height="700">'
    (site.host.root / "lms.html").write_text(f'<link rel="icon" href="data:,">{frame}</iframe>')
    traffic.allowed.append(f"{site.host.origin}/lms.html")
    page.goto(f"{site.host.origin}/lms.html")
    framed = page.frame_locator("iframe")
    expect(framed.get_by_role("link", name="Work in a new tab")).to_have_attribute("href", site.url)
    framed.get_by_role("textbox", name="Answer 1").fill("a")
    framed.get_by_role("button", name="Copy as text").click()
    text = framed.get_by_role("textbox", name="Work as text").input_value()
    framed.get_by_role("button", name="Copy", exact=True).click()
    expect(framed.get_by_role("dialog").get_by_role("status")).not_to_be_empty()

    own = Student(new_context().new_page(), site.url)  # with storage of its own, as in Safari
    own.page.goto(site.url)
    expect(own.button("Start")).to_be_visible()
    expect(own.page.get_by_role("link", name="Work in a new tab")).to_have_count(0)
    own.button("Paste copied work").click()
    own.page.get_by_role("textbox", name="Work as text").fill(text)
    own.button("Add this work").click()
    own.expect_answers(1, "a", "")
