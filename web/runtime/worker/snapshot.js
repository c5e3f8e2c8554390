/**
 * Python's memory once its imports are done, kept in the cache so that a return visit skips them.
 * The heap is read from the cache straight into WebAssembly's memory.
 */

import * as store from "../store.js";
import { putTogether, takeApart } from "./heap.js";

// Assignments built by one release share at most two: with sympy, and without.
const KEPT = 3;

/** @param {string} name */
const keyOf = (name) => `snapshot/${name}`;

/** @param {string} name */
export const discard = (name) => store.remove(keyOf(name));

/**
 * @param {string} name
 * @returns {Promise<import("./heap.js").Snapshot | null>}
 */
export async function find(name) {
  const entry = await store.find(keyOf(name));
  if (!entry) return null;
  try {
    return putTogether(entry.note, async (places) => {
      if (!(await entry.pourInto(places))) throw new Error("The snapshot is damaged.");
    });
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
    const { note, pieces } = takeApart(pyodide);
    await store.write(keyOf(name), pieces, note);
  } catch (error) {
    console.warn(`No snapshot, so the next visit starts slowly too: ${error}`);
  }
  await Promise.all((await store.keys(keyOf(""))).slice(0, -KEPT).map(store.remove));
}
