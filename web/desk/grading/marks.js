// Marks in the store. teaching/desk/sitting/ledger.py gives each its path and form, and reads it.
import * as store from "../keeping/store.js";

/** @typedef {{path: string, form: string, earlier?: string | null}} Slot */
/** @typedef {{points: string, comment: string}} Typed */

const MOST_REUSED = 9;

export const storedMarks = () =>
  Object.fromEntries(store.paths("marks/").map((path) => [path, store.read(path)]));

/** @param {string | null} [path] */
function read(path) {
  try {
    return JSON.parse((path && store.read(path)) || "null");
  } catch {
    return null; // the ledger reports it
  }
}

/**
 * Until an answer has a mark of its own, its boxes show the one that stands in for it.
 * @param {Slot} slot
 */
export function markIn({ path, earlier }) {
  const own = read(path);
  const { points = "", comment = "" } = own ?? read(earlier) ?? {};
  return { points, comment, own: Boolean(own) };
}

/**
 * @param {Slot} slot
 * @param {Partial<Typed>} typed
 */
export function giveMark(slot, typed) {
  const { out_of: before } = read(slot.path) ?? read(slot.earlier) ?? {};
  const { points, comment } = { ...markIn(slot), ...typed };
  // Points that were not typed just now keep the scale that they were given on.
  const scale = before === undefined || "points" in typed ? {} : { out_of: before };
  const mark = { ...JSON.parse(slot.form), ...scale, points, comment, at: Date.now() };
  store.write(slot.path, JSON.stringify(mark));
}

/**
 * Returns the comments given to others for this problem, with any points that always came too.
 * They keep their order as they are used, so that a key goes on meaning the same one.
 * @param {Slot} slot
 */
export function usedComments({ path, form }) {
  const { assignment, problem, out_of: scale } = JSON.parse(form);
  const marks = store
    .paths("marks/")
    .map((each) => ({ ...read(each), isOwn: each === path }))
    .filter((mark) => mark.assignment === assignment && mark.problem === problem && mark.digest)
    .sort((a, b) => a.at - b.at);
  /** @type {Map<string, Typed & {uses: number}>} */
  const used = new Map();
  for (const mark of marks) {
    const comment = mark.comment.trim();
    const points = mark.out_of === scale ? mark.points.trim() : "";
    const known = used.get(comment) ?? { comment, points, uses: 0 };
    if (!mark.isOwn) known.uses++;
    if (known.points !== points) known.points = "";
    if (comment) used.set(comment, known);
  }
  const all = [...used.values()].filter(({ uses }) => uses);
  const commonest = all.toReversed().sort((a, b) => b.uses - a.uses).slice(0, MOST_REUSED);
  return all.filter((each) => commonest.includes(each));
}
