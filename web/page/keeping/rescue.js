// A saved file made without Python: the stored state, with the events that it does not hold yet.
import { site } from "../../runtime/index.js";
import { keepForDownload } from "./files.js";
import { readLogs, readStates } from "./journal.js";

/** @typedef {Record<string, any>} Json */

/**
 * Make the file ready for download.
 * @param {string} student
 * @returns {boolean} whether it has answers that count only once it has been opened again
 */
export function rescue(student) {
  const state = fullestState();
  const events = readLogs().events.filter(
    (event) => event.seq > (state?.applied?.[event.tab] ?? 0),
  );
  const problems = (state?.problems ?? unanswered(student)).map(withCode);
  // Every download logs a `settle`, which matters only where there is a draft to commit.
  const incomplete =
    events.some((event) => event.type !== "settle" && event.type !== "stopped") ||
    problems.some((/** @type {Json} */ problem) => problem.drafts?.some(isTyped));
  if (incomplete) problems[0].pendingEvents = events;
  const name = `${site.assignment.id}-${student}`.replace(/[^\p{L}\p{N}._@-]+/gu, "_");
  keepForDownload(JSON.stringify(problems), `${name}.json`);
  return incomplete;
}

/** @param {Json} draft */
const isTyped = (draft) => Boolean(draft.text);

/**
 * Tabs merge each other's states, so the longest holds the most.
 * @returns {Json | undefined}
 */
function fullestState() {
  const texts = readStates().map(([, text]) => text);
  for (const text of texts.sort((one, other) => other.length - one.length)) {
    try {
      const state = JSON.parse(text);
      if (
        state.problems.length &&
        state.problems.every((/** @type {Json} */ problem) => problem.inputs)
      ) {
        return state;
      }
    } catch {
      continue; // damaged; the next may not be
    }
  }
}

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
