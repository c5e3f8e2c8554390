"""Several blanks in one question, as a student meets them."""

import json
import re

from playwright.sync_api import expect

from e2e.axe import audit
from e2e.page.blank_scripts import EVERY_TYPED, NINE, NINE_RIGHT, OPTIONS, TYPED
from e2e.student import Student, answers_in


def blank(student, number, problem=1):
    return student.problem(problem).get_by_label(re.compile(rf"^Answer 1, blank {number}\b"))


def expect_blanks(student, *texts):
    for number, text in enumerate(texts, 1):
        expect(blank(student, number)).to_have_value(text)


def texts_in(student):
    return json.loads(answers_in(student.download())[0][0])


def test_mending_one_of_nine_blanks_keeps_the_others_and_their_marks(work_on):
    student = work_on(NINE)
    keyboard, part = student.page.keyboard, student.part(1, 1)
    student.click(1, 1, "Check")
    expect(part).to_contain_text("Fill in at least one blank.")

    blank(student, 1).focus()
    keyboard.type("11")
    for text in NINE_RIGHT[1:]:
        keyboard.press("Tab")
        keyboard.type(text)
    expect(student.field(1, 2)).to_have_count(0)  # Tab within the group commits nothing
    keyboard.press("Enter")
    student.wait()
    expect(blank(student, 1)).to_have_accessible_name("Answer 1, blank 1: 5 times 2")
    expect(blank(student, 1)).to_have_accessible_description("Not right.")
    expect(part).to_contain_text("Blanks right: 8 of 9.")
    student.answer(1, 2, "64")

    blank(student, 1).fill("10")
    expect(blank(student, 1)).to_have_accessible_description("")
    expect(part.locator(".blank [data-icon=tick]")).to_have_count(8)
    keyboard.press("Enter")
    student.wait()
    expect(part.locator(".blank [data-icon=tick]")).to_have_count(9)
    expect_blanks(student, *NINE_RIGHT)
    expect(part.get_by_role("button", name="[1] 11")).to_be_visible()

    student.click(1, 1, "Previous answer")
    expect_blanks(student, "11", *NINE_RIGHT[1:])
    expect(student.field(1, 2)).to_have_value("64")
    blank(student, 5).press("ArrowDown")
    expect_blanks(student, *NINE_RIGHT)

    # An emptied blank suggests its own earlier values, and Tab takes one and stays.
    blank(student, 1).fill("")
    expect(blank(student, 1)).to_have_attribute("placeholder", "10")
    keyboard.press("ArrowRight")
    expect(blank(student, 1)).to_have_attribute("placeholder", "11")
    keyboard.press("Tab")
    expect(blank(student, 1)).to_be_focused()
    expect_blanks(student, "11", *NINE_RIGHT[1:])
    part.get_by_role("button", name="10", exact=True).click()
    blank(student, 2).fill("fifteen")
    student.reload()
    expect_blanks(student, "10", "fifteen", *NINE_RIGHT[2:])

    # A slip is committed with the rest, and leaving the group commits.
    blank(student, 9).press("Tab")
    expect(blank(student, 2)).to_have_attribute("aria-invalid", "true")
    expect(part).to_contain_text("Blanks right: 8 of 9. Could not be read: 1.")

    # After starting again, Tab brings back a whole set.
    student.button("Clear this problem").click()
    expect(blank(student, 2)).to_have_attribute("placeholder", "fifteen")
    blank(student, 3).press("Tab")
    expect_blanks(student, "10", "fifteen", *NINE_RIGHT[2:])
    assert texts_in(student) == ["10", "fifteen", *NINE_RIGHT[2:]]


def place_on_plot(student, x, y):
    """Return where a point of the plot lies in its element, by the plot's own account."""
    figure = student.page.locator("[data-plot]")
    figure.scroll_into_view_if_needed()
    left, top, width, height = map(float, figure.get_attribute("data-frame").split())
    x_min, x_max, y_min, y_max = map(float, figure.get_attribute("data-window").split())
    scale = figure.bounding_box()["width"] / float(figure.get_attribute("viewBox").split()[2])
    across = left + (x - x_min) / (x_max - x_min) * width
    down = top + (y_max - y) / (y_max - y_min) * height
    return {"x": across * scale, "y": down * scale}


