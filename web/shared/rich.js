// Script output and mathematics as DOM nodes. Sanitising and typesetting are slow, and so cached.
import katex from "katex";

import { catalogue } from "../page/screen/language.js";
import { sanitize } from "./sanitize.js";
import { adapt, texOptions } from "./tex.js";

const CACHED = 500;

/** @type {Map<string, Node>} */
const cache = new Map();

/**
 * Fill an element with a script's HTML.
 * @param {Element} element
 * @param {string} html
 */
export function fillHtml(element, html) {
  const key = `html ${document.documentElement.lang} ${html}`;
  // Each showing needs ids of its own.
  element.replaceChildren(/\sid\s*=/i.test(html) ? render(html) : copyOf(key, () => render(html)));
  overflow.observe(element);
}

/** Pay for the first use of KaTeX while Python is still starting, if the last view will need it. */
export function warmUp() {
  if (document.querySelector(".katex")) render('<span data-tex="\\lambda = 1"></span>');
}

/** @param {string} html */
function render(html) {
  const content = sanitize(html);
  for (const place of content.querySelectorAll("[data-tex]")) {
    place.replaceWith(
      formula(place.getAttribute("data-tex") ?? "", place.hasAttribute("data-display")),
    );
  }
  for (const label of content.querySelectorAll("[data-say='author.hint']")) {
    label.textContent = String(catalogue().wordings["author.hint"]);
  }
  return content;
}

/**
 * @param {Element} element
 * @param {string} tex
 */
export function fillTex(element, tex) {
  element.replaceChildren(formula(tex, false));
  overflow.observe(element);
}

/**
 * @param {string} tex
 * @param {boolean} display
 */
function formula(tex, display) {
  return copyOf(`${display} ${tex}`, () => typeset(tex, display));
}

/**
 * @param {string} key
 * @param {() => Node} make
 */
function copyOf(key, make) {
  const made = cache.get(key) ?? make();
  cache.delete(key);
  cache.set(key, made);
  if (cache.size > CACHED) cache.delete(cache.keys().next().value ?? "");
  return made.cloneNode(true);
}

/**
 * @param {string} tex
 * @param {boolean} display
 */
function typeset(tex, display) {
  const element = document.createElement("span");
  element.dir = "ltr";
  try {
    katex.render(adapt(tex), element, texOptions(display));
  } catch {
    element.className = "tex-source";
    element.textContent = display ? `$$${tex}$$` : `$${tex}$`;
  }
  return element;
}

// A formula wider than the screen scrolls sideways, which a keyboard can do only if it takes focus.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) overflow.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
