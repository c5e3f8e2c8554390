import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from e2e.runtime.support import (
    FACTOR,
    SUM,
    cached,
    damage,
    finish_sum,
    starts,
    wait_until_offline_ready,
)
from e2e.student import Student

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>'


@pytest.mark.cold
def test_a_return_visit_starts_from_the_snapshot_and_a_damaged_one_is_replaced(page, publish):
    site = publish({"factor.py": FACTOR})
    student = Student(page, site.url).start("s7654321")
    wait_until_offline_ready(page)
    assert starts(page) == ["files"]
    parts = [path for path in site.host.requests if path.endswith(".bin")]
    assert len(parts) == len(set(parts)), "a part was needed early, or fetched twice"
    names = [path.split("/")[-1].split(".")[0] for path in parts if "micropython" not in path]
    interpreter = ["pyodide-wasm", "pyodide-glue", "stdlib-first", "core"]
    assert names[:6] == [*interpreter, "sympy-import", "sympy-first"]
    assert not page.evaluate(
        """async (address) => {
          const bytes = await (await caches.match(address)).arrayBuffer();
          return new TextDecoder("latin1").decode(bytes).includes("s7654321");
        }""",
        *cached(page, "snapshot"),
    )

    student.reload().answer(1, 1, "(x - 1)*(x + 1)")
    assert starts(page) == ["snapshot"]
    expect(student.problem(1)).to_contain_text("It expands to x**2 - 1")

    wait_until_offline_ready(page)
    damage(page, cached(page, "snapshot"))
    student.reload().answer(1, 1, "x*(x + 1)")
    assert starts(page) == ["files"]
    expect(student.problem(1)).to_contain_text("It expands to x**2 + x")


@pytest.mark.cold
def test_an_assignment_without_sympy_downloads_none_and_shows_its_progress(page, publish):
    site = publish({"sum.py": SUM})
    site.host.bits_per_second = 40e6
    page.add_init_script(
        """window.shown = new Set();
        new MutationObserver(() => shown.add(document.querySelector("progress")?.value ?? 0))
          .observe(document, { subtree: true, attributes: true, childList: true });"""
    )
    finish_sum(Student(page, site.url).start())
    wait_until_offline_ready(page)
    assert [path for path in site.host.requests if "sympy" in path] == []
    assert any(0 < value < 1 for value in page.evaluate("[...shown]"))


def test_a_module_that_has_not_arrived_is_waited_for_and_a_failure_is_no_verdict(page, publish):
    script = "name = input('Which module?')\nprint('Got', __import__(name).__name__)"
    site = publish(
        {"late.py": script, "assignment.toml": "[[problem]]\nscript='late.py'\nguard=false"}
    )
    site.host.meddle = lambda path, answer: (
        replace(answer, status=503) if "stdlib-rest" in path else answer
    )
    student = Student(page, site.url).start()
    student.field(1, 1).fill("calendar")
    student.field(1, 1).press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"stdlib-rest\S+ \(error 503\)"))
    site.host.meddle = lambda _path, answer: answer
    expect(student.problem(1)).to_contain_text("Got calendar")


@pytest.mark.cold
def test_a_set_of_strings_has_one_order_with_a_snapshot_and_without(new_context, publish):
    site = publish({"set.py": "print(*set('abcdefghijklmnop'), sep='')\ninput()"})

    def order(student):
        return re.search(r"[a-p]{16}", student.problem(1).inner_text())[0]

    student = Student(new_context().new_page(), site.url).start()
    first = order(student)
    wait_until_offline_ready(student.page)
    assert order(student.start("131")) == first
    assert starts(student.page) == ["snapshot"]
    assert order(Student(new_context().new_page(), site.url).start()) == first


def test_a_hang_or_a_crash_costs_only_the_worker(page, publish):
    script = """
import os
word = input("Say something.")
while word == "hang":
    pass
if word == "crash":
    os.abort()
print("Heard you.")
"""
    site = publish({"fragile.py": script, "assignment.toml": "time_limit = 4"})
    student = Student(page, site.url).start()
    student.answer(1, 1, "hang")
    expect(student.problem(1)).to_contain_text("took too long")
    student.answer(1, 1, "crash")
    expect(student.problem(1)).to_contain_text("Python failed while checking")
    student.answer(1, 1, "hello")
    expect(student.problem(1)).to_contain_text("Heard you.")
    assert len(starts(page)) >= 3
    assert starts(page)[0] == "snapshot", "the tests have lost their warm start"


