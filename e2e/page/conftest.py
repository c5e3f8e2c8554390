from collections.abc import Callable

import pytest
from playwright.sync_api import BrowserContext, Page

from e2e.conftest import Site
from e2e.student import Student


@pytest.fixture
def new_context(new_context):
    """An exception in the page fails the test, even if the page carried on."""
    errors = []

    def new(**options) -> BrowserContext:
        context = new_context(**options)
        context.on("weberror", lambda event: errors.append(event.error))
        return context

    yield new
    # PyScript opens a database that we never use, and complains where storage is refused.
    unused = [e for e in errors if e.name == "SecurityError" and "/pyscript." in (e.stack or "")]
    assert errors == unused


@pytest.fixture
def work_on(page: Page, publish: Callable[..., Site]) -> Callable[..., Student]:
    """Publishes scripts as problems 1, 2, ..., and starts on them as student 130."""

    def start(*scripts: str, settings: str = "", **options: bool) -> Student:
        files = {f"p{number}.py": code for number, code in enumerate(scripts, 1)}
        site = publish(files | {"assignment.toml": settings}, **options)
        return Student(page, site.url).start("130")

    return start
