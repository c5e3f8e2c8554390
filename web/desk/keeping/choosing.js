// Which assignment this page shows. The address names it, and the tab: #ID/write.
import { offer, post } from "../bridge.js";
import { take } from "../runtime/index.js";
import * as shelf from "./shelf.js";
import * as store from "./store.js";
import { nextClock, same } from "./versions.js";

/** @typedef {[string, import("./versions.js").Content]} Entry */

const START = "start";
// A tab that has just closed may hold its lock for a moment longer.
const RELEASE_MS = 3000;

/** @type {Entry[]} */
let arrived = [];
/** @type {Entry[]} */
let filed = [];
let release = () => {};

/** @param {string} id */
const lockName = (id) => `answertree-desk ${id}`;

function address() {
  const [id = "", tab = ""] = location.hash.slice(1).split("/");
  return { id, tab };
}

/** @param {string} tab */
const setAddress = (tab, id = store.current()?.id ?? START) =>
  history.replaceState(null, "", `#${id}/${tab}`);

/** @param {shelf.Label} label */
function refuseNewer({ format, name }) {
  if (format > shelf.FORMAT) throw new Error(`${name} was stored by a newer desk. Open it there.`);
}

/**
 * @param {shelf.Label} label
 * @param {boolean} isNew
 */
async function select(label, isNew) {
  refuseNewer(label);
  hold(label.id);
  await store.select(label, isNew);
}

/**
 * Resolves if this page can show it. Otherwise the page is loaded anew.
 * @param {shelf.Label} label
 * @param {string} tab
 */
async function show(label, tab) {
  const shown = store.current();
  if (!shown) await select(label, false);
  if (!shown || shown.id === label.id) return;
  refuseNewer(label);
  await refuseToLeaveUnstored();
  setAddress(tab, label.id);
  location.reload();
  await new Promise(() => {});
}

async function refuseToLeaveUnstored() {
  await store.flush();
  if (store.diskState().behind && store.unfiledPaths("").length) {
    const name = store.current()?.name;
    throw new Error(`The browser has not stored ${name}, so leaving it would lose it. Save it first.`);
  }
}

/** Open what the address names or, with no address, what was changed last. */
export async function resume() {
  const { id, tab } = address();
  addEventListener("hashchange", () => location.reload());
  let complaint = "";
  try {
    const all = await shelf.labels();
    const label = id ? all.find((one) => one.id === id) : all[0];
    if (label) await select(label, false);
    else if (id && id !== START) complaint = "That assignment is not stored in this browser.";
  } catch (error) {
    complaint = `Your stored work could not be read. ${/** @type {Error} */ (error).message}`;
  }
  post({ type: "desk.begin", label: store.current(), tab, complaint });
}

/**
 * Returns what each path holds in a stored assignment. Of rivals, the latest.
 * @param {string} id
 * @param {string[]} prefixes
 * @returns {Promise<Entry[]>}
 */
async function entriesOf(id, prefixes) {
  const versions = (await shelf.versions(id)).sort((a, b) => a.time - b.time);
  const latest = new Map(versions.map(({ path, content }) => [path, content]));
  return [...latest].flatMap(([path, content]) =>
    content !== null && prefixes.some((prefix) => path.startsWith(prefix))
      ? [/** @type {Entry} */ ([path, content])]
      : [],
  );
}

/**
 * Take an opened folder out of the worker, and say what is stored under the same name.
 * @param {{folder: string, name: string, files: string[], recoded: Record<string, string>}} opened
 */
async function receive({ folder, name, files, recoded }) {
  /** @type {(path: string, from: string) => Promise<Entry>} */
  const entry = async (path, from) => [path, await take(from)];
  arrived = await Promise.all(files.map((file) => entry(`work/${file}`, `${folder}/${file}`)));
  const asFound = Object.entries(recoded).map(([file, from]) => entry(`filed/work/${file}`, from));
  filed = arrived.map(([path, content]) => [`filed/${path}`, content]);
  filed.push(...(await Promise.all(asFound)));
  await store.flush();
  const namesakes = (await shelf.labels().catch(() => [])).filter((one) => one.name === name);
  for (const label of namesakes) {
    const stored = new Map(await entriesOf(label.id, ["work/"]));
    const alike = arrived.every(([path, content]) => same(stored.get(path) ?? null, content));
    if (alike && stored.size === arrived.length) return { twin: label };
  }
  return { namesake: namesakes[0] };
}

/**
 * Store what has arrived as an assignment of its own. Nothing that is stored already is touched.
 * From an `earlier` version it copies the paths that begin as those in `inherits` do.
 * @param {{name: string, notes: Record<string, string>, earlier?: string, inherits: string[]}} wanted
 */
async function shelve({ name, notes, earlier, inherits }) {
  const inherited = earlier ? await entriesOf(earlier, inherits) : [];
  const entries = [...new Map([...inherited, ...arrived, ...filed, ...Object.entries(notes)])];
  const time = Date.now();
  /** @type {shelf.Label} */
  const label = {
    format: shelf.FORMAT,
    id: shelf.newName(),
    name,
    title: name,
    changed: time,
    marks: 0,
    unfiled: false,
    students: false,
  };
  if (!store.current()) {
    await select(label, true);
    store.writeAll(entries);
    await store.flush();
    return label;
  }
  await refuseToLeaveUnstored();
  const writer = shelf.newName();
  const clock = nextClock([], writer, 1);
  await shelf
    .keep(label, entries.map(([path, content]) => ({ path, tab: writer, clock, time, content })))
    .catch((cause) => {
      const advice = "Save the one that is open, then open this one in a new tab.";
      throw new Error(`The browser would not store ${name}. ${advice}`, { cause });
    });
  return label;
}

/** @param {string} id */
async function discard(id) {
  const isShown = store.current()?.id === id;
  if (isShown) {
    await store.flush();
    release();
  }
  const alone = { signal: AbortSignal.timeout(RELEASE_MS) };
  const remove = async () => {
    if (isShown) await store.close();
    await shelf.discard(id);
  };
  await (navigator.locks?.request(lockName(id), alone, remove) ?? remove()).catch((cause) => {
    if (isShown && !store.current()) location.reload(); // or nothing typed would be stored again
    if (cause.name !== "TimeoutError" && cause.name !== "AbortError") throw cause;
    if (isShown) hold(id);
    throw new Error("It is open in another tab. Close that tab first.", { cause });
  });
  if (isShown) {
    setAddress("write", START);
    location.reload();
  }
}

/**
 * No other tab can remove an assignment while this one holds it.
 * @param {string} id
 */
function hold(id) {
  const held = new Promise((resolve) => (release = () => resolve(null)));
  navigator.locks?.request(lockName(id), { mode: "shared" }, () => held).catch(() => {});
}

offer({
  setAddress: (tab) => setAddress(tab),
  async labels() {
    await store.flush();
    const all = await shelf.labels().catch(() => []);
    const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
    return all.map((label) => ({ ...label, when: when.format(label.changed) }));
  },
  show,
  receive,
  shelve,
  discard,
  // Asked only now that there is something to keep, since Firefox puts the question to the teacher.
  askToPersist: () => void navigator.storage?.persist?.().catch(() => {}),
});
