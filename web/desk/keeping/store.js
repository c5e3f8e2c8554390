// The assignment or course that is open, by path. Reads come from memory, and each change goes to
// the disk at once, and from there to the other tabs.
//
//   work/    the teacher's folder          marks/   one path for each mark given by hand
//   in/      students' files, if kept      notes/   the page's own
//   filed/   work/ and marks/ again, as they were last put in a file
import * as shelf from "./shelf.js";
import { asBytes, asText, nextClock, same, withVersion } from "./versions.js";

/** @typedef {import("./versions.js").Version} Version */
/** @typedef {import("./versions.js").Content} Content */
/** @typedef {(paths: string[], fromElsewhere: boolean) => void} Watcher */

const TEACHERS_OWN = /^(work|marks)\//;
const RETRY_MS = 5000;

const tab = shelf.newName();
/** @type {Map<string, Version[]>} */
const heads = new Map();
/** @type {Map<string, Version>} */
const unstored = new Map();
/** @type {Set<string>} */
const unfiled = new Set();
/** @type {Watcher[]} */
const watchers = [];
/** @type {(() => void)[]} */
const diskWatchers = [];
/** @type {shelf.Label | undefined} */
let label;
/** @type {BroadcastChannel | undefined} */
let channel;
/** @type {Promise<void> | undefined} */
let storing;
let failure = "";
let changes = 0;
let retry = 0;

export const current = () => label;

/** @param {Watcher} watcher */
export const watch = (watcher) => void watchers.push(watcher);

/** @param {() => void} watcher hears when a write has ended, well or badly */
export const watchDisk = (watcher) => void diskWatchers.push(watcher);

export const diskState = () => ({ behind: unstored.size > 0, failure });

/**
 * @param {shelf.Label} chosen
 * @param {boolean} isNew and so has nothing to read, even where storage is refused
 */
export async function select(chosen, isNew) {
  // Listen first, or a change made during the reading would be missed.
  channel = new BroadcastChannel(`answertree-desk ${chosen.id}`);
  channel.onmessage = ({ data }) => (data.erased ? forget(data.erased, true) : absorb(data, true));
  const stored = isNew ? [] : await shelf.versions(chosen.id);
  label = chosen;
  absorb(stored, true);
  void flush(); // finds out at once whether the browser stores anything
}

/** Store no more, so that nothing brings back an assignment that is being removed. */
export async function close() {
  label = undefined;
  unstored.clear();
  await storing;
}

/** @param {string} path */
export const content = (path) => heads.get(path)?.[0].content ?? null;

export const paths = (prefix = "") =>
  [...heads.keys()].filter((path) => path.startsWith(prefix) && content(path) !== null).sort();

/** @param {string} path */
export function read(path) {
  const found = content(path);
  return found === null ? null : asText(found);
}

/** @param {string} path */
export function readBytes(path) {
  const found = content(path);
  return found === null ? null : asBytes(found);
}

/**
 * Change several files at once: all are stored, or none. `null` deletes one.
 * @param {[string, Content | null][]} entries
 */
export function writeAll(entries) {
  const changed = entries.filter(([path, value]) => !same(content(path), value));
  // A change follows only the version that was shown, so another tab's rival to it is kept.
  const followed = (/** @type {string} */ path) =>
    (heads.get(path) ?? []).slice(0, rivalsOf(path).length ? 1 : undefined);
  record(changed.map(([path, value]) => successor(path, value, followed(path))));
}

/**
 * @param {string} path
 * @param {Content} value
 */
export const write = (path, value) => writeAll([[path, value]]);

/** @param {string} path */
export const remove = (path) => writeAll([[path, null]]);

/**
 * @param {string} from
 * @param {string} to
 */
export function rename(from, to) {
  if (from === to) return;
  if (content(to) !== null) throw new Error(`${to.replace("work/", "")} exists already.`);
  writeAll([
    [to, content(from)],
    [from, null],
  ]);
}

/**
 * Remove every trace of what lies under `prefix`, in every tab.
 * @param {string} prefix
 */
export async function erase(prefix) {
  forget(prefix, false);
  await storing;
  if (label) await shelf.keep(relabelled(label), [], prefix);
  channel?.postMessage({ erased: prefix });
}

/** @param {string} title */
export function setTitle(title) {
  if (!label || label.title === title) return;
  label.title = title;
  void flush();
}

// What is in no file

/** @param {string} prefix */
export const unfiledPaths = (prefix) => [...unfiled].filter((path) => path.startsWith(prefix));

/**
 * Returns how things stand under `prefix`, for `writeAll` once that is safely in a file.
 * @param {string} prefix
 * @returns {[string, Content | null][]}
 */
