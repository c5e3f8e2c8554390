// Every key has a place to go. Where a key would land can depend on a check that has not ended, or
// on a page that is still starting. Such a key is held, with all that follow it, and played back
// when the page has caught up. Text that then finds no field is kept as a draft.
import { isListening, post } from "../../inbox.js";
import { append, holdBack } from "../../keeping/journal.js";
import { releasePainting } from "../screen.js";
import { isEditing, isTextBox, strokeOf, type, written } from "./strokes.js";
import { Tray } from "./tray.js";
import { Typist, awaitedBy, isAstray, problemOf } from "./typist.js";

/** @typedef {{typist: Typist, tray?: Tray, awaited?: Element, closing?: number}} Queue */

// A wait shorter than this goes unseen, as in the tray's style.
const NOTICED_MS = 250;
// When a field turns out not to come, the rest of its text is still on its way from the fingers.
const PAUSE_MS = 900;

/** @type {Set<Queue>} At most one has focus; the student has clicked away from the others. */
const queues = new Set();
/** @type {Queue | null} */
let playing = null;
/** @type {(() => void) | null} */
let whenPlayed = null;
let declined = false; // the student chose not to wait, until the page next catches up
let stored = "[]";

export function holdKeys() {
  addEventListener("keydown", onKey, true);
  addEventListener("beforeinput", onText, true);
  addEventListener("mousedown", onElsewhere, true);
  addEventListener("focusin", onElsewhere, true);
  const attributeFilter = ["data-behind", "aria-busy", "data-python", "data-screen"];
  new MutationObserver(playAll).observe(document, { subtree: true, attributeFilter });
}

/**
 * The UI has acted on a key, and those that follow must wait for what comes of it.
 * @param {HTMLElement} field
 * @param {string} key
 */
export function awaitOutcome(field, key) {
  const isPending = key === "Enter" || problemOf(field)?.hasAttribute("data-behind");
  if (!isPending || !isWorthWaiting()) return;
  const { typist } = playing ?? attended() ?? begin(field);
  typist.awaits = key === "Enter" ? "enter" : "switch";
  typist.departure = key === "Enter" ? [{ key, shiftKey: false, ctrlKey: false }] : [];
}

/**
 * Act once every held key has been played or, if asked a second time, at once.
 * @param {() => void} act
 */
export function afterHeldKeys(act) {
  const impatient = whenPlayed !== null;
  whenPlayed = act;
  if (impatient) stopHolding();
  else playAll();
}

/** Keep all held text as drafts. */
export function stopHolding() {
  for (const queue of queues) keep(queue);
  playAll();
}

const attended = () => [...queues].find(({ typist }) => typist.hasFocus);

const isWorthWaiting = () => !declined && document.documentElement.dataset.python !== "failed";

/** @param {HTMLElement} control */
function begin(control) {
  /** @type {Queue} */
  const queue = { typist: new Typist(control) };
  queues.add(queue);
  return queue;
}

/**
 * Return the queue that a stroke must join, if it cannot act at once.
 * @param {HTMLElement} target
 * @param {import("./strokes.js").Stroke} stroke
 */
function queueFor(target, stroke) {
  if (playing || target.closest("dialog")) return undefined;
  releasePainting();
  playAll();
  // Playing may have moved focus, and the key goes where focus is.
  const focused = document.activeElement;
  const control = focused instanceof HTMLElement && focused !== document.body ? focused : target;
  // Even with no waiting, text needs somewhere to go.
  const waits = (isWorthWaiting() || "text" in stroke) && awaitedBy(control, stroke);
  const cannotAct = waits || isAstray(control, stroke);
  return attended() ?? (cannotAct ? begin(control) : undefined);
}

/** @param {Queue} queue */
function trayOf(queue) {
  if (!queue.tray) {
    const tray = (queue.tray = new Tray(playAll));
    setTimeout(() => attended() === queue && tray.box.focus({ preventScroll: true }), NOTICED_MS);
  }
  return queue.tray;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const stroke = strokeOf(event);
  const queue = stroke && queueFor(/** @type {HTMLElement} */ (event.target), stroke);
  if (!stroke || !queue) return;
  event.stopImmediatePropagation();
  const tray = trayOf(queue);
  if ("text" in stroke || (isEditing(stroke) && tray.box.value)) {
    tray.box.focus({ preventScroll: true }); // and the browser types there
  } else {
    event.preventDefault();
    const strokes = add(queue, stroke).slice(-2);
    if (strokes.filter((each) => "key" in each && each.key === "Escape").length === 2) {
      declined = true;
      keep(queue);
    }
  }
  if (queue.closing && queues.has(queue)) keepAfterPause(queue);
  // Not before the browser has typed the key.
  if ("text" in stroke) show(queue);
  else playAll();
}

/**
 * Text can come with no key: dictated, pasted from a menu, or chosen on a phone.
 * @param {InputEvent} event
 */
