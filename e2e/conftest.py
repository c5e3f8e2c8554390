"""Fixtures for tests in a browser: built sites on a static server, and pages that are watched.

    def test_something(page, publish):
        site = publish({"one.py": "print('Hello'); input()"})
        page.goto(site.url + "?id=130")

A test fails if any of its pages asks for something outside a site that it published.
Python starts from a memory snapshot, as on a return visit, unless the test is marked `cold`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, BrowserContext, BrowserType, expect

from answertree.host.building import build_site
from answertree.teaching.source import load
from e2e.browsers import PATIENCE_MS, launch_options
from e2e.hosting import Host
from e2e.other_browsers import Driven, firefox, webkit
from e2e.warmth import WARMING_PATH, Warmth
from tests.disk import ROOT, write

expect.set_options(timeout=PATIENCE_MS)

SNAPSHOTS = ROOT / ".pytest_cache" / "snapshots"

Scripts = Path | Mapping[str, str | bytes]


@dataclass(frozen=True, slots=True)
class Site:
    url: str  # ends with a slash
    folder: Path
    source: Path
    host: Host


@dataclass(slots=True)
class Traffic:
    """Every address that was asked for, and the beginnings of those that may be."""

    allowed: list[str] = field(default_factory=lambda: ["data:", "blob:", "about:"])
    seen: list[str] = field(default_factory=list)

    def watch(self, context: BrowserContext) -> BrowserContext:
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", lambda request: self._note(request.url))
        return context

    def _note(self, url: str) -> None:
        if not url.endswith(WARMING_PATH):
            self.seen.append(url[:500])

    def strays(self) -> list[str]:
        return [url for url in self.seen if not url.startswith(tuple(self.allowed))]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any]) -> dict[str, Any]:
    bare = browser_type_launch_args.get("headless", True)
    return browser_type_launch_args | launch_options(bare=bare)


@pytest.fixture
def traffic() -> Iterator[Traffic]:
    traffic = Traffic()
    yield traffic
    assert traffic.strays() == [], "a page made a request outside its own folder"


@pytest.fixture
def warmth(request: pytest.FixtureRequest, browser: Browser) -> Warmth | None:
    if request.node.get_closest_marker("cold"):
        return None
    return Warmth(browser, SNAPSHOTS)


@pytest.fixture
def new_context(
    browser: Browser, traffic: Traffic, warmth: Warmth | None
) -> Iterator[Callable[..., BrowserContext]]:
    """Replaces pytest-playwright's, on which its `context` and `page` are built."""
    made: list[BrowserContext] = []

    def new(**options: Any) -> BrowserContext:
        made.append(traffic.watch(browser.new_context(**{"locale": "en-GB"} | options)))
        if warmth:
            warmth.add_context(made[-1])
        return made[-1]

    yield new
    for context in made:
        context.close()


@pytest.fixture
def start_browser(
    browser_type: BrowserType, traffic: Traffic, tmp_path: Path
) -> Iterator[Callable[..., BrowserContext]]:
    """Starts a browser on one profile on disk. Close it and call again to restart it."""
    started: list[BrowserContext] = []

    def start(**options: Any) -> BrowserContext:
        options = launch_options() | {"locale": "en-GB"} | options
        context = browser_type.launch_persistent_context(tmp_path / "profile", **options)
        started.append(traffic.watch(context))
        return context

    yield start
    for context in started:
        context.close()


@pytest.fixture(params=[firefox, webkit])
def other_browser(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[Driven]:
    with request.param(tmp_path) as browser:
        yield browser


@pytest.fixture
def host(tmp_path: Path) -> Iterator[Host]:
    host = Host(tmp_path / "www")
    yield host
    host.stop()


@pytest.fixture
def publish(
    host: Host, traffic: Traffic, warmth: Warmth | None, tmp_path: Path
) -> Callable[..., Site]:
    """Builds a folder, or scripts by file name. The same `name` again is a teacher's update."""

    def build(scripts: Scripts, name: str = "homework", **options: bool) -> Site:
        source = scripts if isinstance(scripts, Path) else _rewrite(scripts, tmp_path / name)
        folder = host.root / "course" / name
        build_site(load(source, building=True), folder, **options)
        url = f"{host.origin}/course/{name}/"
        traffic.allowed.append(url)
        if warmth:
            warmth.add_site(folder, host.origin)
        return Site(url, folder, source, host)

    return build


def _rewrite(scripts: Mapping[str, str | bytes], folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    for stale in [path for path in folder.rglob("*") if path.is_file()]:
        stale.unlink()
    return write(folder, scripts)
