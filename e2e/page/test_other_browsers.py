"""The main flow in Firefox and WebKit."""

import json

from selenium.webdriver.common.keys import Keys

from answertree.problem import run
from answertree.teaching.source import load
from e2e.student import answers_in
from tests.disk import EXAMPLE

IDLE = "html[data-python=ready]:has([aria-busy=false]):not(:has([aria-busy=true]))"
FIRST, SECOND = "#problem-1-answer-1", "#problem-1-answer-2"

# Neither driver can reach a downloaded file, so take it as it leaves the page.
CATCH_DOWNLOAD = """
const address = URL.createObjectURL;
URL.createObjectURL = (file) => {
  file.text().then((text) => Object.assign(document.body.dataset, { downloaded: text }));
  return address(file);
};
HTMLAnchorElement.prototype.click = () => {};
"""


def test_the_main_flow(other_browser, publish):
    solution = load(EXAMPLE).assignment.problems[0].solution
    (value, vector), (other, _) = (case.answers for case in run(solution, 130, []).cases[:2])
    site, browser = publish(EXAMPLE / "eigenvectors.py"), other_browser

    def press(selector, *keys):
        browser.keys(selector, "".join(keys))
        browser.wait_for(IDLE)

    def answers():
        fields = "[...document.querySelectorAll('[data-field]')]"
        return browser.script(f"return {fields}.map((field) => field.value)")

    browser.visit(site.url)
    browser.keys("#student-id", "130" + Keys.RETURN)
    press("#confirm-id", Keys.RETURN)
    browser.wait_for(".question math")
    press(FIRST, value, Keys.RETURN, vector, Keys.RETURN)  # without waiting for the first check
    browser.wait_for(".problem .status.correct")

    press(FIRST, Keys.END, Keys.BACKSPACE * len(value), other, Keys.RETURN)
    assert answers() == [other, ""]
    press(SECOND, Keys.TAB)
    assert answers() == [other, vector]
    browser.wait_for(".problem .status.partial")
    press(SECOND, Keys.END, " draft")

    browser.visit(site.url)
    browser.wait_for(IDLE)
    assert answers() == [other, f"{vector} draft"]
    press(FIRST, Keys.UP)
    assert answers() == [value, vector]

    browser.wait_for(".where:not(.saving, .danger)")
    (site.host.root / "blank.html").write_text("The same origin, without the page")
    browser.visit(f"{site.host.origin}/blank.html")
    browser.script("localStorage.clear()")
    browser.visit(site.url + "?id=130")
    browser.wait_for(IDLE)
    assert answers() == [value, vector], "the copy in IndexedDB alone"

    browser.script(CATCH_DOWNLOAD)
    press("[data-action=download]", Keys.RETURN)
    browser.wait_for("[data-downloaded]")
    saved = json.loads(browser.script("return document.body.dataset.downloaded"))
    assert (
        run(load(site.source).assignment.problems[0].script, 130, answers_in(saved)[0]).score == 1
    )
