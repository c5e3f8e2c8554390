/**
 * Python's memory once its imports are done, kept in the cache so that a return visit skips them.
 *
 * Pyodide's snapshot is a short head followed by the whole heap. We keep the two apart, and read
 * the heap from the cache straight into WebAssembly's memory, so it is never held twice. The layout
 * and the calls are private to the pinned version of Pyodide.
 */

import { release } from "../bytes.js";
import * as store from "../store.js";

// Assignments built by one release share at most two: with sympy, and without.
const KEPT = 3;

/**
 * @typedef {object} Snapshot
 * @property {Uint8Array} head what Pyodide is given in place of the whole snapshot
 * @property {(module: any) => Promise<void>} fill puts the heap into a new Emscripten module
 */

/** @param {string} name */
const keyOf = (name) => `snapshot/${name}`;

/** @param {string} name */
export const discard = (name) => store.remove(keyOf(name));

/**
 * @param {string} name
 * @returns {Promise<Snapshot | null>}
 */
export async function find(name) {
  const entry = await store.find(keyOf(name));
  if (!entry) return null;
  const [size, head = ""] = entry.note.split(" ");
  return {
    get head() {
      return Uint8Array.from(atob(head), (character) => character.charCodeAt(0));
    },
    async fill(module) {
      module.growMemory(Number(size));
      if (!(await entry.pourInto(module.HEAPU8.subarray(0, entry.length)))) {
        throw new Error("The snapshot is damaged.");
      }
    },
  };
}

/**
 * Takes the snapshot before it returns, and stores it afterwards.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string} name
 */
export async function keep(pyodide, name) {
  try {
    /** @type {Uint8Array<ArrayBuffer>} */
    const whole = /** @type {any} */ (pyodide).makeMemorySnapshot();
    const words = new Uint32Array(whole.buffer);
    const heapStart = words[1];
    let end = words.length;
    while (words[end - 1] === 0) end--; // memory that was never used
    const head = btoa(String.fromCharCode(...whole.subarray(0, heapStart)));
    const note = `${whole.length - heapStart} ${head}`;
    await store.write(keyOf(name), whole.subarray(heapStart, end * 4), note);
    release(whole);
  } catch (error) {
    console.warn(`No snapshot, so the next visit starts slowly too: ${error}`);
  }
  await Promise.all((await store.keys(keyOf(""))).slice(0, -KEPT).map(store.remove));
}
