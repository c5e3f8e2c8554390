// Script output and mathematics as DOM nodes. Typesetting is slow, so it is cached.
import katex from "katex";

import { catalogue } from "./language.js";
import { sanitize } from "./sanitize.js";
import { adapt, texOptions } from "./tex.js";

const CACHED_FORMULAS = 500;

/** @type {Map<string, HTMLElement>} */
const formulas = new Map();

/**
 * Fill an element with a script's HTML.
 * @param {Element} element
 * @param {string} html
 */
export function fillHtml(element, html) {
  const content = sanitize(html);
  for (const place of content.querySelectorAll("[data-tex]")) {
    place.replaceWith(
      formula(place.getAttribute("data-tex") ?? "", place.hasAttribute("data-display")),
    );
  }
  for (const label of content.querySelectorAll("[data-say='author.hint']")) {
    label.textContent = String(catalogue().wordings["author.hint"]);
  }
  element.replaceChildren(content);
  overflow.observe(element);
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
  const key = `${display} ${tex}`;
  const made = formulas.get(key) ?? typeset(tex, display);
  formulas.delete(key);
  formulas.set(key, made);
  if (formulas.size > CACHED_FORMULAS) formulas.delete(formulas.keys().next().value ?? "");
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
