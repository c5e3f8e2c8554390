// Nothing that is too wide may be cut: on a screen it scrolls, and on paper it shrinks.

const MAY_SCROLL = "[data-formula], pre";
// Narrower things fit on any paper.
const WIDE_EMS = 20;

const watcher = new ResizeObserver((entries) => {
  const measured = entries.flatMap(({ target }) => {
    if (!target.isConnected) watcher.unobserve(target);
    const boxes = target.isConnected ? [target, ...target.querySelectorAll(MAY_SCROLL)] : [];
    // A slanted letter may overhang by a pixel or two.
    return boxes.map((box) => ({ box, wide: box.scrollWidth > box.clientWidth + 2 }));
  });
  // A keyboard can scroll only what takes focus.
  for (const { box, wide } of measured) {
    if (wide) box.setAttribute("tabindex", "0");
    else box.removeAttribute("tabindex");
  }
});

/**
 * @param {Element} element
 * @param {Node} content
 */
export function fill(element, content) {
  element.replaceChildren(content);
  watcher.unobserve(element); // so that it is measured again, though its size stays
  watcher.observe(element);
}

/** Note how many ems each thing needs. The paper's width is known only to printed.css. */
function measureForPaper() {
  const boxes = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll(".printed :is([data-formula], pre, table:not(table table))"),
  ]);
  for (const box of boxes) box.dataset.paper = "measuring";
  const needs = boxes.map((box) => box.offsetWidth / parseFloat(getComputedStyle(box).fontSize));
  boxes.forEach((box, index) => {
    box.dataset.paper = needs[index] > WIDE_EMS ? "wide" : "";
    box.style.setProperty("--ems", needs[index].toFixed(1));
  });
}

/** A field shows only as much as fits in it, so on paper a copy of its text stands in for it. */
function copyFieldsForPaper() {
  for (const copy of document.querySelectorAll(".on-paper")) copy.remove();
  for (const field of document.querySelectorAll("main :is(textarea, input[type=text])")) {
    const { value, dir } = /** @type {HTMLInputElement} */ (field);
    const copy = Object.assign(document.createElement("span"), { className: "on-paper", dir });
    copy.dataset.text = value;
    copy.ariaHidden = "true";
    if (value) field.after(copy);
  }
}

function prepareForPaper() {
  measureForPaper();
  copyFieldsForPaper();
}

addEventListener("beforeprint", prepareForPaper);
// Not every browser says beforehand.
matchMedia("print").addEventListener("change", ({ matches }) => matches && prepareForPaper());
// KaTeX's fonts arrive after its formulas, and are wider than their stand-ins.
document.fonts.addEventListener("loadingdone", () => {
  for (const element of document.querySelectorAll(".printed")) {
    watcher.unobserve(element);
    watcher.observe(element);
  }
});
