// All that passes between the browser and the Python UI, as JSON text. ui/bridge.py is its other end.
import { listen, post, toJson } from "../page/inbox.js";
import { patchChildren } from "../shared/patch.js";

export { post };

/** @type {Record<string, (...args: any[]) => unknown>} */
const offered = {};

/**
 * Let the UI `call` or `wait` for these functions, by name.
 * @param {typeof offered} functions
 */
export function offer(functions) {
  Object.assign(offered, functions);
}

/**
 * @param {string} name
 * @param {string} args
 */
const run = (name, args) => offered[name](...JSON.parse(args));

/**
 * @param {number} number by which the UI knows the outcome
 * @param {string} name
 * @param {string} args
 */
async function begin(number, name, args) {
  try {
    post({ type: "settled", number, value: await run(name, args) });
  } catch (error) {
    const { name: kind, message } = /** @type {Error} */ (error);
    post({ type: "settled", number, error: message || String(error), cancelled: kind === "AbortError" });
  }
}

Object.assign(globalThis, {
  answertreeDesk: {
    listen,
    call: (/** @type {string} */ name, /** @type {string} */ args) => toJson(run(name, args) ?? null),
    begin: (/** @type {Parameters<typeof begin>} */ ...args) => void begin(...args),
    paint(/** @type {string} */ id, /** @type {string} */ trees) {
      patchChildren(/** @type {Element} */ (document.getElementById(id)), JSON.parse(trees));
    },
  },
});
