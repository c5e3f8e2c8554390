// The one renderer of what scripts print and students type: the page, its printout and the
// feedback pages all draw with it, and style it with printed.css.
import { keepColoursLegible, keepLeftToRight } from "./legible.js";
import { sanitize } from "./sanitize.js";
import { adapt, splitTyped, texOptions } from "./tex.js";

/**
 * @typedef {object} Surroundings
 * @property {Pick<typeof import("katex").default, "render">} katex
 * @property {Record<string, string>} files an address for each file that lay beside the scripts
 * @property {() => string} hint the label of a hint, in the reader's language
 */

// A formula has some fifty elements, and a plot thousands. The collector lets garbage grow to
// several times what is live, so each one kept here costs far more than its size.
const ELEMENTS_CACHED = 5000;

export class Renderer {
  /** @type {Map<string, Element | DocumentFragment>} Sanitising and typesetting are slow. */
  #cache = new Map();
  #elements = 0;

  /** @param {Surroundings} surroundings */
  constructor(surroundings) {
    this.surroundings = surroundings;
  }

  /** @param {string} html a script's output, with its formulas in `<span data-tex>` */
  printed(html) {
    const make = () => this.#printed(html);
    // Each showing needs ids of its own.
    if (/\sid\s*=/i.test(html)) return make();
    return this.#copyOf(`html ${document.documentElement.lang} ${html}`, make);
  }

  /** @param {string} text plain text, in which only formulas are markup */
  typed(text) {
    const content = new DocumentFragment();
    for (const piece of splitTyped(text)) {
      content.append(typeof piece === "string" ? piece : this.formula(...piece));
    }
    keepLeftToRight(content);
    return content;
  }

  /**
   * @param {string} tex
   * @param {boolean} display
   */
  formula(tex, display = false) {
    return this.#copyOf(`${display} ${tex}`, () => this.#typeset(tex, display));
  }

  /** @param {string} html */
  #printed(html) {
    const content = sanitize(html, (name) => this.#locate(name));
    for (const label of content.querySelectorAll("[data-say='author.hint']")) {
      label.textContent = this.surroundings.hint();
    }
    keepLeftToRight(content);
    keepColoursLegible(content);
    for (const place of content.querySelectorAll("[data-tex]")) {
      const tex = place.getAttribute("data-tex") ?? "";
      place.replaceWith(this.formula(tex, place.hasAttribute("data-display")));
    }
    return content;
  }

  /**
   * @param {string} tex
   * @param {boolean} display
   */
  #typeset(tex, display) {
    const element = document.createElement("span");
    element.dir = "ltr";
    element.dataset.formula = display ? "display" : "inline";
    try {
      this.surroundings.katex.render(adapt(tex), element, texOptions(display));
      if (tex.includes("color")) keepColoursLegible(element);
    } catch {
      element.className = "tex-source";
      element.textContent = display ? `$$${tex}$$` : `$${tex}$`;
    }
    return element;
  }

  /** @param {string} name */
  #locate(name) {
    const { files } = this.surroundings;
    const plain = name.replace(/^(\.\/)+/, "");
    const known = [plain, unescaped(plain)].find((key) => Object.hasOwn(files, key));
    return known === undefined ? null : files[known];
  }

  /**
   * @param {string} key
   * @param {() => Element | DocumentFragment} make
   */
  #copyOf(key, make) {
    const cache = this.#cache;
    // Adopted, or it would keep alive the whole document in which it was sanitised.
    const made = cache.get(key) ?? document.adoptNode(make());
    if (!cache.delete(key)) this.#elements += weigh(made);
    cache.set(key, made);
    for (const [oldest, content] of cache) {
      if (this.#elements <= ELEMENTS_CACHED) break;
      cache.delete(oldest);
      this.#elements -= weigh(content);
    }
    return made.cloneNode(true);
  }
}

/** @param {Element | DocumentFragment} content */
const weigh = (content) => 10 + content.querySelectorAll("*").length;

/** @param {string} name */
function unescaped(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // a bare % sign
  }
}
