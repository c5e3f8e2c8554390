// A repeated press does nothing more. The first press changes the screen, so the second half of a
// double click, or a key held down, would land on something that the student has not seen.

const MEANT_TO_REPEAT = "[data-by], [data-keys]";
const TAKES_LINES = "dialog textarea, .box.textarea textarea";
// Not every phone counts the taps of a double tap.
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;

/** @type {{click: MouseEvent, button: Element} | null} */
let last = null;
let byTouch = false;

export function ignoreRepeats() {
  addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} click */
function onClick(click) {
  const button = /** @type {Element} */ (click.target).closest("button");
  const meant = button === last?.button && button.matches(MEANT_TO_REPEAT);
  if (last && !meant && repeats(click, last.click)) ignore(click);
  else last = button && { click, button };
}

/**
 * @param {MouseEvent} click
 * @param {MouseEvent} before
 */
function repeats(click, before) {
  if (!byTouch || !click.detail) return click.detail > 1;
  const distance = Math.hypot(click.clientX - before.clientX, click.clientY - before.clientY);
  return click.timeStamp - before.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!event.repeat || event.key !== "Enter") return;
  const target = /** @type {Element} */ (event.target);
  const startsLine = target.matches(TAKES_LINES) && !event.ctrlKey && !event.metaKey;
  if (!startsLine && !target.matches(MEANT_TO_REPEAT)) ignore(event);
}
