// DOM events, described for the UI. Each carries the `data-` attributes around its target, so the
// student acts on what is on screen even when a newer view is on its way.
import { receiveFile } from "../keeping/files.js";
import { isListening, post } from "../inbox.js";
import { append } from "../keeping/journal.js";
import { keepClearOfBar } from "./bar.js";
import { groupText, isGroup } from "./blanks.js";
import { afterHeldKeys, awaitOutcome, holdKeys, stopHolding } from "./held/index.js";
import { isInputMethods, isTextBox } from "./held/strokes.js";
import { ignoreRepeats } from "./repeats.js";
import { holdPainting, isPaintHeld, isPressed, lock, releasePainting } from "./screen.js";

const KEYS = new Set(["Enter", "Tab", "Escape", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]);
const CONTROL = "input, textarea, select, button, a[href], summary";
const MAKES_FILE = "[data-action=download], [data-action=share], [data-action=copy-work]";

export function watchInput() {
  ignoreRepeats();
  holdKeys();
  keepClearOfBar();
  // A paint that was put off holds the text as it was, so it must land before the text changes.
  document.addEventListener("beforeinput", releasePainting);
  document.addEventListener("input", onInput);
  document.addEventListener("change", onFileChosen);
  document.addEventListener("keydown", onKey);
  document.addEventListener("focusin", (event) => arriveAt(targetOf(event)));
  document.addEventListener("focusin", noteFirstSight);
  document.addEventListener("leave", onLeave);
  document.addEventListener("click", onClick);
  document.addEventListener("mousedown", onPress);
  for (const type of ["mouseup", "dragend", "contextmenu", "blur"]) {
    window.addEventListener(type, () => setTimeout(releasePainting));
  }
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dialog"));
  dialog.addEventListener("close", () => dialog.open || post({ type: "dialog-closed" }));
}

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/** @param {Element} element */
const isLocked = (element) => element.closest("[data-locked]") !== null;

/** @param {HTMLElement} element */
function describe(element) {
  const part = /** @type {HTMLElement | null} */ (element.closest("[data-place]"));
  const problem = /** @type {HTMLElement | null} */ (element.closest("[data-problem]"));
  return {
    ...element.dataset,
    problem: problem?.dataset.problem ?? "",
    place: part ? JSON.parse(part.dataset.place ?? "") : null,
    text: textIn(part ?? element),
    paintHeld: isPaintHeld(),
  };
}

/** The answer that has focus, described as an event there would be; null if none has. */
export function focusedPart() {
  const part = document.activeElement?.closest("[data-place]");
  return part instanceof HTMLElement ? describe(part) : null;
}

/** @param {Element} scope a part, or a control that stands alone */
function textIn(scope) {
  if (isGroup(scope)) return groupText(scope);
  const found = scope.querySelector("[data-field]:checked") ?? scope.querySelector("[data-field]");
  const field = /** @type {HTMLInputElement} */ (found ?? scope);
  if (field.type === "checkbox") return String(field.checked);
  return field.type === "radio" && !field.checked ? "" : (field.value ?? "");
}

/** @type {Map<string, string>} What each field of the last view showed before it was typed in. */
const firstSeen = new Map();

function noteFirstSight() {
  const about = isListening() ? null : focusedPart();
  const name = about && JSON.stringify([about.problem, about.place.above]);
  if (name && !firstSeen.has(name)) firstSeen.set(name, about.text);
}

/** @param {Event} event */
function onInput(event) {
  const target = targetOf(event);
  if (target instanceof HTMLInputElement && target.type === "file") return;
  if (isLocked(target)) return;
  const about = describe(target);
  target.closest("[data-problem]")?.setAttribute("data-behind", "");
  // The last view takes typing before the UI has started, and that typing must be stored too.
  if (!isListening() && about.place) {
    append(
      JSON.stringify({
        type: "draft",
        problem: about.problem,
        place: about.place,
        text: about.text,
        over: firstSeen.get(JSON.stringify([about.problem, about.place.above])),
      }),
    );
  }
  post({ ...about, type: "input" });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  releasePainting();
  const target = targetOf(event);
  if (!KEYS.has(event.key) || isInputMethods(event)) return;
  if (!target.matches("[data-field], [data-by], [data-enter]") || event.altKey) return;
  if (isLocked(target)) {
    if (target.matches("[type=radio]") && event.key !== "Tab") event.preventDefault();
    return;
  }
  const control = event.ctrlKey || event.metaKey;
  const rightToLeft = document.dir === "rtl";
  const message = {
    ...describe(target),
    type: "key",
    key: event.key,
    shift: event.shiftKey,
    control,
    rightToLeft,
    severalLines: showsSeveralLines(target),
  };
  if (!(isListening() ? post(message) : commitsEarly(target, message))) return;
  event.preventDefault();
  // Another answer takes the place of this one, so the caret's place in it means nothing.
  if (isTextBox(target) && event.key.startsWith("Arrow")) {
    target.selectionStart = target.value.length;
  }
  if (target.matches("[data-field]")) awaitOutcome(target, event.key);
}

