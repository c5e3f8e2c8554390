// Files in and out. The UI knows a chosen file by a number, since only JSON reaches it.

/** @typedef {{handle: number, name: string, path: string, size: number}} Chosen */

// No folder of scripts or of students' work has more, and a whole disk would take minutes to list.
const MAX_FILES = 20_000;

/** @type {File[]} */
const files = [];

/** @param {number} handle */
export const fileOf = (handle) => files[handle];

/**
 * @param {File} file
 * @param {string} path from above the folder that was chosen
 * @returns {Chosen}
 */
export const described = (file, path) => ({
  handle: files.push(file) - 1,
  name: file.name,
  path,
  size: file.size,
});

/** @param {Iterable<File>} list */
export const chosen = (list) =>
  [...list].map((file) => described(file, file.webkitRelativePath || file.name));

/** @param {unknown[]} found */
export function refuseTooMany(found) {
  if (found.length > MAX_FILES) {
    throw new Error(`The folder holds more than ${MAX_FILES.toLocaleString("en")} files.`);
  }
}

/** @param {DataTransfer} transfer which can be read only during its event */
export async function dropped(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosen(transfer.files);
  /** @type {Chosen[]} */
  const found = [];
  for (const entry of entries) {
    if (entry.isDirectory) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @returns {Promise<FileSystemEntry[]>} */
      const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await more(); batch.length; batch = await more()) entries.push(...batch);
      refuseTooMany(entries);
    } else {
      const file = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      found.push(described(file, entry.fullPath.slice(1)));
    }
  }
  return found;
}

/** @param {number} handle */
export async function bytesOf(handle) {
  const file = fileOf(handle);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    throw new Error(`${file.name} could not be read. Has it been moved or changed?`, { cause });
  }
}

/**
 * @param {BlobPart} content
 * @param {string} name
 */
export function download(content, name) {
  const link = document.createElement("a");
  // With no type of its own, the file can only be saved, and never opens with the desk's origin.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Safari reads the address only after its "Allow downloads?" question is answered.
  setTimeout(URL.revokeObjectURL, 120_000, link.href);
}