def test_every_kind_of_option_by_keyboard_and_mouse(work_on):
    student = work_on(OPTIONS)
    page, keyboard = student.page, student.page.keyboard
    audit(page, "empty")
    blank(student, 1).fill("Parabola")
    blank(student, 2).select_option("upwards")
    blank(student, 3).get_by_role("radio", name="2x", exact=True).press("Space")
    for name in ("convex", "even"):
        blank(student, 4).get_by_role("checkbox", name=name).check()

    student.button("Add Test the sign of f''").press("Enter")
    student.button("Add Integrate").press("Enter")
    student.button("Add Differentiate").press("Space")
    student.button("Remove Integrate").press("Enter")
    expect(student.button("Add Integrate")).to_be_focused()
    student.button("Remove Differentiate").focus()
    keyboard.press("ArrowUp")
    expect(student.button("Move up Differentiate")).to_be_focused()
    last = blank(student, 5).get_by_role("listitem").last
    page.locator("[data-item^=Solve]").drag_to(last, target_position={"x": 60, "y": 4})

    blank(student, 6).get_by_label("f(2)", exact=True).select_option(label="four")
    nine = blank(student, 6).get_by_role("listitem").filter(has_text="nine")
    nine.drag_to(blank(student, 6).get_by_label("f(3)", exact=True))

    for x, y in ((1.1, 1), (0.9, 1.1), (0.1, -0.1), (2, 3), (2.2, 3.9)):
        page.locator("[data-plot]").click(position=place_on_plot(student, x, y))
    expect(blank(student, 7)).to_have_value("(0, 0), (2, 4)")
    student.click(1, 1, "Check")
    expect(student.part(1, 1).locator(".blank [data-icon=tick]")).to_have_count(7)
    audit(page, "marked")
    assert texts_in(student)[3:6] == [
        "even\nconvex",
        "Differentiate\nSolve $f'(x) = 0$\nTest the sign of $f''$",
        "$f(2)$ → four\n$f(3)$ → nine",
    ]
    page.emulate_media(media="print")
    expect(student.button("Check")).to_be_hidden()
    expect(student.button("Remove Differentiate")).to_be_hidden()
    expect(blank(student, 5).get_by_role("listitem").first).to_be_visible()


def test_by_touch_on_a_small_dark_screen_in_arabic(new_context, publish):
    site = publish({"options.py": OPTIONS, "table.py": NINE})
    phone = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
    page = new_context(locale="ar", color_scheme="dark", **phone).new_page()
    student = Student(page, site.url).start()
    audit(page, "empty")
    page.locator("[data-item=Integrate] .option").tap()
    page.locator("[data-plot]").tap(position=place_on_plot(student, 2, 4))
    box = page.locator(".as-points input")
    box.tap()
    page.locator(".as-points .keypad").get_by_role("button", name=",").tap()
    expect(box).to_have_value("(2, 4),")
    page.locator(".prose").fill("hyperbola")
    page.locator(".check").first.tap()
    student.wait()
    expect(page.locator(".blank [data-icon=cross]")).to_have_count(2)
    expect(page.locator(".as-points [data-icon=half]")).to_be_visible()
    expect(page.locator(".blank .message")).to_contain_text("That is the graph of")
    audit(page, "marked")


CROWDED = """
from answertree.author import ask_all, blank, plot

cells = [blank.number(1), blank.choice("even", ["even", "odd"]), blank.number(2), blank.number(3)]
row = "".join(f"<td>{cell}</td>" for cell in cells)
tables = [f"<table><tr><td>{word}</td></tr></table>" for word in ("this", "that")]
paper = plot(x=(-4, 4), y=(-4, 4), description="Paper")
ask_all(f"<table><tr>{row}</tr></table><p>Pick {blank.choice(tables[0], tables)} and mark "
        f"{blank.points([(1, 1), (2, 2)], on=paper)}</p>")
"""


def test_a_crowded_question_on_a_phone(new_context, publish):
    site = publish({"crowded.py": CROWDED, "next.py": "input()"})
    phone = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
    student = Student(new_context(**phone).new_page(), site.url).start()
    page, points = student.page, blank(student, 6)
    page.locator("[data-plot]").tap(position=place_on_plot(student, 1, 1))
    student.field(2, 1).tap()  # leaving commits, though no box of the group ever had focus
    expect(student.part(1, 1)).to_contain_text("Blanks right: 0 of 6.")

    blank(student, 1).fill("0.333333")
    page.wait_for_selector('[style="--length:8"]')
    assert blank(student, 1).evaluate("box => box.scrollWidth <= box.clientWidth")

    # A tap goes by what was typed, however that is written.
    for typed, x, after in (("1, 1", 2, "(1, 1), (2, 2)"), ("(−1; −1), (2, 2)", -1, "(2, 2)")):
        points.fill(typed)
        expect(page.locator(".as-points .katex")).to_contain_text(typed[:2].strip("(,"))
        page.locator("[data-plot]").tap(position=place_on_plot(student, x, x))
        expect(points).to_have_value(after)

    page.locator(".check").first.tap()
    student.wait_until_stored()
    student.reload()
    expect(page.get_by_role("radio")).to_have_count(2)
    expect(page.locator(".choice table")).to_have_count(2)


def test_every_typed_kind_is_read_and_marked_in_the_browser(new_context, publish):
    site = publish({"typed.py": EVERY_TYPED})
    page = new_context(viewport={"width": 320, "height": 640}).new_page()
    student = Student(page, site.url).start()
    for number, (_, right, _) in enumerate(TYPED.values(), 1):
        blank(student, number).fill(right)
    expect(page.locator(".read-as .katex")).to_have_count(len(TYPED) - 2)  # not words, nor custom
    page.keyboard.press("Enter")
    expect(page.locator(".blank [data-icon=tick]")).to_have_count(len(TYPED))
    blank(student, 9).focus()
    expect(page.locator("[data-open]").get_by_text("semicolon between rows")).to_be_visible()
    blank(student, 5).fill("(1, ")
    page.locator("[data-open]").get_by_role("button", name="∞").click()
    expect(blank(student, 5)).to_have_value("(1, ∞")
    page.keyboard.press("Enter")
    expect(blank(student, 5)).to_have_attribute("aria-invalid", "true")
    audit(page, "marked")
