// Sentences and elements for the front page. A string is always text, never markup.
import { wording } from "../page/screen/language.js";

/**
 * @param {string} key
 * @param {Record<string, string | number>} params
 */
export function say(key, params = {}) {
  const rightToLeft = document.dir === "rtl";
  return wording(key, Number(params.count)).replace(/\{(\w+)\}/g, (_, name) =>
    rightToLeft ? `\u2068${params[name]}\u2069` : String(params[name]),
  );
}

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} attributes a string is its class
 * @param {...Child} children
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) if (value) element.setAttribute(name, value);
  return holding(element, children);
}

/**
 * @param {string} id
 * @param {...Child} children
 */
export function paint(id, ...children) {
  holding(/** @type {HTMLElement} */ (document.getElementById(id)), children);
}

/**
 * @param {string} style
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(style, label, onclick) {
  // Without a tabindex, Safari's Tab passes buttons by.
  const element = el("button", { class: style, type: "button", tabindex: "0" }, label);
  element.onclick = onclick;
  return element;
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
function holding(parent, children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return parent;
}
