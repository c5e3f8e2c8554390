"""Passes the desk's memory snapshots from one test's browser context on to the next."""

from contextlib import closing, contextmanager, suppress

from playwright.sync_api import Error

from e2e.warmth import WARMING_PATH

_KEPT = 4  # each costs every later test the time to copy it

_LIST = """async () => (await (await caches.open("answertree-1")).keys())
  .map(({ url }) => new URL(url).pathname)
  .filter((path) => path.includes("/desk-memory/") && !/-[1-9]$/.test(path))"""

_SAVE = """async (path) => {
  const kept = await (await caches.open("answertree-1")).match(path);
  const href = URL.createObjectURL(await kept.blob());
  Object.assign(document.createElement("a"), { href, download: "memory" }).click();
  return Object.fromEntries(kept.headers);
}"""

_LOAD = """async ([path, headers]) => {
  const memory = new Response(document.querySelector("input").files[0], { headers });
  await (await caches.open("answertree-1")).put(path, memory);
}"""


class Memories:
    def __init__(self, folder):
        self._folder = folder
        self._kept = {}  # a file and its headers, by their key in the cache

    def lend(self, context, origin):
        with _blank_page(context, origin) as page:
            for key, (file, headers) in self._kept.items():
                page.set_input_files("input", file)
                page.evaluate(_LOAD, [key, headers])

    def collect(self, context, origin):
        # The test may have closed its context.
        with suppress(Error), _blank_page(context, origin) as page:
            for key in page.evaluate(_LIST):
                if key not in self._kept and len(self._kept) < _KEPT:
                    file = self._folder / str(len(self._kept))
                    with page.expect_download() as download:
                        headers = page.evaluate(_SAVE, key)
                    download.value.save_as(file)
                    self._kept[key] = file, headers


@contextmanager
def _blank_page(context, origin):
    with closing(context.new_page()) as page:
        form = '<link rel="icon" href="data:,"><input type="file">'
        page.route("**", lambda route: route.fulfill(body=form, content_type="text/html"))
        page.goto(origin + WARMING_PATH)
        yield page
