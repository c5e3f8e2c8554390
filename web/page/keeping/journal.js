// One student's work in localStorage. Each tab writes only keys of its own, so tabs never race:
//
//   answertree/ASSIGNMENT/STUDENT/TAB/log      events that its state does not hold yet
//   answertree/ASSIGNMENT/STUDENT/TAB/state    the core's state
//   answertree/ASSIGNMENT/STUDENT/TAB/running  a run that has never been seen to finish
//
// A new tab reads them all, and clears away the others' once its own state holds them.
import { site } from "../../runtime/index.js";
import { post } from "../inbox.js";
import * as storage from "./storage.js";

/** @typedef {{tab: string, seq: number, at: number} & Record<string, any>} LoggedEvent */

export const assignmentPrefix = `answertree/${encodeURIComponent(site.assignment.id)}/`;

let prefix = "";
let tab = "";
let seq = 0;
/** @type {LoggedEvent[]} */
let log = [];
/** @type {Map<string, string>} Other tabs' keys that the core has taken in, as they were read. */
let absorbed = new Map();
let releaseTab = () => {};

/**
 * The same spelling as `answertree.files.normal_id`.
 * @param {string} student
 */
export const normalId = (student) => student.normalize("NFKC").trim().toLowerCase();

/** @param {string} student */
export const prefixFor = (student) =>
  `${assignmentPrefix}${encodeURIComponent(normalId(student))}/`;

/** @param {string} student */
export const hasWork = (student) => storage.keys(prefixFor(student)).length > 0;

/** @param {string} name */
const own = (name) => `${prefix}${tab}/${name}`;

/** @param {string} name */
const ofEveryTab = (name) => storage.keys(prefix).filter((key) => key.endsWith(`/${name}`));

/** @param {string} student empty for nobody */
export function select(student) {
  releaseTab();
  prefix = student && prefixFor(student);
  tab = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join(
    "",
  );
  [seq, log, absorbed] = [0, [], new Map()];
  // The lock shows other tabs that this one is alive, so that its run was not interrupted.
  const released = new Promise((resolve) => (releaseTab = () => resolve(null)));
  navigator.locks?.request(own("running"), () => released).catch(() => null);
}

/** @param {string} json an event, without `tab`, `seq` and `at` */
export function append(json) {
  const event = { ...JSON.parse(json), tab, seq: ++seq, at: Date.now() };
  const last = log.at(-1);
  if (last?.type === "draft" && event.type === "draft" && sameField(last, event)) log.pop();
  log.push(event);
  storage.write(own("log"), JSON.stringify(log));
}

/**
 * @param {Record<string, any>} one
 * @param {Record<string, any>} other
 */
export function sameField(one, other) {
  const above = [one, other].map((event) => JSON.stringify(event.place.above));
  return one.problem === other.problem && above[0] === above[1];
}

/** @param {number} sent */
export const eventsAfter = (sent) => log.filter((event) => event.seq > sent);

export const latestSeq = () => seq;

export const tabName = () => tab;

/** @param {string | null} text */
function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

/** @param {any} event */
function isEvent(event) {
  const stamped = [event?.seq, event?.at].every(Number.isFinite) && typeof event.tab === "string";
  return (
    stamped && typeof event.type === "string" && (!event.place || Array.isArray(event.place.above))
  );
}

/** Read every tab's log. */
export function readLogs() {
  /** @type {Map<string, string>} */
  const sources = new Map();
  const events = [...log];
  let damaged = 0;
  for (const key of ofEveryTab("log").filter((key) => key !== own("log"))) {
    const text = storage.read(key) ?? "[]";
    const theirs = parse(text);
    const readable = Array.isArray(theirs) ? theirs.filter(isEvent) : [];
    events.push(...readable);
    if (readable.length === theirs?.length) sources.set(key, text);
    else damaged++;
  }
  return { events: inOrder(events), sources, damaged };
}

/**
 * By the clock, except that a clock set back must not reorder one tab's events.
 * @param {LoggedEvent[]} events each tab's in the order logged
 */
function inOrder(events) {
  /** @type {Map<string, number>} */
  const latest = new Map();
  const timed = events.map((event) => {
    const time = Math.max(event.at, latest.get(event.tab) ?? 0);
    latest.set(event.tab, time);
    return { event, time };
  });
  return timed.sort((one, other) => one.time - other.time).map(({ event }) => event);
}

/** @returns {[key: string, text: string][]} */
export const readStates = () => ofEveryTab("state").map((key) => [key, storage.read(key) ?? ""]);

/** Log a `stopped` event for each run that a tab, now gone, began and never finished. */
export async function reportInterruptions() {
  const [markers, askingTab] = [ofEveryTab("running"), tab];
  if (!markers.length) return;
  const locks = await navigator.locks?.query().catch(() => null);
  if (askingTab !== tab) return;
  for (const key of markers.filter((key) => !locks?.held?.some((lock) => lock.name === key))) {
    const text = storage.read(key);
    const run = parse(text);
    if (text === null || typeof run?.key !== "string" || absorbed.has(key)) continue;
    append(
      JSON.stringify({
        type: "stopped",
        problem: run.problem,
        key: run.key,
        reason: "interrupted",
      }),
    );
    absorbed.set(key, text);
  }
}

/** @param {Iterable<[key: string, text: string]>} sources */
export function noteAbsorbed(sources) {
  for (const [key, text] of sources) if (!key.startsWith(own(""))) absorbed.set(key, text);
}

/**
 * @param {string} state
 * @param {Record<string, number>} applied
 */
export function keepState(state, applied) {
  if (!storage.write(own("state"), state)) return;
  log = eventsAfter(applied[tab] ?? 0);
  if (log.length) storage.write(own("log"), JSON.stringify(log));
  else storage.remove(own("log"));
  for (const [key, text] of absorbed) if (storage.read(key) === text) storage.remove(key);
  absorbed.clear();
}

/** @param {string} run as JSON; empty when it has finished */
export function markRunning(run) {
  if (run) storage.write(own("running"), run);
  else storage.remove(own("running"));
}

/** The view's `changed` at the last download. */
export const downloaded = () => storage.read(`${prefix}downloaded`) ?? "";

/** @param {string} changed */
export const noteDownloaded = (changed) => void storage.write(`${prefix}downloaded`, changed);

export function erase() {
  // Other tabs hold the work in memory, and would store it again unless told.
  storage.write(`${prefix}erased`, tab);
  for (const key of storage.keys(prefix)) storage.remove(key);
}

/** @param {string} key */
const isOurStudents = (key) => prefix !== "" && key.startsWith(prefix);

window.addEventListener("storage", ({ key, newValue }) => {
  if (key === null || newValue === null) {
    // Cleared from outside, or by a tab that has taken this one's work in.
    if (prefix && (key === null || isOurStudents(key)) && !ofEveryTab("state").length)
      post({ type: "cleared" });
  } else if (isOurStudents(key)) {
    const name = key.slice(key.lastIndexOf("/") + 1);
    if (name === "state") post({ type: "other-tab", key });
    else if (name === "erased" || name === "downloaded") post({ type: name });
  }
});
