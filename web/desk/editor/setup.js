// How the editor looks and behaves. Its colours are in styles/4-editor.css.
import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { completeHelpers, explainHelpers } from "./helpers.js";

const PYTHON = [
  python(),
  pythonLanguage.data.of({ autocomplete: completeHelpers }),
  autocompletion({ icons: false }),
  explainHelpers,
  closeBrackets(),
  indentOnInput(),
];

// Tab passes through the editor like any field until it has been used, and again after Escape.
let isInUse = false;

/** @param {(view: EditorView) => boolean} command */
const onceInUse = (command) => (/** @type {EditorView} */ view) => isInUse && command(view);

const tabbing = [
  EditorView.domEventObservers({
    blur: () => void (isInUse = false),
    click: () => void (isInUse = true),
    keydown(event) {
      if (!["Tab", "Shift"].includes(event.key)) isInUse = event.key !== "Escape";
    },
  }),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Tab", run: onceInUse(indentMore), shift: onceInUse(indentLess) },
  ]),
];

/** @param {string} path */
export function extensionsFor(path) {
  const suffix = path.toLowerCase().split(".").at(-1);
  return [
    tabbing,
    suffix === "py" ? PYTHON : suffix === "toml" ? StreamLanguage.define(toml) : [],
    lintGutter(),
    lineNumbers(),
    history(),
    highlightActiveLine(),
    highlightSpecialChars(),
    bracketMatching(),
    syntaxHighlighting(classHighlighter),
    indentUnit.of("    "),
    tooltips({ position: "fixed" }),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({
      "aria-label": `Text of ${path}`,
      "aria-describedby": "editor-keys",
      tabindex: "0",
    }),
    // A dropped file is added to the folder, and not poured into the text.
    EditorView.domEventHandlers({ drop: (event) => passOnFiles(event) }),
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  ];
}

/** @param {DragEvent} event */
function passOnFiles({ dataTransfer, target }) {
  if (!dataTransfer?.files.length) return false;
  const copy = new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer });
  /** @type {Element} */ (target).closest("#editor-slot")?.dispatchEvent(copy);
  return true;
}
