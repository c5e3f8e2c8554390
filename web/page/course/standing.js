// What an assignment's page last showed of a student's work, left for the course's front page,
// which runs no Python. It is only a copy: losing it loses no work.
import { besidePrefixFor } from "../keeping/keys.js";
import * as storage from "../keeping/storage.js";

/**
 * @typedef {object} Standing
 * @property {string} edition of the scripts that gave the score
 * @property {{earned: string, possible: string} | null} score as the page wrote it
 * @property {boolean} complete
 * @property {"empty" | "changed" | "unsure" | "filed"} file
 */

/** @type {(student: string, assignment: string) => string} */
const key = (student, assignment) => `${besidePrefixFor(student, assignment)}standing`;

/**
 * @param {string} student
 * @param {string} assignment
 * @param {Standing} standing
 */
export function keepStanding(student, assignment, standing) {
  try {
    localStorage.setItem(key(student, assignment), JSON.stringify(standing));
  } catch {
    storage.remove(key(student, assignment)); // an old one would be untrue
  }
}

/**
 * @param {string} student
 * @param {string} assignment
 * @returns {Standing | null}
 */
export function standingOf(student, assignment) {
  try {
    return JSON.parse(storage.read(key(student, assignment)) ?? "null");
  } catch {
    return null;
  }
}
