/**
 * Pyodide as it does a teacher's jobs (see answertree/teaching/worker.py), each from the same memory.
 *
 * The heap is copied once, and copied back after every job. Whatever lies outside it, such as files
 * and JavaScript's objects, cannot be put back, so a job that reaches for it spends the machine.
 */

import { endOfUse } from "../worker/heap.js";
import { startInterpreter } from "../worker/interpreter.js";
import { makeStoppable } from "../worker/webkit.js";
import { watchDoors } from "./doors.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */
/** @typedef {Record<string, Uint8Array<ArrayBuffer>>} Parts */

/**
 * @typedef {object} Owner
 * @property {(line: Uint8Array) => void} report
 * @property {(why: string) => void} spent called before the job can touch anything, even this function
 */

const PACKS = "/lib/packs";
const LARGEST_HEAP_KEPT = 256 << 20; // memory never shrinks, and all of it is wiped for each job

/**
 * Returns a Python that has done its imports, for a snapshot to be taken of.
 * @param {import("../types").PythonPlan} plan
 * @param {Parts} parts
 * @param {number} hashSeed
 */
export async function startAfresh(plan, parts, hashSeed) {
  // Watched here too: the heap knows each import by a number, which depends on how they were linked.
  const keeper = { mayGrowTo: () => true, isDevice: () => true, opened() {} };
  const link = (/** @type {any} */ imports) => watchDoors(imports.env, keeper);
  const pyodide = await startFromParts(plan, parts, { snapshot: null, forSnapshot: true, hashSeed, link });
  pyodide.runPython(`${installing(plan)}
boot.preload(${JSON.stringify(plan.preload)})
sys.modules["answertree"].__path__.append("/lib/teaching.zip/answertree")
import answertree.teaching.worker as worker
boot.rehearse()`);
  return pyodide;
}

/**
 * @param {import("../types").PythonPlan} plan
 * @param {Parts} parts
 * @param {import("../worker/heap.js").Snapshot} snapshot
 * @param {number} memory how many bytes a job may add to the heap
 * @param {Owner} owner
 */
export async function startMachine(plan, parts, snapshot, memory, owner) {
  /** @type {Uint8Array | null} What each job starts from; null while that is still being made. */
  let clean = null;
  let cleanSize = LARGEST_HEAP_KEPT; // of the whole heap, of which `clean` lacks the zeros at the end
  let outside = /** @type {unknown[]} */ ([]);
  const link = (/** @type {any} */ imports) =>
    watchDoors(imports.env, {
      mayGrowTo: (size) => size <= cleanSize + memory,
      isDevice: (descriptor) => module?.FS.isChrdev(module.FS.streams[descriptor]?.node.mode),
      opened: (door) => clean && owner.spent(door),
    });
  /** @type {any} */
  let module = null;
  const pyodide = await startFromParts(plan, parts, { snapshot, forSnapshot: false, link });
  module = /** @type {any} */ (pyodide)._module;
  makeStoppable(pyodide);
  pyodide.setStdin({ stdin: () => null });
  for (const set of [pyodide.setStdout, pyodide.setStderr]) set({ write: (bytes) => bytes.length });
  pyodide.runPython(`boot.serve(${JSON.stringify(plan.wheels)}); None`); // no proxy to free later
  const exchange = connect(module.FS, owner.report);
  const attend = module.stringToNewUTF8("worker.attend()");
  const perform = (/** @type {Uint8Array} */ request) =>
    exchange(request, () => module._PyRun_SimpleString(attend));

  return {
    /** Does a job whose traces every later one inherits. */
    prepare: perform,

    /** @param {Uint8Array} request */
    perform(request) {
      if (!clean) {
        clean = module.HEAPU8.slice(0, endOfUse(module.HEAPU8));
        [cleanSize, outside] = [module.HEAPU8.length, heldOutside(module)];
      }
      const answer = perform(request);
      const held = heldOutside(module);
      const same = held.length === outside.length && held.every((it, at) => it === outside[at]);
      if (!same || module.HEAPU8.length > LARGEST_HEAP_KEPT) owner.spent("leftovers");
      return answer;
    },

    /** Must follow each `perform`, and can wait until its answer has been sent. */
    forget() {
      module.HEAPU8.set(clean);
      module.HEAPU8.fill(0, clean?.length);
    },
  };
}

/**
 * @param {import("../types").PythonPlan} plan
 * @param {Parts} parts
 * @param {Omit<Parameters<typeof startInterpreter>[0], "compiled" | "glue" | "stdlib" | "info">} how
 */
export async function startFromParts(plan, parts, how) {
  const pyodide = await startInterpreter({
    compiled: WebAssembly.compile(parts["pyodide-wasm"]),
    glue: parts["pyodide-glue"],
    stdlib: parts["stdlib-first"],
    info: plan.pyodide,
    ...how,
  });
  pyodide.FS.mkdirTree(PACKS);
  const place = (/** @type {string} */ path, /** @type {string} */ name) =>
    pyodide.FS.writeFile(path, parts[name], { canOwn: true });
  for (const name of ["core", "teaching"]) if (name in parts) place(`/lib/${name}.zip`, name);
  for (const name of [...plan.imported, ...plan.first, ...plan.later, ...plan.wheels]) {
    place(`${PACKS}/${name}`, name);
  }
  return pyodide;
}

/**
 * Returns the Python that lets a new interpreter import from its parts.
 * @param {import("../types").PythonPlan} plan
 */
export const installing = (plan) => `
import sys
sys.path.insert(0, "/lib/core.zip")
import _answertree_boot as boot
boot.install(${JSON.stringify([...plan.imported, ...plan.first, ...plan.later])})`;

/**
 * Jobs pass through two devices, so that Python never holds a JavaScript object.
 * @param {any} FS
 * @param {Owner["report"]} report
 * @returns {(request: Uint8Array, attend: () => void) => Uint8Array}
 */
function connect(FS, report) {
  let [unread, answer] = [/** @type {Uint8Array} */ (new Uint8Array()), new Uint8Array()];
  /** @type {(path: string, minor: number, take: (bytes: Uint8Array<ArrayBuffer>) => void) => void} */
  const addDevice = (path, minor, take) => {
    FS.registerDevice(FS.makedev(81, minor), {
      /** @type {(stream: unknown, heap: Int8Array, offset: number, length: number) => number} */
      read(_, heap, offset, length) {
        const piece = unread.subarray(0, length);
        heap.set(piece, offset);
        unread = unread.subarray(piece.length);
        return piece.length;
      },
      /** @type {(stream: unknown, heap: Int8Array, offset: number, length: number) => number} */
      write(_, heap, offset, length) {
        take(new Uint8Array(heap.buffer, offset, length).slice());
        return length;
      },
    });
    FS.mkdev(path, 0o666, FS.makedev(81, minor));
  };
  addDevice("/dev/job", 0, (bytes) => (answer = bytes));
  addDevice("/dev/report", 1, report);
  return (request, attend) => {
    [unread, answer] = [request, new Uint8Array()];
    attend();
    return answer;
  };
}

/**
 * What can change without a door being opened: the open files, and the objects that Python holds.
 * @param {any} module
 * @returns {unknown[]}
 */
function heldOutside(module) {
  const held = module.FS.streams.filter(Boolean).flatMap((/** @type {any} */ it) => [it, it.position]);
  try {
    for (let index = 0; ; index++) held.push(module.__hiwire_get(index));
  } catch {
    return held; // the table's end
  }
}
