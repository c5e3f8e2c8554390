// Plays held keys back, each once the page has caught up with the one before. So they do what they
// would have done if typed slowly, except where a verdict would have stopped a student who saw it.
import { isListening } from "../../inbox.js";
import { chosenOf, give, isTextBox, respond, tabStop } from "./strokes.js";

/** @typedef {import("./strokes.js").Stroke} Stroke */

const HALTED = ":is(.wrong, .slip, .stopped):not([data-passed])";
// All other buttons are pressed only by someone who can see them.
const SAFE_TO_PRESS = "[data-action=check], [data-by], button[data-field]";

/** @param {Element} element */
export const problemOf = (element) =>
  /** @type {HTMLElement | null} */ (element.closest("[data-problem]"));

/** @param {Element} element */
const partOf = (element) => /** @type {HTMLElement | null} */ (element.closest("[data-place]"));

/** @param {Element | null} problem */
const isBehind = (problem) =>
  problem !== null && (problem.hasAttribute("data-behind") || !isListening());

/**
 * Return the problem, if any, that must catch up before `stroke` can be played on `control`.
 * @param {HTMLElement} control
 * @param {Stroke} stroke
 */
export function awaitedBy(control, stroke) {
  if ("key" in stroke && stroke.key === "Tab") return inTheWay(control, stroke.shiftKey);
  const problem = problemOf(control);
  return isBehind(problem) && dependsOnView(control, stroke) ? problem : null;
}

/**
 * @param {HTMLElement} control
 * @param {Stroke} stroke
 */
function dependsOnView(control, stroke) {
  if ("goTo" in stroke || control.closest("[data-locked]")) return true;
  if ("text" in stroke || !isTextBox(control) || stroke.key === "Enter") return false;
  // In an empty field, keys work on its suggestions.
  if (!control.value) return stroke.key === "Escape" || stroke.key.startsWith("Arrow");
  return ["ArrowUp", "ArrowDown"].includes(stroke.key) && !control.closest(".box.textarea");
}

/**
 * Tab's next stop is not known while any problem on the way there may gain or lose a control.
 * @param {HTMLElement} from
 * @param {boolean} backwards
 */
function inTheWay(from, backwards) {
  const to = tabStop(from, backwards) ?? from;
  const way = new Range();
  way.setStart(backwards ? to : from, 0);
  way.setEnd(backwards ? from : to, 0);
  const problems = [...document.querySelectorAll("[data-problem]")];
  return problems.find((problem) => isBehind(problem) && way.intersectsNode(problem)) ?? null;
}

/**
 * Text on a problem's button was meant for a field, and an Enter after it not for the button.
 * @param {HTMLElement} control
 * @param {Stroke} stroke
 */
export const isAstray = (control, stroke) =>
  "text" in stroke && stroke.text.trim() !== "" && control.matches("[data-problem] button");

export class Typist {
  /** @param {HTMLElement} control */
  constructor(control) {
    /** @type {Stroke[]} */
    this.strokes = [];
    /** Focus goes along, until the student takes it elsewhere. */
    this.hasFocus = true;
    /** @type {"enter" | "switch" | null} What was done last, if its outcome is still to come. */
    this.awaits = null;
    /** @type {Element | null} Its answer was not accepted, so no text may go past it. */
    this.haltedAt = null;
    /** @type {Element | null} Its answer may be being checked. */
    this.judging = null;
    /** Enter found no field to move on to. */
    this.stranded = false;
    /** @type {Stroke[]} That Enter and the Tabs since, which say what blank text was meant for. */
    this.departure = [];
    this.at = control;
    this.home = homeOf(control);
  }

  /**
   * Return the problem, and the depth in it, for which the first held text was meant.
   * @param {Stroke[]} strokes
   */
  meantFor(strokes) {
    const first = strokes.findIndex((stroke) => "text" in stroke);
    const leaves = (/** @type {Stroke} */ stroke) =>
      "goTo" in stroke || ("key" in stroke && ["Enter", "Tab"].includes(stroke.key));
    const movesOn =
      this.awaits === "enter" || this.stranded || strokes.slice(0, first).some(leaves);
    const isPast = !this.at.matches("[data-field]") || this.haltedAt?.contains(this.at) === false;
    const { problem, depth } = this.home;
    return { problem, depth: depth + Number(movesOn || isPast) };
  }

