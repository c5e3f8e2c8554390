// The TeX that a script may print: what KaTeX reads, and what authors bring from MathJax. No DOM
// here, so that `answertree check` judges a formula as the page will.
import dialect from "./tex.json" with { type: "json" };

const ENVIRONMENTS = new Map(Object.entries(dialect.environments));
// Only these can tag each row, and only in display mode.
const TAGGING = new Map([
  ["aligned", "align*"],
  ["gathered", "gather*"],
]);
const DEFINITION =
  /\\(?:re)?newcommand\*?\s*(?:\{\s*(\\[a-zA-Z]+)\s*\}|(\\[a-zA-Z]+))\s*(?:\[(\d)\]\s*(?:\[([^\]]*)\])?)?/g;
// Nobody checks what is typed, so a lone pair of dollars must look like a formula: in "$5 or $6" a
// sign after a space or before a digit closes nothing.
const TYPED_FORMS = [
  /\\\$/,
  /\$\$(?<shown>[^$]+)\$\$|\\\[(?<set>.+?)\\\]/,
  /\\\((?<round>.+?)\\\)/,
  /\$(?<tight>[^\s$](?:[^$\n]*[^\s$\\])?)\$(?!\d)/,
  /\$ (?<spaced>[^$\n\\^_=<>]*[\\^_=<>][^$\n]*) \$/,
];
const TYPED_FORMULA = new RegExp(TYPED_FORMS.map(({ source }) => source).join("|"), "gs");

/** @typedef {[tex: string, display: boolean]} Formula */

/**
 * @param {string} text plain text, in which only formulas are markup
 * @returns {Generator<string | Formula>}
 */
export function* splitTyped(text) {
  let end = 0;
  for (const { 0: whole, index, groups = {} } of text.matchAll(TYPED_FORMULA)) {
    const display = groups.shown ?? groups.set;
    const tex = display ?? groups.round ?? groups.tight ?? groups.spaced;
    yield text.slice(end, index);
    yield tex ? [tex, Boolean(display)] : "$";
    end = index + whole.length;
  }
  yield text.slice(end);
}

/**
 * Rewrite what KaTeX would refuse, or read otherwise than MathJax does.
 * @param {string} tex
 */
export function adapt(tex) {
  const spelled = tex
    .replace(DEFINITION, define)
    .replace(/\\DeclareMathOperator\*/g, "\\DeclareMathOperator@limits")
    // MathJax 2 coloured the group that follows; MathJax 3 and LaTeX colour all the rest.
    .replace(/\\color(?=\s*\{[^{}]*\}\s*\{)/g, "\\textcolor")
    .replace(/\\bbox\s*(?:\[([^\]]*)\])?/g, (_, style) => (/border/.test(style) ? "\\boxed" : ""))
    .replace(/\\unicode\s*\{(x?)([\da-fA-F]+)\}/g, (_, hex, code) =>
      `{\\char${hex && '"'}${code}}`,
    );
  const arrays = withArgument(spelled, /\\begin\s*\{array\}\s*(?:\[\w\])?(?=\{)/g, columns);
  return renameEnvironments(withArgument(arrays, /\\cases\s*(?=\{)/g, cases));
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
    macros: { ...dialect.macros, ...(display ? {} : dialect.inline), "\\arraystretch": "1.2" },
  };
}

/**
 * KaTeX refuses to define `\R`, which it has already, and knows no optional argument.
 * @param {string} _
 * @param {...(string | undefined)} groups
 */
function define(_, ...[braced, bare, count = "0", optional]) {
  const name = braced ?? bare;
  const gaps = Array.from({ length: Number(count) }, (_, index) => `#${index + 1}`);
  if (optional === undefined) return `\\def${name}${gaps.join("")}`;
  const given = `${name}@given`;
  const choice = `\\def${name}{\\@ifnextchar[${given}{${given}[${optional}]}}`;
  return `${choice}\\def${given}[#1]${gaps.slice(1).join("")}`;
}

/** @param {string} tex */
function renameEnvironments(tex) {
  const tagsRows = (tex.match(/\\tag\b/g) ?? []).length > 1;
  return tex.replace(/\\(begin|end)\s*\{([a-z]+\*?)\}/g, (whole, side, name) => {
    const known = ENVIRONMENTS.get(name);
    if (!known) return whole;
    if (tagsRows) return `\\${side}{${TAGGING.get(known) ?? "align*"}}`;
    return `\\${side}{${known}}${known === "darray" && side === "begin" ? "{rcl}" : ""}`;
  });
}

/** An array's columns, less the spacing that KaTeX does not know. @param {string} layout */
function columns(layout) {
  const plain = layout
    .replace(/[@!<>]\{(?:[^{}]|\{[^{}]*\})*\}/g, "")
    .replace(/[pmb]\{[^{}]*\}/g, "l");
  return plain.replace(/\*\{(\d\d?)\}\{([^{}]*)\}/g, (_, count, each) => each.repeat(count));
}

/** The conditions of plain TeX's `\cases` are text, unless they can only be mathematics. */
function cases(/** @type {string} */ rows) {
  return rows.replace(/&((?:(?!\\cr\b|\\\\)[^&])*)/g, (whole, /** @type {string} */ cell) => {
    const outside = cell.replace(/\$[^$]*\$/g, "");
    const isText = !/[\\^_]/.test(outside) && (outside !== cell || /[a-z]{2}/i.test(cell));
    return isText ? `&\\text{${cell.trim()}}` : whole;
  });
}

/**
 * Rewrite what stands in the braces after each match.
 * @param {string} tex
 * @param {RegExp} command
 * @param {(argument: string) => string} rewrite
 */
function withArgument(tex, command, rewrite) {
  for (const { 0: name, index } of [...tex.matchAll(command)].reverse()) {
    const start = index + name.length + 1;
    let depth = 1;
    for (const { 0: token, index: length } of tex.slice(start).matchAll(/\\.|[{}]/gs)) {
      depth += Number(token === "{") - Number(token === "}");
      if (depth) continue;
      const end = start + length;
      tex = tex.slice(0, start) + rewrite(tex.slice(start, end)) + tex.slice(end);
      break;
    }
  }
  return tex;
}
