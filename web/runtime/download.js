/**
 * Gets a file of the site whole and verified, whatever the host calls it or does to it. The
 * builder gzips large files itself, and no Content-Type is ever looked at.
 */

import { pour, release, streamOf } from "./bytes.js";
import * as store from "./store.js";

/** @typedef {import("./types").Stored} Stored */

const PAUSES_MS = [0, 500, 2000];
const STALL_MS = 20_000;

export class LoadError extends Error {
  /**
   * @param {"network" | "missing" | "damaged"} cause
   * @param {string} url
   * @param {number} [status]
   */
  constructor(cause, url, status = 0) {
    super(`${cause}: ${url}`);
    const file = url.slice(url.lastIndexOf("/") + 1);
    /** @type {import("./types").Message} */
    this.sentence = { key: `runtime.${cause}`, params: { file, status } };
  }
}

/** @param {Stored} file */
export const keyOf = (file) => `file/${file.hash}`;

/**
 * Returns a file's content from the cache, or else from the network. `kept` settles once it is
 * known whether the cache holds it.
 * @param {Stored} file
 * @param {string} base
 * @param {(fraction: number) => void} [onProgress] called only while downloading
 * @param {Promise<unknown>} [turn] what a download must wait for
 */
export async function obtain(file, base, onProgress, turn) {
  const cached = await store.read(keyOf(file));
  if (cached) return { bytes: cached, kept: Promise.resolve(true) };
  await turn;
  const bytes = await download(file, base, onProgress);
  return { bytes, kept: store.write(keyOf(file), [bytes]) };
}

/**
 * @param {Stored} file
 * @param {string} base
 * @param {(fraction: number) => void} [onProgress]
 */
export async function download(file, base, onProgress = () => {}) {
  let failure;
  for (const pause of PAUSES_MS) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    onProgress(0);
    try {
      // The browser's own cache may be what is damaged, or out of date.
      const fresh = Boolean(pause || file.mark);
      const received = await receive(file, new URL(file.url, base).href, fresh, onProgress);
      return await verified(file, received);
    } catch (error) {
      failure = error instanceof LoadError ? error : new LoadError("network", file.url);
    }
  }
  throw failure;
}

/**
 * @param {Stored} file
 * @param {string} url
 * @param {boolean} fresh
 * @param {(fraction: number) => void} onProgress
 */
async function receive(file, url, fresh, onProgress) {
  const abort = new AbortController();
  let stall = setTimeout(() => abort.abort(), STALL_MS);
  try {
    const response = await fetch(url, { signal: abort.signal, cache: fresh ? "reload" : "default" });
    if (!response.ok || !response.body) throw new LoadError("missing", url, response.status);
    const reader = response.body.getReader();
    const chunks = [];
    let length = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      clearTimeout(stall);
      stall = setTimeout(() => abort.abort(), STALL_MS);
      chunks.push(next.value);
      length += next.value.length;
      onProgress(Math.min(1, length / file.transfer));
    }
    return joined(chunks, length);
  } finally {
    clearTimeout(stall);
  }
}

/**
 * @param {Uint8Array[]} chunks
 * @param {number} length
 */
function joined(chunks, length) {
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
    release(chunk);
  }
  return bytes;
}

/**
 * @param {Stored} file
 * @param {Uint8Array<ArrayBuffer>} received
 */
async function verified(file, received) {
  // A host or our service worker may have unzipped it already.
  const zipped = received.length !== file.size && received[0] === 0x1f && received[1] === 0x8b;
  const bytes = zipped ? await unzipped(received, file.size).catch(() => null) : received;
  if (bytes && (await matches(file, bytes))) return bytes;
  throw new LoadError("damaged", file.url);
}

/**
 * @param {Stored} file
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function matches(file, bytes) {
  if (file.mark) return new TextDecoder().decode(bytes).includes(file.mark);
  if (bytes.length !== file.size) return false;
  // Plain http has no crypto.subtle, which leaves the length and gzip's own checksum.
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === file.hash;
}

/**
 * @param {Uint8Array<ArrayBuffer>} zipped
 * @param {number} size
 */
async function unzipped(zipped, size) {
  const bytes = new Uint8Array(size);
  const full = await pour(streamOf(zipped).pipeThrough(new DecompressionStream("gzip")), [bytes]);
  release(zipped);
  return full ? bytes : null;
}

/**
 * Returns the content of a file that a single-file site carries.
 * @param {Stored} file
 * @param {string} base64
 */
export async function unpack(file, base64) {
  let text;
  try {
    text = atob(base64);
  } catch {
    throw new LoadError("damaged", file.url);
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return verified(file, bytes);
}
