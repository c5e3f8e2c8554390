"""Spares a test Python's slow first start, by putting a memory snapshot into its browser's cache.

Each test still has a new browser context and a new origin, so its storage and service workers are
its own, and every file still comes from its host. A snapshot is named by the hash of all that went
into it, so one on disk serves every later test, process and run.
"""

import json
import os
import re
import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext

from e2e.hosting import Host

WARMING_PATH = "/.warming"
_KEPT = 6

_SAVE = """async (name) => {
  const cache = await caches.open("answertree-1");
  const start = Date.now();
  let snapshot;
  while (!(snapshot = await cache.match(`/.answertree/snapshot/${name}`))) {
    if (Date.now() - start > 180_000) throw new Error("The page never stored a snapshot");
    await new Promise((done) => setTimeout(done, 100));
  }
  const href = URL.createObjectURL(await snapshot.blob());
  Object.assign(document.createElement("a"), { href, download: "memory" }).click();
  return Object.fromEntries(snapshot.headers);
}"""

_LOAD = """async ([name, headers]) => {
  const memory = new Response(document.querySelector("input").files[0], { headers });
  await (await caches.open("answertree-1")).put(`/.answertree/snapshot/${name}`, memory);
}"""


class Warmth:
    """Gives each of a test's contexts the snapshot of each of its sites, whichever came first."""

    def __init__(self, browser: Browser, folder: Path) -> None:
        self._browser = browser
        self._folder = folder
        self._contexts: list[BrowserContext] = []
        self._sites: dict[tuple[str, str], Path] = {}  # by origin and snapshot

    def add_context(self, context: BrowserContext) -> None:
        self._contexts.append(context)
        context.on("close", lambda closed: self._contexts.remove(closed))
        for origin, name in self._sites:
            self._load(context, origin, name)

    def add_site(self, site: Path, origin: str) -> None:
        named = re.search(r'"snapshot":"(\w+)"', (site / "index.html").read_text(encoding="utf-8"))
        if named is None:
            return
        name = named[1]
        if (origin, name) not in self._sites:
            self._sites[origin, name] = site
            for context in self._contexts:
                self._load(context, origin, name)

    def _save(self, site: Path, name: str) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        for stale in sorted(self._folder.glob("[!.]*"), key=os.path.getmtime)[:-_KEPT]:
            shutil.rmtree(stale, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=self._folder, prefix=".") as scratch:
            fresh = Path(scratch, name)
            headers = self._start_once(site, name, fresh / "memory")
            (fresh / "headers.json").write_text(json.dumps(headers))
            with suppress(OSError):  # another process saved it first
                fresh.rename(self._folder / name)

    def _start_once(self, site: Path, name: str, out: Path) -> Any:
        host = Host(site)  # of its own, since the test's may be set to misbehave
        try:
            with closing(self._browser.new_context(service_workers="block")) as context:
                page = context.new_page()
                page.goto(host.origin, timeout=0)
                with page.expect_download(timeout=0) as download:
                    headers = page.evaluate(_SAVE, name)
                download.value.save_as(out)
                return headers
        finally:
            host.stop()

    def _load(self, context: BrowserContext, origin: str, name: str) -> None:
        if not (self._folder / name).is_dir():
            self._save(self._sites[origin, name], name)
        os.utime(self._folder / name)
        with closing(context.new_page()) as page:
            form = '<link rel="icon" href="data:,"><input type="file">'
            page.route("**", lambda route: route.fulfill(body=form, content_type="text/html"))
            page.goto(origin + WARMING_PATH)
            page.set_input_files("input", self._folder / name / "memory")
            headers = json.loads((self._folder / name / "headers.json").read_text())
            page.evaluate(_LOAD, [name, headers])
