// Keys as values, and what the browser would have done with each had it not been held back.

/** @typedef {{key: string, shiftKey: boolean, ctrlKey: boolean}} Key */
/** @typedef {{text: string} | {goTo: string} | Key} Stroke `goTo` is a click in that field */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextBox */

const SELECT_ALL = "SelectAll";
const EDITING = new Set(["Backspace", "Delete", "ArrowLeft", "ArrowRight", "Home", "End"]);
const COMMANDS = new Set(["Enter", "Tab", "Escape", "ArrowUp", "ArrowDown"]);
const TAB_STOP = "a[href], button, input, select, summary, textarea, [tabindex]";
// Safari ends a composition before the key that ended it, and marks that key only by this code.
const INPUT_METHOD_KEY = 229;

/** @param {KeyboardEvent} event */
export const isInputMethods = (event) => event.isComposing || event.keyCode === INPUT_METHOD_KEY;

/** @param {Stroke} stroke */
export const isEditing = (stroke) => "key" in stroke && EDITING.has(stroke.key);

/**
 * @param {Element} element
 * @returns {element is TextBox}
 */
export const isTextBox = (element) => element.matches("[data-field='text']");

/**
 * @param {KeyboardEvent} event
 * @returns {Stroke | null} null for a key that is the browser's own
 */
export function strokeOf(event) {
  const { key, shiftKey, altKey } = event;
  const ctrlKey = (event.ctrlKey || event.metaKey) && !altKey; // with both, it is AltGr
  if (isInputMethods(event) || key === "Dead") return { text: "" };
  if ([...key].length === 1 && !ctrlKey) return { text: key };
  if (ctrlKey && key.toLowerCase() === "v") return { text: "" };
  if (ctrlKey && key.toLowerCase() === "a") return { key: SELECT_ALL, shiftKey, ctrlKey };
  const known = EDITING.has(key) || COMMANDS.has(key);
  return known && !altKey && !(ctrlKey && key === "Tab") ? { key, shiftKey, ctrlKey } : null;
}

/**
 * Write strokes as answertree/worksheet/ahead.py reads them: text, and a sign for each move.
 * @param {Stroke[]} strokes
 */
export const written = (strokes) => strokes.map(writtenOne).join("").replace(/[\s↵⇥⇤]+$/, "");

/** @param {Stroke} stroke */
function writtenOne(stroke) {
  if ("text" in stroke) return stroke.text;
  if ("goTo" in stroke) return "⇤";
  if (stroke.key === "Tab") return stroke.shiftKey ? "⇤" : "⇥";
  if (stroke.key === "Enter") return stroke.shiftKey ? "\n" : "↵";
  return "";
}

/**
 * Return the control that Tab would go to.
 * @param {Element} from
 * @param {boolean} backwards
 */
export function tabStop(from, backwards) {
  const side = backwards ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(TAB_STOP)]);
  const stop = (backwards ? all.reverse() : all).find(
    (each) => from.compareDocumentPosition(each) & side && isTabStop(each, from),
  );
  return stop ? chosenOf(stop) : null;
}

/**
 * @param {HTMLElement} element
 * @param {Element} from
 */
function isTabStop(element, from) {
  const folded = element.localName !== "summary" && element.closest("details:not([open])");
  const usable = element.tabIndex >= 0 && !element.matches(":disabled") && !folded;
  return usable && element.getClientRects().length > 0 && !optionsOf(from).includes(element);
}

/** @param {Element} control */
function optionsOf(control) {
  const isRadio = control instanceof HTMLInputElement && control.type === "radio";
  return isRadio ? [...document.getElementsByName(control.name)] : [];
}

/**
 * A group of radio buttons takes focus at the one that is chosen.
 * @param {HTMLElement} control
 */
export const chosenOf = (control) =>
  optionsOf(control).find((option) => option.matches(":checked")) ?? control;

/**
 * @param {TextBox} box
 * @param {string} text
 */
export function type(box, text, start = box.selectionStart ?? 0, end = box.selectionEnd ?? 0) {
  const fitting = box instanceof HTMLInputElement ? text.replaceAll("\n", " ") : text;
  box.setRangeText(fitting, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Give text to a control, and say whether it could take it.
 * @param {HTMLElement} control
 * @param {string} text
 */
export function give(control, text) {
  if (isTextBox(control)) {
    type(control, text);
    return true;
  }
  if (control instanceof HTMLSelectElement) {
    const begins = (/** @type {HTMLOptionElement} */ option) =>
      option.text.toLowerCase().startsWith(text.toLowerCase());
    return choose(control, [...control.options].findIndex(begins));
  }
  if (text.trim() || !control.matches("input[data-field]")) return false;
  [...text].forEach(() => control.click());
  return true;
}

/**
 * @param {HTMLSelectElement} list
 * @param {number} index
 */
function choose(list, index) {
  if (!list.options[index]) return false;
  list.selectedIndex = index;
  return list.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Do what the browser does with a key other than Tab, and return the control that then has focus.
 * @param {HTMLElement} control
 * @param {Key} stroke
 */
export function respond(control, { key }) {
  const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[key] ?? 0;
  const options = optionsOf(control);
  if (isTextBox(control)) edit(control, key);
  else if (by && control instanceof HTMLSelectElement) choose(control, control.selectedIndex + by);
  else if (by && options.length) {
    const next = options[(options.indexOf(control) + by + options.length) % options.length];
    next.click();
    return next;
  }
  return control;
}

/**
 * @param {TextBox} box
 * @param {string} key
 */
function edit(box, key) {
  const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
  const [before, after] = [box.value.slice(0, start), box.value.slice(end)];
  const left = start < end ? start : start - ([...before].at(-1)?.length ?? 0);
  const right = start < end ? end : end + ([...after][0]?.length ?? 0);
  const caret = {
    ArrowLeft: left,
    ArrowRight: right,
    Home: before.lastIndexOf("\n") + 1,
    End: end + `${after}\n`.indexOf("\n"),
  }[key];
  if (caret !== undefined) box.setSelectionRange(caret, caret);
  else if (key === SELECT_ALL) box.setSelectionRange(0, box.value.length);
  else if (key === "Backspace") type(box, "", left, end);
  else if (key === "Delete") type(box, "", start, right);
  else if (key === "Enter" && box instanceof HTMLTextAreaElement) type(box, "\n");
}
