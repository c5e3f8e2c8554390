// Files in and out: reading the one chosen, downloading, sharing, and the clipboard.
import { post } from "../inbox.js";

// The same as `answertree.files.MAX_FILE_BYTES`, checked here so that a film is never read.
const MAX_FILE_BYTES = 10_000_000;

let chosen = "";
let outgoing = { text: "", name: "" };

/** The latest file chosen, in base64: only the core knows how to decode its bytes. */
export const chosenFile = () => chosen;

/** @param {Blob} file */
export function receiveFile(file) {
  if (file.size > MAX_FILE_BYTES) {
    post({ type: "file-too-large", megabytes: MAX_FILE_BYTES / 1e6 });
    return;
  }
  const reader = new FileReader();
  reader.onerror = () => post({ type: "file-unreadable" });
  reader.onload = () => {
    chosen = String(reader.result).split(";base64,")[1] ?? "";
    post({ type: "file-chosen" });
  };
  reader.readAsDataURL(file);
}

/** @param {string} id of the field into which a file's text was pasted */
export function receivePasted(id) {
  receiveFile(new Blob([textArea(id).value]));
}

/** @param {string} id */
const textArea = (id) => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));

/**
 * @param {string} text
 * @param {string} name
 */
export function keepForDownload(text, name) {
  outgoing = { text, name };
}

/** @returns {string} the file's name */
export function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([outgoing.text], { type: "application/json" }));
  link.download = outgoing.name;
  link.click();
  // Safari reads the address only after its "Allow downloads?" question is answered.
  setTimeout(URL.revokeObjectURL, 120_000, link.href);
  return outgoing.name;
}

export function canShare() {
  const files = [new File([""], "work.txt", { type: "text/plain" })];
  return matchMedia("(pointer: coarse)").matches && Boolean(navigator.canShare?.({ files }));
}

export function share() {
  // Chromium will not share a .json file. The grader reads .json.txt too.
  const file =
    "userAgentData" in navigator
      ? new File([outgoing.text], `${outgoing.name}.txt`, { type: "text/plain" })
      : new File([outgoing.text], outgoing.name, { type: "application/json" });
  navigator.share({ files: [file] }).then(
    () => post({ type: "shared" }),
    (error) => error.name !== "AbortError" && post({ type: "share-failed" }),
  );
}

/** @param {string} id of the field in which to show the file's text */
export function showAsText(id) {
  textArea(id).value = outgoing.text;
}

/** @param {string} id of the field to copy */
export async function copy(id) {
  textArea(id).select();
  // A frame may be denied the clipboard, and still be allowed the older command.
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(textArea(id).value))
    .then(
      () => true,
      () => document.execCommand("copy"),
    );
  post({ type: "copied", copied });
}
