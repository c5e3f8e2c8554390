// The page as it was last drawn, to show before either Python is up. It lives in IndexedDB, where
// it cannot crowd answers out of localStorage, and losing it costs only a moment's wait.
import { site } from "../../runtime/site.js";
import { version } from "../../runtime/version.js";
import { isListening, post, toJson } from "../inbox.js";
import { fillGroup, isGroup } from "../screen/blanks.js";
import { database, settled } from "./database.js";
import { offerFirstView } from "./first-view.js";
import { hasWork, loggedEvents, sameField } from "./journal.js";
import { prefixFor, sharedPrefixFor } from "./keys.js";

const REGIONS = ["masthead", "problems", "hand-in"];
// What may no longer be so at the next visit.
const PASSING = ".notes > *, .saved > *, .coach-place > *, .coach-ask";

/**
 * @typedef {object} LastView
 * @property {string} edition
 * @property {string} views the problems' views, as JSON
 * @property {object | null} total
 * @property {string[]} regions HTML
 * @property {{value: string, checked: boolean}[]} fields what stood in them, which HTML lacks
 */

const transact = database("answertree", "views", "relaxed");

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 */
const withStore = (mode, use) => transact(mode, (store) => settled(use(store))).catch(() => null);

// A view from another build may show the wrong question, or lack what this UI draws.
const edition = () => JSON.stringify([version, document.documentElement.lang]);

/** @type {{problems: {status: string}[], total: object | null}} */
let latestView = { problems: [], total: null };

/** @param {typeof latestView} view from the core's last reply */
export function noteView(view) {
  latestView = view;
}

/** @param {string} student */
export function keepLastView(student) {
  if (site.practice || latestView.problems.some((view) => view.status === "loading")) return;
  /** @type {LastView} */
  const lastView = {
    edition: edition(),
    views: toJson(latestView.problems),
    total: latestView.total,
    regions: REGIONS.map(htmlOf),
    fields: fields().map(({ value, checked }) => ({ value, checked })),
  };
  withStore("readwrite", (store) => store.put(lastView, prefixFor(student)));
}

const fields = () =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-field], #signed-in")]);

/** @param {string} student */
export function forgetLastView(student) {
  for (const key of [prefixFor(student), sharedPrefixFor(student)]) {
    withStore("readwrite", (store) => store.delete(key));
  }
}

/** @param {string} id */
function htmlOf(id) {
  const region = /** @type {HTMLElement} */ (document.getElementById(id));
  // Cut from the text, since copying every formula's nodes would stall the page.
  const passing = region.querySelectorAll(PASSING);
  return [...passing].reduce((html, said) => html.replace(said.outerHTML, ""), region.innerHTML);
}

/** @param {LastView} lastView */
const viewIn = ({ views, total }) => ({ problems: JSON.parse(views), total });

/** @type {object | null} */
let shownEarly = null;

/** The view behind what was put on screen before the UI started, if any. */
export const viewShownEarly = () => shownEarly;

/**
 * Hand a student's last view to the UI or, if that has not started, put it on screen.
 * With none, their first view may follow later.
 * @param {string} student
 */
export async function recallLastView(student) {
  if (!hasWork(student)) return offerFirstView(student);
  const lastView = await withStore("readonly", (store) => store.get(prefixFor(student)));
  const whole = typeof lastView?.views === "string" && lastView.regions?.length === REGIONS.length;
  if (!whole || lastView.edition !== edition()) return offerFirstView(student);
  if (isListening()) post({ type: "last-view", student, view: viewIn(lastView) });
  else await showEarly(lastView);
}

/**
 * Resolves once the view has been painted.
 * @param {LastView} lastView
 */
function showEarly(lastView) {
  shownEarly = viewIn(lastView);
  document.documentElement.dataset.screen = "work";
  REGIONS.forEach((id, index) => {
    /** @type {HTMLElement} */ (document.getElementById(id)).innerHTML = lastView.regions[index];
  });
  fields().forEach((field, index) => Object.assign(field, lastView.fields?.[index]));
  // Typing that was logged after the view was kept.
  const typed = loggedEvents().filter((event) => event.place && typeof event.text === "string");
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
