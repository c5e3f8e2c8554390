/** Reports the practice score to a SCORM 1.2 course system. Anywhere else it does nothing. */

import { site } from "./site.js";

/** @typedef {Record<string, (...values: string[]) => string>} Api */

const api = site.scorm ? connect() : null;

/** The course system's own ID for the student, or null. */
export function lmsStudentId() {
  return api?.LMSGetValue("cmi.core.student_id") || null;
}

/**
 * Keeps the best score: work lives in the browser, so another computer starts from nothing.
 * @param {number | null} fraction from 0 to 1; null when nothing is scored on the page
 * @param {boolean} complete
 */
export function reportScore(fraction, complete) {
  if (!api) return;
  /** @type {Record<string, string>} */
  const changes = {};
  if (typeof fraction === "number" && Number.isFinite(fraction)) {
    const score = Math.round(Math.min(1, Math.max(0, fraction)) * 10_000) / 100;
    const held = Number.parseFloat(api.LMSGetValue("cmi.core.score.raw"));
    if (!(held >= score)) {
      Object.assign(changes, { "score.min": "0", "score.max": "100", "score.raw": `${score}` });
    }
  }
  const finished = ["completed", "passed"].includes(api.LMSGetValue("cmi.core.lesson_status"));
  if (complete && !finished) changes.lesson_status = "completed";
  for (const [name, value] of Object.entries(changes)) api.LMSSetValue(`cmi.core.${name}`, value);
  if (Object.keys(changes).length > 0) api.LMSCommit("");
}

function connect() {
  const found = search(window) ?? search(window.opener) ?? search(opener(window.top));
  if (!found) return null;
  found.LMSInitialize(""); // refused after a reload, when the session is still open
  if (["", "not attempted"].includes(found.LMSGetValue("cmi.core.lesson_status"))) {
    found.LMSSetValue("cmi.core.lesson_status", "incomplete");
  }
  // Without this, some systems start a new attempt at each launch.
  found.LMSSetValue("cmi.core.exit", "suspend");
  found.LMSCommit("");
  const began = performance.now();
  addEventListener("pagehide", (event) => {
    found.LMSSetValue("cmi.core.session_time", timespan(performance.now() - began));
    found.LMSCommit("");
    if (!event.persisted) found.LMSFinish("");
  });
  return found;
}

/**
 * @param {Window | null} start
 * @returns {Api | null}
 */
function search(start) {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      if ("API" in frame && frame.API) return /** @type {Api} */ (frame.API);
    } catch {
      continue; // a frame from another origin; one above it may be ours again
    }
  }
  return null;
}

/** @param {Window | null} frame */
function opener(frame) {
  return frame?.opener ?? null;
}

/** @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const units = [Math.min(9999, seconds / 3600), (seconds / 60) % 60, seconds % 60];
  return units.map((unit) => String(Math.floor(unit)).padStart(2, "0")).join(":");
}
