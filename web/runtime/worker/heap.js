/**
 * Pyodide's snapshot is a short head followed by the whole heap. We keep the two apart, so that the
 * heap is never held twice. The layout and the calls are private to the pinned version of Pyodide.
 */

/**
 * @typedef {object} Snapshot
 * @property {Uint8Array} head what Pyodide is given in place of the whole snapshot
 * @property {(module: any) => Promise<void>} fill puts the heap into a new Emscripten module
 */

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @returns {{note: string, pieces: Uint8Array<ArrayBuffer>[]}} the pieces are views of the live heap
 */
export function takeApart(pyodide) {
  const module = /** @type {any} */ (pyodide)._module;
  const head = btoa(String.fromCharCode(...headOnly(pyodide, module)));
  const heap = module.HEAPU8;
  const ranges = rangesInUse(module, heap);
  const pieces = ranges.map((range) => heap.subarray(...range));
  return { note: JSON.stringify({ head, size: heap.length, ranges }), pieces };
}

/**
 * @param {string} note from `takeApart`
 * @param {(places: Uint8Array[]) => Promise<void>} pour writes each piece into its place
 * @returns {Snapshot}
 */
export function putTogether(note, pour) {
  /** @type {{head: string, size: number, ranges: [number, number][]}} */
  const { head, size, ranges } = JSON.parse(note);
  return {
    head: Uint8Array.from(atob(head), (character) => character.charCodeAt(0)),
    fill(module) {
      module.growMemory(size);
      return pour(ranges.map((range) => module.HEAPU8.subarray(...range)));
    },
  };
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
  return [
    [0, module._emscripten_stack_get_end()],
    [module._emscripten_stack_get_current(), endOfUse(heap)],
  ];
}

/**
 * Returns where nothing but zeros is left.
 * @param {Uint8Array} heap
 */
export function endOfUse(heap) {
  const words = new Uint32Array(heap.buffer, heap.byteOffset);
  let end = words.length;
  while (words[end - 1] === 0) end--;
  return end * 4;
}
