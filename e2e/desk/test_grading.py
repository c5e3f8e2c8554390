"""The Grade tab in a browser. Its rules are tested in tests/teaching/desk."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from e2e.axe import audit
from e2e.desk.grading import Grading
from e2e.desk.teacher import unzipped, upload
from e2e.page.test_keeping import kill_browser
from tests.disk import write
from tests.host.grade.course import invoke
from tests.host.grade.test_desk import ROSTER, SENT
from tests.teaching.desk.marker import COURSE, HOMEWORK, work
from tests.teaching.grading.zips import zip_of

MARKUP = "<img src=x onerror=document.title=1><b>bold</b>"
EDIT = """([path, text]) => answertreeDesk.call("write", JSON.stringify([path, text]))"""
# From the database itself, where what the desk has removed may have left a trace.
STORED = """async () => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await result(indexedDB.open("answertree-desk"));
  const keys = await result(database.transaction("work").objectStore("work").getAllKeys());
  database.close();
  return keys.filter((key) => key[2]?.startsWith("in/"));
}"""


def test_a_class_is_graded_and_marked_by_keyboard_as_the_command_would(page, desk_url, tmp_path):
    sent = zip_of(SENT | {"bell_502_2_b.json": work("131", "no", MARKUP)})
    desk, keys = Grading(page, desk_url), page.keyboard
    desk.arrive().open(HOMEWORK, "hw").go("Grade")
    desk.submit({"class.zip": sent})
    desk.roster(ROSTER.replace("hw (11)", "Essay (11)"))
    desk.sees("Several people sent a file with this student's ID.")
    page.set_viewport_size({"width": 360, "height": 700})
    audit(page, "the table")

    desk.button("Start marking").press("Enter")
    expect(desk.points("Ames 130")).to_be_focused()
    keys.type("4")
    keys.press("Tab")
    keys.type("-2: why is $k$ whole?\n")
    desk.sees(MARKUP)
    keys.press("Alt+1")
    keys.type("\n9\n2\n")  # with no pause, and each to its own student
    desk.sees('The mark for 132, problem 2: "9" is more than "proof" is worth')
    expect(desk.button("Download grades")).to_be_disabled()
    desk.button("Correct it").press("Enter")
    expect(desk.points("Cole 132")).to_be_focused()
    audit(page, "marking")
    keys.type("5")
    keys.press("ArrowUp")
    expect(desk.comment("Bell 131")).to_have_value("-2: why is $k$ whole?")
    assert desk.totals() == [("130", "8"), ("131", "4"), ("132", "9"), ("132", "6"), ("133", "")]

    page.get_by_text("Give everyone the same mark").press("Enter")
    page.get_by_label("Points for everyone").fill("50%")
    desk.sees("Left empty, the 50% that you gave everyone stands.")

    desk.section("Downloads").press("Enter")
    desk.sees("Which column of class.csv takes these grades?")
    expect(desk.button("Download filled sheet")).to_be_disabled()
    page.get_by_label("Column to fill").select_option("Essay (11)")
    desk.sees("scaled from 10 to its maximum, 100")
    desk.sees("not sure who sent the file: 132")
    audit(page, "the downloads")
    names = {"-o": "grades", "--fill": "filled sheet", "--report": "report"}
    ours = {option: desk.download(f"Download {name}") for option, name in names.items()}
    pages, marks = unzipped(desk.download("Download feedback")), desk.download("Download marks")
    expect(page.locator("#where")).not_to_contain_text("marks")
    files = {"class.zip": sent, "class.csv": ROSTER.replace("hw (11)", "Essay (11)")}
    write(write(tmp_path, files) / "hw", HOMEWORK)
    result = invoke(
        *(tmp_path / "hw", tmp_path / "class.zip", "--roster", tmp_path / "class.csv"),
        *("--marks", marks, "--grade-column", "Essay (11)", "--feedback", tmp_path / "pages"),
        *(part for option in ours for part in (option, tmp_path / option)),
    )
    assert result.exit_code == 0, result.output
    assert [
        name for name in ours if ours[name].read_bytes() != (tmp_path / name).read_bytes()
    ] == []
    assert pages == {path.name: path.read_bytes() for path in (tmp_path / "pages").iterdir()}

    desk.section("Students").press("Enter")
    desk.button("132").first.press("Enter")
    desk.sees("Right: the script gives 4 of 4")
    audit(page, "a student's work")
    desk.button("Leave this file out").press("Enter")
    desk.sees("What you downloaded is now out of date: the grades, the filled sheet")
    desk.button("132").press("Enter")
    desk.button("It is this student's").press("Enter")
    desk.sees("as you chose")
    keys.press("Escape")
    expect(desk.button("132")).to_be_focused()
    desk.section("Downloads").press("Enter")
    assert [row["Essay (11)"] for row in desk.rows("Download filled sheet")][1:4] == [
        "80",
        "40",
        "60",
    ]

    desk.section("Report").press("Enter")
    report = page.frame_locator("iframe[title='Report on the class']")
    expect(report.locator(".katex-html").first).to_be_visible()
    page.evaluate(EDIT, ["work/word.py", HOMEWORK["word.py"].replace('"yes"', '"no"')])
    desk.sees("These grades are out of date")
    expect(desk.button("Download grades")).to_be_disabled()
    desk.button("Grade again").press("Enter")
    assert desk.totals()[:2] == [("130", "4"), ("131", "8")]


def test_a_courses_marks_outlast_a_second_tab_and_a_kill_and_files_only_if_kept(
    start_browser, desk_url, tmp_path
):
    files = {"a.json": work("130"), "b.json": work("131"), "c.json": work("130", assignment="hw2")}
    first = Grading(start_browser().new_page(), desk_url)
    first.arrive().open(COURSE, "term").go("Grade")
    with (tmp_path / "scans.zip").open("wb") as huge:
        huge.truncate(900_000_000)
    first.page.get_by_label("Submissions", exact=True).set_input_files(tmp_path / "scans.zip")
    expect(first.page.get_by_role("alert")).to_contain_text("scans.zip is 900 MB")
    first.submit(files)
    first.roster("%PDF-1.7", "list.pdf")
    first.sees("list.pdf is neither CSV nor")
    first.sees("The roster cannot be read")
    first.button("Remove list.pdf").click()
    first.button("Start marking").click()
    first.points("130").fill("1")

    second = Grading(first.page.context.new_page(), first.page.url)
    second.arrive().go("Grade").sees("Your marks")
    assert second.page.evaluate(STORED) == []
    second.submit(files)
    second.page.get_by_label("Keep students' files").check()
    second.button("Start marking").click()
    second.points("131").fill("2")
    first.button("Next student").click()
    expect(first.points("131")).to_have_value("2")
    first.comment("131").press_sequentially("Half typ")
    first.wait_until_stored()
    second.wait_until_stored()
    kill_browser(tmp_path / "profile")
    with suppress(Error):
        first.page.context.close()

    desk = Grading(start_browser().new_page(), first.page.url)
    desk.arrive().go("Grade").section("Downloads").click()
    marks = [(row["id"], row["points"], row["comment"]) for row in desk.rows("Download marks")]
    assert marks == [("130", "1", ""), ("131", "2", "Half typ")]
    theirs = "assignment,id,problem,points\nhw2,130,proof,6\nhw,130,proof,5\n"
    desk.page.get_by_label("Open marks").set_input_files(upload("theirs.csv", theirs))
    desk.button("Keep mine").click()
    assert desk.totals() == [("130", "25"), ("131", "6")]
    desk.section("Students").click()
    desk.submit({"b.json": work("131", proof="A late file, of the same name.")})
    desk.sees("hw: The answer to problem 2 has changed since it was marked.")
    desk.page.get_by_label("Assignment", exact=True).select_option("hw2")
    desk.sees('Most files belong to "hw". Choose it under')
    assert desk.totals() == [("130", "10")]
    desk.button("Erase students' files").click()
    expect(desk.page.locator("#notices")).to_contain_text("erased from this browser")
    expect(desk.page.get_by_role("region", name="Grades")).to_have_count(0)
    desk.sees("Your marks")
    assert desk.page.evaluate(STORED) == []
    desk.roster("id\n130\n")
    desk.page.get_by_label("Keep students' files").check()
    desk.sees("A class list of 1 student")
    desk.button("Remove class.csv").click()
    expect(desk.page.get_by_label("Roster", exact=True)).to_be_focused()
    assert desk.page.evaluate(STORED) == []
