// localStorage that never throws. What it will not take stays in memory, so the page works on.
import { post } from "../inbox.js";

/** @type {Map<string, string>} */
const unstored = new Map();
/** @type {"" | "full" | "refused"} */
let fault = "";

/** @param {string} key */
export function read(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} prefix */
export function keys(prefix) {
  const all = new Set(unstored.keys());
  try {
    for (let index = 0; index < localStorage.length; index++)
      all.add(localStorage.key(index) ?? "");
  } catch {
    report("refused");
  }
  return [...all].filter((key) => key.startsWith(prefix)).sort();
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} whether it will outlive the tab
 */
export function write(key, text) {
  const stored = attempt(key, text);
  // There may be room again for what failed before.
  if (stored) for (const [earlier, itsText] of [...unstored]) attempt(earlier, itsText);
  if (!unstored.size) report("");
  return stored;
}

/**
 * @param {string} key
 * @param {string} text
 */
function attempt(key, text) {
  try {
    localStorage.setItem(key, text);
    unstored.delete(key);
    return true;
  } catch (error) {
    unstored.set(key, text);
    report(
      error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused",
    );
    return false;
  }
}

/** @param {string} key */
export function remove(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    report("refused");
  }
}

/** @param {typeof fault} latest */
function report(latest) {
  if (latest === fault) return;
  fault = latest;
  post({ type: "storage", fault });
}

let askedToPersist = false;

/** Ask the browser not to evict this site. Firefox prompts, so call this once there is work. */
export function askToPersist() {
  if (askedToPersist) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => false);
}
