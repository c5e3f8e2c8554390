/**
 * Everything that the desk's page asks of Python. Paths are from the root of `teaching.desk.Desk`,
 * and calls are handled in the order in which they are made.
 */

import { drive } from "./tasks.js";
import { send } from "./teaching.js";

export { part, zippedPart } from "./parts.js";
export { onRestart, watchPython } from "./teaching.js";

/**
 * Sends a request to `teaching.port`, and runs any scripts that it needs. Whatever goes wrong is an
 * `error` in the reply: it rejects only with the reason of an aborted `signal`.
 * @param {{op: string} & Record<string, unknown>} request
 * @param {{onProgress?: (news: any) => void, signal?: AbortSignal}} [options]
 * @returns {Promise<import("./types").Reply>}
 */
export async function ask(request, { onProgress = () => {}, signal } = {}) {
  try {
    return await drive(request, onProgress, signal);
  } catch (error) {
    signal?.throwIfAborted();
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

/**
 * Makes the folders on the way, too.
 * @param {string} path
 * @param {string | Uint8Array | Blob} content
 * @returns {Promise<void>}
 */
export const put = (path, content) => send({ type: "put", path, content });

/**
 * Returns a copy, and leaves the file.
 * @param {string} path
 * @returns {Promise<import("./types").Bytes>}
 */
export const take = (path) => send({ type: "take", path });

/**
 * Removes a file or a folder, if it is there.
 * @param {string} path
 * @returns {Promise<void>}
 */
export const remove = (path) => send({ type: "remove", path });
