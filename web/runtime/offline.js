/** The page's side of the service worker. */

import { site } from "./site.js";
import { version as own } from "./version.js";

/** @typedef {{ready: boolean, updateWaiting: boolean}} Offline */

const UPDATE_CHECK_MS = 30 * 60 * 1000;

/** @type {Offline} */
let state = { ready: false, updateWaiting: false };
/** @type {((state: Offline) => void)[]} */
const watchers = [];
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let begun = false;

/** @param {(state: Offline) => void} callback called now, and on each change */
export function watchOffline(callback) {
  watchers.push(callback);
  callback(state);
}

/** Reloads into the newer version. Nothing else ever does, and no other tab is touched. */
export function applyUpdate() {
  const waiting = registration?.waiting;
  if (!waiting) {
    location.reload();
    return;
  }
  waiting.addEventListener("statechange", () => {
    if (waiting.state === "activated" || waiting.state === "redundant") location.reload();
  });
  waiting.postMessage("take over");
}

/** Caching waits for Python's own downloads, so that it neither slows nor repeats them. */
export function pythonSettled() {
  if (begun || site.preview || site.scorm) return;
  begun = true;
  if (site.singleFile) return; // it is as offline as it can be, and has nothing to announce
  try {
    if (!navigator.serviceWorker) return;
  } catch {
    return; // a sandboxed frame
  }
  navigator.serviceWorker.addEventListener("message", ({ data }) => hear(data));
  addEventListener("online", refresh);
  setInterval(refresh, UPDATE_CHECK_MS);
  refresh();
}

async function refresh() {
  try {
    if (!registration) {
      registration = await navigator.serviceWorker.register("service-worker.js");
      registration.addEventListener("updatefound", follow);
      follow();
    }
    ask();
    await registration.update();
  } catch (error) {
    // No network, or storage refused: the page works on, and does not claim to be ready.
    console.info(`Could not check for an offline copy: ${error}`);
  }
}

function follow() {
  for (const worker of [registration?.installing, registration?.waiting]) {
    worker?.addEventListener("statechange", () => {
      // A first install that fails takes its registration with it.
      if (worker.state === "redundant" && !registration?.active) registration = undefined;
      ask();
    });
  }
}

function ask() {
  (registration?.waiting ?? registration?.active)?.postMessage("report");
}

/** @param {{version: string, complete: boolean}} report */
function hear({ version, complete }) {
  // After a hard reload the page can be newer than the service worker in charge.
  if (version === own) registration?.waiting?.postMessage("take over");
  const stale = version !== own && navigator.serviceWorker.controller !== null;
  const next = { ready: complete && Boolean(registration?.active), updateWaiting: stale };
  if (next.ready === state.ready && next.updateWaiting === state.updateWaiting) return;
  state = next;
  for (const watcher of watchers) watcher(state);
}
