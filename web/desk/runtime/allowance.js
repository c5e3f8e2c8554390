/**
 * A job's time. A browser does not say how much processor time a worker has had, so when the time
 * seems up, the clock measures what share of a core is to be had, and only that share is charged.
 * A busy computer then fails no honest student.
 */

import { site } from "./parts.js";

const TICK_SECONDS = 0.1;
const LEAST_SHARE = 0.1;

/** @type {Set<Allowance>} */
const running = new Set();
/** @type {Worker | undefined} A worker's timers go on in a hidden tab, where a page's are slowed. */
let clock;
let ticking = false;
let measuring = false;

export class Allowance {
  #seconds;
  #onExpiry;
  #left = 0; // of processor time
  #waited = 0; // by the clock, since the last charge
  #share = 1;

  /**
   * @param {number} seconds
   * @param {() => void} onExpiry
   */
  constructor(seconds, onExpiry) {
    this.#seconds = seconds;
    this.#onExpiry = onExpiry;
    this.restart();
    running.add(this);
    if (!ticking) askClock(TICK_SECONDS);
  }

  restart() {
    [this.#left, this.#waited, this.#share] = [this.#seconds, 0, 1];
  }

  stop() {
    running.delete(this);
  }

  /** Ticks are counted, not timed: a laptop that sleeps for an hour has used one. */
  tick() {
    this.#waited += TICK_SECONDS;
    if (this.#seemsOver() && !measuring) askClock("measure");
  }

  /** @param {number} share */
  charge(share) {
    if (!this.#seemsOver()) return;
    [this.#left, this.#waited, this.#share] = [this.#left - this.#waited * share, 0, share];
    if (this.#left < TICK_SECONDS) this.#onExpiry();
  }

  #seemsOver() {
    return this.#waited * this.#share >= this.#left;
  }
}

/** @param {number | "measure"} what */
function askClock(what) {
  clock ??= Object.assign(new Worker(site.clock, { type: "module" }), { onmessage: hear });
  if (what === "measure") measuring = true;
  else ticking = true;
  clock.postMessage(what);
}

/** @param {MessageEvent<"tick" | number>} event */
function hear({ data }) {
  if (data === "tick") {
    ticking = false;
    for (const allowance of running) allowance.tick();
    if (running.size && !ticking) askClock(TICK_SECONDS);
    return;
  }
  measuring = false;
  // The measuring was itself one more taker of the cores.
  const takersToACore = 1 / data - 1 / (navigator.hardwareConcurrency || 2);
  const share = Math.max(LEAST_SHARE, 1 / Math.max(1, takersToACore));
  for (const allowance of running) allowance.charge(share);
}
