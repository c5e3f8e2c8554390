/** The worker that runs `teaching.port`, and holds the files that it works on. */

import { installing, startFromParts } from "../../../runtime/jobs/machine.js";
import { usable } from "../../../runtime/store.js";
import { isIos, refuseGarbageCollectedModules } from "../../../runtime/worker/ios.js";
import { findMemory, keepMemory } from "../memories.js";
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
  const content =
    typeof message.content === "string" ? new TextEncoder().encode(message.content) : message.content;
  const bytes = content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes, { canOwn: true });
}

/** @param {Extract<import("../types").ToTeaching, {type: "start"}>} message */
async function start({ plan, parts, kitParts, touchPoints }) {
  if (isIos(touchPoints)) refuseGarbageCollectedModules();
  const name = `teaching/${plan.snapshot}`;
  const memory = await findMemory(name);
  // If it cannot be restored, a fresh start replaces it.
  let pyodide = memory && (await startPython(plan, parts, snapshotOf(memory), false).catch(() => null));
  if (!pyodide) {
    const canStore = await usable();
    pyodide = await startPython(plan, parts, null, canStore);
    pyodide.runPython(`${installing(plan)}
import gc
import answertree.teaching.desk.serving as serving
gc.freeze()
gc.enable()`);
    if (canStore) keepMemory(name, memoryOf(pyodide)); // before any of the teacher's files is in it
  }
  ({ FS } = pyodide);
  FS.mkdir(KIT);
  FS.writeFile(`${KIT}/kit`, await unzip(parts.kit), { canOwn: true });
  for (const part of kitParts) FS.writeFile(`${KIT}/${part}.gz`, parts[part], { canOwn: true });
  handle = pyodide.runPython(`boot.preload([]); serving.serve("${KIT}", "${ROOT}")`);
}

/**
 * @param {import("../../../runtime/types").PythonPlan} plan
 * @param {Record<string, import("../types").Bytes>} zipped
 * @param {import("../../../runtime/worker/heap.js").Snapshot | null} snapshot
 * @param {boolean} forSnapshot
 */
async function startPython(plan, zipped, snapshot, forSnapshot) {
  const own = Object.fromEntries(Object.keys(plan.parts).map((name) => [name, zipped[name]]));
  return startFromParts(plan, await unzipAll(own), { snapshot, forSnapshot });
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
  const said = `${error.message ?? error.name}`.trim().split("\n").at(-1); // a traceback's last line
  const tooLarge = error instanceof RangeError || error.type === "MemoryError";
  if ("path" in message) {
    const cause = tooLarge ? "It is too large for this browser's memory." : said;
    const verb = message.type === "remove" ? "remove" : "read";
    return { error: `Cannot ${verb} ${message.path.split("/").at(-1)}. ${cause}`, fatal: false };
  }
  if (message.type === "start" || !error.type) return { error: `${said}`, fatal: true };
  if (tooLarge) return { error: "That needs more memory than this browser gives.", fatal: false };
  return { error: `The desk met a fault of its own, and stopped short. ${said}`, fatal: false };
}