function onText(event) {
  const field = /** @type {HTMLElement} */ (event.target);
  if (!isTextBox(field)) return;
  const queue = queueFor(field, { text: event.data ?? "" });
  if (!queue) return;
  const adds = event.data && event.cancelable && field.selectionStart === field.selectionEnd;
  if (!adds) return keep(queue); // the student is back at work on this field
  event.preventDefault();
  const { box } = trayOf(queue);
  box.focus({ preventScroll: true });
  type(box, event.data);
}

/**
 * @param {Queue} queue
 * @param {import("./strokes.js").Stroke[]} more
 */
function add({ typist, tray }, ...more) {
  typist.strokes.push(...(tray?.take() ?? []), ...more);
  return typist.strokes;
}

/** @param {Event} event a press or an arrival of focus, which the held keys did not bring about */
function onElsewhere(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const queue = attended();
  if (playing || target.closest(".held")) return;
  const problem = problemOf(target);
  if (event.type === "focusin" ? target === queue?.typist.at : !problem) return;
  const isOnItsWay = problem === queue?.typist.home.problem && target.matches("[data-locked] [id]");
  if (queue?.tray && isOnItsWay) {
    if (event.type === "focusin") add(queue, { goTo: target.id });
    return;
  }
  for (const each of queues) {
    if (!each.tray || each.closing || each.typist.home.problem === problem) keep(each, false);
  }
  if (!queue || !queues.has(queue)) return;
  queue.typist.hasFocus = false;
  queue.tray?.element.setAttribute("inert", "");
}

function playAll() {
  if (playing) return;
  const signedOut = document.documentElement.dataset.screen !== "work";
  for (const queue of queues) {
    if (signedOut) keep(queue);
    else if (!queue.closing && !queue.tray?.composing) play(queue);
  }
  queues.forEach(show);
  declined &&= document.querySelector("[data-behind]") !== null;
  store();
  if (whenPlayed && ![...queues].some(({ tray }) => tray)) {
    const act = whenPlayed;
    whenPlayed = null;
    act();
  }
}

/** @param {Queue} queue */
function play(queue) {
  const { typist, tray } = queue;
  playing = queue;
  try {
    let outcome = typist.play();
    // Text stays in the tray, where it can be edited, until it can go somewhere.
    if (outcome === "done" && tray?.box.value) {
      const awaited = awaitedBy(typist.at, { text: tray.box.value });
      if (!awaited) add(queue);
      outcome = awaited ?? typist.play();
    }
    if (outcome === "done") end(queue);
    else if (outcome !== "stuck" && isWorthWaiting()) queue.awaited = outcome;
    else if (typist.hasFocus && eventFor(queue).length) keepAfterPause(queue);
    else keep(queue);
  } finally {
    playing = null;
  }
}

/** @param {Queue} queue */
function show({ typist, tray, awaited, closing }) {
  if (!tray) return;
  const problem = closing ? typist.home.problem : awaited;
  if (problem?.getAttribute("aria-busy") === "false") problem.setAttribute("aria-busy", "true");
  const field = typist.field();
  tray.show(typist.strokes, field?.closest(".box") ?? field ?? typist.at);
}

/** @param {Queue} queue */
function keepAfterPause(queue) {
  clearTimeout(queue.closing);
  trayOf(queue).box.focus({ preventScroll: true });
  queue.closing = window.setTimeout(() => {
    keep(queue);
    playAll();
  }, PAUSE_MS);
}

/** @param {Queue} queue */
function end(queue, returnsFocus = true) {
  const { typist, tray } = queue;
  queues.delete(queue);
  clearTimeout(queue.closing);
  if (!typist.hasFocus) typist.leave();
  else if (returnsFocus && tray?.hasFocus()) {
    (typist.at.isConnected && !queue.closing ? typist.at : typist.field())?.focus();
  }
  tray?.element.remove();
}

/**
 * The event that would keep a queue's text.
 * @param {Queue} queue
 */
function eventFor({ typist, tray }) {
  const strokes = [...typist.strokes, { text: tray?.box.value ?? "" }];
  const text = written([...typist.departure, ...strokes]);
  const { problem, depth } = typist.meantFor(strokes);
  return text && problem ? [{ type: "ahead", problem: problem.dataset.problem, depth, text }] : [];
}

/** @param {Queue} queue */
function keep(queue, returnsFocus = true) {
  const events = eventFor(queue);
  end(queue, returnsFocus);
  for (const event of events) {
    if (isListening()) post({ ...event, type: "click", action: "keep-ahead" });
    else append(JSON.stringify(event));
  }
  store();
}

/** Held text is work too, so it must outlive the tab. */
function store() {
  const events = JSON.stringify([...queues].flatMap(eventFor));
  if (events !== stored) holdBack((stored = events));
}
