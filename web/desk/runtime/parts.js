/** The desk's large files: from the cache, the network, or the page that carries them. */

import { LoadError, obtain, unpack } from "../../runtime/download.js";
import { embedded, site as anySite } from "../../runtime/site.js";
import { unzip } from "./unzip.js";

export const site = /** @type {import("./types").DeskSite} */ (anySite);

/**
 * Each call gives bytes of its own, which may be transferred to a worker.
 * @param {string} name
 * @param {(fraction: number) => void} [onProgress]
 */
export async function zippedPart(name, onProgress) {
  try {
    if (site.singleFile) return await unpack(site.parts[name], embedded(name));
    return (await obtain(site.parts[name], document.baseURI, onProgress)).bytes;
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    const { key, params } = error.sentence;
    const sentence = String(site.messages.en[key]).replace(/\{(\w+)\}/g, (_, at) => `${params[at]}`);
    throw new Error(sentence, { cause: error });
  }
}

/** @param {string} name */
export const part = async (name) => unzip(await zippedPart(name));
