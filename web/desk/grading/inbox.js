// Students' files and the roster. They last for this visit, unless the teacher asks to keep them.
//
// A path starts with files/ or roster/. The worker has each under in/, and so has the store if they
// are kept, with its time under in/about/.
import { bytesOf, fileOf } from "../files.js";
import { mirrored } from "../keeping/mirror.js";
import * as store from "../keeping/store.js";
import { same } from "../keeping/versions.js";
import * as runtime from "../runtime/index.js";

/** @typedef {import("../files.js").Chosen} Chosen */
/** @typedef {{modified: number, size: number}} About */

const ABOUT = "in/about/";
const MEGABYTE = 1_000_000;
// All of it is held in memory, beside the workers.
const MOST_IN_ALL = 400 * MEGABYTE;
const LARGEST_SHEET = 20 * MEGABYTE;

/** @type {Map<string, About & {blob: Blob}>} */
const unkept = new Map();
/** @type {Set<string>} */
const unsent = new Set();
let sent = Promise.resolve();

runtime.onRestart(() => unkept.forEach((_, path) => unsent.add(path)));
// Another tab may keep, or erase, a file with the name of one of this tab's.
store.watch((paths) => {
  for (const path of paths.map((each) => each.replace(/^in\//, ""))) {
    if (unkept.has(path)) unsent.add(path);
  }
});

export const areKept = () => store.paths(ABOUT).length > 0;

/** @returns {Map<string, About>} */
function everything() {
  const kept = store
    .paths(ABOUT)
    .map((path) => [path.slice(ABOUT.length), JSON.parse(store.read(path) ?? "")]);
  return new Map([.../** @type {[string, About][]} */ (kept), ...unkept]);
}

/** @param {"files/" | "roster/"} folder */
export const within = (folder) =>
  [...everything()]
    .filter(([path]) => path.startsWith(folder))
    .map(([path, about]) => /** @type {const} */ ([path.slice(folder.length), about]));

/** Resolves once the worker has every file. */
export const ready = () => (sent = sent.then(send, send));

async function send() {
  await mirrored(); // first, since it removes what is no longer kept
  for (const path of unsent) {
    const file = unkept.get(path);
    if (file) await runtime.put(`in/${path}`, file.blob);
    if (unkept.get(path) === file) unsent.delete(path);
  }
}

/** @param {Chosen[]} chosen */
export async function addSubmissions(chosen) {
  const present = everything();
  const total = [...present.values(), ...chosen].reduce((sum, { size }) => sum + size, 0);
  if (total > MOST_IN_ALL) {
    const largest = chosen.reduce((most, each) => (each.size > most.size ? each : most));
    throw new Error(
      `${largest.name} is ${megabytes(largest.size)}, and the desk can hold ` +
        `${megabytes(MOST_IN_ALL)} of students' files in all. Take scans and videos out of it, ` +
        "or use the command `answertree grade`, which has no such limit.",
    );
  }
  // As for the command, the class's own folder is no part of a file's name.
  const tops = new Set(chosen.map(({ path }) => path.slice(0, path.indexOf("/") + 1)));
  const top = tops.size === 1 ? [...tops][0] : "";
  const isFirst = !within("files/").length;
  /** @type {[string, File][]} */
  const added = [];
  for (const { handle, path } of chosen) {
    const [file, short] = [await inMemory(handle), path.slice(top.length)];
    if (await holds(present, `files/${short}`, file)) continue;
    // A late file often has the name of an earlier one, and must not take its place.
    let name = `files/${isFirst ? short : path}`;
    for (let turn = 2; present.has(name) && !(await holds(present, name, file)); turn++) {
      name = `files/added ${turn}/${path}`;
    }
    if (present.has(name)) continue;
    added.push([name, file]);
    present.set(name, { modified: file.lastModified, size: file.size });
  }
  await add(added, areKept());
  return added.length;
}

/** @param {Chosen[]} chosen */
export async function setRoster(chosen) {
  const [file, keep] = [await oneSheet(chosen), areKept()];
  await remove("roster");
  await add([[`roster/${file.name}`, file]], keep);
}

/** @param {Chosen[]} chosen */
export function oneSheet([{ handle, name, size }, ...others]) {
  if (others.length) throw new Error("That is several files. Give one sheet, as CSV or .xlsx.");
  if (size > LARGEST_SHEET) {
    throw new Error(`At ${megabytes(size)}, ${name} is far too large to be a class's sheet.`);
  }
  return inMemory(handle);
}

/**
 * A copy, since a browser can no longer read a file that has been saved again.
 * @param {number} handle
 */
async function inMemory(handle) {
  const { name, lastModified } = fileOf(handle);
  return new File([await bytesOf(handle)], name, { lastModified });
}

/**
 * @param {Map<string, About>} present
 * @param {string} path
 * @param {File} file
 */
async function holds(present, path, file) {
  if (present.get(path)?.size !== file.size) return false;
  const blob = unkept.get(path)?.blob;
  return same(blob ? await asBytes(blob) : store.readBytes(`in/${path}`), await asBytes(file));
}

/**
 * @param {[string, File][]} files
 * @param {boolean} keep
 */
async function add(files, keep) {
  for (const [path, blob] of files) {
    unkept.set(path, { blob, modified: blob.lastModified, size: blob.size });
    unsent.add(path);
  }
  if (keep) await setKept(true);
}

/** @param {boolean} keep */
export async function setKept(keep) {
  if (keep) {
    /** @type {Parameters<typeof store.writeAll>[0]} */
    const entries = [];
    const moving = [...unkept];
    const contents = await Promise.all(moving.map(([, { blob }]) => asBytes(blob)));
    for (const [at, [path, file]] of moving.entries()) {
      if (unkept.get(path) !== file) continue; // erased while it was being read
      const about = { version: 1, modified: file.modified, size: file.size };
      entries.push([`in/${path}`, contents[at]], [ABOUT + path, JSON.stringify(about)]);
      unkept.delete(path);
    }
    return store.writeAll(entries);
  }
  for (const [path, about] of everything()) {
    const bytes = store.readBytes(`in/${path}`);
    if (bytes) unkept.set(path, { ...about, blob: new Blob([bytes.slice()]) });
    unsent.add(path);
  }
  await store.erase("in/");
}

/** @param {string} place a file or a folder */
export async function remove(place) {
  const gone = [...everything().keys()].filter((path) => `${path}/`.startsWith(`${place}/`));
  const wereKept = areKept();
  for (const path of gone) unkept.delete(path);
  store.writeAll(gone.flatMap((path) => [`in/${path}`, ABOUT + path].map((one) => [one, null])));
  await runtime.remove(`in/${place}`);
  // The store keeps traces of what is removed, and the button that erases them is about to go.
  if (wereKept && !areKept()) await store.erase("in/");
}

export async function erase() {
  unkept.clear();
  await store.erase("in/");
  await Promise.all(["in/files", "in/roster"].map(runtime.remove));
}

/** @param {Blob} blob */
const asBytes = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {number} size */
const megabytes = (size) => `${Math.round(size / MEGABYTE).toLocaleString("en")} MB`;
