"""What scripts print: text stays text, HTML is tamed, and mathematics is typeset."""

import json

from playwright.sync_api import expect

from answertree.host.kit import web_folder
from e2e.page.scripts import ONE_ANSWER
from e2e.student import Student

ECHO = """
print("Say anything.")
said = input()
print(f"You said {said} and that is $x^2$.")
input()
"""

UNRULY = """
print('''<p id="problem-1" class="part" data-action="erase" onclick="window.ran = 1">Hello</p>
<script>window.ran = 1</script><img src="x" onerror="window.ran = 1">
<style>body { display: none }</style>
<svg><style>* { fill: red }</style><image href="/outside.png"/></svg>
<img src="/outside.png" alt="absent"><img src="data:," srcset="/outside.png 1x">
<b style="background: url(/outside.png)">bold</b>
<i style="background: u\\\\72l(/outside.png)">slanted</i>
<table background="/outside.png"><tr><td>cell</td></tr></table>
<div style="position: fixed; inset: 0; z-index: 99">cover</div>
<form action="/outside"><input name="password"><button>Send</button></form>
<iframe src="/outside"></iframe><a href="javascript:window.ran = 1">click</a>
<a href="https://example.org/notes">notes</a>''')
input()
"""

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle r="4"/></svg>'
PICTURES = """
print('<img src="dot.svg" alt="A dot">')
print('''<svg role="img" aria-label="An arrow" width="40" height="20"><defs>
<path id="shaft" d="M0 10h30" stroke="black"/></defs><use href="#shaft"/></svg>''')
input()
"""

MATHJAX = [
    r"\mbox{if } x",
    r"\begin{eqnarray} a &=& b \\ c &=& d \end{eqnarray}",
    r"\begin{multline} a \\ b \end{multline}",
    r"\begin{align*} a &= b \end{align*}",
    r"\DeclareMathOperator{\tr}{tr} \tr A",
    r"\require{cancel} \cancel{x} \label{one} \eqref{one} \ref{one}",
    r"\eqalign{a &= b \cr c &= d}",
    r"\displaylines{a \cr b}",
    r"\pmatrix{1 & 2 \cr 3 & 4} \begin{pmatrix} 1 \\ 2 \end{pmatrix}",
    r"\matrix{1 & 2} \begin{matrix} 1 \end{matrix} \begin{bmatrix} 1 \end{bmatrix}",
    r"\cases{1 & x \cr 0 & y} \begin{cases} 1 & x \end{cases}",
    r"\begin{array}{cc} 1 & 2 \\ \cline{1-2} 3 & \hfill 4 \end{array}",
    r"\color{red}{x} + y",
    r"\newcommand{\R}{\mathbb{R}} \renewcommand\norm[2][2]{\|#2\|_#1} \norm{x} \norm[1]{\R}",
    r"\DeclareMathOperator*{\argmax}{argmax} \argmax_x \tr \norm{\R} \tag{1}",
    r"\color{red}\frac{1}{2} \bbox[border: 1px solid]{x} \bbox{y} \unicode{x2212} \unicode{65}",
    r"\begin{array}{@{}*{2}{c}|p{2cm}@{\quad}} 1 & 2 & 3 \end{array}",
]


def test_a_students_text_is_echoed_as_typed(work_on):
    student = work_on(ECHO)
    for said in ("x<y", "<b>", "$5", "$5 and $6", "<img src=x onerror=alert(1)>", "&lt; 😀"):
        student.answer(1, 1, said)
        expect(student.part(1, 2)).to_contain_text(f"You said {said} and that is")
        expect(student.part(1, 2).locator("math")).to_have_count(1)
    expect(student.part(1, 1)).to_contain_text("also tried: x<y, <b>, $5,")
    expect(student.problem(1).locator("b, img")).to_have_count(0)


def test_a_scripts_html_cannot_run_fetch_ask_or_cover_the_page(work_on, host):
    student = work_on(UNRULY)
    question = student.problem(1).locator(".question")
    expect(question.locator("[href]")).to_have_attribute("href", "https://example.org/notes")
    forbidden = "script, style, form, input, button, iframe, [class], [data-action]"
    expect(question.locator(forbidden)).to_have_count(0)
    expect(student.page.locator("#problem-1")).to_have_count(1)
    student.field(1, 1).fill("a")
    student.click(1, 1, "Check")  # nothing lies over it
    assert student.page.evaluate("window.ran") is None
    assert not [path for path in host.requests if "outside" in path]


def test_pictures_and_drawings_show(page, publish):
    Student(page, publish({"p1.py": PICTURES, "dot.svg": DOT}).url).start()
    expect(page.get_by_role("img", name="A dot")).to_have_js_property("naturalWidth", 8)
    arrow = page.get_by_role("img", name="An arrow").locator("use")
    assert arrow.evaluate("use => use.getBBox().width") == 30


def test_formulas_written_for_mathjax_are_typeset_and_a_broken_one_shows_its_source(work_on):
    macros = json.loads((web_folder() / "shared" / "tex.json").read_text())["macros"]
    written = [macro.replace("@limits", "*") for macro in macros]
    assert all(any(macro in formula for formula in MATHJAX) for macro in written)
    lines = [f"print({f'${formula}$'!r})" for formula in [*MATHJAX, r"\nosuch{x}"]]
    student = work_on("\n".join([*lines, "input()"]))
    assert student.problem(1).locator(".tex-source").all_inner_texts() == [r"$\nosuch{x}$"]
    expect(student.problem(1).locator("math")).to_have_count(len(MATHJAX))


def test_work_marked_later_shows_no_verdict_until_solutions_are_released(page, publish):
    scripts = {
        "sum_Exercise.py": "print('What is 2 + 2?')\nint(input())",
        "sum_Grading.py": ONE_ANSWER,
        "sum_Solution.py": "print('Count on your fingers.')",
    }
    student = Student(page, publish(scripts).url).start()
    student.answer(1, 1, "4")
    expect(student.problem(1)).to_contain_text("Recorded, marked later")
    for hidden in ("Accepted", "Correct", "%", "points", "Solution"):
        expect(page.get_by_role("main")).not_to_contain_text(hidden)

    page.evaluate("async () => (await navigator.serviceWorker.getRegistration())?.unregister()")
    page.goto("about:blank")
    publish(scripts, solutions=True)
    student.start().expect_answers(1, "4")
    expect(student.problem(1)).to_contain_text("Correct")
    student.problem(1).get_by_text("Solution").click()
    expect(page.get_by_text("Count on your fingers.")).to_be_visible()


def test_only_the_authors_preview_shows_a_traceback(page, publish):
    scripts = {"p1.py": "print('A number?')\nint(input())"}
    for preview in (False, True):
        site = publish(scripts, name=f"preview-{preview}", preview=preview)
        student = Student(page, site.url).start()
        student.answer(1, 1, "abc")
        expect(student.part(1, 1)).to_contain_text("Not accepted")
        assert ("ValueError" in student.problem(1).inner_text()) == preview
