// Who is signed in. A tab remembers its student through a reload; the device does so only if asked,
// since the next person at a shared computer must not find someone's work open.
import { site } from "../../runtime/index.js";
import { assignmentPrefix, normalId } from "./journal.js";
import * as storage from "./storage.js";

const KEY = `${assignmentPrefix}student`;
const MAX_ID_LENGTH = 200;

export const idInAddress = () => new URLSearchParams(location.search).get("id")?.trim() ?? "";

/** The student to start with at once, if any. */
export function returningStudent() {
  const student = idInAddress() || inTab((tab) => tab.getItem(KEY)) || storage.read(KEY) || "";
  return fitsPattern(student) ? student : "";
}

/** @param {string} student */
export function fitsPattern(student) {
  if (!normalId(student) || student.length > MAX_ID_LENGTH) return false;
  // The teacher wrote it for Python, which spells these three differently.
  const pattern = (site.assignment.idPattern || ".+")
    .replace(/^\(\?[a-z]+\)/, "")
    .replaceAll("(?P<", "(?<")
    .replace(/^\\A|\\Z$/g, "");
  try {
    return new RegExp(`^(?:${pattern})$`, "i").test(normalId(student));
  } catch {
    return true; // a pattern that only Python reads must not lock the class out
  }
}

/**
 * @param {string} student
 * @param {boolean} onDevice
 */
export function rememberStudent(student, onDevice) {
  inTab((tab) => tab.setItem(KEY, student));
  if (onDevice) storage.write(KEY, student);
  if (idInAddress() && idInAddress() !== student) removeIdFromAddress();
}

export function forgetStudent() {
  inTab((tab) => tab.removeItem(KEY));
  storage.remove(KEY);
  if (idInAddress()) removeIdFromAddress();
}

function removeIdFromAddress() {
  const address = new URL(location.href);
  address.searchParams.delete("id");
  history.replaceState(null, "", address);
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
