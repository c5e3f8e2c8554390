// Saving the teacher's folder: back where it came from if the browser allows, and otherwise as a zip.
import { offer } from "../bridge.js";
import { described, download, refuseTooMany } from "../files.js";
import { take } from "../runtime/index.js";
import { ask } from "./mirror.js";
import * as shelf from "./shelf.js";
import * as store from "./store.js";
import { asBytes, same } from "./versions.js";

/** @typedef {FileSystemDirectoryHandle} Folder */

/** @type {((options: object) => Promise<Folder>) | undefined} */
const showPicker = Reflect.get(window, "showDirectoryPicker")?.bind(window);
/** @type {Folder | undefined} */
let picked;

async function pickFolder() {
  picked = await /** @type {NonNullable<typeof showPicker>} */ (showPicker)({ id: "answertree" });
  const found = [];
  const folders = [{ folder: picked, path: picked.name }];
  for (const { folder, path } of folders) {
    for await (const [name, entry] of /** @type {any} */ (folder).entries()) {
      if (name.startsWith(".")) continue; // .git alone would take minutes
      if (entry.kind === "directory") folders.push({ folder: entry, path: `${path}/${name}` });
      else found.push(described(await entry.getFile(), `${path}/${name}`));
      refuseTooMany(found);
    }
  }
  return found;
}

/**
 * @param {Folder} folder
 * @param {string[]} names
 */
async function descend(folder, names, create = false) {
  for (const name of names) folder = await folder.getDirectoryHandle(name, { create });
  return folder;
}

/**
 * @param {Folder} top
 * @param {string} path in the store
 */
async function placeOf(top, path, create = false) {
  const names = path.split("/").slice(1);
  const name = names.pop() ?? "";
  return { folder: await descend(top, names, create), name };
}

/**
 * @param {Folder} top
 * @param {string} path
 */
async function onDisk(top, path) {
  try {
    const { folder, name } = await placeOf(top, path);
    const file = await (await folder.getFileHandle(name)).getFile();
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    if (/** @type {Error} */ (error).name === "NotFoundError") return null;
    throw error;
  }
}

/**
 * Write the changed files, unless another program has changed one too: then name those.
 * @param {boolean} overwrite
 */
async function saveToFolder(overwrite) {
  const top = /** @type {any} */ (await shelf.folderOf(store.current()?.id ?? ""));
  if ((await top.requestPermission({ mode: "readwrite" })) !== "granted") {
    throw new Error(`The browser was not allowed to write in ${top.name}.`);
  }
  const changes = store.filing("work/").map(([filed, content]) => ({
    filed,
    path: filed.replace("filed/", ""),
    content,
  }));
  const theirs = [];
  for (const { filed, path, content } of overwrite ? [] : changes) {
    const there = await onDisk(top, path);
    if (!same(there, store.content(filed)) && !same(there, content)) theirs.push(path);
  }
  if (theirs.length) return theirs;
  // Deletions go first: a disk that ignores case sees `a.py` renamed to `A.py` as one file.
  changes.sort((a, b) => Number(a.content !== null) - Number(b.content !== null));
  for (const { filed, path, content } of changes) {
    if (content !== null) {
      const { folder, name } = await placeOf(top, path, true);
      const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
      await stream.write(asBytes(content));
      await stream.close();
    } else if (await onDisk(top, path)) {
      const { folder, name } = await placeOf(top, path);
      await folder.removeEntry(name);
    }
    store.writeAll([[filed, content]]);
  }
  return [];
}

/** Returns the paths that a save leaves alone, though another program has changed or deleted them. */
async function changedInFolder() {
  const top = /** @type {Folder} */ (await shelf.folderOf(store.current()?.id ?? ""));
  const theirs = [];
  for (const filed of store.paths("filed/work/")) {
    const path = filed.replace("filed/", "");
    if (!same(await onDisk(top, path), store.content(filed))) theirs.push(path);
  }
  return theirs;
}

/** @param {boolean} counts as the save, which a copy beside a folder does not */
async function saveAsZip(counts) {
  const filing = store.filing("work/"); // as it is now: typing may go on during the packing
  const { result, error } = await ask({ op: "workspace.pack" });
  if (error) throw new Error(error);
  const { path, name } = result;
  download(await take(path), name);
  if (counts) store.writeAll(filing);
  return name;
}

offer({
  canPickFolder: () => Boolean(showPicker) && window.top === window,
  pickFolder,
  /** `within` leads from the folder that was picked to the assignment's. */
  keepFolder: async (id, within) => picked && shelf.keepFolder(id, await descend(picked, within)),
  hasFolder: async () => Boolean(await shelf.folderOf(store.current()?.id ?? "").catch(() => null)),
  saveToFolder,
  changedInFolder,
  saveAsZip,
});
