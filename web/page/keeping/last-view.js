// The page as it was last drawn, to show before either Python is up. It lives in IndexedDB, where
// it cannot crowd answers out of localStorage, and losing it costs only a moment's wait.
import { version } from "../../runtime/version.js";
import { isListening, post, toJson } from "../inbox.js";
import { fillGroup, isGroup } from "../screen/blanks.js";
import { hasWork, prefixFor, readLogs, sameField } from "./journal.js";

const REGIONS = ["masthead", "problems", "hand-in"];
const STORE = "views";

/**
 * @typedef {object} LastView
 * @property {string} edition
 * @property {string} views the problems' views, as JSON
 * @property {string[]} regions HTML
 * @property {{value: string, checked: boolean}[]} fields what stood in them, which HTML lacks
 */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 */
async function withStore(mode, use) {
  try {
    if (!database) {
      const opening = indexedDB.open("answertree", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      database = settled(opening);
    }
    return await settled(use((await database).transaction(STORE, mode).objectStore(STORE)));
  } catch {
    return undefined;
  }
}

// A view from another build of the site could show the wrong question, or a picture that is gone.
const edition = () => JSON.stringify([version, document.documentElement.lang]);

/** @type {{status: string}[]} */
let latestViews = [];

/** @param {{status: string}[]} views of every problem, from the core's last reply */
export function noteViews(views) {
  latestViews = views;
}

/** @param {string} student */
export function keepLastView(student) {
  if (latestViews.some((view) => view.status === "loading")) return;
  /** @type {LastView} */
  const lastView = {
    edition: edition(),
    views: toJson(latestViews),
    regions: REGIONS.map(htmlOf),
    fields: fields().map(({ value, checked }) => ({ value, checked })),
  };
  withStore("readwrite", (store) => store.put(lastView, prefixFor(student)));
}

const fields = () =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-field]")]);

/** @param {string} student */
export function forgetLastView(student) {
  withStore("readwrite", (store) => store.delete(prefixFor(student)));
}

/** @param {string} id */
function htmlOf(id) {
  const region = /** @type {HTMLElement} */ (document.getElementById(id));
  // Cut from the text, since copying every formula's nodes would stall the page.
  const passing = region.querySelectorAll(".notes > *, .coach-place > *, .coach-ask");
  return [...passing].reduce((html, said) => html.replace(said.outerHTML, ""), region.innerHTML);
}

let shownEarly = "";

/** The views behind what was put on screen before the UI started, as JSON. */
export const viewsShownEarly = () => shownEarly;

/**
 * Hand a student's last view to the UI or, if that has not started, put it on screen.
 * @param {string} student
 */
export async function recallLastView(student) {
  if (!hasWork(student)) return;
  const lastView = await withStore("readonly", (store) => store.get(prefixFor(student)));
  const whole = typeof lastView?.views === "string" && lastView.regions?.length === REGIONS.length;
  if (!whole || lastView.edition !== edition()) return;
  if (isListening()) post({ type: "last-view", student, views: lastView.views });
  else await showEarly(lastView);
}

/**
 * Resolves once the view has been painted.
 * @param {LastView} lastView
 */
function showEarly(lastView) {
  shownEarly = lastView.views;
  document.documentElement.dataset.screen = "work";
  REGIONS.forEach((id, index) => {
    /** @type {HTMLElement} */ (document.getElementById(id)).innerHTML = lastView.regions[index];
  });
  fields().forEach((field, index) => Object.assign(field, lastView.fields?.[index]));
  // Typing that was logged after the view was kept.
  const typed = readLogs().events.filter((event) => event.place && typeof event.text === "string");
  for (const part of document.querySelectorAll("[data-place]")) {
    const problem = part.closest("[data-problem]")?.getAttribute("data-problem");
    const place = JSON.parse(part.getAttribute("data-place") ?? "");
    const latest = typed.filter((event) => sameField(event, { problem, place })).at(-1);
    const field = /** @type {HTMLInputElement | null} */ (
      part.querySelector("[data-field='text']")
    );
    if (latest && isGroup(part)) fillGroup(part, latest.text);
    else if (latest && field) field.value = latest.text;
  }
  return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}
