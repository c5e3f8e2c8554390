"""What a script prints is the same on the page, on paper and in feedback."""

import re

from playwright.sync_api import expect

from e2e import printing
from e2e.axe import audit
from e2e.student import Student
from tests.host.grade.course import invoke

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle r="4"/></svg>'
NAMES = ("LINKS", "PRICES", "LISTING", "MATHJAX", "WIDE", "ARABIC")
FILES = {f"p{number}.py": getattr(printing, name) for number, name in enumerate(NAMES, 1)}
ESSAY = "\n".join(f"Line {number} of a long answer." for number in range(30))
PHONE, PAPER = {"width": 360, "height": 700}, {"width": 680, "height": 900}


def test_the_page_its_printout_and_feedback_show_the_same(new_context, publish, traffic, tmp_path):
    site = publish(FILES | {"dot.svg": DOT, "sheet.pdf": "%PDF-1.4"})
    browser = new_context(viewport=PHONE, color_scheme="dark")
    page = browser.new_page()
    student = Student(page, site.url).start()
    student.field(1, 1).get_by_role("radio").first.check()
    page.keyboard.press("Enter")
    for problem, answers in enumerate([["60"], ["1"], ["1", "2"], [ESSAY], ["-3/4"]], 2):
        student.wait().answer_all(problem, *answers)
    student.download_to(tmp_path / "class" / "130.json")
    graded = invoke(site.source, tmp_path / "class", "--native", "--feedback", tmp_path / "pages")
    assert graded.exit_code == 0, graded.output

    site.host.stop()
    (written,) = (tmp_path / "pages").glob("*.html")
    traffic.allowed.append(written.as_uri())
    feedback = browser.new_page()
    feedback.goto(written.as_uri())

    on_page = page.evaluate(printing.PRINTED, "#problems div.printed:not(.typed)")
    in_feedback = feedback.evaluate(printing.PRINTED, "div.printed:not(.typed, [data-tex])")
    assert len(on_page) == 10  # seven questions and three reasons
    assert in_feedback == on_page
    expect(feedback.locator(".answer annotation").first).to_have_text(r"\frac{1}{2}")
    expect(page.get_by_role("link", name="the sheet")).to_have_attribute("target", "_blank")
    for shown in (page, feedback):
        assert_links_work_and_nothing_runs(shown)
        assert_text_is_as_written(shown)
        assert_legible_on_a_dark_phone(shown)
        shown.set_viewport_size(PAPER)
        shown.emulate_media(media="print")
        expect(shown.locator("table[data-paper=wide]")).to_have_count(1)
        assert shown.evaluate(printing.CUT) == []
    expect(student.field(5, 1)).to_have_css("opacity", "0")
    assert page.locator("#problem-5 .on-paper").bounding_box()["height"] > 30 * 14


def assert_links_work_and_nothing_runs(page):
    notes = page.get_by_role("link", name="the notes")
    expect(notes).to_have_attribute("href", "https://example.org/notes")
    expect(notes).to_have_attribute("target", "_blank")
    expect(page.get_by_role("link", name="write")).to_have_attribute("href", "mailto:t@example.org")
    expect(page.get_by_role("link", name="Not this")).to_have_count(0)
    sheet = page.get_by_role("link", name="the sheet")
    expect(sheet).to_have_attribute("href", re.compile(r"handout\.\w+\.pdf$|^data:application/pdf"))
    with page.expect_download() as download:
        page.get_by_role("link", name="data.csv").click()
    assert download.value.path().read_text() == "x,y"
    expect(page.get_by_role("img", name="A dot")).to_have_js_property("naturalWidth", 8)
    assert page.evaluate("window.ran") is None


def assert_text_is_as_written(page):
    main = page.get_by_role("main")
    for text in ("costs $5 and a book costs $7.", "costs $20. If you buy", "Take $3.00 from $60."):
        expect(main).to_contain_text(text)
    assert page.locator("pre > code").all_text_contents() == [
        "Vec<S> s; if (a<b && c>d) foo(&copy, &times);",
        "<b>&lt;</b>\n    $x$",
    ]
    expect(page.locator(".tex-source")).to_have_count(0)
    expect(page.locator(".katex-tag")).to_have_text(re.compile(r"\(1\).*\(2\)"))
    expect(page.locator("mtext", has_text="otherwise")).to_have_count(1)
    loaded = "() => [...document.fonts].filter((f) => f.status == 'loaded').map((f) => f.family)"
    page.wait_for_function(f"() => new Set(({loaded})()).size >= 9")


def assert_legible_on_a_dark_phone(page):
    expect(page.get_by_role("img", name="A box").locator("rect")).to_have_css("fill", "none")
    expect(page.locator(".printed ol")).to_have_css("list-style-type", "lower-alpha")
    audit(page, "printed content")  # the contrast of the author's colours too
    for quoted in page.locator(".printed :is(code, bdi)", has_text="-3/4").all():
        assert quoted.evaluate(printing.RUNS_LEFT_TO_RIGHT)
    expect(page.locator(".printed :is(code, bdi)", has_text="-3/4")).to_have_count(2)
    in_arabic = page.locator(".printed", has_text="لتكن").locator("[data-formula]")
    assert [each.evaluate(printing.SCROLLS_END_TO_END) for each in in_arabic.all()] == [True, True]
