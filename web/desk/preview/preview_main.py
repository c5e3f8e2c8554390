"""In place of the page's `ui.main`: a new title, problem or seed needs a new `App`."""

from ui.app import App
from ui.browser import browser

_receivers = []  # held here as well as by the browser, so that MicroPython's collector spares it


def afresh() -> None:
    _receivers[:] = [App().receive]
    browser.listen(_receivers[0])


afresh()
browser.offerAfresh(afresh)
