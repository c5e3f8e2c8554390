/** The page's KaTeX, for the commands: what it would refuse, and what it makes of the rest. */

import katex from "katex-proper";
import { adapt, splitTyped, texOptions } from "../../shared/tex.js";

/** @typedef {import("../../shared/tex.js").Formula} Formula */

/** @param {Formula[] | { mathml: (Formula | string)[] }} request */
export function answer(request) {
  return Array.isArray(request) ? refusals(request) : request.mathml.map(toMathML);
}

/**
 * @param {Formula | string} content a string is typed text, with formulas in it
 * @returns {string} empty for a formula that is refused
 */
function toMathML(content) {
  if (typeof content !== "string") return formulaToMathML(content);
  const pieces = [...splitTyped(content)].map((piece) =>
    typeof piece === "string" ? escaped(piece) : formulaToMathML(piece) || escaped(`$${piece[0]}$`),
  );
  return pieces.join("");
}

/** @param {Formula} formula */
function formulaToMathML([tex, display]) {
  try {
    return katex.renderToString(adapt(tex), { ...texOptions(display), output: "mathml" });
  } catch {
    return "";
  }
}

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * @param {Formula[]} formulas
 * @returns {string[]} empty for one that renders
 */
function refusals(formulas) {
  return formulas.map(([tex, display]) => {
    try {
      katex.renderToString(adapt(tex), texOptions(display));
      return "";
    } catch (error) {
      const { rawMessage, message } = /** @type {any} */ (error);
      return rawMessage ?? message;
    }
  });
}
