"""Starts the UI."""

from .app import Desk
from .bridge import browser

# Held here as well as by the browser, so that MicroPython's collector never frees it.
receive = Desk().receive
browser.listen(receive)