  /**
   * Play what can be played.
   * @returns {Element | "done" | "stuck"} the problem to wait for; "stuck" if text has no field
   */
  play() {
    for (;;) {
      if (this.awaits && isBehind(this.home.problem)) return this.#waitFor(this.home.problem);
      this.#noteVerdict();
      if (!this.at.isConnected && !this.#goTo(this.at.id)) return "stuck";
      if (this.awaits === "enter") this.#moveOn();
      this.awaits = null;
      const [stroke] = this.strokes;
      if (!stroke) return "done";
      const awaited = awaitedBy(this.at, stroke);
      if (awaited) return this.#waitFor(awaited);
      const before = document.activeElement;
      if (!this.#perform(stroke)) return "stuck";
      this.strokes.shift();
      const focused = document.activeElement; // a button may have passed focus on
      if (focused !== before && focused instanceof HTMLElement && partOf(focused)) {
        this.at = focused;
      }
    }
  }

  /** Return the field at or above the cursor. */
  field() {
    if (this.at.isConnected && this.at.matches("[data-field]") && !this.haltedAt) return this.at;
    const { problem, depth } = this.home;
    const parts = [...(problem?.querySelectorAll("[data-place]") ?? [])].slice(0, depth + 1);
    const field = parts.at(-1)?.querySelector("[data-field]");
    return field instanceof HTMLElement ? chosenOf(field) : problem;
  }

  /** Say that the cursor has left its field for good, as a click elsewhere would have. */
  leave() {
    this.at.dispatchEvent(new CustomEvent("leave", { bubbles: true }));
  }

  /** @param {Element | null} problem */
  #waitFor(problem) {
    if (problem?.contains(this.at)) this.judging = partOf(this.at);
    return problem ?? "stuck";
  }

  #noteVerdict() {
    const part = this.judging;
    if (!part || isBehind(problemOf(part))) return;
    this.judging = null;
    if (part.matches(HALTED)) [this.haltedAt, this.home] = [part, homeOf(part)];
    else if (part === this.haltedAt) this.haltedAt = null;
  }

  #moveOn() {
    const part = partOf(this.at);
    const next = part?.matches("[data-passed]") ? part.nextElementSibling : null;
    const field = next?.querySelector("[data-field]");
    this.stranded = !field;
    if (!(field instanceof HTMLElement)) return;
    this.departure = [];
    this.#moveTo(chosenOf(field));
    // Typing replaces a short answer, but must not wipe out an essay.
    if (isTextBox(field)) {
      const end = field.value.length;
      field.setSelectionRange(field.closest(".box.textarea") ? end : 0, end);
    }
  }

  /** @param {string} id */
  #goTo(id) {
    const control = document.getElementById(id);
    if (control) this.#moveTo(control);
    return control !== null;
  }

  /** @param {HTMLElement} control */
  #moveTo(control) {
    const left = this.at;
    this.at = control;
    if (!this.haltedAt) this.home = homeOf(control, this.home.problem);
    if (this.hasFocus) control.focus();
    else left.dispatchEvent(new CustomEvent("leave", { bubbles: true, detail: control }));
  }

  /** @param {Stroke} stroke */
  #perform(stroke) {
    if ("goTo" in stroke) {
      this.departure = [];
      return this.#goTo(stroke.goTo);
    }
    const mayChange = this.#mayChange();
    if ("text" in stroke) {
      const presses = stroke.text === " " && this.at.matches("button");
      return mayChange && !this.stranded && (presses ? this.#press() : give(this.at, stroke.text));
    }
    if (!mayChange && stroke.key !== "Tab") return false;
    // A student who edits after Enter is mending that answer, and is not ahead of it.
    const skips = this.stranded && this.haltedAt && stroke.key === "Tab" && !stroke.shiftKey;
    if (skips) this.departure.push(stroke);
    else if (stroke.key !== "Enter") [this.stranded, this.departure] = [false, []];
    const event = new KeyboardEvent("keydown", { ...stroke, bubbles: true, cancelable: true });
    if (mayChange && !skips && !this.at.dispatchEvent(event)) return true;
    if (stroke.key === "Tab") return this.#tab(stroke.shiftKey);
    if (stroke.key === "Enter" && this.at.matches("button, a, summary")) return this.#press();
    const focused = respond(this.at, stroke);
    if (focused !== this.at) this.#moveTo(focused);
    return true;
  }

  #mayChange() {
    const inUse = !this.hasFocus && problemOf(this.at)?.contains(document.activeElement);
    return !inUse && (this.haltedAt?.contains(this.at) ?? true);
  }

  /** @param {boolean} backwards */
  #tab(backwards) {
    const stop = tabStop(this.at, backwards);
    if (stop) this.#moveTo(stop);
    if (stop instanceof HTMLInputElement && isTextBox(stop)) {
      stop.setSelectionRange(0, stop.value.length);
    }
    return stop !== null;
  }

  #press() {
    const safe = this.at.matches(SAFE_TO_PRESS);
    if (safe) this.at.click();
    return safe;
  }
}

/**
 * Return the problem that `control` is in or next to, and the depth of the answer at or above it.
 * @param {Element} control
 * @param {HTMLElement | null} [otherwise]
 */
function homeOf(control, otherwise = document.querySelector("[data-problem]")) {
  const problem = problemOf(control) ?? otherwise;
  const parts = [...(problem?.querySelectorAll("[data-place]") ?? [])];
  const reached = parts.filter(
    (part) =>
      part === control ||
      control.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_PRECEDING,
  );
  return { problem, depth: reached.length - 1 };
}
