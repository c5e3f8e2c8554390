// What a script prints becomes inert content: it cannot run, fetch, ask or restyle the page.
import DOMPurify from "dompurify";

import { pictureUrl } from "../runtime/index.js";

const RULES = {
  USE_PROFILES: { html: true, svg: true, svgFilters: true, mathMl: true },
  ADD_TAGS: ["use"],
  ADD_ATTR: ["data-tex", "data-display", "data-say"],
  ALLOW_DATA_ATTR: false,
  FORBID_TAGS: [
    ...["form", "input", "button", "select", "option", "textarea", "label", "dialog", "template"],
    ...["style", "audio", "video", "source", "track", "area", "map", "marquee", "main"],
  ],
  FORBID_ATTR: [
    ...["class", "name", "srcset", "background", "poster", "action", "tabindex", "download"],
    ...["popover", "popovertarget", "command", "commandfor", "aria-live"],
  ],
  RETURN_DOM_FRAGMENT: /** @type {const} */ (true),
};

// CSS that could name a resource, other than `url(#id)`. A backslash could spell either.
const FETCHES = /url\(\s*(?!["']?#)|image-set|\\/i;
const WORDS = new Set(["data-tex", "alt", "title", "aria-label"]);
const ID_LISTS = ["id", "aria-labelledby", "aria-describedby", "headers"];

let fragments = 0;

/**
 * @param {string} html
 * @returns {DocumentFragment}
 */
export function sanitize(html) {
  const fragment = DOMPurify.sanitize(html, RULES) ?? new DocumentFragment();
  // Two drawings may both call an arrowhead "a", and neither may take an id of the page's.
  const scope = `printed${Date.now().toString(36)}${fragments++}-`;
  for (const element of fragment.querySelectorAll("*")) {
    scopeIds(element, scope);
    for (const name of ["src", "href", "xlink:href"]) confineAddress(element, name, scope);
    if (element.localName === "img" && !element.hasAttribute("alt"))
      element.setAttribute("alt", "");
  }
  return fragment;
}

/**
 * @param {Element} element
 * @param {string} scope
 */
function scopeIds(element, scope) {
  for (const { name, value } of [...element.attributes]) {
    if (WORDS.has(name)) continue;
    if (ID_LISTS.includes(name)) {
      element.setAttribute(name, value.replace(/\S+/g, `${scope}$&`));
    } else if (FETCHES.test(value)) {
      element.removeAttribute(name);
    } else if (/url\(/i.test(value)) {
      element.setAttribute(name, value.replace(/url\(\s*["']?#/gi, `$&${scope}`));
    }
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} scope
 */
function confineAddress(element, name, scope) {
  const attribute = element.getAttributeNode(name);
  if (!attribute) return;
  const address = attribute.value.trim();
  const own = ownAddress(element.localName, address, scope);
  if (own) {
    attribute.value = own;
    return;
  }
  element.removeAttributeNode(attribute);
  const isLink = element.localName === "a" && /^https?:/i.test(address);
  if (isLink && element.textContent !== address) element.append(` (${address})`);
}

/**
 * @param {string} tag
 * @param {string} address
 * @param {string} scope
 */
function ownAddress(tag, address, scope) {
  if (tag !== "img" && tag !== "image") {
    return address.startsWith("#") ? `#${scope}${address.slice(1)}` : null;
  }
  return /^data:image\//i.test(address) ? address : pictureUrl(address);
}
