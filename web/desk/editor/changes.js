// Makes the changes that Python works out (`Change` in teaching/desk/editing.py), one at a time.
import { ask } from "../keeping/mirror.js";
import * as store from "../keeping/store.js";

/** @typedef {{op: string} & Record<string, unknown>} Request */

let edits = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

store.watch((paths) => (edits += Number(paths.some((path) => path.startsWith("work/")))));

/**
 * @param {Request} request
 * @returns {Promise<any>}
 */
export async function result(request) {
  const reply = await ask(request);
  if ("error" in reply) throw new Error(reply.error);
  return reply.result;
}

/**
 * @param {Request} request
 * @returns {Promise<string>} the file to show next, if any
 */
export function change(request) {
  const done = queue.then(() => make(request));
  queue = done.catch(() => {});
  return done;
}

/** @param {Request} request */
async function make(request) {
  let before, wanted;
  // Worked out from older text, it would undo what was typed meanwhile.
  do [before, wanted] = [edits, await result(request)];
  while (before !== edits);
  /** @type {Record<string, import("../keeping/versions.js").Content | null>} */
  const contents = { ...wanted.write };
  for (const path of wanted.remove) contents[path] = null;
  for (const [from, to] of Object.entries(wanted.rename)) {
    Object.assign(contents, { [to]: store.content(`work/${from}`), [from]: null });
  }
  store.writeAll(Object.entries(contents).map(([path, content]) => [`work/${path}`, content]));
  return wanted.open;
}
