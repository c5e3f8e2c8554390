/** Ticks when asked to, and measures what share of a core a busy worker gets. See ../allowance.js. */

const MEASURE_MS = 300;
const LONGEST_STEP_MS = 1.5;

/** @param {MessageEvent<number | "measure">} event */
self.onmessage = ({ data }) => {
  if (data === "measure") postMessage(shareOfACore());
  else setTimeout(() => postMessage("tick"), data * 1000);
};

/** Spins, and takes each jump in the time for a while in which something else had the core. */
function shareOfACore() {
  const steps = [];
  const start = performance.now();
  let last = start;
  while (last < start + MEASURE_MS) {
    const now = performance.now();
    if (now > last) steps.push(now - last);
    last = now;
  }
  // Some browsers make their clocks coarse on purpose.
  const grain = steps.reduce((least, step) => Math.min(least, step));
  const own = steps.filter((step) => step <= Math.max(LONGEST_STEP_MS, 1.5 * grain));
  return own.reduce((sum, step) => sum + step) / (last - start);
}
