// Who is signed in. A tab remembers its student through a reload; the device does so only if asked,
// since the next person at a shared computer must not find someone's work open.
import { lmsStudentId } from "../../runtime/scorm.js";
import { site } from "../../runtime/site.js";
import { post } from "../inbox.js";
import { address, familyPrefix, folder, idKey } from "./keys.js";
import * as storage from "./storage.js";

const SCOPE = site.course
  ? `answertree-course/${encodeURIComponent(site.course.id)}`
  : familyPrefix();
// A course system can launch the page for one student after another, in the same tab.
const LAUNCHED_FOR = lmsStudentId();
const KEY = `${SCOPE}/student${LAUNCHED_FOR ? `:${encodeURIComponent(LAUNCHED_FOR)}` : ""}`;
const SINCE = `${KEY}:since`;

let signedIn = "";
let since = "";

const idInAddress = () => new URLSearchParams(location.search).get("id")?.trim() ?? "";

export const suggestedId = () => LAUNCHED_FOR || idInAddress();

/**
 * Where a student's last signing out is marked, for tabs that were asleep or closed at the time.
 * @param {string} student
 */
function leftKey(student) {
  const name = [SCOPE, site.course ? folder : address, idKey(student)].join("/");
  // A hash, since this outlives Erase and should not show who was here.
  const hash = [...name].reduce((sum, sign) => Math.imul(sum, 65599) + sign.charCodeAt(0), 0);
  return `answertree-left/${(hash >>> 0).toString(36)}`;
}

/** @param {string} student */
const lastLeft = (student) => storage.read(leftKey(student)) ?? "";

/** The student to start with at once, if any. */
export function returningStudent() {
  const [inSession, noted] = [KEY, SINCE].map((key) => inTab((tab) => tab.getItem(key)) ?? "");
  const staying = inSession && lastLeft(inSession) === noted ? inSession : "";
  const asked = idInAddress();
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A phone drops a tab in the background, and reloads it when the student turns to it again.
  const isOldAddress = ["back_forward", "reload"].includes(visit?.type);
  const cameBack = isOldAddress && lastLeft(asked) && asked !== staying;
  if (asked && (cameBack || (LAUNCHED_FOR && idKey(asked) !== idKey(LAUNCHED_FOR)))) {
    removeIdFromAddress();
  }
  const student = idInAddress() || staying || storage.read(KEY) || "";
  return idKey(student) ? student : "";
}

/**
 * @param {string} student
 * @param {boolean} onDevice
 */
export function rememberStudent(student, onDevice) {
  [signedIn, since] = [student, lastLeft(student)];
  inTab((tab) => tab.setItem(KEY, student));
  inTab((tab) => tab.setItem(SINCE, since));
  if (onDevice) storage.write(KEY, student);
  tidyAddress();
}

/** @param {boolean} everywhere in the student's other tabs too */
export function forgetStudent(everywhere) {
  storage.remove(KEY);
  if (everywhere && signedIn) storage.write(leftKey(signedIn), String(Math.random()));
  signedIn = "";
  inTab((tab) => tab.removeItem(KEY));
  tidyAddress();
}

function tidyAddress() {
  if (idInAddress() && idInAddress() !== signedIn) removeIdFromAddress();
}

function removeIdFromAddress() {
  const url = new URL(location.href);
  url.searchParams.delete("id");
  history.replaceState(null, "", url);
}

/**
 * @template T
 * @param {(tab: Storage) => T} use
 */
function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** Whether the student has signed out in another tab. */
export const hasLeft = () => Boolean(signedIn) && ![since, ""].includes(lastLeft(signedIn));

function noticeLeaving() {
  if (hasLeft()) post({ type: "signed-out" });
}

for (const type of ["storage", "pageshow", "visibilitychange"]) {
  window.addEventListener(type, noticeLeaving);
}
window.addEventListener("popstate", tidyAddress);
