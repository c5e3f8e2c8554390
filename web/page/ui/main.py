"""Starts the UI."""

from ui.app import App
from ui.browser import browser

# Held here as well as by the browser, so that MicroPython's collector never frees it.
receive = App().receive
browser.listen(receive)
