/** The interpreter as PyScript imports it: MicroPython, given its WebAssembly from memory. */

import { loadMicroPython as load } from "micropython";

/** @type {(url: string) => void} */
export let provideWasm;

/** @type {Promise<string>} */
const wasmUrl = new Promise((resolve) => {
  provideWasm = resolve;
});

/** @param {object} options */
export async function loadMicroPython(options) {
  return load({ ...options, url: await wasmUrl });
}
