/**
 * On iOS 18, WebKit crashes on the two small modules in which Pyodide uses WebAssembly's garbage
 * collection (pyodide/pyodide issues 5428 and 5670). Pyodide has JavaScript for both, which it takes
 * when they do not compile. So on iOS they do not.
 */

const EXPORTED_BY_THEM = /JsvError_Check|trampoline_call/;
const LARGEST_OF_THEM = 4096;

/**
 * Every browser there is WebKit. An iPad calls itself a Mac, but no Mac has a touch screen.
 * @param {number} touchPoints from the page, since a worker is not told
 */
export function isIos(touchPoints) {
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && touchPoints > 0;
}

export function refuseGarbageCollectedModules() {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(unlessRefused(bytes));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => new Module(unlessRefused(bytes)),
  });
}

/** @param {any} bytes */
function unlessRefused(bytes) {
  if (bytes.byteLength < LARGEST_OF_THEM && EXPORTED_BY_THEM.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("Not safe on iOS");
  }
  return bytes;
}
