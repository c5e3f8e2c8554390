// Keeps the preview in step with the file that is being edited. See teaching/desk/previewing.py.
import { offer, post } from "../bridge.js";
import { result } from "../editor/changes.js";
import * as store from "../keeping/store.js";
import { take } from "../runtime/index.js";
import { Frame } from "./frame.js";

/** @typedef {Record<string, any>} Json */
/** @typedef {{folder: string, problem: number, opened: string, seed: string}} Subject */

// Shorter than a pause for thought, and longer than the time between two keys.
const PAUSE_MS = 150;

/** @type {Frame | undefined} */
let frame;
/** @type {Subject | undefined} */
let subject;
/** @type {string[] | undefined} */
let answers;
/** @type {Record<string, string>} */
let paths = {};
/** @type {unknown[]} The names and contents of the pictures that the frame has. */
let pictured = [];
let packages = "";
let onShow = "";
let number = 0;
let [pause, asking, outdated] = [0, false, false];

// It is busy from an edit until the page has shown all that follows from it.
const slot = Object.assign(document.createElement("div"), { id: "preview", ariaBusy: "true" });

/** @param {import("./types").Start} wheels */
function startFrame(wheels = { parts: {}, wheels: {} }) {
  frame?.remove();
  [frame, onShow, pictured] = [new Frame(hear, wheels, startAgain), "", []];
  slot.append(frame.element);
  if (!slot.isConnected) document.getElementById("preview-pane")?.append(slot);
  frame.started.catch((error) => {
    dropFrame(); // the next edit tries again
    report({ faults: [{ message: `The preview could not start. ${error.message}` }] });
  });
  return frame;
}

function dropFrame() {
  frame?.remove();
  [frame, packages] = [undefined, ""];
}

function startAgain() {
  dropFrame();
  void refresh();
}

/** @param {Json} news */
const report = (news) => post({ type: "write.previewed", ...news });

async function refresh() {
  outdated = true;
  if (asking) return;
  asking = true;
  while (outdated && subject) {
    outdated = false;
    try {
      await showLatest(subject);
    } catch (error) {
      report({ faults: [{ message: /** @type {Error} */ (error).message }], behind: true });
    }
  }
  asking = false;
}

/** @param {Subject} wanted */
async function showLatest(wanted) {
  const { seed, ...place } = wanted;
  if (!frame) startFrame();
  const showing = await result({ op: "previewing.show", ...place });
  const { faults, assignment, seeds, notes } = showing;
  if (assignment && showing.packages !== packages) {
    startFrame(await wheelsOf(place.folder));
    packages = showing.packages;
  }
  if (outdated) return;
  // While a line is half typed, the last version that could be read stays on show.
  const identity = JSON.stringify(wanted);
  const behind = !assignment || (faults.length > 0 && onShow === identity && !answers);
  number++;
  report({ faults, seeds, notes, behind });
  if (behind) {
    slot.dataset.begun = "";
    return slot.removeAttribute("aria-busy");
  }
  const chosen = seed || String(seeds[0] ?? 1);
  frame?.show({ number, assignment, seed: chosen, answers, ...newPictures(showing) });
  [onShow, answers, paths] = [identity, undefined, faults.length ? {} : showing.paths];
}

/** @param {string} folder */
async function wheelsOf(folder) {
  const wheels = await result({ op: "previewing.wheels", folder });
  const blobs = Object.keys(wheels).map(async (name) => [name, new Blob([await take(`out/${name}`)])]);
  return { wheels, parts: Object.fromEntries(await Promise.all(blobs)) };
}

/** @param {Json} showing */
function newPictures(showing) {
  /** @type {[string, [string, string]][]} */
  const entries = Object.entries(showing.pictures);
  const present = entries.flatMap(([name, [path]]) => [name, store.content(`work/${path}`)]);
  if (present.length === pictured.length && present.every((each, i) => each === pictured[i])) return {};
  pictured = present;
  const blobs = entries.map(([name, [path, type]]) => [
    name,
    new Blob([store.content(`work/${path}`) ?? ""], { type }),
  ]);
  return { pictures: Object.fromEntries(blobs) };
}

/** @param {import("./types").Outcome} outcome */
function hear(outcome) {
  slot.dataset.begun = "";
  if (outcome.number !== number || outcome.busy) return;
  if (!pause && !asking) slot.removeAttribute("aria-busy");
  performance.mark("answertree:preview");
  report({ crash: crashIn(String(outcome.traceback)) });
}

/** @param {string} traceback */
function crashIn(traceback) {
  const [, name, line] = [...traceback.matchAll(/^ {2}File "(.*)", line (\d+)/gm)].at(-1) ?? [];
  if (!Object.hasOwn(paths, name)) return null;
  const message = traceback.split("\n").filter((each) => !/^( {2}|Traceback )/.test(each));
  return { path: paths[name], line: Number(line), message: message.join(" ") };
}

store.watch((changed) => {
  if (!subject || !changed.some((path) => path.startsWith("work/"))) return;
  slot.setAttribute("aria-busy", "true");
  clearTimeout(pause);
  pause = window.setTimeout(() => {
    pause = 0;
    void refresh();
  }, PAUSE_MS);
});

offer({
  // Once the tab has been painted, and while the other Python is still starting.
  startPreview: () => void setTimeout(() => frame ?? startFrame()),
  /** @type {(next: Subject, replayed: string[] | null) => void} */
  preview(next, replayed) {
    if (!replayed && JSON.stringify(next) === JSON.stringify(subject)) return;
    [subject, answers] = [next, replayed ?? undefined];
    slot.setAttribute("aria-busy", "true");
    queueMicrotask(refresh);
  },
});
