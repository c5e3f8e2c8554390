// Completion and explanations for the authors' helpers, from teaching/desk/completing.py.
import { insertCompletionText, pickedCompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";

import { site } from "../../runtime/site.js";

/** @typedef {{name: string, signature: string, keywords: string[], about: string}} Helper */
/** @typedef {import("@codemirror/state").EditorState} EditorState */
/** @typedef {import("@codemirror/autocomplete").Completion} Completion */

/** @type {Helper[]} */
const HELPERS = Reflect.get(site, "writing").helpers;
const IMPORT = /^from answertree\.author import (?:\([^)]*|.*)/gm;
const NOT_CODE = ["Comment", "String", "FormatString"];

/** @param {string} name */
const helperNamed = (name) => HELPERS.find((each) => each.name === name);

/**
 * Returns the changes, if any, after which the script has imported a helper.
 * @param {EditorState} state
 * @param {string} name
 */
export function importing(state, name) {
  const text = state.doc.toString();
  const imports = [...text.matchAll(IMPORT)];
  if (imports.some(([statement]) => new RegExp(`\\b${name}\\b|\\*`).test(statement))) return [];
  if (imports.length) {
    const [opening = ""] = /^.*? import \(?\s*/.exec(imports[0][0]) ?? [];
    return [{ from: (imports[0].index ?? 0) + opening.length, insert: `${name}, ` }];
  }
  const from = Math.max(0, text.search(/^(import|from(?! __future__)) /m));
  return [{ from, insert: `from answertree.author import ${name}\n` }];
}

/** @param {import("@codemirror/autocomplete").CompletionContext} context */
export function completeHelpers(context) {
  const { state, pos, explicit } = context;
  const node = syntaxTree(state).resolveInner(pos, -1);
  const typed = context.matchBefore(/[\w.]*/);
  if (!typed || NOT_CODE.includes(node.name) || !(typed.text || explicit)) return null;
  const owner = typed.text.replace(/\w*$/, "");
  const members = HELPERS.filter(({ name }) => name.replace(/\w*$/, "") === owner);
  const options = members.map((helper) => option(helper, owner));
  if (!owner) options.push(...keywordsAround(state, node));
  return { from: typed.from + owner.length, options, validFor: /^\w*$/ };
}

/**
 * @param {Helper} helper
 * @param {string} owner
 * @returns {Completion}
 */
function option(helper, owner) {
  const label = helper.name.slice(owner.length);
  return {
    label,
    boost: 1,
    info: () => explanation(helper),
    apply(view, completion, from, to) {
      const { state } = view;
      const isImport = /^\s*(from|import) /.test(state.doc.lineAt(from).text);
      view.dispatch(
        { ...insertCompletionText(state, label, from, to), annotations: pickedCompletion.of(completion) },
        { changes: isImport ? [] : importing(state, helper.name.split(".")[0]) },
      );
    },
  };
}

/**
 * @param {EditorState} state
 * @param {import("@lezer/common").SyntaxNode} node
 * @returns {Completion[]}
 */
function keywordsAround(state, node) {
  const callee = (node.name === "ArgList" ? node : node.parent)?.prevSibling;
  const helper = callee?.nextSibling?.name === "ArgList" && helperNamed(state.sliceDoc(callee.from, callee.to));
  return helper ? helper.keywords.map((keyword) => ({ label: `${keyword}=`, boost: 2 })) : [];
}

/** @param {Helper} helper */
function explanation({ name, signature, about }) {
  const box = Object.assign(document.createElement("div"), { className: "helper" });
  const code = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("code"), { textContent });
  const pieces = about.split("`").map((piece, position) => (position % 2 ? code(piece) : piece));
  box.append(code(name + signature));
  box.appendChild(document.createElement("p")).append(...pieces);
  return box;
}

export const explainHelpers = hoverTooltip(({ state }, position) => {
  const word = state.wordAt(position);
  if (!word || NOT_CODE.includes(syntaxTree(state).resolveInner(position).name)) return null;
  const [name = ""] = /[\w.]*$/.exec(state.sliceDoc(state.doc.lineAt(position).from, word.to)) ?? [];
  const helper = helperNamed(name);
  return helper ? { pos: word.from, end: word.to, create: () => ({ dom: explanation(helper) }) } : null;
});
