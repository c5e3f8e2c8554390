/**
 * One cache for the whole origin, keyed by content, so assignments share what they have in common.
 * The page, the worker and the service worker all use it. It is only ever a cache: a browser may
 * refuse it, fill it or damage it, and each of those reads as "not there".
 */

import { checksum } from "./checksum.js";

const CACHE = "answertree-1";
const CHECKSUM = "Answertree-Checksum";

/** The cache wants addresses for keys. These are never requested. @param {string} key */
const address = (key) => `${location.origin}/.answertree/${key}`;

/**
 * @template T
 * @param {(cache: Cache) => Promise<T>} use
 * @param {T} otherwise
 */
async function withCache(use, otherwise) {
  try {
    return await use(await caches.open(CACHE));
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @returns {Promise<Uint8Array<ArrayBuffer> | null>}
 */
export function read(key) {
  return withCache(async (cache) => {
    const response = await cache.match(address(key));
    if (!response) return null;
    const bytes = new Uint8Array(await response.arrayBuffer().catch(() => new ArrayBuffer(0)));
    if (checksum(bytes) === response.headers.get(CHECKSUM)) return bytes;
    await cache.delete(address(key));
    return null;
  }, null);
}

/**
 * Returns whether the bytes were kept.
 * @param {string} key
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function write(key, bytes) {
  return withCache(async (cache) => {
    const headers = { [CHECKSUM]: checksum(bytes) };
    await cache.put(address(key), new Response(bytes, { headers }));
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
