// How formulas written for MathJax are handed to KaTeX. No DOM here, and the data is in tex.json,
// so that `answertree check` judges a formula as the page will.
import dialect from "./tex.json" with { type: "json" };

const ENVIRONMENTS = new Map(Object.entries(dialect.environments));

/**
 * Rename the environments that KaTeX lacks, or allows only in display mode.
 * @param {string} tex
 */
export function adapt(tex) {
  return tex.replace(/\\(begin|end)\s*\{([a-z]+\*?)\}/g, (whole, side, name) =>
    ENVIRONMENTS.has(name) ? `\\${side}{${ENVIRONMENTS.get(name)}}` : whole,
  );
}

/**
 * @param {boolean} display
 * @returns {import("katex").KatexOptions}
 */
export function texOptions(display) {
  return {
    .../** @type {import("katex").KatexOptions} */ (dialect.options),
    displayMode: display,
    // A copy, since `\gdef` writes into it. Without the stretch, fractions in a matrix touch.
    macros: { ...dialect.macros, "\\arraystretch": "1.2" },
  };
}
