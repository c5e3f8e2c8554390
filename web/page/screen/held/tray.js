// Where held keys are seen. Text goes into a real text box, so that pasting, input methods and a
// phone's keyboard work there as in any field.
import { catalogue } from "../language.js";

/** @typedef {import("./strokes.js").Stroke} Stroke */

/** @type {Record<string, string>} */
const SIGNS = { Enter: " ↵ ", Tab: " ⇥ ", Backspace: "⌫", ArrowUp: " ↑ ", ArrowDown: " ↓ " };

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export class Tray {
  /** @param {() => void} onText */
  constructor(onText) {
    const { wordings } = catalogue();
    const [title, how] = ["page.held", "page.held_how"].map((key) => String(wordings[key]));
    this.composing = false;
    this.earlier = make("span", {});
    this.box = make("textarea", {
      rows: "1",
      tabindex: "-1",
      autocapitalize: "off",
      autocorrect: "off",
      spellcheck: "false",
      enterkeyhint: "go",
      "aria-label": `${title} ${how}`,
    });
    const keys = make("div", { class: "held-keys", dir: "ltr" }, this.earlier, this.box);
    const words = make("p", { "aria-hidden": "true" }, make("strong", {}, title), how);
    this.element = make("div", { class: "held" }, words, keys);
    // To the rest of the page, focus is still where it was.
    for (const type of ["focusin", "input"]) {
      this.box.addEventListener(type, (event) => event.stopPropagation());
    }
    this.box.addEventListener("input", onText);
    this.box.addEventListener("compositionstart", () => (this.composing = true));
    this.box.addEventListener("compositionend", () => {
      this.composing = false;
      setTimeout(onText); // its text may be still to come
    });
    document.getElementById("main")?.append(this.element);
  }

  /**
   * @param {Stroke[]} strokes
   * @param {Element} anchor to stand under
   */
  show(strokes, anchor) {
    const signs = strokes.map((each) => ("text" in each ? each.text : signOf(each)));
    this.earlier.textContent = signs.join("");
    const { left, bottom, width } = anchor.getBoundingClientRect();
    const place = { left: left + scrollX, top: bottom + scrollY, width };
    for (const [side, at] of Object.entries(place)) this.element.style.setProperty(side, `${at}px`);
  }

  /**
   * Empty the box into strokes that would type its text and put the caret where it is.
   * @returns {Stroke[]}
   */
  take() {
    const { value: text, selectionEnd } = this.box;
    this.box.value = "";
    const left = { key: "ArrowLeft", shiftKey: false, ctrlKey: false };
    return text ? [{ text }, ...[...text.slice(selectionEnd)].map(() => left)] : [];
  }

  hasFocus() {
    return document.activeElement === this.box;
  }
}

/** @param {Exclude<Stroke, {text: string}>} stroke */
const signOf = (stroke) => SIGNS["key" in stroke ? stroke.key : "Tab"] ?? "";
