// Gives the running page each new version of the problem. The page then does what it does for a new
// worker: it opens the stored work, and keeps the old view on screen until the runs have been made.
import "../../page/main.js";
import { begin, emit, hasNews, isPrompt, restart } from "../../page/core.js";
import { post } from "../../page/inbox.js";
import { select } from "../../page/keeping/journal.js";
import { applyLanguage } from "../../page/screen/language.js";
import { site } from "../../runtime/site.js";
import { forgetRenderings } from "../../shared/rich.js";

/** @typedef {import("./types").Show} Show */
/** @typedef {Record<string, any>} Json */

// How long a run of an older version may keep the newer one waiting, before it costs the worker.
// That is about what a new worker takes to start.
const PATIENCE_MS = 3000;

const facilities = Reflect.get(globalThis, "answertreePage");
const { listen, setting } = facilities;

/** @type {MessagePort} */
let desk;
/** @type {Show | undefined} */
let shown;
/** @type {Json | undefined} */
let pythonStatus;
/** @type {Map<string, Json>} */
const views = new Map();
let drawnFor = "";
let opened = false;
let impatience = 0;

/** @type {Promise<() => void>} preview_main.py hands over a function that starts the UI afresh. */
const uiReady = new Promise((resolve) => {
  facilities.offerAfresh = (/** @type {() => void} */ afresh) => setTimeout(resolve, 0, afresh);
});

facilities.setting = () => JSON.stringify({ ...JSON.parse(setting()), student: shown?.seed ?? "" });

facilities.listen = (/** @type {(messages: string) => boolean} */ receive) =>
  listen((/** @type {string} */ messages) => {
    const taken = receive(messages);
    JSON.parse(messages).forEach(overhear);
    return taken;
  });

/** @param {MessagePort} port */
export function follow(port) {
  desk = port;
  port.onmessage = async ({ data }) => show(data, await uiReady);
}

/**
 * @param {Show} next
 * @param {() => void} afresh
 */
function show(next, afresh) {
  const isRunning = pythonStatus?.status.state === "ready" && hasNews() && !isPrompt();
  if (isRunning) impatience ||= window.setTimeout(giveUpOnRun, PATIENCE_MS);
  const isSameWork = shown?.seed === next.seed && shown.assignment.id === next.assignment.id;
  [shown, site.assignment, opened] = [next, next.assignment, false];
  views.clear();
  if (next.pictures) replacePictures(next.pictures);
  if (!isSameWork) select(next.seed);

  const { due, language, problems } = next.assignment;
  const about = JSON.stringify([facilities.setting(), next.assignment.id, due, language]);
  if (about === drawnFor) begin(next.seed, false);
  else {
    drawnFor = about;
    applyLanguage();
    afresh();
    if (pythonStatus) post({ ...pythonStatus, type: "python" });
  }
  if (next.answers) replay(problems[0].id, next.answers);
  desk.postMessage({ number: next.number, busy: true }); // from here the page says how Python stands
}

function giveUpOnRun() {
  impatience = 0;
  restart();
}

/** @param {Json} event */
const record = (event) => emit(JSON.stringify(event));

/**
 * @param {string} problem
 * @param {string[]} answers
 */
function replay(problem, answers) {
  record({ type: "reset", problem });
  answers.forEach((value, depth) => {
    record({ type: "choose", problem, value, place: { above: answers.slice(0, depth) } });
  });
}

/** @param {Record<string, Blob>} pictures */
function replacePictures(pictures) {
  for (const [name, address] of Object.entries(site.pictures)) {
    URL.revokeObjectURL(address);
    delete site.pictures[name];
  }
  for (const [name, blob] of Object.entries(pictures)) site.pictures[name] = URL.createObjectURL(blob);
  forgetRenderings();
}

/** @param {Json} message one that the UI has just acted on */
function overhear(message) {
  if (message.type === "python") pythonStatus = message;
  const { reply } = message;
  if (!shown || !reply?.view) return;
  if (reply.gathered) {
    opened = true;
    clearTimeout(impatience);
    impatience = 0;
  }
  if (!opened) return;
  for (const view of reply.view.problems) views.set(view.id, view);
  document.querySelector("details.solution")?.setAttribute("open", "");
  /** @type {import("./types").Outcome} */
  const outcome = {
    number: shown.number,
    busy: Boolean(reply.run),
    traceback: [...views.values()].find(({ status }) => status === "error")?.traceback ?? "",
  };
  desk.postMessage(outcome);
}
