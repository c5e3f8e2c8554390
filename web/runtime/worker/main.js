/** The worker: Pyodide with the core in it. Text goes in and text comes out. */

import { LoadError } from "../download.js";
import { isIos, refuseGarbageCollectedModules } from "./ios.js";
import { Parts } from "./parts.js";
import { startCore } from "./start.js";

/** @type {(message: import("../types").FromWorker) => void} */
const post = (message) => postMessage(message);

/** @type {Parts} */
let parts;
/** @type {(text: string) => string} */
let handle;

/** @param {MessageEvent<import("../types").ToWorker>} event */
self.onmessage = ({ data }) => (data.type === "start" ? start(data) : call(data.text));

/** @param {import("../types").Start} request */
async function start(request) {
  if (isIos(request.touchPoints)) refuseGarbageCollectedModules();
  parts = new Parts(request, post);
  let core;
  try {
    core = await startCore(request, parts, post);
  } catch (error) {
    const failure = error instanceof LoadError ? error : parts.failure;
    if (failure) post({ type: "failed", message: failure.sentence });
    else post({ type: "crash", detail: describe(error) });
    return;
  }
  handle = core.handle;
  post({ type: "ready", restored: core.restored });
  await core.finish();
  post({ type: "complete" });
}

/** @param {string} text */
function call(text) {
  try {
    const reply = handle(text);
    // A script whose import failed for want of a network has not really given its verdict.
    if (parts.failure) post({ type: "failed", message: parts.failure.sentence });
    else post({ type: "reply", text: reply });
  } catch (error) {
    if (parts.failure) post({ type: "failed", message: parts.failure.sentence });
    else post({ type: "crash", detail: describe(error) });
  }
}

/** @param {unknown} error */
function describe(error) {
  console.error(error);
  return String(error).trim().split("\n").at(-1) || "unknown error"; // where a traceback says why
}
