/** Carries a task's jobs from `teaching.port` to the pool, and their endings back. */

import { perform, SIZE } from "./pool.js";
import { lineToWorker } from "./teaching.js";

/** @typedef {import("./types").Reply} Reply */

// Several wait behind each that runs, so that no worker waits for Python to read a file.
const JOBS_OUT = 4 * SIZE;
const NEWS_EVERY_MS = 150; // the page is drawn again for each

/**
 * @param {object} request
 * @param {(news: any) => void} onProgress
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function drive(request, onProgress, signal) {
  signal?.throwIfAborted();
  const send = lineToWorker();
  const over = new AbortController();
  const news = paced(onProgress, over.signal);
  const call = async (/** @type {object} */ request) => {
    const text = await send({ type: "call", text: JSON.stringify(request) });
    const { progress, ...reply } = JSON.parse(text);
    if (progress !== undefined) news(progress);
    return reply;
  };
  const working = call(request).then((reply) =>
    reply.task ? runTask(reply.task, call, over.signal) : reply,
  );
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: over.signal });
      working.then(resolve, reject);
    });
  } finally {
    over.abort();
  }
}

/**
 * @param {number} task
 * @param {(request: object) => Promise<any>} call
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
async function runTask(task, call, signal) {
  /** @type {import("./types").Setup[]} */
  const setups = [];
  /** @type {Map<number, Promise<unknown>>} The jobs that Python has not yet had back. */
  const out = new Map();
  /** @type {{job: number}[]} */
  const ended = [];
  try {
    for (;;) {
      signal.throwIfAborted();
      const endings = ended.splice(0);
      for (const { job } of endings) out.delete(job);
      const reply = await call({ op: "task.step", task, endings, room: JOBS_OUT - out.size });
      if (!reply.jobs) return reply;
      for (const setup of reply.setups) setups.push({ ...setup, key: JSON.stringify(setup) });
      for (const { job, setup, request } of reply.jobs) {
        const ending = perform(setups[setup], request, signal);
        out.set(job, ending.then((ending) => ended.push({ ...ending, job })));
      }
      await Promise.race(out.values());
    }
  } catch (error) {
    call({ op: "task.cancel", task }).catch(() => {}); // its worker may have gone
    throw error;
  }
}

/**
 * Passes on the first news at once, and then only the latest, now and again.
 * @param {(news: any) => void} tell
 * @param {AbortSignal} signal
 */
function paced(tell, signal) {
  /** @type {unknown[]} */
  let untold = [];
  let timer = 0;
  const pass = () => {
    timer = untold.length ? setTimeout(pass, NEWS_EVERY_MS) : 0;
    if (untold.length && !signal.aborted) tell(untold[0]);
    untold = [];
  };
  return (/** @type {unknown} */ news) => {
    untold = [news];
    if (!timer) pass();
  };
}
