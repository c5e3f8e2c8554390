// The HTML that a script may print, wherever it is shown. It becomes inert content: it cannot run,
// fetch, ask or restyle the page.
import DOMPurify from "dompurify";

/** @typedef {(name: string) => string | null} Locate finds a file that lay beside the script */

const RULES = {
  USE_PROFILES: { html: true, svg: true, svgFilters: true, mathMl: true },
  ADD_TAGS: ["use"],
  ADD_ATTR: [
    ...["data-tex", "data-display", "data-say", "data-blank"],
    ...["data-plot", "data-window", "data-frame"],
  ],
  ADD_DATA_URI_TAGS: ["a"],
  ALLOW_DATA_ATTR: false,
  FORBID_TAGS: [
    ...["form", "input", "button", "select", "option", "textarea", "label", "dialog", "template"],
    ...["style", "audio", "video", "source", "track", "area", "map", "marquee", "main"],
  ],
  FORBID_ATTR: [
    ...["class", "name", "srcset", "background", "poster", "action", "tabindex"],
    ...["popover", "popovertarget", "command", "commandfor", "aria-live"],
  ],
  RETURN_DOM_FRAGMENT: /** @type {const} */ (true),
};

// CSS that could name a resource, other than `url(#id)`. A backslash could spell either.
const FETCHES = /url\(\s*(?!["']?#)|image-set|\\/i;
const WORDS = new Set(["data-tex", "alt", "title", "aria-label"]);
const ID_LISTS = ["id", "aria-labelledby", "aria-describedby", "headers"];
const LINKED_SCHEMES = ["https:", "http:", "mailto:"];

let fragments = 0;

/**
 * @param {string} html
 * @param {Locate} locate
 * @returns {DocumentFragment}
 */
export function sanitize(html, locate) {
  const fragment = DOMPurify.sanitize(html, RULES) ?? new DocumentFragment();
  // Two drawings may both call an arrowhead "a", and neither may take an id of the page's.
  const scope = `printed${Date.now().toString(36)}${fragments++}-`;
  for (const element of fragment.querySelectorAll("*")) {
    scopeIds(element, scope);
    for (const name of ["src", "href", "xlink:href"]) {
      const attribute = element.getAttributeNode(name);
      if (!attribute) continue;
      const address = allowedAddress(element, attribute.value.trim(), scope, locate);
      if (address) attribute.value = address;
      else element.removeAttributeNode(attribute);
    }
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
 * @param {string} address
 * @param {string} scope
 * @param {Locate} locate
 */
function allowedAddress(element, address, scope, locate) {
  if (element.localName === "img" || element.localName === "image") {
    return /^data:image\//i.test(address) ? address : locate(address);
  }
  if (address.startsWith("#")) return `#${scope}${address.slice(1)}`;
  return element.localName === "a" && address ? link(element, address, locate) : null;
}

/**
 * No link may take the student's own tab away from their work.
 * @param {Element} anchor
 * @param {string} address
 * @param {Locate} locate
 */
function link(anchor, address, locate) {
  if (/^data:text\/plain[;,]/i.test(address) && anchor.hasAttribute("download")) return address;
  anchor.removeAttribute("download");
  const carried = locate(address);
  if (carried?.startsWith("data:")) {
    // A browser saves such an address, and will not open it.
    anchor.setAttribute("download", address.split("/").at(-1) ?? "");
    return carried;
  }
  if (!carried && !LINKED_SCHEMES.includes(schemeOf(address))) return null;
  anchor.setAttribute("target", "_blank");
  anchor.setAttribute("rel", "noopener noreferrer");
  const spelled = address.replace(/^mailto:/i, "");
  if (anchor.textContent?.trim() !== spelled) anchor.setAttribute("data-address", spelled);
  return carried ?? address;
}

/** @param {string} address a relative one counts as the web's */
function schemeOf(address) {
  try {
    return new URL(address, "https://relative.invalid/").protocol;
  } catch {
    return "";
  }
}
