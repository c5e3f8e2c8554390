/** Python's large files: from the cache, the network, or the page that carries them. */

import { LoadError, obtain, unpack } from "../download.js";

// What is left of the progress bar is for starting up.
const DOWNLOAD_SHARE = 0.9;
const PULSE_MS = 1000;
// The next download is asked for when this much is left of one, so that the link is never idle.
const OVERLAP_BYTES = 64_000;

export class Parts {
  /** @type {LoadError | null} Set when a running script needed a part that could not be had. */
  failure = null;
  /** @type {Map<string, number>} How much of each part has arrived, from 0 to 1. */
  #arrived = new Map();
  /** @type {Promise<unknown>[]} */
  #writes = [];
  /** @type {Promise<unknown>} */
  #linkFree = Promise.resolve();
  #reported = 0;
  #pulsed = -Infinity;
  #request;
  #post;

  /**
   * @param {import("../types").Start} request
   * @param {(message: import("../types").FromWorker) => void} post
   */
  constructor(request, post) {
    this.#request = request;
    this.#post = post;
  }

  /**
   * Downloads come one at a time, in the order asked for. So each part can be put to work while
   * the next arrives, and the page's own small files get most of the link.
   * @param {string} name
   */
  async get(name) {
    const { plan, base, embedded } = this.#request;
    if (embedded) return unpack(plan.parts[name], embedded[name]);
    const [part, turn] = [plan.parts[name], this.#linkFree];
    let giveWay = () => {};
    this.#linkFree = new Promise((resolve) => (giveWay = () => resolve(turn)));
    const onProgress = (/** @type {number} */ fraction) => {
      if ((1 - fraction) * part.transfer < OVERLAP_BYTES) giveWay();
      this.#advance(name, fraction);
    };
    const { bytes, kept } = await obtain(part, base, onProgress, turn).finally(giveWay);
    this.#arrived.set(name, 1);
    this.#writes.push(kept);
    return bytes;
  }

  /**
   * Blocks until a part is here, for an `import` that cannot wait. It may still be gzipped.
   * @param {string} name
   */
  getNow(name) {
    const { url } = this.#request.plan.parts[name];
    const request = new XMLHttpRequest();
    this.#post({ type: "fetching", active: true });
    try {
      request.open("GET", new URL(url, this.#request.base), false);
      request.responseType = "arraybuffer";
      request.timeout = 300_000;
      request.send();
    } catch {
      throw (this.failure = new LoadError("network", url));
    } finally {
      this.#post({ type: "fetching", active: false });
    }
    if (request.status !== 200) throw (this.failure = new LoadError("missing", url, request.status));
    return new Uint8Array(request.response);
  }

  /** @param {string} name a part from `getNow` that Python found not to match its hash */
  reject(name) {
    this.failure = new LoadError("damaged", this.#request.plan.parts[name].url);
  }

  /** Tells the page that the start is moving, however slowly. */
  pulse() {
    if (performance.now() < this.#pulsed + PULSE_MS) return;
    this.#pulsed = performance.now();
    this.#post({ type: "alive" });
  }

  /** Resolves once everything downloaded so far is in the cache. */
  stored() {
    return Promise.all(this.#writes);
  }

  /**
   * @param {string} name
   * @param {number} fraction
   */
  #advance(name, fraction) {
    const { parts, later } = this.#request.plan;
    this.pulse();
    this.#arrived.set(name, fraction);
    let [done, total] = [0, 0];
    for (const [other, { transfer }] of Object.entries(parts)) {
      if (later.includes(other)) continue;
      done += transfer * (this.#arrived.get(other) ?? 0);
      total += transfer;
    }
    if (done < total && done / total < this.#reported + 0.01) return;
    this.#reported = done / total;
    const progress = this.#reported * DOWNLOAD_SHARE;
    this.#post({ type: "progress", fraction: progress, downloading: done < total });
  }
}
