// A group of blanks as one text, read from its controls and put back into them. The controls are
// drawn by ui/draw_group.py and ui/draw_options.py.

/** @param {Element} part */
const blanksIn = (part) =>
  [...part.querySelectorAll("[data-blank]")]
    .sort((a, b) => Number(a.getAttribute("data-blank")) - Number(b.getAttribute("data-blank")))
    .flatMap((slot) => slot.querySelector("[data-control]") ?? []);

/** @param {Element} blank */
const controlsIn = (blank) =>
  /** @type {HTMLInputElement[]} */ ([...blank.querySelectorAll("input, textarea, select")]);

/** @param {HTMLInputElement} control */
const isTicked = (control) => control.type === "radio" || control.type === "checkbox";

/** @param {Element} part */
export const isGroup = (part) => part.querySelector("[data-control]") !== null;

/** @param {Element} blank */
export function textOf(blank) {
  const filled = controlsIn(blank).filter((each) => each.value && (each.checked || !isTicked(each)));
  // A word that stood for a whole match gives way to the first pair.
  const shown = filled.length > 1 ? filled.filter((each) => each.type !== "hidden") : filled;
  return shown.map((control) => control.value).join("\n");
}

/** @param {Element} part */
export function groupText(part) {
  const texts = blanksIn(part).map(textOf);
  return texts.some(Boolean) ? JSON.stringify(texts) : "";
}

/**
 * Put a group's text in its controls ahead of the paint that will bring it.
 * @param {Element} part
 * @param {string} text
 */
export function fillGroup(part, text) {
  /** @type {unknown[]} */
  let texts;
  try {
    texts = [JSON.parse(text)].flat();
  } catch {
    texts = [text];
  }
  blanksIn(part).forEach((blank, at) => fillBlank(blank, String(texts[at] ?? "")));
}

/**
 * @param {Element} blank
 * @param {string} text
 */
function fillBlank(blank, text) {
  const lines = text.split("\n");
  for (const control of controlsIn(blank)) {
    if (control instanceof HTMLSelectElement) {
      control.value = [...control.options].find(({ value }) => lines.includes(value))?.value ?? "";
    } else if (isTicked(control)) control.checked = lines.includes(control.value);
    else if (control.value !== text) control.value = text;
  }
}

/**
 * Change a blank as typing would, so that it is stored and drawn like any other change.
 * @param {Element} blank
 * @param {string} text
 */
export function enter(blank, text) {
  fillBlank(blank, text);
  controlsIn(blank)[0].dispatchEvent(new Event("input", { bubbles: true }));
}
