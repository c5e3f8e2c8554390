"""What a script can and cannot do to the desk, and the desk with no network."""

import pytest
from playwright.sync_api import expect

from e2e.desk.exposed import RUN
from e2e.desk.grading import Grading
from e2e.desk.reaching import from_a_plain_worker, from_a_script, from_the_preview
from e2e.desk.teacher import Teacher, unzipped
from e2e.desk.writer import Writer
from e2e.runtime.support import SUM, cached, finish_sum, wait_until_offline_ready
from e2e.student import Student
from tests.teaching.grading.making import file_of, ours
from tests.teaching.site.support import wheel

LEAVE = "import sys; print(getattr(sys, 'left', 'clean')); sys.left = 'a trace'"
WRITE = "import os; print(os.path.exists('/tmp/left')); open('/tmp/left', 'w').close()"
HANG = "while True: pass"
FRAMES = "document.querySelectorAll('body > iframe[hidden]')"
SANDBOXES = f"{FRAMES}.length"
SPOIL_SNAPSHOTS = """async () => {
  const cache = await caches.open("answertree-1");
  const keys = (await cache.keys()).filter(({ url }) => url.includes("/desk-memory/scripts/"));
  for (const key of keys) {
    const kept = await cache.match(key);
    const headers = { ...Object.fromEntries(kept.headers), "answertree-note": "{}" };
    await cache.put(key, new Response(await kept.blob(), { headers }));
  }
  return keys.length;
}"""
ROOT = """\
import sympy, units
assert input(f"Square the root of {sympy.sqrt(8) ** 2}, in {units.__name__}.") == "8", "No."
"""


@pytest.fixture
def desk_folder(exposed_folder):
    return exposed_folder


def test_a_script_reaches_neither_the_network_nor_the_storage(
    page, desk_url, elsewhere, host, traffic
):
    teacher = Teacher(page, desk_url).arrive()
    assert from_a_script(page, elsewhere) == {"opened": [], "origin": "null"}
    assert from_the_preview(teacher, elsewhere) == {"opened": [], "origin": "null"}
    assert elsewhere.requests == []

    # The same attempts succeed from a worker that is not held.
    (host.root / "plain.html").write_text('<link rel="icon" href="data:,">')
    traffic.allowed.append(plain := f"{host.origin}/plain.html")
    page.goto(plain)
    assert from_a_plain_worker(page, elsewhere)["opened"] == ["database", "cache", "files"]
    ways = {"fetch", "request", "import", "socket", "events", "font", "worker"}
    assert {path.strip("/") for path in elsewhere.requests} == ways


def test_whatever_a_job_does_costs_at_most_its_worker(page, desk_url):
    page.goto(desk_url)
    ends = page.evaluate(RUN, [[LEAVE, LEAVE, WRITE, WRITE, "bytearray(1500 << 20)", LEAVE]])
    assert ends[:4] == ["clean\n", "clean\n", "False\n", "False\n"]
    assert "memory" in str(ends[4]).lower()
    assert ends[5] == "clean\n"

    (hung,) = page.evaluate(RUN, [[HANG], 0.5])
    assert hung["cause"] == "time"
    assert page.evaluate(SANDBOXES) == 0

    page.evaluate(f"""() => {{
      window.cancel = new AbortController();
      window.options = {{ signal: cancel.signal }};
      window.running = ({RUN})([["{HANG}", "{HANG}"], 1000]).catch((error) => error.name);
    }}""")
    page.wait_for_function(f"() => {SANDBOXES} === 1")
    assert (
        page.evaluate("() => (cancel.abort(), window.options = undefined, running)") == "AbortError"
    )
    assert page.evaluate(SANDBOXES) == 0

    slip = page.evaluate("() => runtime.ask({ op: 'trial.slip' })")
    assert slip["error"].endswith("ZeroDivisionError: division by zero")
    page.evaluate("() => runtime.onRestart(() => (window.restarted = true))")
    assert "starting again" in page.evaluate("() => runtime.ask({ op: 'trial.die' })")["error"]
    assert page.evaluate("() => window.restarted")
    assert page.evaluate(RUN, [[LEAVE], 3]) == ["clean\n"]

    # As when the system ends the frames' process: the next job is not to blame.
    page.evaluate(f"() => {FRAMES}[0].remove()")
    assert page.evaluate(SPOIL_SNAPSHOTS)  # so that its new worker must take another
    assert page.evaluate(RUN, [[LEAVE], 3]) == ["clean\n"]


def test_after_one_visit_it_works_offline_beside_a_students_site(
    desk_folder, host_desk, publish, start_browser, tmp_path
):
    url, site, browser = host_desk(desk_folder), publish({"sum.py": SUM}), start_browser()
    student = Student(browser.new_page(), site.url).start()
    wait_until_offline_ready(student.page)
    students_own = set(cached(student.page, "file"))
    page = browser.new_page()
    page.goto(url)
    page.wait_for_function("() => window.offline?.ready")
    browser.close()
    site.host.stop()

    browser = start_browser()
    page = browser.new_page()
    units = wheel(tmp_path, "units")
    files = {
        "assignment.toml": 'id = "hw"\npackages = ["units"]\n[[problem]]\nscript = "root.py"',
        "root.py": ROOT,
        units: (tmp_path / units).read_bytes(),
    }
    desk = Grading(page, url).arrive().open(files)  # no script had run before
    expect(Writer(desk).preview.locator(".problem")).to_contain_text("root of 8, in units")
    desk.go("Check").button("Run the check").click()
    desk.button("Check again").wait_for()
    built = unzipped(desk.go("Publish").download("Download site"))
    assert any("wheel-units" in name for name in built)
    answers = {"1": "8", "2": "9"}
    desk.go("Grade").submit(
        {f"{who}.json": file_of(ours("root", it, student=who)) for who, it in answers.items()}
    )
    desk.settled()
    assert [(row["id"], float(row["total"]) > 0) for row in desk.rows()] == [
        ("1", True),
        ("2", False),
    ]
    assert students_own <= set(cached(page, "file"))
    finish_sum(Student(browser.new_page(), site.url).start())
