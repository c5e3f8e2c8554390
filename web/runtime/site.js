/** What the builder wrote into the page. */

/** @type {import("./types").Site} */
export const site = JSON.parse(document.getElementById("answertree-site")?.textContent ?? "");

// A practice page is this one at another address, where the assignment is one problem on another
// seed. The graded work is never opened there.
const asked = new URLSearchParams(location.search);
const variant = Number(asked.get("variant"));
const practised = site.assignment.problems?.find(
  (/** @type {{id: string, practice: boolean}} */ { id, practice }) =>
    practice && id === asked.get("practise"),
);
if (practised && Number.isSafeInteger(variant) && variant > 0) {
  const number = site.assignment.problems.indexOf(practised) + 1;
  site.practice = { problem: practised.id, variant };
  const problems = [{ ...practised, number }];
  site.assignment = { ...site.assignment, practising: variant, problems };
}

/**
 * Returns a large file that a single-file site carries, as base64.
 * @param {string} name
 */
export function embedded(name) {
  return document.getElementById(`answertree-${name}`)?.textContent ?? "";
}
