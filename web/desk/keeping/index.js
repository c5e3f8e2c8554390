// What the UI can ask of storage and of the worker, and the news that it gets of them.
import { offer, post } from "../bridge.js";
import { bytesOf, download, fileOf } from "../files.js";
import { oneSheet } from "../grading/inbox.js";
import * as runtime from "../runtime/index.js";
import "./choosing.js";
import "./folder.js";
import { ask } from "./mirror.js";
import * as store from "./store.js";

// "Storing…" stays through a run of keystrokes, rather than flickering with each.
const CALM_MS = 400;

/** @type {Map<string, AbortController>} */
const tasks = new Map();
/** @type {Set<string>} */
const changed = new Set();
/** @type {ReturnType<typeof store.clashing>} */
let compared = [];
let calm = 0;

function tellDisk() {
  const { behind, failure } = store.diskState();
  post({ type: "saving.disk", state: failure ? "failed" : behind ? "storing" : "stored", failure });
}

/** @param {import("./versions.js").Version} version */
const described = ({ content, time }) => ({
  text: typeof content === "string" ? content : null,
  deleted: content === null,
  time: new Date(time).toLocaleString(),
});

store.watch((paths) => {
  if (!changed.size) {
    queueMicrotask(() => {
      const all = [...changed];
      changed.clear();
      const { behind } = store.diskState();
      post({ type: "desk.changed", paths: all, behind });
    });
  }
  for (const path of paths) changed.add(path);
});
store.watchDisk(() => {
  clearTimeout(calm);
  calm = window.setTimeout(tellDisk, CALM_MS);
});
addEventListener("pagehide", () => store.diskState().behind && store.storeUnstored());
addEventListener("beforeunload", (event) => store.diskState().behind && event.preventDefault());
// Finds out whether the browser's data was cleared meanwhile.
addEventListener("focus", () => void store.flush());
// A page that comes back from the browser's cache has missed the other tabs' news.
addEventListener("pageshow", (event) => event.persisted && location.reload());

offer({
  paths: store.paths,
  read: store.read,
  readAll: (prefix) => Object.fromEntries(store.paths(prefix).map((one) => [one, store.read(one)])),
  write: store.write,
  remove: store.remove,
  rename: store.rename,
  markFiled: (prefix) => store.writeAll(store.filing(prefix)),
  isFiled: (prefix) => !store.unfiledPaths(prefix).length,
  setLabel: store.setTitle,
  storeFile: async (handle, path) => store.write(path, await bytesOf(handle)),
  async erase(prefix) {
    await store.erase(prefix);
    if (prefix.startsWith("in/")) await runtime.remove(prefix.replace(/\/$/, ""));
  },
  clashes: store.clashes,
  compare(path) {
    compared = store.clashing(path);
    return compared.map(described);
  },
  versionsOf: (path) => store.clashing(path).map(described),
  settle: (index, keepAll) => store.settle(compared, index, keepAll),

  putFile: (handle, path) => runtime.put(path, fileOf(handle)),
  putSheet: async (chosen, path) => runtime.put(path, await oneSheet(chosen)),
  download: async (path, name) => download(await runtime.take(path), name),
  ask(request, task) {
    if (!task) return ask(request);
    tasks.get(task)?.abort();
    const controller = new AbortController();
    const { signal } = controller;
    tasks.set(task, controller);
    const onProgress = (/** @type {unknown} */ progress) =>
      void (signal.aborted || post({ type: "desk.progress", task, progress }));
    // The UI hears of a cancelling at once, though the worker may be busy for a while.
    return new Promise((resolve, reject) => {
      signal.onabort = () => reject(signal.reason);
      ask(request, { onProgress, signal }).then(resolve, reject);
    });
  },
  cancel: (task) => tasks.get(task)?.abort(),
});
