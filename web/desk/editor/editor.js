// One CodeMirror for every file. The store holds the text: each keystroke goes there at once.
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import * as store from "../keeping/store.js";
import { result } from "./changes.js";
import { importing } from "./helpers.js";
import { extensionsFor } from "./setup.js";

/** @type {import("@codemirror/state").AnnotationType<boolean>} */
const fromStore = Annotation.define();
/** @type {Map<string, EditorState>} Each file keeps its own caret and undo history. */
const states = new Map();
/** @type {EditorView | undefined} */
let view;
let [current, wanted] = ["", ""];

const storing = EditorView.updateListener.of(({ transactions, state }) => {
  const typed = transactions.some((each) => each.docChanged && !each.annotation(fromStore));
  if (typed) store.write(`work/${current}`, state.doc.toString());
});

/**
 * Returns the text, or null if it is not in UTF-8.
 * @param {string} path
 */
function storedText(path) {
  const content = store.content(`work/${path}`) ?? "";
  try {
    const text = typeof content === "string" ? content : new TextDecoder("utf-8", { fatal: true }).decode(content);
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

/** @param {string} path from the teacher's folder */
export async function edit(path) {
  wanted = path;
  if (view) view.dom.inert = path !== current;
  const doc = storedText(path) ?? (await result({ op: "contents.text", path }));
  if (wanted !== path) return;
  view ??= new EditorView();
  view.dom.inert = false;
  const slot = document.getElementById("editor-slot");
  if (view.dom.parentElement !== slot) slot?.replaceChildren(view.dom);
  if (path !== current) {
    states.set(current, view.state);
    current = path;
    const extensions = [extensionsFor(path), storing];
    view.setState(states.get(path) ?? EditorState.create({ doc, extensions }));
    view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main, { y: "center" }) });
  }
  replaceText(view, doc);
}

/**
 * Change only what differs, so that the caret and the undo history stay.
 * @param {EditorView} editor
 * @param {string} stored
 */
function replaceText(editor, stored) {
  const [old, text] = [editor.state.doc, editor.state.toText(stored)].map(String);
  if (old === text) return;
  let [from, tail] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (from < shorter && old[from] === text[from]) from++;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  editor.dispatch({
    changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
    annotations: [fromStore.of(true), Transaction.addToHistory.of(false)],
  });
}

store.watch((paths) => {
  const isOurs = store.content(`work/${current}`) === view?.state.doc.toString();
  if (isOurs || current !== wanted || !paths.includes(`work/${current}`)) return;
  if (store.content(`work/${current}`) !== null) edit(current).catch(console.info);
});

/**
 * @param {EditorView} editor
 * @param {number} number
 */
const lineAt = ({ state: { doc } }, number) => doc.line(Math.min(Math.max(number, 1), doc.lines));

/** @param {number} number of a line to put the caret on, or 0 to leave it */
export function reveal(number) {
  if (!view) return;
  const anchor = number ? lineAt(view, number).from : view.state.selection.main.head;
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  view.focus();
}

/** @param {{path?: string, line?: number, message: string, warning?: boolean}[]} faults */
export function markFaults(faults) {
  const editor = view;
  if (!editor) return;
  const diagnostics = faults.flatMap(({ path, line, message, warning }) => {
    if (path !== current || !line) return [];
    const { from, to, text } = lineAt(editor, line);
    const severity = /** @type {"warning" | "error"} */ (warning ? "warning" : "error");
    return [{ from: to - text.trimStart().length || from, to, severity, message }];
  });
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
}

/**
 * Show a picture on the empty line that has the caret, or else before the first question.
 * @param {string} name
 * @param {string} description
 */
export function insertPicture(name, description) {
  if (!view) return;
  const { state } = view;
  const asking = /^(?!def |#|from |import )\S.*\b(input|ask_\w+)\(|^(input|ask_\w+)\(/m.exec(state.doc.toString());
  const caret = state.doc.lineAt(state.selection.main.head);
  const from = caret.text.trim() ? (asking?.index ?? state.doc.length) : caret.from;
  const call = `picture(${JSON.stringify(name)}, ${JSON.stringify(description)})\n`;
  const insert = state.doc.lineAt(from).from === from ? call : `\n${call}`;
  view.dispatch({ changes: [...importing(state, "picture"), { from, insert }] });
}
