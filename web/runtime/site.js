/** What the builder wrote into the page. */

/** @type {import("./types").Site} */
export const site = JSON.parse(document.getElementById("answertree-site")?.textContent ?? "");

/**
 * Returns a large file that a single-file site carries, as base64.
 * @param {string} name
 */
export function embedded(name) {
  return document.getElementById(`answertree-${name}`)?.textContent ?? "";
}
