/**
 * Python's memory once its imports are done, kept in the cache so that a return visit skips them.
 *
 * Pyodide's snapshot is a short head followed by the whole heap. We keep the two apart, and read
 * the heap from the cache straight into WebAssembly's memory, so it is never held twice. The layout
 * and the calls are private to the pinned version of Pyodide.
 */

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
  try {
    /** @type {{head: string, size: number, ranges: [number, number][]}} */
    const { head, size, ranges } = JSON.parse(entry.note);
    return {
      head: Uint8Array.from(atob(head), (character) => character.charCodeAt(0)),
      async fill(module) {
        module.growMemory(size);
        const intact = await entry.pourInto(ranges.map((range) => module.HEAPU8.subarray(...range)));
        if (!intact) throw new Error("The snapshot is damaged.");
      },
    };
  } catch {
    return null; // a damaged note; this start takes a new snapshot
  }
}

/**
 * Takes the snapshot before it returns, and stores it afterwards.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string} name
 */
export async function keep(pyodide, name) {
  try {
    const module = /** @type {any} */ (pyodide)._module;
    const head = btoa(String.fromCharCode(...headOnly(pyodide, module)));
    const heap = module.HEAPU8;
    const ranges = rangesInUse(module, heap);
    const pieces = ranges.map((range) => heap.subarray(...range));
    await store.write(keyOf(name), pieces, JSON.stringify({ head, size: heap.length, ranges }));
  } catch (error) {
    console.warn(`No snapshot, so the next visit starts slowly too: ${error}`);
  }
  await Promise.all((await store.keys(keyOf(""))).slice(0, -KEPT).map(store.remove));
}

/**
 * Shown an empty heap, Pyodide makes the head and copies nothing.
 * @param {any} pyodide
 * @param {any} module
 * @returns {Uint8Array}
 */
function headOnly(pyodide, module) {
  const { HEAP8 } = module;
  module.HEAP8 = new Int8Array(0);
  try {
    return pyodide.makeMemorySnapshot();
  } finally {
    module.HEAP8 = HEAP8;
  }
}

/**
 * Leaves out the free part of the stack, and memory that was never used: a third of the whole.
 * @param {any} module
 * @param {Uint8Array} heap
 * @returns {[number, number][]}
 */
function rangesInUse(module, heap) {
  const words = new Uint32Array(heap.buffer, heap.byteOffset);
  let end = words.length;
  while (words[end - 1] === 0) end--;
  return [
    [0, module._emscripten_stack_get_end()],
    [module._emscripten_stack_get_current(), end * 4],
  ];
}
