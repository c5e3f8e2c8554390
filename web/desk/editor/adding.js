// Puts dropped or chosen files in the teacher's folder.
import { bytesOf } from "../files.js";
import * as store from "../keeping/store.js";

/**
 * @param {[handle: number, path: string][]} files
 */
export async function addFiles(files) {
  /** @type {[string, Uint8Array<ArrayBuffer>][]} */
  const entries = [];
  for (const [handle, path] of files) entries.push([`work/${path}`, await bytesOf(handle)]);
  store.writeAll(entries);
}
