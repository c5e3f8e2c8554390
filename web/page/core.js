// The one place where requests to the core are made (see answertree/worksheet/protocol.py).
//
// The order is always the same: an event is stored, then sent; a state is stored, then a new answer
// is run. So the worker holds nothing that storage does not, and can be killed at any moment.
// The UI adds events and errands, and hears the replies. States and files, which can be megabytes,
// never enter it.
import { site, startPython } from "../runtime/index.js";
import { coachSettings } from "./coach/settings.js";
import { post } from "./inbox.js";
import { chosenFile, keepForDownload } from "./keeping/files.js";
import { awaitWrites } from "./keeping/disk.js";
import * as journal from "./keeping/journal.js";
import { address } from "./keeping/keys.js";
import { keepLastView, noteView } from "./keeping/last-view.js";
import { catalogue } from "./screen/language.js";

/** @typedef {Record<string, any>} Json */
/** @typedef {{ticket: number, request: Json, afterRuns: boolean}} Errand */

// The log already holds every event, so a state can wait for a pause.
const PAUSE_MS = 700;
// A view is kept sooner after a new answer, or a quick reload would begin with the one before.
const VIEW_DELAY_MS = 100;
// A download lets runs finish, since they give its scores, but not for longer than this.
const DOWNLOAD_PATIENCE_MS = 4000;
// A request that kills a fresh worker each time will not do better on a fourth.
const CRASHES_TOLERATED = 3;

/** One student's time on the page. */
class Visit {
  opened = false;
  sent = 0;
  /** @type {{key: string, problem: string, risky: boolean} | null} */
  run = null;
  unsaved = false;
  paused = false;
  othersWrote = false;
  viewKept = true;
  changed = -1;
  /** @type {Map<string, number>} The revision of each problem that the UI already has. */
  revisions = new Map();

  /**
   * @param {string} student
   * @param {boolean} fromFile
   */
  constructor(student, fromFile) {
    this.student = student;
    this.fromFile = fromFile;
  }
}

/** @type {ReturnType<typeof startPython>} */
let python;
let state = "loading";
let crashes = 0;
/** @type {Visit | null} */
let visit = null;
/** @type {Errand[]} */
let errands = [];
let tickets = 0;
/** @type {{op: string, excused: boolean} | null} */
let underWay = null;
const timers = { pause: 0, view: 0, others: 0 };

export function startCore() {
  python = startPython((status) => crashes < CRASHES_TOLERATED && setStatus(status));
  journal.onOtherTabs((what) => {
    if (what === "erased") post({ type: "erased" });
    else if (what === "cleared") advanceWith({ unsaved: true, paused: true });
    else after("others", what === "log" ? PAUSE_MS : 0, () => advanceWith({ othersWrote: true }));
  });
  // A tab that was frozen has heard nothing from the others.
  document.addEventListener("visibilitychange", () =>
    advanceWith(document.hidden ? { paused: true } : { othersWrote: true }),
  );
}

export function restart() {
  crashes = 0;
  python.restart();
}

/**
 * @param {string} student empty for nobody
 * @param {boolean} fromFile their ID is as a file of their work gave it
 */
export function begin(student, fromFile) {
  visit = student ? new Visit(student, fromFile) : null;
  errands = [];
  advance();
}

/**
 * @param {string} json an event
 * @returns {number} its place in the log, which replies count by
 */
export function emit(json) {
  const seq = journal.append(json);
  advance();
  return seq;
}

/**
 * Queue a request behind the events so far.
 * @param {string} json
 * @returns {number} the ticket on its reply
 */
export function ask(json) {
  const request = JSON.parse(json);
  const errand = { ticket: ++tickets, request, afterRuns: request.op === "download" };
  errands.push(errand);
  if (errand.afterRuns) {
    setTimeout(stopWaiting, DOWNLOAD_PATIENCE_MS, errand);
    if (visit) visit.othersWrote = true;
  }
  queueMicrotask(advance); // by then the UI knows the ticket
  return errand.ticket;
}

/** Whether the core has events to apply, or a run to make. */
export const hasNews = () => Boolean(visit && (journal.latestSeq() > visit.sent || visit.run));

/** Whether the core will answer an event soon, having no script to run first. */
export const isPrompt = () =>
  Boolean(visit?.opened) && [undefined, "events", "foresee", "save"].includes(underWay?.op);

/** @param {Errand} errand */
function stopWaiting(errand) {
  errand.afterRuns = false;
  if (errands.includes(errand) && underWay?.op === "run") {
    underWay.excused = true; // the next worker makes the file, and then this run again
    python.restart();
  }
}

/** @param {{state: string}} status */
function setStatus(status) {
  state = status.state;
  if (state !== "ready") loseWorker();
  post({ type: "python", status });
  advance();
}

/** The next worker starts empty, and must be given everything again. */
function loseWorker() {
  if (visit) Object.assign(visit, { opened: false, run: null });
}

/**
 * @param {keyof typeof timers} name
 * @param {number} delay
 * @param {() => void} act
 */
function after(name, delay, act) {
  clearTimeout(timers[name]);
  timers[name] = window.setTimeout(act, delay);
}

/** @param {Partial<Visit>} news */
function advanceWith(news) {
  if (visit) Object.assign(visit, news);
  advance();
}

function advance() {
  if (state === "failed") {
    for (const { ticket } of errands.splice(0)) post({ type: "reply", ticket, reply: null });
  }
  const next = underWay || state !== "ready" ? null : nextRequest();
  if (next) void exchange(next.request, next.ticket ? /** @type {Errand} */ (next) : null);
}