export const filing = (prefix) => unfiledPaths(prefix).map((path) => [`filed/${path}`, content(path)]);

// Two tabs that changed one file at once

/** @param {string} path */
function rivalsOf(path) {
  const [shown, ...others] = TEACHERS_OWN.test(path) ? (heads.get(path) ?? []) : [];
  return others.filter((other) => !same(other.content, shown.content));
}

export const clashes = () =>
  [...heads].flatMap(([path, all]) => (all.length > 1 && rivalsOf(path).length ? path : []));

/** @param {string} path */
export const clashing = (path) => (heads.get(path) ?? []).slice(0, 1).concat(rivalsOf(path));

/**
 * End a clash, as far as the teacher has seen it. Each version that is not chosen is deleted or,
 * with `keepAll`, becomes a file of its own.
 * @param {Version[]} seen
 * @param {number} chosen
 * @param {boolean} keepAll
 * @returns {string[]} the paths of those files
 */
export function settle(seen, chosen, keepAll) {
  const { path, content: value } = seen[chosen];
  const agreeing = (heads.get(path) ?? []).filter((head) =>
    seen.some((version) => same(version.content, head.content)),
  );
  let number = 0;
  const copies = seen.flatMap((version, index) => {
    if (!keepAll || index === chosen || version.content === null) return [];
    let copy;
    // As text, so that it is never taken for a problem and published.
    do copy = `${path}.other-${++number}.txt`;
    while (content(copy) !== null);
    return successor(copy, version.content, heads.get(copy) ?? []);
  });
  record([successor(path, value, [...seen, ...agreeing]), ...copies], true);
  return copies.map((copy) => copy.path);
}

/**
 * @param {string} path
 * @param {Content | null} value
 * @param {Version[]} followed
 * @returns {Version}
 */
function successor(path, value, followed) {
  return { path, tab, clock: nextClock(followed, tab, ++changes), time: Date.now(), content: value };
}

/** @param {Version[]} versions */
function record(versions, fromElsewhere = false) {
  if (!versions.length || !label) return;
  for (const version of versions) unstored.set(version.path, version);
  void flush(); // before any watcher, which might throw
  absorb(versions, fromElsewhere);
}

/**
 * @param {Version[]} versions
 * @param {boolean} fromElsewhere
 */
function absorb(versions, fromElsewhere) {
  for (const one of versions) {
    heads.set(one.path, withVersion(heads.get(one.path) ?? [], one, tab));
    if (label && TEACHERS_OWN.test(one.path)) label.changed = Math.max(label.changed, one.time);
  }
  tell([...new Set(versions.map(({ path }) => path))], fromElsewhere);
}

/**
 * @param {string} prefix
 * @param {boolean} fromElsewhere
 */
function forget(prefix, fromElsewhere) {
  const gone = [...heads.keys()].filter((path) => path.startsWith(prefix));
  for (const path of gone) {
    heads.delete(path);
    unstored.delete(path);
  }
  tell(gone, fromElsewhere);
}

/**
 * @param {string[]} changed
 * @param {boolean} fromElsewhere
 */
function tell(changed, fromElsewhere) {
  for (const path of changed.map((path) => path.replace(/^filed\//, ""))) {
    if (TEACHERS_OWN.test(path) && !same(content(path), content(`filed/${path}`))) unfiled.add(path);
    else unfiled.delete(path);
  }
  for (const watcher of watchers) watcher(changed, fromElsewhere);
}

/** Resolves once every change so far is on the disk, or storing has failed. */
export function flush() {
  return (storing ??= Promise.resolve().then(async () => {
    do await storeUnstored();
    while (unstored.size && !failure);
    storing = undefined;
    clearTimeout(retry);
    if (failure) retry = window.setTimeout(flush, RETRY_MS);
    for (const watcher of diskWatchers) watcher();
  }));
}

export async function storeUnstored() {
  if (!label) return;
  const batch = [...unstored.values()];
  let wasThere;
  try {
    wasThere = await shelf.keep(relabelled(label), batch);
  } catch (error) {
    failure = /** @type {Error | null} */ (error)?.name ?? "Error";
    return;
  }
  failure = "";
  // The browser's data can be cleared under an open tab, which then has the only copy.
  for (const [path, [shown]] of wasThere ? [] : heads) unstored.set(path, shown);
  for (const one of batch) if (unstored.get(one.path) === one) unstored.delete(one.path);
  channel?.postMessage(batch);
}

/** @param {shelf.Label} old */
const relabelled = (old) => ({
  ...old,
  marks: paths("marks/").length,
  unfiled: unfiled.size > 0 || clashes().length > 0,
  students: paths("in/").length > 0,
});
