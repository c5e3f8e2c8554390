/** The page's side of the worker that runs `teaching`. No script ever runs in that one. */

import { pythonSettled } from "../../runtime/offline.js";
import { site, zippedPart } from "./parts.js";

/** @typedef {import("./types").PythonStatus} PythonStatus */
/** @typedef {import("./types").ToTeaching} ToTeaching */

// What is left of the progress bar is for starting up.
const DOWNLOAD_SHARE = 0.8;
const RETRY_MS = 15_000;

/** @type {PythonStatus} */
let status = { state: "loading", fraction: 0 };
/** @type {((status: PythonStatus) => void)[]} */
const watchers = [];
/** @type {(() => void)[]} */
const restartWatchers = [];

class Teaching {
  #worker = new Worker(site.worker, { type: "module" });
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** @type {Error | null} */
  #stopped = null;
  #started;

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = ({ message }) => this.#broke(message ?? "its program did not arrive");
    this.#started = this.#start();
    this.#started.then(
      () => report({ state: "ready", fraction: 1 }),
      (error) => {
        this.#stop(error);
        report({ state: "failed", message: error.message });
        if (error.cause) setTimeout(restart, RETRY_MS); // a download, and networks come back
      },
    );
  }

  /** @param {ToTeaching} message */
  async send(message) {
    await this.#started;
    return this.#post(message);
  }

  async #start() {
    const names = [...new Set([...Object.keys(site.python.parts), ...site.kitParts, "kit"])];
    const total = names.reduce((sum, name) => sum + site.parts[name].size, 0);
    const arrived = names.map(() => 0);
    const fetching = names.map((name, at) =>
      zippedPart(name, (share) => {
        arrived[at] = share * site.parts[name].size;
        const fraction = (DOWNLOAD_SHARE * arrived.reduce((sum, each) => sum + each)) / total;
        const further = fraction > (status.fraction ?? 0) + 0.02;
        if (further && !this.#stopped) report({ state: "loading", fraction });
      }),
    );
    const contents = await Promise.all(fetching);
    report({ state: "loading", fraction: DOWNLOAD_SHARE });
    const parts = Object.fromEntries(names.map((name, at) => [name, contents[at]]));
    const { python: plan, kitParts } = site;
    await this.#post(
      { type: "start", plan, parts, kitParts, touchPoints: navigator.maxTouchPoints },
      contents.map((bytes) => bytes.buffer),
    );
  }

  /**
   * @param {ToTeaching} message
   * @param {Transferable[]} transfer
   */
  #post(message, transfer = []) {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw this.#stopped;
      this.#worker.postMessage(message, transfer);
      this.#waiting.push({ resolve, reject });
    });
  }

  /** @param {import("./types").FromTeaching} message */
  #receive(message) {
    if ("value" in message) this.#waiting.shift()?.resolve(message.value);
    else if (message.fatal) this.#broke(message.error);
    else this.#waiting.shift()?.reject(new Error(message.error));
  }

  /** @param {string} detail */
  #broke(detail) {
    if (this.#stopped) return;
    if (status.state !== "ready") {
      this.#stop(new Error(`Python could not start in this browser: ${detail}`));
      return;
    }
    this.#stop(new Error(`Python stopped, and is starting again. It said: ${detail}`));
    restart();
  }

  /** @param {Error} error */
  #stop(error) {
    this.#stopped = error;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }
}

let current = new Teaching();

function restart() {
  report({ state: "loading", fraction: 0 });
  current = new Teaching();
  for (const watcher of restartWatchers) watcher();
}

/** @param {PythonStatus} next */
function report(next) {
  status = next;
  if (status.state !== "loading") pythonSettled();
  for (const watcher of watchers) watcher(status);
}

/**
 * @param {ToTeaching} message
 * @returns {Promise<any>}
 */
export const send = (message) => current.send(message);

/** Returns a `send` for this worker alone, since the next knows nothing of a task that was begun. */
export const lineToWorker = () => current.send.bind(current);

/** @param {(status: PythonStatus) => void} callback called now, and on each change */
export function watchPython(callback) {
  watchers.push(callback);
  callback(status);
}

/** @param {() => void} callback called when a new worker, with no files, has replaced the last */
export function onRestart(callback) {
  restartWatchers.push(callback);
}
