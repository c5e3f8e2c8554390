// Which of a file's stored versions still count. Each tab stores a version of its own, so no tab
// writes over another's. A version's clock counts the changes, by tab, that it was made on top of.

/** @typedef {string | Uint8Array<ArrayBuffer>} Content */
/**
 * @typedef {object} Version
 * @property {string} path
 * @property {string} tab
 * @property {Record<string, number>} clock
 * @property {number} time
 * @property {Content | null} content null once the file is deleted
 */

/**
 * @param {Version} later
 * @param {Version} earlier
 */
export const follows = (later, earlier) =>
  (later.clock[earlier.tab] ?? 0) >= earlier.clock[earlier.tab];

/**
 * Returns the versions that no other was made on top of, with the one to show first. That is this
 * tab's own if it has one, so that text never changes under the teacher's hands.
 * @param {Version[]} heads
 * @param {Version} version
 * @param {string} tab
 */
export function withVersion(heads, version, tab) {
  if (heads.some((head) => follows(head, version))) return heads;
  return [...heads.filter((head) => !follows(version, head)), version].sort(
    (a, b) => Number(b.tab === tab) - Number(a.tab === tab) || b.time - a.time,
  );
}

/**
 * @param {Version[]} earlier those that it is made on top of
 * @param {string} tab
 * @param {number} count greater than any that this tab has given before
 */
export function nextClock(earlier, tab, count) {
  /** @type {Version["clock"]} */
  const clock = {};
  for (const [name, seen] of earlier.flatMap((version) => Object.entries(version.clock))) {
    clock[name] = Math.max(clock[name] ?? 0, seen);
  }
  return { ...clock, [tab]: count };
}

/** @param {Content} content */
export const asBytes = (content) =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

/** @param {Content} content */
export const asText = (content) =>
  typeof content === "string" ? content : new TextDecoder().decode(content);

/**
 * @param {Content | null} a
 * @param {Content | null} b
 */
export function same(a, b) {
  if (a === b) return true;
  if (a === null || b === null || (typeof a === "string" && typeof b === "string")) return false;
  const [first, second] = [asBytes(a), asBytes(b)];
  return first.length === second.length && first.every((byte, index) => byte === second[index]);
}
