/** A snapshot as one run of bytes, which can be posted and cached. */

import { release } from "../../../runtime/bytes.js";
import { putTogether, takeApart } from "../../../runtime/worker/heap.js";

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @returns {import("../types").Memory}
 */
export function memoryOf(pyodide) {
  const { note, pieces } = takeApart(pyodide);
  const heap = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((offset, piece) => (heap.set(piece, offset), offset + piece.length), 0);
  return { note, heap };
}

/** @param {import("../types").Memory} memory used up once the snapshot has been restored */
export function snapshotOf({ note, heap }) {
  return putTogether(note, async (places) => {
    let offset = 0;
    for (const place of places) place.set(heap.subarray(offset, (offset += place.length)));
    release(heap);
  });
}
