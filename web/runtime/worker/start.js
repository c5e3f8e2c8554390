/** Brings the core up: from a memory snapshot if there is one, and else from its files. */

import { release } from "../bytes.js";
import { usable } from "../store.js";
import { startInterpreter } from "./interpreter.js";
import * as snapshots from "./snapshot.js";
import { makeStoppable } from "./webkit.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

const PACKS = "/lib/packs";
const SETTLE_MS = 500;

/**
 * @param {import("../types").Start} request
 * @param {import("./parts.js").Parts} parts
 * @param {(message: import("../types").FromWorker) => void} post
 */
export async function startCore({ plan, useSnapshot, embedded }, parts, post) {
  /** @param {string[]} names */
  const getAll = (names) => unhurried(Promise.all(names.map((name) => parts.get(name))));
  const wasm = parts.get("pyodide-wasm");
  const compiled = unhurried(wasm.then(compile));
  const essentials = getAll(["pyodide-glue", "stdlib-first", "core"]);
  if (!useSnapshot) await snapshots.discard(plan.snapshot);
  const [snapshot, canStore] = await Promise.all([snapshots.find(plan.snapshot), usable()]);
  const imported = snapshot ? [] : plan.imported;
  const first = [...plan.first, ...plan.wheels, ...(embedded ? plan.later : [])];
  const [importedBytes, firstBytes] = [getAll(imported), getAll(first)];
  const [[glue, stdlib, core]] = await Promise.all([essentials, wasm]);
  reached("interpreter fetched");

  const forSnapshot = canStore && !snapshot;
  if (snapshot) post({ type: "restoring" });
  const info = plan.pyodide;
  const pyodide = await startInterpreter({ compiled, glue, stdlib, info, snapshot, forSnapshot });
  reached("interpreter started");
  /** @type {(names: string[], contents: Uint8Array[]) => void} */
  const placeAll = (names, contents) =>
    names.forEach((name, i) => place(pyodide, `${PACKS}/${name}`, contents[i]));
  /** @param {string[]} modules */
  const preload = (modules) => pyodide.runPython(`boot.preload(${JSON.stringify(modules)})`);

  release(glue);
  const stopPulse = pulseOnImports(pyodide, parts);

  // A snapshot holds memory and no files, so these are written on every start.
  const packs = [...plan.imported, ...plan.first, ...plan.later];
  pyodide.FS.mkdirTree(PACKS);
  place(pyodide, "/lib/core.zip", core);
  offerOnDemand(pyodide, parts, plan, packs);
  if (!snapshot) {
    pyodide.runPython(`import sys; sys.path.insert(0, "/lib/core.zip")`);
    pyodide.runPython(`import _answertree_boot as boot; boot.install(${JSON.stringify(packs)})`);
    preload(plan.bare);
    reached("core imported");
    placeAll(imported, await importedBytes);
    reached("sympy fetched");
    preload(plan.early);
    reached("sympy imported");
  }
  placeAll(first, await firstBytes);
  if (!snapshot) {
    preload(plan.preload);
    pyodide.runPython("boot.rehearse()");
    reached("rehearsed");
  }
  // These have done their work, and a snapshot is about to need the room.
  if (!embedded) for (const name of imported) discard(pyodide, `${PACKS}/${name}`);

  // Now, before any student's work or any wheel's compiled code is in memory.
  const taken = forSnapshot ? snapshots.keep(pyodide, plan.snapshot) : null;
  makeStoppable(pyodide);
  /** @type {(text: string) => string} */
  const handle = pyodide.runPython(`boot.serve(${JSON.stringify(plan.wheels)})`);
  stopPulse();
  reached("ready");

  const finish = async () => {
    // On a return visit the student's first answers go first.
    await (snapshot ? new Promise((resolve) => setTimeout(resolve, SETTLE_MS)) : taken);
    for (const name of plan.later.filter((name) => !first.includes(name))) {
      // If this fails and a script wants the pack after all, `getNow` tries again.
      const bytes = await parts.get(name).catch(() => null);
      if (bytes) placeAll([name], [bytes]);
    }
    await parts.stored();
  };
  return { handle, restored: snapshot !== null, finish };
}

/** For bench/startup_profile.py. @param {string} step */
const reached = (step) => performance.mark(`answertree:${step}`);

/**
 * Lets a failure wait to be reported where the promise is awaited.
 * @template T
 * @param {Promise<T>} promise
 */
function unhurried(promise) {
  promise.catch(() => {});
  return promise;
}

/** @param {Uint8Array<ArrayBuffer>} wasm */
function compile(wasm) {
  return WebAssembly.compile(wasm).finally(() => release(wasm));
}

/**
 * @param {Pyodide} pyodide
 * @param {string} path
 */
function discard({ FS }, path) {
  release(/** @type {any} */ (FS).lookupPath(path).node.contents);
  FS.unlink(path);
}

/**
 * @param {Pyodide} pyodide
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function place(pyodide, path, bytes) {
  pyodide.FS.writeFile(path, bytes, { canOwn: true });
}

/**
 * Importing can hold a slow phone for a minute, and opens a file for each module.
 * @param {Pyodide} pyodide
 * @param {import("./parts.js").Parts} parts
 */
function pulseOnImports({ FS }, parts) {
  const { open } = FS;
  parts.pulse();
  FS.open = (/** @type {any[]} */ ...given) => {
    parts.pulse();
    return open(...given);
  };
  return () => (FS.open = open);
}

/**
 * Lets boot.py fetch a pack on the spot, by opening its file. Going through the file system keeps
 * JavaScript objects out of Python's memory, where they would spoil a snapshot.
 * @param {Pyodide} pyodide
 * @param {import("./parts.js").Parts} parts
 * @param {import("../types").PythonPlan} plan
 * @param {string[]} packs
 */
function offerOnDemand(pyodide, parts, plan, packs) {
  const FS = /** @type {any} */ (pyodide.FS);
  packs.forEach((name, position) => {
    const device = FS.makedev(80, position);
    FS.registerDevice(device, {
      open() {
        try {
          place(pyodide, `${PACKS}/${name}.received`, parts.getNow(name));
        } catch {
          throw new FS.ErrnoError(pyodide.ERRNO_CODES.EIO); // `parts.failure` holds the cause
        }
      },
      write() {
        parts.reject(name);
        throw new FS.ErrnoError(pyodide.ERRNO_CODES.EIO);
      },
    });
    FS.mkdev(`${PACKS}/${name}.network`, 0o666, device);
    FS.writeFile(`${PACKS}/${name}.sha256`, plan.parts[name].hash);
  });
}
