// Everything that happens reaches the Python UI as JSON, through one function. No object or promise
// crosses between the languages, so there is no proxy for either collector to free too early.

/** @typedef {{type: string} & Record<string, unknown>} Message */

/** @type {Message[]} */
let waiting = [];
/** @type {((messages: string) => boolean) | null} */
let receiver = null;
let delivering = false;

export const isListening = () => receiver !== null;

/** @param {(messages: string) => boolean} receive */
export function listen(receive) {
  receiver = receive;
  queueMicrotask(() => post({ type: "listening" }));
}

/**
 * @param {Message} message
 * @returns {boolean} whether the UI took it over, in place of the browser's own response
 */
export function post(message) {
  waiting.push(message);
  // Painting can raise events of its own; they wait until the UI has returned.
  if (!receiver || delivering) return false;
  delivering = true;
  try {
    let taken = false;
    while (waiting.length) {
      const messages = waiting;
      waiting = [];
      taken = receiver(toJson(messages)) || taken;
    }
    return taken;
  } finally {
    delivering = false;
  }
}

/**
 * MicroPython cannot hold half of a surrogate pair, which `JSON.stringify` writes as an escape.
 * @param {unknown} value
 */
export function toJson(value) {
  return JSON.stringify(value).replace(/\\(?:\\|ud[89a-f][0-9a-f]{2})/g, (escape) =>
    escape.length > 2 ? "\ufffd" : escape,
  );
}

/** @type {Map<string, number>} */
const timers = new Map();

/**
 * Post a message of this type once, `delay` milliseconds after the latest call.
 * @param {string} type
 * @param {number} delay
 */
export function after(type, delay) {
  clearTimeout(timers.get(type));
  timers.set(type, window.setTimeout(post, delay, { type }));
}
