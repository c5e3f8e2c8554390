// The names under which work is stored. Each tab writes only keys of its own, so tabs never race:
//
//   answertree/ASSIGNMENT@ADDRESS/STUDENT/TAB/state    the core's state
//   answertree/ASSIGNMENT@ADDRESS/STUDENT/TAB/log      events that the state does not hold yet
//   answertree/ASSIGNMENT@ADDRESS/STUDENT/TAB/held     events that count only if the tab dies
//   answertree/ASSIGNMENT@ADDRESS/STUDENT/TAB/running  a run that has never been seen to finish
//   answertree/ASSIGNMENT@ADDRESS/STUDENT/TAB/ran      one that has, since the state was stored
//
// The first release wrote no `@ADDRESS`. The core says which of all these keys are this page's.
import { site } from "../../runtime/site.js";

const NAMES = ["state", "log", "held", "running", "ran"];
const part = encodeURIComponent;

export const address = readable(location.pathname).replace(/\/index\.html$/, "/");
export const folder = address.replace(/[^/]*$/, "");

/** @param {string} student */
export const plainId = (student) =>
  student.replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, "").normalize("NFKC").trim().toLowerCase();

/**
 * `answertree.files.id_key`; tests/files/samples/ids.json holds both to one rule.
 * @param {string} student
 */
export function idKey(student) {
  const name = plainId(student);
  return /^[0-9]{1,100}$/.test(name) ? name.replace(/^0+(?=.)/, "") : name;
}

/**
 * For what the core never reads as work on the assignment. It is erased with that work.
 * @param {string} student
 */
export const besidePrefixFor = (student, assignment = site.assignment.id) =>
  `answertree-beside/${part(assignment)}@${part(folder)}/${part(idKey(student))}/`;

/** @param {string} student */
export function prefixFor(student) {
  const { practice, assignment } = site;
  if (practice) {
    return `${besidePrefixFor(student)}practice/${part(practice.problem)}/${practice.variant}/`;
  }
  return `answertree/${part(assignment.id)}@${part(address)}/${part(idKey(student))}/`;
}

/**
 * The first release's prefix, which every address shares.
 * @param {string} student
 */
export const sharedPrefixFor = (student) =>
  `${familyPrefix()}/${part(student.normalize("NFKC").trim().toLowerCase())}/`;

/** What the keys of every address and student of one assignment id begin with. */
export const familyPrefix = (assignment = site.assignment.id) => `answertree/${part(assignment)}`;

/**
 * @param {string} key
 * @param {string} student
 * @returns {{address: string | null, tab: string, name: string} | null} null if it is not their work
 */
export function describeKey(key, student, assignment = site.assignment.id) {
  const [name, tab, who, where] = key.split("/").reverse();
  if (!NAMES.includes(name)) return null;
  if (key === `${prefixFor(student)}${tab}/${name}` && assignment === site.assignment.id) {
    return { address, tab, name };
  }
  const [id, at] = (where ?? "").split("@");
  if (site.practice || !key.startsWith("answertree/") || id !== part(assignment)) return null;
  try {
    if (idKey(decodeURIComponent(who)) !== idKey(student)) return null;
    return { address: at === undefined ? null : decodeURIComponent(at), tab, name };
  } catch {
    return null; // not a key that any release wrote
  }
}

/** @param {string} path */
function readable(path) {
  try {
    return decodeURI(path);
  } catch {
    return path; // a bare % sign
  }
}