/** @returns {{request: Json, ticket?: number} | null} */
function nextRequest() {
  if (!visit) return errands.shift() ?? null;
  const { run } = visit;
  if (!visit.opened) return { request: { op: "open" } };
  if (journal.latestSeq() > visit.sent) return { request: { op: "events" } };
  if (visit.othersWrote) return { request: { op: "gather" } };
  const due = errands.findIndex((errand) => !(errand.afterRuns && run));
  if (due >= 0) return errands.splice(due, 1)[0];
  if (run) return { request: run.risky && visit.unsaved ? { op: "save" } : { op: "run", ...run } };
  if (!visit.paused) return null;
  visit.paused = false;
  keepView(); // before the state, so that the view is never the older
  return visit.unsaved ? { request: { op: "save" } } : null;
}

function keepView() {
  if (!visit || visit.viewKept || hasNews()) return;
  visit.viewKept = true;
  const { student } = visit;
  queueMicrotask(() => keepLastView(student)); // by then the latest reply has been painted
}

/**
 * @param {Json} request
 * @param {Errand | null} errand
 */
async function exchange(request, errand) {
  const [asking, { op }] = [visit, request];
  const call = (underWay = { op, excused: false });
  let outcome = null;
  try {
    const reads = op === "open" || op === "gather";
    if (asking && reads) asking.othersWrote = false;
    // Events logged while storage is read are sent afterwards; the core skips any that it has.
    if (asking && op === "open") asking.sent = journal.latestSeq();
    const stored = reads ? await journal.readAll(op === "open") : undefined;
    const whole = JSON.stringify({ ...request, ...supplement(request, asking), stored });
    if (request.risky) journal.markRunning(JSON.stringify(request));
    const limit = op === "run" ? site.assignment.timeLimit : undefined;
    const reply = JSON.parse(await python.call(whole, limit));
    if (op === "save" || op === "run") crashes = 0;
    if (asking === visit) outcome = take(request, reply, stored ?? []);
  } catch (error) {
    const reason = /** @type {{reason?: string}} */ (error).reason ?? "crash";
    if (asking === visit && op === "download" && errand) errands.unshift(errand);
    else if (asking === visit) outcome = { reply: null };
    if (op !== "run") countCrash();
    else if (asking === visit && !call.excused) blame(request, reason);
    loseWorker();
  }
  underWay = null;
  advance(); // first, so that the core works while the page paints
  if (outcome) post({ type: "reply", ticket: errand?.ticket ?? 0, ...outcome });
}

/**
 * What the UI leaves out of a request.
 * @param {Json} request
 * @param {Visit | null} asking
 */
function supplement(request, asking) {
  const { assignment } = site;
  if (request.op === "identify") return { assignment };
  if (request.op === "owner") return { assignment, file: chosenFile() };
  if (request.op === "import") return { file: chosenFile(), at: journal.now() };
  if (request.op === "coach" && request.do === "request") return catalogue();
  if (asking && request.op === "open") {
    const { student, fromFile } = asking;
    const coach = coachSettings(student);
    return { assignment, student, fromFile, coach, address, tab: journal.tabName() };
  }
  if (asking && request.op === "events") {
    const events = journal.eventsAfter(asking.sent);
    asking.sent = journal.latestSeq();
    return { events };
  }
  return {};
}

/**
 * Store what a reply gives to store, and return the UI's share of it.
 * @param {Json} request
 * @param {Json} whole
 * @param {journal.Stored[]} stored
 */
function take(request, { keep, file, ...reply }, stored) {
  if (!visit) return { reply };
  const seq = visit.sent;
  if (request.op === "open") Object.assign(visit, { opened: true, revisions: new Map() });
  if (request.risky) journal.markFinished(JSON.stringify(request));
  if (reply.gathered) journal.noteGathered(stored, reply.gathered);
  if (file) keepForDownload(file, reply.name);
  if (keep) {
    journal.keepState(keep);
    visit.unsaved = false;
    if (request.op === "import") awaitWrites(); // a file's work is in no log
  }
  if (request.op === "save") return null;
  if (reply.view) reply.view = takeView(visit, reply);
  if (reply.keeping?.id === "refused") visit = null; // nothing is stored under such an ID
  return { reply, seq };
}

/**
 * @param {Visit} ours
 * @param {Json} reply
 * @returns {Json} its view, without the problems that the UI already has
 */
function takeView(ours, { view, run, unsaved }) {
  /** @type {Json[]} */
  const problems = view.problems.filter(
    (/** @type {Json} */ { id, revision }) => ours.revisions.get(id) !== revision,
  );
  for (const { id, revision } of problems) ours.revisions.set(id, revision);
  noteView(view);
  if (problems.length) ours.viewKept = false;
  if (view.changed !== ours.changed || ours.run) after("view", VIEW_DELAY_MS, keepView);
  after("pause", PAUSE_MS, () => advanceWith({ paused: true }));
  Object.assign(ours, { run, unsaved, changed: view.changed });
  return { ...view, problems };
}

/**
 * @param {Json} run
 * @param {string} reason
 */
function blame({ problem, key }, reason) {
  if (reason !== "unavailable") {
    journal.append(JSON.stringify({ type: "stopped", problem, key, reason }));
  }
  journal.markRunning("");
}

function countCrash() {
  if (++crashes === CRASHES_TOLERATED) setStatus({ state: "failed" });
}
