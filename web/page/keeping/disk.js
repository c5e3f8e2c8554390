// A second copy of the work, in IndexedDB. localStorage takes a write at once, which saves it from
// a dying tab, but Chromium may leave it off the disk for a minute. This copy says when it is there.
import { post } from "../inbox.js";
import { database, settled } from "./database.js";

// "Saved" waits for a lull as well, so that it does not flicker with each key.
const LULL_MS = 250;

const transact = database("answertree-work", "keys", "strict");

/** @type {Map<string, (store: IDBObjectStore) => void>} The latest change to each key, in order. */
let waiting = new Map();
/** @type {Promise<void> | null} */
let writing = null;
/** @type {"saved" | "saving" | "failed"} */
let standing = "saved";
let lull = 0;

/** @param {string} prefix */
const under = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/**
 * @param {string} prefix
 * @param {(key: string) => unknown} isWanted
 * @returns {Promise<[key: string, text: string][]>}
 */
export function read(prefix, isWanted) {
  return transact("readonly", async (store) => {
    const keys = (await settled(store.getAllKeys(under(prefix)))).map(String).filter(isWanted);
    const texts = await Promise.all(keys.map((key) => settled(store.get(key))));
    return keys.map((key, index) => /** @type {[string, string]} */ ([key, String(texts[index])]));
  });
}

/**
 * @param {string} key
 * @param {string} text
 */
export const write = (key, text) => change(key, (store) => store.put(text, key));

/** @param {string} key */
export const remove = (key) => change(key, (store) => store.delete(key));

/** @param {string} prefix */
export const removeAll = (prefix) => change(prefix, (store) => store.delete(under(prefix)));

/** Withdraw "Saved" until all that has been written so far is on the disk. */
export function awaitWrites() {
  if (standing === "saved") report("saving");
  clearTimeout(lull);
  const ours = (lull = window.setTimeout(async () => {
    await writing;
    if (ours !== lull) return;
    lull = 0;
    report(waiting.size ? "failed" : "saved");
  }, LULL_MS));
}

/**
 * @param {string} key
 * @param {(store: IDBObjectStore) => void} make
 */
function change(key, make) {
  waiting.delete(key);
  waiting.set(key, make);
  // After this task's other changes: a state and the removal of what it holds go in together.
  writing ??= Promise.resolve().then(flush);
}

async function flush() {
  while (waiting.size) {
    const batch = waiting;
    waiting = new Map();
    try {
      await transact("readwrite", (store) => batch.forEach((make) => make(store)));
    } catch {
      for (const key of waiting.keys()) batch.delete(key);
      waiting = new Map([...batch, ...waiting]); // to try again with the next change
      break;
    }
  }
  writing = null;
  if (waiting.size) report("failed");
  else if (!lull) report("saved");
}

/** @param {typeof standing} latest */
function report(latest) {
  if (latest === standing) return;
  standing = latest;
  post({ type: "disk", standing });
}
