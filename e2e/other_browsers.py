"""Firefox and WebKit as the system ships them, which Playwright cannot drive.

Firefox is driven over WebDriver BiDi, and WebKit over classic WebDriver. Each is skipped where it
is not installed, unless ANSWERTREE_ALL_BROWSERS is set.
"""

import json
import os
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
import websocket
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from e2e.browsers import PATIENCE_MS


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("ANSWERTREE_ALL_BROWSERS") else pytest.skip)(
            f"{names[0]} is not installed"
        )
    return found


class Driven:
    def wait_for(self, selector, milliseconds=PATIENCE_MS):
        patience = WebDriverWait(self, milliseconds / 1000, poll_frequency=0.1)
        found = f"return document.querySelector({json.dumps(selector)}) !== null"
        patience.until(lambda browser: browser.script(found), f"nothing is {selector}")

    def evaluate(self, function, argument=None):
        """As Playwright's, for a function that may be async."""
        self.script(f"""delete document.body.dataset.evaluated;
            (async () => ({function})({json.dumps(argument)}))()
              .then((value) => ({{ value }}), (error) => ({{ error: String(error) }}))
              .then((end) => (document.body.dataset.evaluated = JSON.stringify(end)));""")
        self.wait_for("[data-evaluated]", PATIENCE_MS * 4)  # longer than the function's own
        end = json.loads(self.script("return document.body.dataset.evaluated"))
        assert "error" not in end, end
        return end.get("value")


class Firefox(Driven):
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


class WebKit(Driven):
    def __init__(self, driver):
        self.driver = driver
        self.visit = driver.get
        self.script = driver.execute_script

    def keys(self, selector, text):
        self.wait_for(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(text)


@contextmanager
def firefox(tmp_path):
    profile = tmp_path / "firefox"
    profile.mkdir()
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    address = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen([installed("firefox-esr", "firefox"), *options]) as process:
        try:
            unwritten = (FileNotFoundError, ValueError)
            patience = WebDriverWait(address, PATIENCE_MS / 1000, ignored_exceptions=unwritten)
            where = patience.until(lambda file: json.loads(file.read_text()))
            url = "ws://{ws_host}:{ws_port}/session".format_map(where)
            socket = websocket.create_connection(url, PATIENCE_MS / 1000, suppress_origin=True)
            with closing(socket):
                yield Firefox(socket)
        finally:
            process.terminate()


@contextmanager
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