/**
 * Before the UI has started, Enter is left for it to find. Other keys have been held.
 * @param {HTMLElement} target
 * @param {import("../inbox.js").Message & ReturnType<typeof describe>} message
 */
function commitsEarly(target, message) {
  const startsLine = message.shift || (message.place?.kind === "textarea" && !message.control);
  if (message.key !== "Enter" || startsLine || !target.matches("[data-field]")) return false;
  lock(target.closest("[data-problem]")?.id ?? "", message.place.above.length);
  post(message);
  return true;
}

/** @param {HTMLElement} field whose text may have wrapped */
function showsSeveralLines(field) {
  if (!(field instanceof HTMLTextAreaElement) || !field.value) return false;
  const { lineHeight, paddingTop, paddingBottom } = getComputedStyle(field);
  const height = field.scrollHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  return field.value.includes("\n") || height > 1.5 * parseFloat(lineHeight);
}

/** @type {HTMLElement | null} */
let lastField = null;

/**
 * A field is left on arriving at another control, not on losing focus: another app, or a phone's
 * keyboard closing, leaves its text a draft.
 * @param {Element | null} control
 */
function arriveAt(control) {
  if (!control?.matches(CONTROL)) return;
  const left = lastField;
  const samePart = left?.closest("[data-place]")?.contains(control);
  if (left && staysOn(left, control)) return;
  // A switch commits the draft itself, and then cannot evict the answer that it switches to.
  if (samePart && isPressed() && control.matches("[data-by], [data-action=choose]")) return;
  lastField = control instanceof HTMLElement && control.matches("[data-field]") ? control : null;
  if (left?.isConnected && !isLocked(left)) post({ ...describe(left), type: "leave" });
  if (isListening() && control.closest("[data-place]")) post({ type: "arrive" });
}

/**
 * @param {Element} field
 * @param {Element} control
 */
const staysOn = (field, control) =>
  field.closest("[data-place]")?.contains(control) &&
  control.matches("[data-field], [data-keeps-focus]");

/** @param {Event} event held keys have moved on from a field that does not have focus */
function onLeave(event) {
  const [left, control] = [targetOf(event), /** @type {CustomEvent} */ (event).detail];
  if (!left.matches("[data-field]") || isLocked(left)) return;
  if (!control || !staysOn(left, control)) post({ ...describe(left), type: "leave" });
}

/** @param {MouseEvent} event */
function onPress(event) {
  if (event.button !== 0 || targetOf(event).closest("select")) return;
  holdPainting();
  // These buttons work on the text being typed, so they leave focus in its field.
  const part = targetOf(event).closest("[data-keeps-focus]")?.closest("[data-place]");
  if (part?.contains(document.activeElement)) event.preventDefault();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = targetOf(event);
  arriveAt(target.closest(CONTROL)); // Safari clicks a checkbox or a link without focusing it
  if (isLocked(target)) {
    event.preventDefault();
    return;
  }
  const button = target.closest("[data-action]");
  if (!(button instanceof HTMLElement)) return;
  const press = () => void post({ ...describe(button), type: "click" });
  if (button.matches(MAKES_FILE)) return afterHeldKeys(press);
  if (!button.closest("[data-problem]")) stopHolding();
  press();
}

/** @param {Event} event */
function onFileChosen(event) {
  const input = targetOf(event);
  if (!(input instanceof HTMLInputElement) || !input.files?.length) return;
  receiveFile(input.files[0]);
  input.value = ""; // so that choosing the same file again is a change too
}
