"""The main flow in Firefox and WebKit as the system ships them, which Playwright cannot drive.

Firefox is driven over WebDriver BiDi, and WebKit over classic WebDriver. Each is skipped where it
is not installed, unless ANSWERTREE_ALL_BROWSERS is set.
"""

import json
import os
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import websocket
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from answertree.problem import run
from answertree.teaching.source import load
from e2e.conftest import PATIENCE_MS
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


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("ANSWERTREE_ALL_BROWSERS") else pytest.skip)(
            f"{names[0]} is not installed"
        )
    return found


class Browser:
    def wait_for(self, selector):
        patience = WebDriverWait(self, PATIENCE_MS / 1000, poll_frequency=0.1)
        found = f"return document.querySelector({json.dumps(selector)}) !== null"
        patience.until(lambda browser: browser.script(found), f"nothing is {selector}")


class Firefox(Browser):
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def script(self, body):
        code = f"JSON.stringify((() => {{ {body} }})() ?? null)"
        target = {"context": self.tab}
        done = self.send("script.evaluate", expression=code, target=target, awaitPromise=False)
        return json.loads(done["result"]["value"])

    def keys(self, selector, text):
        self.wait_for(selector)
        self.script(f"document.querySelector({json.dumps(selector)}).focus()")
        presses = [{"type": move, "value": key} for key in text for move in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": presses}
        self.send("input.performActions", context=self.tab, actions=[keyboard])


class WebKit(Browser):
    def __init__(self, driver):
        self.driver = driver
        self.visit = driver.get
        self.script = driver.execute_script

    def keys(self, selector, text):
        self.wait_for(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(text)


@pytest.fixture
def firefox(tmp_path):
    profile = tmp_path / "firefox"
    profile.mkdir()
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    address = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen([installed("firefox-esr", "firefox"), *options]) as process:
        try:
            WebDriverWait(address, PATIENCE_MS / 1000).until(Path.exists)
            url = "ws://{ws_host}:{ws_port}/session".format_map(json.loads(address.read_text()))
            socket = websocket.create_connection(url, PATIENCE_MS / 1000, suppress_origin=True)
            with closing(socket):
                yield Firefox(socket)
        finally:
            process.terminate()


@pytest.fixture
def webkit(tmp_path):
    path, screen = installed("WebKitWebDriver"), installed("Xvfb")
    command = [screen, "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = {"DISPLAY": f":{server.stdout.readline().strip()}", "HOME": str(tmp_path)}
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(
                options=webdriver.WebKitGTKOptions(), service=service
            ) as driver:
                yield WebKit(driver)
        finally:
            server.terminate()


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_the_main_flow(request, publish, name):
    solution = load(EXAMPLE).assignment.problems[0].solution
    (value, vector), (other, _) = (case.answers for case in run(solution, 130, []).cases[:2])
    site, browser = publish(EXAMPLE / "eigenvectors.py"), request.getfixturevalue(name)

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
