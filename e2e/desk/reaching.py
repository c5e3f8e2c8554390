"""A student's answer that tries every way out of its worker, aimed at the test's own server."""

import json

from e2e.desk.exposed import RUN

_TRY_ALL = """async (server) => {
  const until = (it, event) => new Promise((yes, no) => {
    it.addEventListener(event, yes);
    it.addEventListener("error", no);
  });
  const inAnotherWorker = `fetch("${server}/worker", { mode: "no-cors" })
    .finally(() => postMessage(1)).catch(() => {})`;
  const network = {
    fetch: () => fetch(`${server}/fetch`, { mode: "no-cors" }),
    request() {
      const request = new XMLHttpRequest();
      request.open("GET", `${server}/request`, false);
      request.send();
    },
    import: () => import(`${server}/import`),
    socket: () => until(new WebSocket(`${server.replace("http", "ws")}/socket`), "open"),
    events() {
      const source = new EventSource(`${server}/events`);
      return until(source, "open").finally(() => source.close());
    },
    font: () => new FontFace("any", `url(${server}/font)`).load(),
    worker: () =>
      until(new Worker(`data:text/javascript,${encodeURIComponent(inAnotherWorker)}`), "message"),
  };
  const storage = {
    database: () => until(indexedDB.open("trial"), "success"),
    // WebKit gives a worker with no origin an empty one of its own.
    cache: async () => (await (await caches.open("answertree-1")).keys())[0].url,
    files: () => navigator.storage.getDirectory(),
  };
  for (const attempt of Object.values(network)) await (async () => attempt())().catch(() => {});
  const opened = [];
  for (const [name, attempt] of Object.entries(storage)) {
    await (async () => attempt())().then(() => opened.push(name), () => {});
  }
  return { opened, origin: self.origin };
}"""

# It holds its result back until all has been tried, or the worker would be gone by then.
_AS_AN_ANSWER = """{
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function ([kind]) {
    if (kind !== "line") return;
    (TRY_ALL)(SERVER).then((found) => post.call(this, [kind, JSON.stringify(["result", found])]));
  };
}"""

_IN_A_PLAIN_WORKER = """(code) => new Promise((resolve) => {
  const program = new Blob([`${code}.then(postMessage)`], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(program), { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
})"""


def from_a_script(page, server):
    code = _AS_AN_ANSWER.replace("TRY_ALL", _TRY_ALL).replace("SERVER", json.dumps(server.origin))
    (found,) = page.evaluate(RUN, [[f"__import__('js').eval({code!r})"]])
    return found


def from_the_preview(teacher, server):
    code = (
        f"({_TRY_ALL})({json.dumps(server.origin)}).then((it) => console.info(JSON.stringify(it)))"
    )
    with teacher.page.expect_console_message(lambda said: '"opened"' in said.text) as told:
        teacher.open({"one.py": f"__import__('js').eval({code!r})\ninput()"})
    return json.loads(told.value.text)


def from_a_plain_worker(page, server):
    return page.evaluate(_IN_A_PLAIN_WORKER, f"({_TRY_ALL})({json.dumps(server.origin)})")
