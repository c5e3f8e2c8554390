"""The single file, and the SCORM package in a real SCORM runtime."""

import shutil
import zipfile
from xml.etree import ElementTree

from playwright.sync_api import expect

from answertree.host.building import build_scorm, build_single_file
from answertree.teaching.source import load
from e2e.runtime.support import FACTOR, SUM
from e2e.student import Student, answers_in
from tests.disk import ROOT

SCORM_AGAIN = ROOT / "node_modules" / "scorm-again" / "dist" / "scorm12.js"

COURSE_SYSTEM = """<!doctype html>
<link rel="icon" href="data:,">
<script src="scorm12.js"></script>
<script>
  function launch(stored) {
    window.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON({ core: { student_id: "s0042", ...stored } }, "cmi");
    window.refused = [];
    const set = API.LMSSetValue;
    API.LMSSetValue = (...given) => {
      const outcome = set.apply(API, given);
      if (outcome !== "true") refused.push(given);
      return outcome;
    };
    document.querySelector("iframe").src = "package/LAUNCH";
  }
</script>
<iframe width="1000" height="700"></iframe>
"""


def source_of(tmp_path, scripts):
    (tmp_path / "homework").mkdir()
    for name, text in scripts.items():
        (tmp_path / "homework" / name).write_text(text, encoding="utf-8")
    return load(tmp_path / "homework", building=True)


def test_a_single_file_works_from_a_double_click_with_no_network(new_context, traffic, tmp_path):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>'
    late = "__import__('sympy.physics.units')\nprint('<img src=\"a.svg\" alt=\"A ramp\">')\n"
    source = source_of(tmp_path, {"factor.py": late + FACTOR, "a.svg": picture})
    file = tmp_path / "week 1.html"
    build_single_file(source, file)
    traffic.allowed.append(file.as_uri())

    page = new_context(offline=True).new_page()
    student = Student(page, file.as_uri()).start("130")
    student.answer(1, 1, "(x - 1)*(x + 1)")
    expect(student.problem(1)).to_contain_text("It expands to x**2 - 1")
    expect(page.get_by_alt_text("A ramp")).to_have_js_property("naturalWidth", 40)
    assert page.evaluate("document.fonts.load('1em KaTeX_Main').then((fonts) => fonts.length)")
    assert answers_in(student.reload().download()) == [["(x - 1)*(x + 1)"]]


def test_a_scorm_package_reports_the_best_score_under_the_systems_id(page, host, traffic, tmp_path):
    source = source_of(tmp_path, {"one.py": SUM, "two.py": SUM})
    build_scorm(source, tmp_path / "package.zip")
    with zipfile.ZipFile(tmp_path / "package.zip") as package:
        package.extractall(host.root / "package")
    resource = ElementTree.parse(host.root / "package" / "imsmanifest.xml").find(".//{*}resource")
    shutil.copy(SCORM_AGAIN, host.root)
    (host.root / "index.html").write_text(COURSE_SYSTEM.replace("LAUNCH", resource.get("href")))
    traffic.allowed.append(f"{host.origin}/")

    def expect_record(status, score):
        page.wait_for_function(
            "([status, score]) => API.cmi.core.lesson_status === status"
            " && API.cmi.core.score.raw === score",
            arg=[status, score],
        )

    page.goto(host.origin)
    with page.expect_event("framenavigated"):
        page.evaluate("launch({ score: { raw: '20' } })")
    student = Student(page.frames[1], "")
    expect(student.page.get_by_role("textbox", name="Student ID")).to_have_value("s0042")
    student.sign_in("s0042")
    expect_record("incomplete", "20")
    student.answer_all(1, "2", "4")
    expect_record("incomplete", "50")
    student.answer_all(2, "2", "4")
    expect_record("completed", "100")
    student.answer(2, 1, "3")
    expect_record("completed", "100")

    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("() => API.isTerminated()")
    assert page.evaluate("refused") == []
