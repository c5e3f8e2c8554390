// Requests to the core in the worker (see answertree/worksheet/protocol.py). The UI says which to
// make; states and files, which can be megabytes, are added and taken off here and never enter it.
import { site, startPython } from "../runtime/index.js";
import { coachSettings } from "./coach/settings.js";
import { chosenFile, keepForDownload } from "./keeping/files.js";
import { post } from "./inbox.js";
import * as journal from "./keeping/journal.js";
import { catalogue } from "./screen/language.js";
import { noteViews } from "./keeping/last-view.js";
import { read } from "./keeping/storage.js";

/** @typedef {Record<string, any>} Json */

/** @type {ReturnType<typeof startPython>} */
let python;
let latestTicket = 0;
let sent = 0;
/** @type {Map<string, number>} The revision of each problem that the UI already has. */
const revisions = new Map();

export function startCore() {
  python = startPython((status) => post({ type: "python", status }));
}

export const restart = () => void python.restart();

/** Drop the reply to the request under way: its student has signed out. */
export const abandon = () => void latestTicket++;

/** @param {string} json a request, less what this module adds */
export async function request(json) {
  const ticket = ++latestTicket;
  const asked = JSON.parse(json);
  /** @param {Json} whole */
  const call = async (whole) => {
    const limit = whole.op === "run" ? site.assignment.timeLimit : undefined;
    const reply = await python.call(JSON.stringify(whole), limit);
    if (ticket !== latestTicket) throw new Error("Abandoned");
    return JSON.parse(reply);
  };
  let outcome;
  try {
    outcome = {
      type: "reply",
      reply: withoutKnownProblems(await (EXCHANGES[asked.op] ?? plain)(asked, call)),
    };
  } catch (error) {
    outcome = {
      type: "no-reply",
      reason: /** @type {{reason?: string}} */ (error).reason ?? "crash",
    };
  }
  if (ticket === latestTicket) post(outcome);
}

/** @typedef {(asked: Json, call: (whole: Json) => Promise<Json>) => Promise<Json>} Exchange */

/** @type {Exchange} */
const plain = (asked, call) => call(asked);

/** @type {Record<string, Exchange>} */
const EXCHANGES = {
  async open(asked, call) {
    await journal.reportInterruptions();
    const { events, sources, damaged } = journal.readLogs();
    const states = journal.readStates();
    sent = journal.latestSeq();
    const reply = await call({
      ...asked,
      assignment: site.assignment,
      coach: coachSettings(asked.student),
      states: states.map(([, text]) => text),
      events,
    });
    const unreadable = reply.unreadable ?? [];
    journal.noteAbsorbed([...sources, ...states.filter((_, index) => !unreadable.includes(index))]);
    revisions.clear();
    return { ...reply, damaged: damaged + unreadable.length };
  },

  events({ op, everyTab }, call) {
    const events = everyTab ? journal.readLogs().events : journal.eventsAfter(sent);
    sent = journal.latestSeq();
    return call({ op, events, tab: journal.tabName() });
  },

  async merge({ op, key }, call) {
    const state = read(key);
    return state === null ? {} : call({ op, state });
  },

  async save(asked, call) {
    const { state, applied } = await call(asked);
    journal.keepState(state, applied);
    return {};
  },

  import: (asked, call) => call({ ...asked, file: chosenFile() }),

  owner: (asked, call) => call({ ...asked, file: chosenFile(), assignment: site.assignment }),

  coach: (asked, call) => call(asked.do === "request" ? { ...asked, ...catalogue() } : asked),

  async download(asked, call) {
    const { file, name } = await call(asked);
    keepForDownload(file, name);
    return {};
  },
};

/** @param {Json} reply */
function withoutKnownProblems(reply) {
  if (!reply.view) return reply;
  noteViews(reply.view.problems);
  /** @type {Json[]} */
  const problems = reply.view.problems.filter(
    (/** @type {Json} */ problem) => revisions.get(problem.id) !== problem.revision,
  );
  for (const problem of problems) revisions.set(problem.id, problem.revision);
  return { ...reply, view: { ...reply.view, problems } };
}
