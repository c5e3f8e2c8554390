// Painting, focus and announcements.
import { forgetAll, patchChildren } from "../../shared/patch.js";
import { fillGroup, isGroup } from "./blanks.js";

/**
 * Paints put off while a mouse button is down. Pressing it can commit an answer, and a button that
 * then moved from under the pointer would never get its click.
 * @type {Map<string, string> | null}
 */
let held = null;

export function holdPainting() {
  held ??= new Map();
}

export const isPressed = () => held !== null;

export const isPaintHeld = () => Boolean(held?.size);

/** Forget the remembered trees, unless a held paint may refer to them. Says whether it did. */
export function forgetTrees() {
  if (isPaintHeld()) return false;
  forgetAll();
  return true;
}

export function releasePainting() {
  const paints = held ?? [];
  held = null;
  for (const [id, trees] of paints) paint(id, trees);
}

/**
 * @param {string} id of the element whose children to replace
 * @param {string} trees as JSON
 */
export function paint(id, trees) {
  if (held) {
    held.set(id, trees);
    return;
  }
  const container = document.getElementById(id);
  if (!container) return;
  const focused = document.activeElement;
  const around = container.contains(focused) ? ancestors(focused) : [];
  patchChildren(container, JSON.parse(trees));
  if (around.length && focused !== document.activeElement) refocus(around);
  if (container instanceof HTMLDialogElement) showIfFilled(container);
}

/** @param {Element | null} element */
function ancestors(element) {
  const found = [];
  for (let at = element; at; at = at.parentElement) found.push(at);
  return found;
}

/**
 * The control that had focus is gone: give focus to the nearest thing that is left.
 * @param {Element[]} around
 */
function refocus(around) {
  const anchor = around.find(
    (element) => element.isConnected && element.matches("[tabindex='-1']"),
  );
  if (!(anchor instanceof HTMLElement)) return;
  // On a touch screen, focus in a field would raise the keyboard unasked.
  const fields = matchMedia("(pointer: coarse)").matches
    ? []
    : anchor.querySelectorAll("[data-field]");
  const nearest = anchor.matches("main") ? anchor : ([...fields].at(-1) ?? anchor);
  /** @type {HTMLElement} */ (nearest).focus({ preventScroll: true });
}

/** @param {HTMLDialogElement} dialog */
function showIfFilled(dialog) {
  if (!dialog.hasChildNodes()) dialog.close();
  else if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("textarea")?.focus();
}

/**
 * Mark a problem as waiting and stop input below a changed answer, without moving anything.
 * @param {string} id of the problem's element
 * @param {number} changed the index of the part
 */
export function lock(id, changed) {
  const problem = document.getElementById(id);
  problem?.setAttribute("aria-busy", "true");
  problem?.setAttribute("data-behind", "");
  for (const part of [...(problem?.querySelectorAll("[data-place]") ?? [])].slice(changed + 1)) {
    part.setAttribute("data-locked", "");
    for (const box of part.querySelectorAll("[data-field='text']")) {
      box.setAttribute("readonly", "");
    }
  }
}

/** @param {string} id */
export function focus(id) {
  releasePainting();
  document.getElementById(id)?.focus();
}

/**
 * Type at the caret, as the keyboard would.
 * @param {string} id of a field
 * @param {string} text
 * @param {boolean} atEnd
 */
export function insert(id, text, atEnd) {
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById(id));
  field.focus();
  if (atEnd) field.setSelectionRange(field.value.length, field.value.length);
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Put text in a field ahead of the paint that will bring it.
 * @param {string} id
 * @param {string} text
 */
export function fill(id, text) {
  const field = document.getElementById(id);
  const part = field?.closest("[data-place]");
  if (part && isGroup(part)) fillGroup(part, text);
  else if (field?.matches("[data-field='text']")) /** @type {HTMLInputElement} */ (field).value = text;
}

/** @param {string} text for screen readers alone */
export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("announcer")?.replaceChildren(line);
}

/**
 * @param {string} name
 * @param {string} value
 */
export function setRoot(name, value) {
  if (document.documentElement.getAttribute(name) !== value) {
    document.documentElement.setAttribute(name, value);
  }
}
