/**
 * WebKit ends a worker only once that runs some JavaScript, so a script that hangs would keep its
 * core and its memory for ever. With a buffer for signals, Python calls out to look at it.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
export function makeStoppable(pyodide) {
  const { userAgent } = navigator;
  if (/AppleWebKit/.test(userAgent) && !/Chrome\//.test(userAgent)) {
    pyodide.setInterruptBuffer(new Uint8Array(1));
  }
}
