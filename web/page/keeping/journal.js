// One student's work in the browser's storage, under the names of keys.js. It is written to
// localStorage and to the disk's copy, and either alone restores it.
import { site } from "../../runtime/site.js";
import * as disk from "./disk.js";
import {
  address,
  besidePrefixFor,
  describeKey,
  familyPrefix,
  prefixFor,
  sharedPrefixFor,
} from "./keys.js";
import * as storage from "./storage.js";

/** @typedef {{tab: string, seq: number, at: number} & Record<string, any>} LoggedEvent */
/**
 * `Stored` of answertree/worksheet/keeping_protocol.py, with where it was found.
 * @typedef {object} Stored
 * @property {string} key
 * @property {string | null} address
 * @property {string} tab
 * @property {string} name
 * @property {string} text
 * @property {boolean} live
 * @property {boolean} onDisk
 */

// IndexedDB can hang. The page then goes on without it, and reads it if it ever answers.
const DISK_PATIENCE_MS = 3000;
// Left by Erase, so that a copy under another address does not bring the work back.
const APART = "apart";

let student = "";
let prefix = "";
let tab = "";
let seq = 0;
let heldSeq = 0;
let clock = 0;
/** @type {number | undefined} When the tab opened, until a state says what it knows. */
let since;
/** @type {LoggedEvent[]} */
let log = [];
/** @type {Stored[]} Other tabs' keys, to remove once this tab's stored state holds them. */
let spent = [];
/** @type {Stored[]} This very work, under other addresses. */
let copies = [];
/** @type {Map<string, string>} For a file made without Python, until this tab stores a state. */
let foundOnDisk = new Map();
let releaseTab = () => {};
/** @type {(what: "state" | "log" | "cleared" | "erased") => void} */
let hear = () => {};

/** @param {typeof hear} listener told what another tab has done to this student's keys */
export const onOtherTabs = (listener) => void (hear = listener);

/** @param {string} name */
const own = (name) => `${prefix}${tab}/${name}`;

/**
 * @param {string} key
 * @param {string} who
 */
function about(key, who, assignment = site.assignment.id) {
  const found = describeKey(key, who, assignment);
  const isAway = found && found.address !== address;
  return isAway && storage.read(prefixFor(who) + APART) ? null : found;
}

/** @param {string} who */
export const hasWork = (who, assignment = site.assignment.id) =>
  storage.keys("answertree").some((key) => about(key, who, assignment));

/** @param {string} who empty for nobody */
export function select(who) {
  releaseTab();
  [student, prefix] = [who, who && prefixFor(who)];
  tab = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  [seq, since, log, spent, copies] = [0, now(), [], [], []];
  const found = (foundOnDisk = new Map());
  if (who) readDisk(who).then((texts) => texts.forEach((text, key) => found.set(key, text)));
  // The lock shows other tabs that this one is alive: its keys stay, and its run is not blamed.
  const released = new Promise((resolve) => (releaseTab = () => resolve(null)));
  navigator.locks?.request(own("running"), () => released).catch(() => null);
}

export const tabName = () => tab;

export const latestSeq = () => seq;

/** The time, except that it never stands still or goes back: it is the order of events. */
export const now = () => (clock = Math.max(Date.now(), clock + 1));

/**
 * @param {string} key
 * @param {string | null} text null to remove it
 * @returns {boolean} whether localStorage took it
 */
function put(key, text) {
  if (!site.practice) text === null ? disk.remove(key) : disk.write(key, text);
  if (text !== null) return storage.write(key, text);
  storage.remove(key);
  return true;
}

/** @param {string} json an event, without `tab`, `seq` and `at` */
export function append(json) {
  const event = { ...JSON.parse(json), tab, seq: ++seq, at: now(), since };
  const last = log.at(-1);
  if (last?.type === "draft" && event.type === "draft" && sameField(last, event)) {
    event.over = log.pop()?.over;
  }
  log.push(event);
  put(own("log"), JSON.stringify(log));
  disk.awaitWrites();
  return seq;
}

