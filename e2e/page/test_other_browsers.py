"""The main flow in Firefox and WebKit as the system ships them, which Playwright's builds are not.

Firefox is driven over WebDriver BiDi, and WebKit over classic WebDriver. Each is skipped where it
is not installed, unless ANSWERTREE_ALL_BROWSERS is set, as it is in CI.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from answertree.host.source import load
from answertree.problem import run
from e2e.conftest import PATIENCE_MS
from e2e.student import answers_in

EXAMPLE = Path(__file__).parents[2] / "examples" / "linear-algebra"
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


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("ANSWERTREE_ALL_BROWSERS") else pytest.skip)(
            f"{names[0]} is not installed"
        )
    return found


class Firefox:
    def __init__(self, page):
        self.page = page
        self.visit = page.goto
        self.click = page.click

    def keys(self, selector, *keys):
        self.page.focus(selector)
        for key in keys:
            named = key in ("Enter", "Tab", "ArrowUp", "Backspace", "End")
            (self.page.keyboard.press if named else self.page.keyboard.type)(key)

    def wait_for(self, selector):
        self.page.wait_for_selector(selector, state="attached")

    def script(self, body):
        return self.page.evaluate(f"() => {{ {body} }}")


class WebKit:
    KEYS = (
        ("Enter", Keys.RETURN),
        ("Tab", Keys.TAB),
        ("ArrowUp", Keys.UP),
        ("Backspace", Keys.BACKSPACE),
        ("End", Keys.END),
    )

    def __init__(self, driver):
        self.driver = driver
        self.visit = driver.get
        self.script = driver.execute_script

    def click(self, selector):
        self.wait_for(selector).click()

    def keys(self, selector, *keys):
        self.wait_for(selector).send_keys(*(dict(self.KEYS).get(key, key) for key in keys))

    def wait_for(self, selector):
        patience = WebDriverWait(self.driver, PATIENCE_MS / 1000, poll_frequency=0.1)
        return patience.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))


@pytest.fixture
def firefox(playwright):
    path = installed("firefox-esr", "firefox")
    browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    page = browser.new_page(no_viewport=True)
    page.set_default_timeout(PATIENCE_MS)
    yield Firefox(page)
    browser.close()


@pytest.fixture
def webkit(tmp_path):
    path, screen = installed("WebKitWebDriver"), installed("Xvfb")
    command = [screen, "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = {"DISPLAY": f":{server.stdout.readline().strip()}", "HOME": str(tmp_path)}
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield WebKit(driver)
        finally:
            server.terminate()


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_the_main_flow(request, publish, name):
    solution = load(EXAMPLE).assignment.problems[0].solution
    (value, vector), (other, _) = (case.answers for case in run(solution, 130, []).cases[:2])
    site, browser = publish(EXAMPLE / "eigenvectors.py"), request.getfixturevalue(name)

    def press(selector, *keys):
        browser.keys(selector, *keys)
        browser.wait_for(IDLE)

    def answers():
        fields = "[...document.querySelectorAll('[data-field]')]"
        return browser.script(f"return {fields}.map((field) => field.value)")

    browser.visit(site.url)
    browser.keys("#student-id", "130", "Enter")
    browser.click("#confirm-id")
    browser.wait_for(IDLE)
    browser.wait_for(".question math")
    press(FIRST, value, "Enter")
    press(SECOND, vector, "Enter")
    browser.wait_for(".problem .status.correct")

    press(FIRST, "End", *["Backspace"] * len(value), other, "Enter")
    assert answers() == [other, ""]
    press(SECOND, "Tab")
    assert answers() == [other, vector]
    browser.wait_for(".problem .status.partial")
    browser.keys(SECOND, "End", " draft")

    browser.visit(site.url)
    browser.wait_for(IDLE)
    assert answers() == [other, f"{vector} draft"]
    press(FIRST, "ArrowUp")
    assert answers() == [value, vector]

    browser.script(CATCH_DOWNLOAD)
    browser.click("[data-action=download]")
    browser.wait_for("[data-downloaded]")
    saved = json.loads(browser.script("return document.body.dataset.downloaded"))
    assert (
        run(load(site.source).assignment.problems[0].script, 130, answers_in(saved)[0]).score == 1
    )
