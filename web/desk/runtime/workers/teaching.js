/** The worker that runs `teaching.port`, and holds the files that it works on. */

import { installing, startFromParts } from "../../../runtime/jobs/machine.js";
import { usable } from "../../../runtime/store.js";
import { isIos, refuseGarbageCollectedModules } from "../../../runtime/worker/ios.js";
import { findMemory, forgetMemory, keepMemory } from "../memories.js";
import { unzip, unzipAll } from "../unzip.js";
import { memoryOf, snapshotOf } from "./memory.js";

const [ROOT, KIT] = ["/desk", "/kit"];

/** @type {any} */
let FS;
/** @type {(text: string) => string} */
let handle;
/** @type {Promise<void>} Reading a chosen file takes a while, and must not be overtaken. */
let turn = Promise.resolve();

/** @param {MessageEvent<import("../types").ToTeaching>} event */
self.onmessage = ({ data }) => {
  turn = turn.then(async () => {
    try {
      const value = await attend(data);
      postMessage({ value }, value instanceof Uint8Array ? [value.buffer] : []);
    } catch (error) {
      postMessage(explain(error, data));
    }
  });
};

/** @param {import("../types").ToTeaching} message */
async function attend(message) {
  if (message.type === "start") return start(message);
  if (message.type === "call") return handle(message.text);
  const path = `${ROOT}/${message.path}`;
  if (message.type === "take") return FS.readFile(path);
  if (message.type !== "put") return remove(path.replace(/\/$/, ""));
  const { content } = message;
  const bytes = content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, typeof bytes === "string" ? new TextEncoder().encode(bytes) : bytes, { canOwn: true });
}

/** @param {Extract<import("../types").ToTeaching, {type: "start"}>} message */
async function start({ plan, parts: zipped, kitParts, touchPoints }) {
  if (isIos(touchPoints)) refuseGarbageCollectedModules();
  const own = Object.fromEntries(Object.keys(plan.parts).map((name) => [name, zipped[name]]));
  const [parts, memory, canStore] = await Promise.all([unzipAll(own), findMemory(plan.snapshot), usable()]);
  const how = { snapshot: memory && snapshotOf(memory), forSnapshot: canStore && !memory };
  const pyodide = await startFromParts(plan, parts, how).catch(async (error) => {
    await forgetMemory(plan.snapshot); // it may be to blame
    throw error;
  });
  if (!memory) {
    pyodide.runPython(`${installing(plan)}
import gc
import answertree.teaching.desk.serving as serving
gc.freeze()
gc.enable()`);
  }
  if (how.forSnapshot) keepMemory(plan.snapshot, memoryOf(pyodide)); // before any file is in it
  ({ FS } = pyodide);
  FS.mkdir(KIT);
  FS.writeFile(`${KIT}/kit`, await unzip(zipped.kit), { canOwn: true });
  for (const name of kitParts) FS.writeFile(`${KIT}/${name}.gz`, zipped[name], { canOwn: true });
  handle = pyodide.runPython(`boot.preload([]); serving.serve("${KIT}", "${ROOT}")`);
}

/** @param {string} path */
function remove(path) {
  if (!FS.analyzePath(path).exists) return;
  if (!FS.isDir(FS.lstat(path).mode)) return FS.unlink(path);
  for (const name of FS.readdir(path)) if (name !== "." && name !== "..") remove(`${path}/${name}`);
  FS.rmdir(path);
}

/**
 * @param {any} error
 * @param {import("../types").ToTeaching} message
 * @returns {import("../types").FromTeaching}
 */
function explain(error, message) {
  console.error(error);
  const said = String(error.message ?? error.name).trim().split("\n").at(-1); // a traceback's last line
  if ("path" in message) {
    const cause = error instanceof RangeError ? "It is too large for this browser's memory." : said;
    return { error: `Cannot ${message.type === "remove" ? "remove" : "read"} ${message.path.split("/").at(-1)}. ${cause}`, fatal: false };
  }
  if (message.type === "start" || error.name !== "PythonError") return { error: `${said}`, fatal: true };
  if (error.type === "MemoryError") return { error: "That needs more memory than this browser gives.", fatal: false };
  return { error: `The desk met a fault of its own, and could not finish. It was: ${said}`, fatal: false };
}
