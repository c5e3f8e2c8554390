const TICK_MS = 100;
// A longer gap between ticks means that the tab was frozen or the computer asleep.
const LONGEST_TICK_MS = 1500;

/** Counts down only while the page is awake, so closing a laptop does not time a script out. */
export class Countdown {
  paused = false;
  #timer = 0;

  /**
   * @param {number} seconds
   * @param {() => void} onExpiry
   */
  start(seconds, onExpiry) {
    this.stop();
    let left = seconds * 1000;
    let last = performance.now();
    this.#timer = setInterval(() => {
      const now = performance.now();
      if (!this.paused) left -= Math.min(now - last, LONGEST_TICK_MS);
      last = now;
      if (left > 0) return;
      this.stop();
      onExpiry();
    }, TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.paused = false;
  }
}
