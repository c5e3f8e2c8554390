/** Keeps the cores busy with jobs. The commands' counterpart is answertree/host/engines/pool.py. */

import { Runner } from "./runner.js";

/** @typedef {import("./types").Ending} Ending */
/** @typedef {import("./types").Setup} Setup */
/**
 * @typedef {object} Job
 * @property {Setup} setup
 * @property {string} request
 * @property {AbortSignal} signal
 * @property {(ending: Ending) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {boolean} [alone] it was lost among others, and only so can it be told whose doing that was
 */

// More would take more memory than a tab should, and would wait for the one that reads the files.
const MOST = 3;
export const SIZE = Math.min(navigator.hardwareConcurrency || 2, MOST);
const IDLE_MS = 60_000;

/** @type {Job[]} */
const queue = [];
/** @type {Set<Runner>} */
const busy = new Set();
/** @type {Map<Runner, number>} Each with the timer that ends it, the longest idle first. */
const idle = new Map();
let oneRunsAlone = false;

/**
 * Rejects if no worker can start, or when `signal` aborts. A job that fails has an ending too.
 * @param {Setup} setup
 * @param {string} request
 * @param {AbortSignal} signal
 * @returns {Promise<Ending>}
 */
export function perform(setup, request, signal) {
  return new Promise((resolve, reject) => {
    queue.push({ setup, request, signal, resolve, reject });
    handOut();
  });
}

function handOut() {
  while (queue.length && busy.size < (oneRunsAlone || queue[0].alone ? 1 : SIZE)) {
    const [job] = queue.splice(placeOfNext(), 1);
    if (job.signal.aborted) job.reject(job.signal.reason);
    else run(job, runnerFor(job.setup));
  }
}

/** A worker keeps to its setup, or two tasks at once would spend their time on starting Python. */
function placeOfNext() {
  const ready = new Set([...idle.keys()].map(({ setup }) => setup.key));
  const fits = (/** @type {Job} */ { setup, alone }) => alone || !setup.machine || ready.has(setup.key);
  return Math.max(0, queue.findIndex(fits));
}

/**
 * @param {Job} job
 * @param {Runner} runner
 */
async function run(job, runner) {
  const { request, signal, resolve, reject, alone = false } = job;
  const stop = () => runner.close();
  const requeued = () => runner.lost && !alone && queue.unshift({ ...job, alone: true });
  busy.add(runner);
  oneRunsAlone = alone;
  signal.addEventListener("abort", stop);
  try {
    const ending = await runner.run(request);
    if (!requeued()) resolve(ending);
    idle.set(runner, setTimeout(() => dismiss(runner), IDLE_MS));
  } catch (error) {
    runner.close();
    if (!requeued()) reject(error);
  }
  signal.removeEventListener("abort", stop);
  busy.delete(runner);
  oneRunsAlone = false;
  handOut();
}

/** @param {Setup} setup */
function runnerFor(setup) {
  const ready = [...idle.keys()].find((runner) => runner.setup.key === setup.key);
  if (ready) return wake(ready);
  // KaTeX is small, and its jobs come between Python's.
  const kin = (/** @type {Runner} */ runner) => runner.setup.runtime === setup.runtime;
  const spare = [...idle.keys()].filter(kin);
  if (spare.length + [...busy].filter(kin).length >= SIZE) dismiss(spare[0]);
  return new Runner(setup);
}

/** @param {Runner} runner */
function wake(runner) {
  clearTimeout(idle.get(runner));
  idle.delete(runner);
  return runner;
}

/** @param {Runner} runner */
function dismiss(runner) {
  wake(runner).close();
}
