/** Brings the core up: from a memory snapshot if there is one, and else from its files. */

import * as store from "../store.js";
import { startInterpreter } from "./interpreter.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

// Each is about 50 MB. Assignments built by one release share at most two: with sympy and without.
const SNAPSHOTS_KEPT = 3;
const PACKS = "/lib/packs";

/**
 * @param {import("../types").Start} request
 * @param {import("./parts.js").Parts} parts
 * @param {(message: import("../types").FromWorker) => void} post
 */
export async function startCore({ plan, useSnapshot, embedded }, parts, post) {
  const key = `snapshot/${plan.snapshot}`;
  const essentials = Promise.all(
    ["pyodide-wasm", "pyodide-glue", "stdlib-first", "core"].map((name) => parts.get(name)),
  );
  // These wait their turn on a slow link, and then arrive while the interpreter starts.
  const wanted = [...plan.first, ...plan.wheels, ...(embedded ? plan.later : [])];
  const libraries = essentials.then(() => Promise.all(wanted.map((name) => parts.get(name))));
  libraries.catch(() => {}); // reported where it is awaited

  if (!useSnapshot) await store.remove(key);
  const [snapshot, canStore, [wasm, glue, stdlib, core]] = await Promise.all([
    store.read(key),
    store.usable(),
    essentials,
  ]);
  const restored = snapshot !== null;
  const forSnapshot = canStore && !restored;
  if (restored) post({ type: "restoring" });
  const pyodide = await startInterpreter({
    wasm,
    glue,
    stdlib,
    info: plan.pyodide,
    snapshot: snapshot && Promise.resolve(snapshot),
    forSnapshot,
  });

  // A snapshot holds memory and no files, so these are written on every start.
  pyodide.FS.mkdirTree(PACKS);
  place(pyodide, "/lib/core.zip", core);
  if (!restored) {
    const packs = JSON.stringify([...plan.first, ...plan.later]);
    pyodide.runPython(`import sys; sys.path.insert(0, "/lib/core.zip")`);
    pyodide.runPython(`import _answertree_boot as boot; boot.install(${packs})`);
  }
  (await libraries).forEach((bytes, i) => place(pyodide, `${PACKS}/${wanted[i]}`, bytes));
  offerLateParts(pyodide, parts, plan);
  if (!restored) pyodide.runPython(`boot.preload(${JSON.stringify(plan.preload)})`);

  // Now, before any student's work or any wheel's compiled code is in memory.
  const taken = forSnapshot ? keepSnapshot(pyodide, key) : null;
  /** @type {(text: string) => string} */
  const handle = pyodide.runPython(`boot.serve(${JSON.stringify(plan.wheels)})`);

  const finish = async () => {
    for (const name of plan.later.filter((name) => !wanted.includes(name))) {
      // If this fails and a script wants the pack after all, `getNow` tries again.
      const bytes = await parts.get(name).catch(() => null);
      if (bytes) place(pyodide, `${PACKS}/${name}`, bytes);
    }
    await Promise.all([taken, parts.stored()]);
  };
  return { handle, restored, finish };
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
 * Lets boot.py fetch a pack on the spot, by opening its file. Going through the file system keeps
 * JavaScript objects out of Python's memory, where they would spoil a snapshot.
 * @param {Pyodide} pyodide
 * @param {import("./parts.js").Parts} parts
 * @param {import("../types").PythonPlan} plan
 */
function offerLateParts(pyodide, parts, plan) {
  const FS = /** @type {any} */ (pyodide.FS);
  plan.later.forEach((name, position) => {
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

/**
 * @param {Pyodide} pyodide
 * @param {string} key
 */
async function keepSnapshot(pyodide, key) {
  try {
    await store.write(key, /** @type {any} */ (pyodide).makeMemorySnapshot());
  } catch (error) {
    console.warn(`No snapshot, so the next visit starts slowly too: ${error}`);
  }
  const surplus = (await store.keys("snapshot/")).slice(0, -SNAPSHOTS_KEPT);
  await Promise.all(surplus.map(store.remove));
}