NOTE_MODULES = b"""
self.exported = [];
const note = (module) => exported.push(...WebAssembly.Module.exports(module).map((it) => it.name));
for (const name of ["instantiate", "Instance"]) {
  WebAssembly[name] = new Proxy(WebAssembly[name], {
    apply: (real, _, given) => (note(given[0]), real(...given)),
    construct: (Real, given) => (note(given[0]), new Real(...given)),
  });
}
"""


@pytest.mark.cold
def test_an_ipad_is_spared_the_webassembly_that_crashes_it(new_context, publish):
    site = publish({"factor.py": FACTOR})
    site.host.meddle = lambda path, answer: (
        replace(answer, body=NOTE_MODULES + answer.body) if "/worker." in path else answer
    )
    safari = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"
    risky = {"JsvError_Check", "trampoline_call"}

    def start(**device):
        page = new_context(user_agent=safari, service_workers="block", **device).new_page()
        student = Student(page, site.url).start()
        return student, risky.intersection(page.workers[-1].evaluate("exported"))

    assert start()[1] == risky, "on a Mac"
    student, used = start(has_touch=True)
    assert used == set()
    student.answer(1, 1, "(x - 1)*(x + 1)")
    expect(student.problem(1)).to_contain_text("It expands to x**2 - 1")
    while not cached(student.page, "snapshot"):
        student.page.wait_for_timeout(100)
    student.reload().answer(1, 1, "x*(x + 1)")
    expect(student.problem(1)).to_contain_text("It expands to x**2 + x")
    assert starts(student.page) == ["snapshot"]


def test_pictures_show_and_the_policy_stops_what_a_script_links_elsewhere(page, publish, traffic):
    script = """print('<img src="figures/a ramp.svg" alt="A ramp">')\ninput()"""
    site = publish({"picture.py": script, "figures/a ramp.svg": SVG})
    Student(page, site.url).start()
    expect(page.get_by_alt_text("A ramp")).to_have_js_property("naturalWidth", 40)

    elsewhere = f"http://localhost:{site.host.port}/tracker.png"  # our server, another origin
    traffic.allowed.append(elsewhere)
    page.evaluate(
        "(src) => new Promise((onerror) => Object.assign(new Image(), { onerror, src }))", elsewhere
    )
    assert "/tracker.png" not in site.host.requests


@pytest.mark.cold
def test_only_an_assignment_with_a_coach_may_reach_a_language_model(page, publish, host, traffic):
    model = f"http://localhost:{host.port}/v1/models"
    traffic.allowed.append(model)
    for name, coach in (("without", "false"), ("with", "true")):
        page.goto(publish({"sum.py": SUM, "assignment.toml": f"coach = {coach}"}, name).url)
        page.evaluate("(url) => fetch(url).then(() => 0, () => 0)", model)
        assert ("/v1/models" in host.requests) == (coach == "true")


@pytest.mark.cold
def test_numpy_runs_on_a_first_visit_and_after_a_snapshot(page, publish):
    script = """
import numpy as np
size = int(input("How many?"))
print("The determinant is", round(np.linalg.det(2 * np.eye(size))))
"""
    site = publish({"det.py": script, "assignment.toml": 'packages = ["numpy"]\ntime_limit = 100'})
    student = Student(page, site.url).start()
    student.answer(1, 1, "3")
    expect(student.problem(1)).to_contain_text("The determinant is 8")
    wait_until_offline_ready(page)
    student.reload().answer(1, 1, "4")
    expect(student.problem(1)).to_contain_text("The determinant is 16")
    assert starts(page) == ["snapshot"]


@pytest.mark.cold
def test_a_shipped_library_finds_its_data_on_a_first_visit_and_after_a_snapshot(page, publish):
    script = """
import pint
miles = int(input("How many miles?"))
print("That is", round(pint.UnitRegistry().Quantity(miles, "mile").m_as("m")), "metres.")
"""
    site = publish({"miles.py": script, "assignment.toml": "time_limit = 100"})
    student = Student(page, site.url).start()
    student.answer(1, 1, "1")
    expect(student.problem(1)).to_contain_text("That is 1609 metres.")
    wait_until_offline_ready(page)
    parts = [path for path in site.host.requests if path.endswith(".bin")]
    assert len(parts) == len(set(parts)), "a part was needed early, or fetched twice"
    student.reload().answer(1, 1, "2")
    expect(student.problem(1)).to_contain_text("That is 3219 metres.")
    assert starts(page) == ["snapshot"]
    assert "==== flexparser ====" in (site.folder / "licences.txt").read_text(encoding="utf-8")
