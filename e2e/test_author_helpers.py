from playwright.sync_api import expect

from e2e.student import Student

SCRIPT = """
from answertree.author import ask_number, close, hint, picture, require

picture('<svg viewBox="0 0 9 9" width="40"><circle cx="4" cy="4" r="3"/></svg>', "A disc")
hint("Halve it.")
require(close(ask_number("Half of 3?"), 1.5), "Not half.")
print("Well done.")
"""


def test_a_helper_question_shows_its_picture_hint_slip_and_preview(page, publish):
    student = Student(page, publish({"half.py": SCRIPT}).url).start()
    problem = student.problem(1)
    expect(problem.get_by_role("img", name="A disc")).to_be_visible()
    expect(problem.get_by_text("Halve it.")).to_be_hidden()
    problem.get_by_text("Hint", exact=True).click()
    expect(problem.get_by_text("Halve it.")).to_be_visible()

    student.answer(1, 1, "1,500")
    expect(problem).to_contain_text("could mean 1500 or 1.500")
    expect(student.field(1, 1)).to_have_value("1,500")

    student.field(1, 1).fill("1,5")
    expect(problem.locator("math mn")).to_have_text("1.5")
    student.field(1, 1).press("Enter")
    expect(problem).to_contain_text("Well done.")


SHARED = {
    "assignment.toml": 'include = ["_common.py", "n.csv", "key.csv"]',
    "_common.py": "from answertree.author import *\nn = int(open('n.csv').read())",
    "n.csv": "9",
    "key.csv": "not for students",
    "t.py": """
from _common import *

t = distribution.student_t(n)
print(plot(t.pdf, description="A bell."), f"Cut off at {t.inv_cdf(0.975):.3f}.")
download("mine.csv", f"größe\\n{n}")
require(ask_number() == n, "No.")
""",
    "t_Solution.py": "print(open('key.csv').read())",
}


def test_a_plot_a_download_and_included_files_work_on_the_page(page, publish):
    site = publish(SHARED)
    assert "not for students" not in (site.folder / "index.html").read_text(encoding="utf-8")
    page.emulate_media(color_scheme="dark")
    student = Student(page, site.url).start()
    problem = student.problem(1)
    expect(problem).to_contain_text("Cut off at 2.262.")
    figure = problem.get_by_role("img", name="A bell.")
    ink = problem.evaluate("problem => getComputedStyle(problem).color")
    expect(figure).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(figure.get_by_text("−5", exact=True)).to_have_css("fill", ink)

    with page.expect_download() as saving:
        problem.get_by_role("link", name="mine.csv").click()
    assert saving.value.suggested_filename == "mine.csv"
    assert saving.value.path().read_text(encoding="utf-8-sig") == "größe\n9"
    student.answer(1, 1, "9")
    expect(problem).to_contain_text("Correct")