/** @param {string} json events for the next visit to replay, in place of any held before */
export function holdBack(json) {
  /** @type {Record<string, any>[]} */
  const events = JSON.parse(json);
  const stamp = { tab: `${tab}+`, at: Math.max(Date.now(), clock + 1), since };
  const stamped = events.map((event) => ({ ...event, ...stamp, seq: ++heldSeq }));
  put(own("held"), events.length ? JSON.stringify(stamped) : null);
  disk.awaitWrites();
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

/**
 * Read all that may be this student's work, for the core to sort out.
 * @param {boolean} isOpening
 * @returns {Promise<Stored[]>}
 */
export async function readAll(isOpening) {
  const who = student;
  // Asked first, since a tab that is gone by now can write nothing more.
  const locks = await navigator.locks?.query().catch(() => null);
  const onDisk = await readDisk(who);
  const local = storage.keys("answertree").filter((key) => about(key, who));
  const stored = [];
  for (const key of new Set([...local, ...onDisk.keys()])) {
    const found = about(key, who);
    if (!found) continue;
    const lock = key.replace(/[^/]*$/, "running");
    // Without locks, a tab is taken for gone only by one that is starting.
    const held = locks ? locks.held?.some(({ name }) => name === lock) : !isOpening;
    const live = found.tab === tab || Boolean(held);
    if ((found.tab === tab && !isOpening) || (live && found.name === "held")) continue;
    for (const text of new Set([storage.read(key), onDisk.get(key) ?? null])) {
      if (text !== null) stored.push({ ...found, key, text, live, onDisk: text === onDisk.get(key) });
    }
  }
  return stored;
}

/** @param {string} who */
async function readDisk(who) {
  if (site.practice) return new Map();
  const reading = disk.read(familyPrefix(), (key) => about(key, who)).catch(() => []);
  const patience = new Promise((resolve) => setTimeout(resolve, DISK_PATIENCE_MS, null));
  const entries = await Promise.race([reading, patience]);
  if (entries === null) reading.then((late) => late.length && who === student && hear("state"));
  return new Map(/** @type {[string, string][] | null} */ (entries));
}

/**
 * The texts of one name that need no core to be known for this page's.
 * @param {string} name
 * @returns {any[]} those that are JSON, parsed
 */
export function readPlainly(name) {
  const local = storage.keys("answertree").map((key) => ({ key, text: storage.read(key) }));
  const found = [...local, ...Array.from(foundOnDisk, ([key, text]) => ({ key, text }))].flatMap(
    ({ key, text }) => {
      const where = about(key, student);
      return where ? [{ ...where, text }] : [];
    },
  );
  // The first release's keys count until a state from this address has taken them in.
  const hasState = found.some((each) => each.address === address && each.name === "state");
  const addresses = hasState ? [address] : [address, null];
  const ours = found.filter((each) => each.name === name && addresses.includes(each.address));
  return [...new Set(ours.map(({ text }) => text))].flatMap((text) => {
    try {
      return [JSON.parse(text ?? "")];
    } catch {
      return []; // damaged; the core will say so
    }
  });
}

/** Every tab's logged events, for use while the core is not there to replay them. */
export function loggedEvents(names = ["log"]) {
  /** @type {LoggedEvent[]} */
  const events = names.flatMap(readPlainly).flat().filter(isEvent);
  return events.sort((one, other) => one.at - other.at);
}

/** @param {any} event */
function isEvent(event) {
  const stamped = [event?.seq, event?.at].every(Number.isFinite) && typeof event.tab === "string";
  return (
    stamped && typeof event.type === "string" && (!event.place || Array.isArray(event.place.above))
  );
}

/**
 * @param {Stored[]} stored
 * @param {{spent: number[], copies: number[]}} gathered what the core made of it
 */
export function noteGathered(stored, gathered) {
  spent = gathered.spent.map((position) => stored[position]);
  copies = gathered.copies.map((position) => stored[position]);
}

/** @param {{state: string, applied: number}} keep */
export function keepState({ state, applied }) {
  if (!put(own("state"), state)) return;
  [log, since, foundOnDisk] = [eventsAfter(applied), undefined, new Map()];
  put(own("log"), log.length ? JSON.stringify(log) : null);
  storage.remove(own("ran"));
  spent.splice(0).forEach(discard);
}

/** @param {Stored} stored removed only where it is still as it was read */
function discard({ key, text, onDisk }) {
  if (storage.read(key) === text) storage.remove(key);
  if (onDisk) disk.remove(key);
}

/** @param {string} run as JSON; empty when it is over */
export function markRunning(run) {
  if (run) storage.write(own("running"), run);
  else storage.remove(own("running"));
}

/**
 * Another tab makes the same run, and may be closed in the middle of it.
 * @param {string} run as JSON
 */
export function markFinished(run) {
  storage.write(own("ran"), run);
  markRunning("");
}

export const hasCopies = () => copies.length > 0;

/** @param {boolean} withCopies also those under other addresses, which may be in use there */
export function erase(withCopies) {
  // Other tabs hold the work in memory, and would store it again unless told.
  storage.write(`${prefix}erased`, tab);
  if (withCopies) copies.forEach(discard);
  eraseUnder(prefix);
  storage.remove(`${sharedPrefixFor(student)}coach`);
  for (const key of storage.keys(besidePrefixFor(student))) storage.remove(key);
  if (hasWork(student) || (hasCopies() && !withCopies)) storage.write(prefix + APART, "1");
}

/** This tab's keys alone: a sleeping tab hears of an Erase late, when there may be new work. */
export const eraseOwn = () => eraseUnder(own(""));

/** @param {string} start */
function eraseUnder(start) {
  foundOnDisk = new Map();
  for (const key of storage.keys(start)) if (key !== prefix + APART) storage.remove(key);
  disk.removeAll(start);
}

window.addEventListener("storage", ({ key, newValue }) => {
  if (!prefix || (key !== null && !key.startsWith(prefix))) return;
  const name = key?.slice(key.lastIndexOf("/") + 1);
  if (newValue === null) {
    if (!storage.keys(prefix).some((each) => each.endsWith("/state"))) hear("cleared");
  } else if (name === "state" || name === "log" || name === "erased") hear(name);
});
