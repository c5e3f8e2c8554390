/** Says why the page's KaTeX would refuse a formula. */

import katex from "katex-proper";
import { adapt, texOptions } from "../../shared/tex.js";

/**
 * @param {[tex: string, display: boolean][]} formulas
 * @returns {string[]} empty for one that renders
 */
export function refusals(formulas) {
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
