// A saved file made without Python: the stored state, with the events that it does not hold yet.
import { site } from "../../runtime/index.js";
import { keepForDownload } from "./files.js";
import { loggedEvents, readPlainly } from "./journal.js";

/** @typedef {Record<string, any>} Json */

// Every download logs a `settle`, which matters only where there is a draft to commit.
const CHANGE_NOTHING = ["settle", "stopped", "filed"];

/**
 * Make the file ready for download.
 * @param {string} student
 * @returns {boolean} whether it has answers that count only once it has been opened again
 */
export function rescue(student) {
  const states = storedStates();
  const state = states.find((one) => states.every((other) => holds(one, other))) ?? states[0];
  const unmerged = states.filter((other) => !holds(state, other));
  const events = loggedEvents(["log", "held"]).filter(
    (event) => event.seq > (state?.applied?.[event.tab] ?? 0),
  );
  const problems = (state?.problems ?? unanswered(student)).map(withCode);
  // Open merges in whatever of this is for the same problems.
  const aside = [
    ...states.flatMap(({ shelved }) => (Array.isArray(shelved) ? shelved : [])),
    ...unmerged.flatMap((other) => other.problems),
  ];
  if (aside.length) problems[0].setAside = aside;
  const incomplete =
    unmerged.length > 0 ||
    events.some((event) => !CHANGE_NOTHING.includes(event.type)) ||
    problems.some((/** @type {Json} */ problem) => problem.drafts?.some(isTyped));
  if (incomplete) problems[0].pendingEvents = events;
  const name = `${site.assignment.id}-${student}`.replace(/[^\p{L}\p{N}._@-]+/gu, "_");
  keepForDownload(JSON.stringify(problems), `${name}.json`);
  return incomplete;
}

/** @param {Json} draft */
const isTyped = (draft) => Boolean(draft.text);

/** @returns {Json[]} the longest first */
function storedStates() {
  const size = (/** @type {Json} */ state) => JSON.stringify(state.problems).length;
  return readPlainly("state")
    .filter((state) => Array.isArray(state?.problems) && state.problems.length)
    .filter((state) => state.problems.every((/** @type {Json?} */ problem) => problem?.inputs))
    .sort((one, other) => size(other) - size(one));
}

/**
 * Tabs merge each other's states, so one that holds another's events has all of its work.
 * @type {(state: Json, other: Json) => boolean}
 */
const holds = (state, other) =>
  Object.entries(other.applied ?? {}).every(([tab, seq]) => state.applied?.[tab] >= seq);

/** @param {string} student */
function unanswered(student) {
  return site.assignment.problems.map((/** @type {Json} */ problem) => ({
    assignmentId: site.assignment.id,
    problemId: problem.id,
    studentId: student,
    inputs: [],
  }));
}

/** @param {Json} saved */
function withCode(saved) {
  const problem = site.assignment.problems.find(
    (/** @type {Json} */ one) => one.id === saved.problemId,
  );
  return /** @type {Json} */ ({ code: problem?.code ?? "", ...saved });
}
