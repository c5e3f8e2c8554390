// Every assignment and course on this device, in IndexedDB. docs/desk.md describes the keys.
import { database, settled } from "../../page/keeping/database.js";
import { follows } from "./versions.js";

/** @typedef {import("./versions.js").Version} Version */
/**
 * @typedef {object} Label
 * @property {number} format
 * @property {string} id
 * @property {string} name of its folder
 * @property {string} title
 * @property {number} changed
 * @property {number} marks
 * @property {boolean} unfiled whether it has changes or marks that are in no file
 * @property {boolean} students whether students' files are kept with it
 */

export const FORMAT = 1;

const transact = database("answertree-desk", "work", "strict");

/** @param {...string} start An array sorts after every string. */
const under = (...start) => IDBKeyRange.bound(start, [...start, []]);

export const newName = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (number) => number.toString(36)).join("");

/** @returns {Promise<Label[]>} the one changed last comes first */
export async function labels() {
  const all = await transact("readonly", (store) => settled(store.getAll(under("label"))));
  return all.sort((a, b) => b.changed - a.changed);
}

/**
 * Returns the versions that count, and deletes the rest in the same transaction.
 * @param {string} id
 */
export function versions(id) {
  return transact("readwrite", async (store) => {
    /** @type {Version[]} */
    const all = await settled(store.getAll(under("file", id)));
    /** @type {Map<string, Version[]>} */
    const byPath = new Map();
    for (const one of all) byPath.set(one.path, [...(byPath.get(one.path) ?? []), one]);
    return all.filter((one) => {
      const outdated = byPath.get(one.path)?.some((other) => other !== one && follows(other, one));
      if (outdated) store.delete(["file", id, one.path, one.tab]);
      return !outdated;
    });
  });
}

/**
 * Resolves once it is all on the disk, with whether the assignment was there before.
 * @param {Label} label
 * @param {Version[]} changes
 * @param {string} [erased] a prefix under which every tab's versions go
 */
export function keep(label, changes, erased) {
  const { id } = label;
  return transact("readwrite", (store) => {
    const found = settled(store.count(["label", id]));
    if (erased) store.delete(IDBKeyRange.bound(["file", id, erased], ["file", id, `${erased}\uffff`]));
    for (const version of changes) store.put(version, ["file", id, version.path, version.tab]);
    store.put(label, ["label", id]);
    store.transaction.commit(); // it then needs no more of a tab that is closing
    return found;
  });
}

/** @param {string} id */
export function discard(id) {
  return transact("readwrite", (store) => {
    for (const key of [under("file", id), ["label", id], ["folder", id]]) store.delete(key);
  });
}

/**
 * @param {string} id
 * @returns {Promise<FileSystemDirectoryHandle | undefined>}
 */
export const folderOf = (id) => transact("readonly", (store) => settled(store.get(["folder", id])));

/**
 * @param {string} id
 * @param {FileSystemDirectoryHandle} folder
 */
export const keepFolder = (id, folder) =>
  transact("readwrite", (store) => void store.put(folder, ["folder", id]));
