/**
 * Snapshots of Python's memory, in the origin's cache. Students' sites may share that, so these
 * have keys of their own, and neither kind pushes out the other.
 */

import * as store from "../../runtime/store.js";

const PREFIX = "desk-memory/";
// A name begins with its kind. Each is about 35 MB.
const KEPT = { teaching: 2, scripts: 6 };
const HASH_SEEDS_KEPT = 3; // `check` tries more only on a script that makes a set

/** @type {{name: string, note: string, heap: Blob} | undefined} The last that the cache lacks. */
let held;

/**
 * @param {string} name
 * @returns {Promise<import("./types").Memory | null>} bytes of the caller's own
 */
export async function findMemory(name) {
  if (held?.name === name) {
    return { note: held.note, heap: new Uint8Array(await held.heap.arrayBuffer()) };
  }
  const note = (await store.find(PREFIX + name))?.note;
  const heap = note && (await store.read(PREFIX + name));
  return note && heap ? { note, heap } : null;
}

/** @param {string} name */
export async function forgetMemory(name) {
  if (held?.name === name) held = undefined;
  await store.remove(PREFIX + name);
}

/**
 * @param {string} name
 * @param {import("./types").Memory} memory
 */
export async function keepMemory(name, { note, heap }, hashSeed = 0) {
  const cached = hashSeed < HASH_SEEDS_KEPT && (await store.write(PREFIX + name, [heap], note));
  if (!cached) held = { name, note, heap: new Blob([heap]) };
  for (const [kind, most] of Object.entries(KEPT)) {
    await Promise.all((await store.keys(`${PREFIX}${kind}/`)).slice(0, -most).map(store.remove));
  }
}
