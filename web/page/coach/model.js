// The page's only request to another origin: to the language model that the student has named.
// The core writes the request and reads the reply (see answertree/worksheet/coach_protocol.py).
import { post } from "../inbox.js";

/** @typedef {{url: string, body: string, seconds: number}} ModelRequest */
/** @typedef {"consult" | "test"} Purpose */

// A reply is a sentence or two, so more than this is not one.
const MAX_REPLY_LENGTH = 100_000;

/** @type {Map<Purpose, AbortController>} */
const underWay = new Map();

/** @param {Purpose} purpose */
export function stopModel(purpose) {
  underWay.get(purpose)?.abort();
  underWay.delete(purpose);
}

/**
 * Make a request, and post how it went, unless it has been stopped or replaced by then.
 * @param {Purpose} purpose
 * @param {string} json the request
 * @param {string} key
 */
export async function askModel(purpose, json, key) {
  stopModel(purpose);
  /** @type {ModelRequest} */
  const request = JSON.parse(json);
  const control = new AbortController();
  underWay.set(purpose, control);
  const timer = setTimeout(() => control.abort(), request.seconds * 1000);
  const started = performance.now();
  const exchange = await send(request, key, control.signal);
  if (purpose === "test" && exchange.failure === "unreachable") {
    if (await isThere(request.url, control.signal)) exchange.failure = "origin";
  }
  clearTimeout(timer);
  if (underWay.get(purpose) !== control) return;
  const milliseconds = Math.round(performance.now() - started);
  post({ type: `coach-${purpose}`, exchange: { ...exchange, milliseconds }, caller: caller() });
}

/**
 * @param {ModelRequest} request
 * @param {string} key
 * @param {AbortSignal} signal
 * @returns {Promise<{failure?: string, status?: number, body?: string}>}
 */
async function send({ url, body }, key, signal) {
  if (/[^ -~]/.test(key)) return { failure: "key" };
  const headers = new Headers({ "Content-Type": "application/json" });
  if (key) headers.set("Authorization", `Bearer ${key}`);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      signal,
      credentials: "omit",
      redirect: "error", // the settings promise where it goes
    });
    const text = (await response.text()).slice(0, MAX_REPLY_LENGTH);
    // Some servers quote a key as they refuse it.
    return { status: response.status, body: key && !response.ok ? text.replaceAll(key, "…") : text };
  } catch {
    return { failure: signal.aborted ? "timeout" : "unreachable" };
  }
}

/**
 * A server that refuses this origin looks like none at all, except to a request that reads nothing.
 * @param {string} url
 * @param {AbortSignal} signal
 */
function isThere(url, signal) {
  return fetch(url, { mode: "no-cors", credentials: "omit", signal }).then(
    () => true,
    () => false,
  );
}

function caller() {
  return {
    origin: location.protocol === "file:" ? "null" : location.origin,
    framed: window.top !== window.self,
    webkit: navigator.vendor.startsWith("Apple"),
  };
}
