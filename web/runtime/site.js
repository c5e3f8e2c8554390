/** What the builder wrote into the page. */

/** @type {import("./types").Site} */
export const site = JSON.parse(document.getElementById("answertree-site")?.textContent ?? "");

/**
 * Returns the address of a picture that a script names, or null if the site has no such picture.
 * @param {string} name
 */
export function pictureUrl(name) {
  const plain = name.replace(/^(\.\/)+/, "");
  const known = [plain, unescaped(plain)].find((key) => Object.hasOwn(site.pictures, key));
  return known === undefined ? null : site.pictures[known];
}

/** @param {string} name */
function unescaped(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // a bare % sign
  }
}

/**
 * Returns a large file that a single-file site carries, as base64.
 * @param {string} name
 */
export function embedded(name) {
  return document.getElementById(`answertree-${name}`)?.textContent ?? "";
}
