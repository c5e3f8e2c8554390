/**
 * One cache for the whole origin, keyed by content, so assignments share what they have in common.
 * The page, the worker and the service worker all use it. It is only ever a cache: a browser may
 * refuse it, fill it or damage it, and each of those reads as "not there".
 */

import { checksum, pour } from "./bytes.js";

const CACHE = "answertree-1";
const CHECKSUM = "Answertree-Checksum";
const LENGTH = "Answertree-Length";
const NOTE = "Answertree-Note";
const LONGEST = 1 << 30;

/** @type {Promise<Cache> | undefined} */
let opened;

/** The cache wants addresses for keys. These are never requested. @param {string} key */
const address = (key) => `${location.origin}/.answertree/${key}`;

/**
 * @template T
 * @param {(cache: Cache) => Promise<T>} use
 * @param {T} otherwise
 */
async function withCache(use, otherwise) {
  try {
    return await use(await (opened ??= caches.open(CACHE)));
  } catch {
    opened = undefined;
    return otherwise;
  }
}

/**
 * @typedef {object} Entry
 * @property {number} length
 * @property {string} note
 * @property {(targets: Uint8Array[]) => Promise<boolean>} pourInto takes pieces as long as those
 *   that were written, and says whether they arrived intact
 */

/**
 * Finds an entry without reading it, so that a large one can go straight to where it is needed.
 * @param {string} key
 * @returns {Promise<Entry | null>}
 */
export async function find(key) {
  const response = await withCache((cache) => cache.match(address(key)), undefined);
  if (!response?.body) return null;
  const { body, headers } = response;
  return {
    length: Number(headers.get(LENGTH)),
    note: headers.get(NOTE) ?? "",
    async pourInto(targets) {
      const full = await pour(body, targets).catch(() => false);
      if (full && targets.map(checksum).join(" ") === headers.get(CHECKSUM)) return true;
      await remove(key);
      return false;
    },
  };
}

/** @param {string} key */
export async function read(key) {
  const entry = await find(key);
  if (!entry || !(entry.length >= 0 && entry.length < LONGEST)) return null;
  const bytes = new Uint8Array(entry.length);
  return (await entry.pourInto([bytes])) ? bytes : null;
}

/**
 * Returns whether the pieces were kept. It copies them at once, so they may change meanwhile.
 * @param {string} key
 * @param {Uint8Array<ArrayBuffer>[]} pieces
 */
export function write(key, pieces, note = "") {
  const body = new Blob(pieces);
  const headers = {
    [LENGTH]: String(body.size),
    [CHECKSUM]: pieces.map(checksum).join(" "),
    [NOTE]: note,
  };
  return withCache(async (cache) => {
    await cache.put(address(key), new Response(body, { headers }));
    return true;
  }, false);
}

/** @param {string} key */
export function remove(key) {
  return withCache((cache) => cache.delete(address(key)), false);
}

/**
 * Returns the keys that start with `prefix`, oldest first.
 * @param {string} prefix
 */
export async function keys(prefix) {
  const requests = await withCache((cache) => cache.keys(), []);
  const all = requests.map((request) => request.url.slice(address("").length));
  return all.filter((key) => key.startsWith(prefix));
}

/** Returns whether anything can be cached here at all. */
export function usable() {
  return withCache(async () => true, false);
}
