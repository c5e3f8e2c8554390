/** The page's side of the worker: one call at a time, a time limit, and restarts. */

import { Countdown } from "./clock.js";
import { pythonSettled } from "./offline.js";
import { embedded, site } from "./site.js";

/** @typedef {import("./types").Status} Status */
/** @typedef {import("./types").Message} Message */
/** @typedef {"timeout" | "crash" | "unavailable"} Reason */
/**
 * @typedef {object} Call
 * @property {string} text
 * @property {number} seconds
 * @property {(reply: string) => void} resolve
 * @property {(error: Error) => void} reject
 */

// For calls that run no script. Only a broken Python meets it.
const CALL_SECONDS = 120;
// How long a starting worker may be silent. Each one that was gives the next longer.
const SILENT_SECONDS = [25, 60, 180];
const RETRY_SECONDS = [2, 5, 15, 30, 60];

/** @param {(status: Status) => void} onStatus */
export function startPython(onStatus) {
  const python = new Python(onStatus);
  python.restart();
  return {
    /** @type {(text: string, timeLimitSeconds?: number | null) => Promise<string>} */
    call: (text, timeLimitSeconds) => python.call(text, timeLimitSeconds ?? CALL_SECONDS),
    restart: () => python.restart(),
  };
}

class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Status["state"]} */
  #state = "loading";
  /** @type {Call[]} While Python is ready, the first of these is with the worker. */
  #calls = [];
  #countdown = new Countdown();
  #failures = 0;
  #silences = 0;
  #restoring = false;
  #onStatus;

  /** @param {(status: Status) => void} onStatus */
  constructor(onStatus) {
    this.#onStatus = onStatus;
    addEventListener("online", () => this.#state === "failed" && this.restart());
  }

  /**
   * @param {string} text
   * @param {number} seconds
   * @returns {Promise<string>}
   */
  call(text, seconds) {
    return new Promise((resolve, reject) => {
      this.#calls.push({ text, seconds, resolve, reject });
      if (this.#state === "failed") this.#rejectAll("unavailable");
      else if (this.#state === "ready" && this.#calls.length === 1) this.#sendNext();
    });
  }

  /** @param {Reason} reason what to tell the call in hand */
  restart(reason = "crash") {
    if (this.#state === "ready") this.#rejectAll(reason);
    this.#boot(true);
  }

  /** @param {boolean} useSnapshot */
  #boot(useSnapshot) {
    this.#stop();
    this.#state = "loading";
    this.#restoring = false;
    try {
      this.#worker = new Worker(site.worker, { type: "module" });
    } catch (error) {
      queueMicrotask(() => this.#fail({ key: "runtime.failed", params: { detail: `${error}` } }));
      return;
    }
    const worker = this.#worker;
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = (event) => worker === this.#worker && this.#broke(event.message);
    const names = Object.keys(site.python.parts);
    this.#post({
      type: "start",
      plan: site.python,
      base: document.baseURI,
      embedded: site.singleFile ? Object.fromEntries(names.map((n) => [n, embedded(n)])) : null,
      useSnapshot,
      touchPoints: navigator.maxTouchPoints,
    });
    this.#watchBoot();
    // Later, so that no callback runs before `startPython` has returned.
    queueMicrotask(() => this.#report(0, { key: "runtime.starting", params: {} }));
  }

  #watchBoot() {
    const seconds = SILENT_SECONDS[Math.min(this.#silences, SILENT_SECONDS.length - 1)];
    this.#countdown.start(seconds, () => {
      if (!this.#restoring) this.#silences++;
      this.#fail({ key: "runtime.too_slow", params: {} });
    });
  }

  /** @param {import("./types").FromWorker} message */
  #receive(message) {
    switch (message.type) {
      case "progress": {
        if (this.#state !== "loading") break;
        this.#watchBoot();
        const key = message.downloading ? "runtime.downloading" : "runtime.starting";
        this.#report(message.fraction, { key, params: {} });
        break;
      }
      case "alive":
        if (this.#state === "loading") this.#watchBoot();
        break;
      case "restoring":
        this.#restoring = true;
        this.#watchBoot();
        break;
      case "ready":
        performance.mark("answertree:python", { detail: { restored: message.restored } });
        this.#state = "ready";
        this.#restoring = false;
        this.#sendNext();
        this.#report(1, null);
        break;
      case "complete":
        pythonSettled();
        break;
      case "failed":
        this.#fail(message.message);
        break;
      case "fetching":
        this.#countdown.paused = message.active; // a slow network is not the script's doing
        break;
      case "reply":
        this.#calls.shift()?.resolve(message.text);
        this.#sendNext();
        break;
      case "crash":
        this.#broke(message.detail);
        break;
    }
  }

  #sendNext() {
    this.#countdown.stop();
    const [call] = this.#calls;
    if (!call) return;
    this.#post({ type: "call", text: call.text });
    this.#countdown.start(call.seconds, () => this.restart("timeout"));
  }

  /** @param {string | undefined} detail missing when the worker's own script did not load */
  #broke(detail) {
    if (detail) console.warn(`Python stopped: ${detail}`);
    if (this.#state === "ready") this.restart();
    else if (detail) this.#fail({ key: "runtime.failed", params: { detail } });
    else this.#fail({ key: "runtime.network", params: {} });
  }

  /** @param {Message} message */
  #fail(message) {
    if (this.#restoring) {
      this.#boot(false); // the snapshot may be to blame, and this boot replaces it
      return;
    }
    this.#stop();
    this.#state = "failed";
    this.#rejectAll("unavailable");
    // Trying again cannot mend a Python that broke, but networks and servers do come back.
    if (message.key !== "runtime.failed") {
      const pause = RETRY_SECONDS[Math.min(this.#failures++, RETRY_SECONDS.length - 1)];
      this.#countdown.start(pause, () => this.restart());
    }
    this.#report(0, message);
    pythonSettled(); // a newer version of the site may be the cure
  }

  #stop() {
    this.#countdown.stop();
    this.#worker?.terminate();
    this.#worker = null;
  }

  /** @param {Reason} reason */
  #rejectAll(reason) {
    this.#calls.splice(0).forEach((call, position) => {
      // Calls that were only waiting did not run out of time themselves.
      const own = position > 0 && reason === "timeout" ? "crash" : reason;
      call.reject(Object.assign(new Error(`Python: ${own}`), { reason: own }));
    });
  }

  /** @param {import("./types").ToWorker} message */
  #post(message) {
    this.#worker?.postMessage(message);
  }

  /**
   * @param {number} progress
   * @param {Message | null} message
   */
  #report(progress, message) {
    this.#onStatus({ state: this.#state, progress, message });
  }
}
