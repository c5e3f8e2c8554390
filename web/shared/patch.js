// Makes the DOM match a tree from ui/nodes.py. Elements are kept wherever they can be, and with
// them focus, caret and typeset mathematics. Strings only ever become text nodes.
import { fillHtml, fillTex, fillTyped } from "./rich.js";

/** @typedef {Record<string, string>} Attributes */
/** @typedef {string | [string, Record<string, string | boolean>, Child[]]} Tree */
/** @typedef {Tree | number | Child[] | null} Child a number is from `remember` */

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked"]);

/** @type {Tree[]} */
const remembered = [];
/** @type {WeakMap<Node, Tree>} Only a remembered tree can come again as the same object. */
const drawnFrom = new WeakMap();

/**
 * Keep a tree, and return the number that stands for it in others.
 * @param {string} tree as JSON
 */
export const remember = (tree) => remembered.push(JSON.parse(tree));

/** Every number that `remember` gave is void after this. */
export function forgetAll() {
  remembered.length = 0;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patchChildren(parent, children) {
  const trees = flatten(children);
  const spare = [...parent.childNodes];
  const keys = spare.map(keyOfNode);
  const nodes = trees.map((tree) => {
    const found = keys.indexOf(keyOfTree(tree));
    if (found < 0) return create(tree);
    keys.splice(found, 1);
    return spare.splice(found, 1)[0];
  });
  // Remove first, so that the nodes which stay need not move: moving one would take its focus.
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    update(node, trees[index]);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/**
 * @param {Child} child
 * @returns {Tree[]}
 */
function flatten(child) {
  if (!child) return [];
  if (typeof child === "number") return [remembered[child - 1]];
  const isTree = typeof child === "string" || child[1]?.constructor === Object;
  return isTree ? [/** @type {Tree} */ (child)] : /** @type {Child[]} */ (child).flatMap(flatten);
}

/** @param {Node} node */
function keyOfNode(node) {
  return node instanceof Element ? key(node.localName, node.id, node.getAttribute("class")) : "";
}

/** @param {Tree} tree */
function keyOfTree(tree) {
  return typeof tree === "string" ? "" : key(tree[0], tree[1].id, tree[1].class);
}

/**
 * @param {string} tag
 * @param {string | boolean} [id]
 * @param {string | boolean | null} [classes]
 */
function key(tag, id, classes) {
  return `${tag}#${id || ""}.${String(classes || "").split(" ", 1)[0]}`;
}

/**
 * @param {Tree} tree
 * @returns {ChildNode}
 */
function create(tree) {
  if (typeof tree === "string") return document.createTextNode(tree);
  const [tag] = tree;
  return tag === "svg" || tag === "path"
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

/**
 * @param {ChildNode} node
 * @param {Tree} tree
 */
function update(node, tree) {
  if (typeof tree === "string") {
    if (node.nodeValue !== tree) node.nodeValue = tree;
    return;
  }
  if (drawnFrom.get(node) === tree) return;
  drawnFrom.set(node, tree);
  const element = /** @type {Element} */ (node);
  const [, given, children] = tree;
  /** @type {Attributes} */
  const attributes = {};
  for (const [name, value] of Object.entries(given)) {
    if (value !== false) attributes[name] = value === true ? "" : value;
  }
  if ("data-html" in attributes) {
    updateRich(element, attributes, "data-html", fillHtml);
    // A copy, since a blank's control may have changed under a tree that is the same.
    const blanks = structuredClone(flatten(children));
    return blanks.forEach((blank, position) => patchChildren(placeOf(element, position), [blank]));
  }
  if ("data-tex" in attributes) return updateRich(element, attributes, "data-tex", fillTex);
  if ("data-typed" in attributes) return updateRich(element, attributes, "data-typed", fillTyped);
  updateAttributes(element, attributes);
  // A slot's children are painted on their own, and a textarea's would move its caret.
  if (!("data-slot" in attributes) && tree[0] !== "textarea") patchChildren(element, children);
  if (isControl(element)) updateControl(element, attributes);
}

/**
 * Return where a blank stands in a script's HTML: at its end, if the sanitiser took its place.
 * @param {Element} printed
 * @param {number} position
 */
function placeOf(printed, position) {
  const found = printed.querySelector(`[data-blank="${position}"]`);
  const place = found ?? printed.appendChild(document.createElement("span"));
  if (!found) place.setAttribute("data-blank", String(position));
  const paragraph = place.closest("p");
  if (paragraph) letBlocksIn(paragraph);
  return place;
}

/**
 * A blank may hold a table or a list, and when the page's HTML is read back, that would end a `p`.
 * @param {Element} paragraph
 */
function letBlocksIn(paragraph) {
  const block = document.createElement("div");
  for (const { name, value } of paragraph.attributes) block.setAttribute(name, value);
  block.setAttribute("role", "paragraph");
  block.append(...paragraph.childNodes);
  paragraph.replaceWith(block);
}

/**
 * @param {Element} element
 * @param {Attributes} attributes
 * @param {string} source
 * @param {(element: Element, content: string) => void} fill
 */
function updateRich(element, attributes, source, fill) {
  if (element.getAttribute(source) === attributes[source]) return;
  updateAttributes(element, attributes);
  fill(element, attributes[source]);
}

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
function updateAttributes(element, attributes) {
  for (const name of element.getAttributeNames()) {
    // Whether a <details> is open is the student's to decide.
    if (!(name in attributes) && name !== "open") element.removeAttribute(name);
  }
  const control = isControl(element);
  for (const [name, value] of Object.entries(attributes)) {
    if (control && PROPERTIES.has(name)) continue;
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement}
 */
function isControl(element) {
  return ["input", "textarea", "select"].includes(element.localName);
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control
 * @param {Attributes} attributes
 */
function updateControl(control, attributes) {
  if (control instanceof HTMLInputElement) control.checked = "checked" in attributes;
  const { value } = attributes;
  if (value === undefined || control.value === value) return;
  if (control instanceof HTMLSelectElement) {
    control.value = value;
    return;
  }
  const caret = control.selectionStart;
  const caretWasInside = caret !== null && caret < control.value.length;
  control.value = value;
  if (caretWasInside && control === document.activeElement) control.setSelectionRange(caret, caret);
}
