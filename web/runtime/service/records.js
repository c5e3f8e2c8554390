/**
 * Who needs what in the shared cache. Each version of each site on the origin records its files,
 * and a file goes when no record names it.
 */

import * as store from "../store.js";

// Other records are of updates that never arrived in full.
const WAS_IN_USE = "used";

/** @param {string} scope */
const prefix = (scope) => `site/${encodeURIComponent(scope)}/`;

/**
 * @param {string} scope
 * @param {string} version
 * @param {string[]} keys
 */
export async function record(scope, version, keys, note = "") {
  const text = new TextEncoder().encode(JSON.stringify(keys));
  await store.write(prefix(scope) + version, [text], note);
}

/**
 * Keeps the version that was in use before this one too, for tabs that still have it open.
 * @param {string} scope
 * @param {string} version
 * @param {string[]} keys
 */
export async function forgetOlderVersions(scope, version, keys) {
  const records = await store.keys(prefix(scope));
  const earlier = records.slice(0, Math.max(0, records.indexOf(prefix(scope) + version)));
  const notes = await Promise.all(earlier.map(async (key) => (await store.find(key))?.note));
  const older = earlier.filter((_, position) => position !== notes.lastIndexOf(WAS_IN_USE));
  await record(scope, version, keys, WAS_IN_USE);
  const released = await namedBy(older);
  await Promise.all(older.map(store.remove));
  const needed = new Set(await namedBy(await store.keys("site/")));
  await Promise.all(released.filter((key) => !needed.has(key)).map(store.remove));
}

/**
 * @param {string[]} records
 * @returns {Promise<string[]>}
 */
async function namedBy(records) {
  const texts = await Promise.all(records.map(store.read));
  return texts.flatMap((text) => (text ? JSON.parse(new TextDecoder().decode(text)) : []));
}
