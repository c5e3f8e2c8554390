// Keeps the worker's files the same as the store's. They are only a cache, filled before each request.
import * as runtime from "../runtime/index.js";
import * as store from "./store.js";

const MIRRORED = /^(work|in)\//;

/** @type {Set<string>} */
const stale = new Set();
let filled = Promise.resolve();

/** @param {string[]} paths */
function outdate(paths) {
  for (const path of paths) if (MIRRORED.test(path)) stale.add(path);
}

store.watch(outdate);
runtime.onRestart(() => outdate(store.paths()));

async function fill() {
  const paths = [...stale];
  stale.clear();
  // Deletions go first, since a folder may take the name of a file.
  paths.sort((a, b) => Number(store.content(a) !== null) - Number(store.content(b) !== null));
  try {
    await Promise.all(
      paths.map((path) => {
        const there = path.replace(/^work\//, () => `work/${store.current()?.name}/`);
        const bytes = store.readBytes(path);
        return bytes ? runtime.put(there, bytes.slice()) : runtime.remove(there);
      }),
    );
  } catch (error) {
    outdate(paths);
    throw error;
  }
}

/** Resolves once the worker has what the store has. */
export const mirrored = () => (filled = filled.then(fill, fill));

/** @type {typeof runtime.ask} */
export async function ask(request, options) {
  await mirrored();
  return runtime.ask(request, options);
}
