// Turns what the teacher does into messages, by `data-` attributes, and moves the focus.
import { after } from "../page/inbox.js";
import { offer, post } from "./bridge.js";
import { chosen, dropped } from "./files.js";

const COMMAND_KEYS = /^(Enter|Escape|Arrow\w+|Home|End|Page\w+)$/;
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dialog"));

/**
 * @param {Event} event
 * @param {string} kind
 */
function handlerOf({ target }, kind) {
  const found = target instanceof Element ? target.closest(`[data-${kind}]`) : null;
  return found instanceof HTMLElement ? found : null;
}

/**
 * @param {Event} event
 * @param {string} kind
 * @param {object} [more]
 */
function report(event, kind, more) {
  const element = handlerOf(event, kind);
  if (!element || element.ariaDisabled === "true") return false;
  const { id, value, checked } = /** @type {HTMLInputElement} */ (
    kind === "action" ? element : event.target
  );
  const { [kind]: type = "", arg = "" } = element.dataset;
  return post({ type, arg, id, value, checked, ...more });
}

export function watchScreen() {
  addEventListener("click", (event) => report(event, "action"));
  addEventListener("input", (event) => report(event, "input"));
  addEventListener("change", (event) => report(event, "change"));
  addEventListener("submit", (event) => {
    event.preventDefault();
    report(event, "submit");
  });
  addEventListener("keydown", (event) => {
    const { key, code, repeat, altKey: alt, shiftKey: shift } = event;
    const ctrl = event.ctrlKey || event.metaKey;
    if (event.isComposing) return;
    if (ctrl && !alt && key.toLowerCase() === "s") {
      event.preventDefault();
      if (!dialog.open) post({ type: "saving.save" });
    } else if (ctrl || alt || COMMAND_KEYS.test(key)) {
      if (report(event, "keydown", { key, code, repeat, ctrl, alt, shift })) event.preventDefault();
    }
  });
  dialog.addEventListener("cancel", () => post({ type: "dialogs.answer", arg: "" }));
  watchChoosers();
  watchDrops();
}

/** Each on its own: one that is redrawn while the teacher chooses has no page to bubble up to. */
function watchChoosers() {
  new MutationObserver(() => {
    for (const chooser of document.querySelectorAll("input[type=file][data-change]")) {
      chooser.addEventListener("change", reportChosen);
    }
  }).observe(document.body, { childList: true, subtree: true });
}

/** @param {Event} event */
function reportChosen(event) {
  event.stopPropagation();
  const chooser = /** @type {HTMLInputElement} */ (event.target);
  const files = chosen(chooser.files ?? []);
  chooser.value = ""; // so that the same file can be chosen again
  if (files.length) report(event, "change", { files });
}

function watchDrops() {
  /** @type {HTMLElement | null} */
  let over = null;
  /** @param {HTMLElement | null} zone */
  const highlight = (zone) => {
    over?.classList.remove("dropping");
    over = zone;
    over?.classList.add("dropping");
  };
  // A file dropped beside its place would otherwise replace the page.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(handlerOf(event, "drop"));
  });
  addEventListener("dragleave", () => highlight(null));
  addEventListener("drop", (event) => {
    highlight(null);
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const zone = handlerOf(event, "drop");
    if (!zone) return;
    const { drop: type = "", arg = "" } = zone.dataset;
    dropped(event.dataTransfer).then(
      (files) => post({ type, arg, files }),
      (error) => post({ type: "notices.fail", message: `That could not be read. ${error.message}` }),
    );
  });
}

offer({
  after,
  focus: (id) => document.getElementById(id)?.focus(),
  showDialog(open) {
    if (!open) return dialog.close();
    if (!dialog.open) dialog.showModal();
    const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("button");
    /** @type {HTMLElement | null} */ (first)?.focus();
    if (first instanceof HTMLInputElement) first.select();
  },
  announce: (text) => document.getElementById("announcer")?.replaceChildren(new Text(text)),
  setTitle: (title) => void (document.title = title),
  reload: () => location.reload(),
});
