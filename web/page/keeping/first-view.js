// With a pool, the site has each variant's view as Python draws it for a student with no work.
// It is only a head start: whenever there is a doubt or a failure, the page waits for Python.
import { embedded, site } from "../../runtime/site.js";
import { post } from "../inbox.js";
import { chosenFile } from "./files.js";
import { readAll, tabName } from "./journal.js";
import { address, idKey, plainId } from "./keys.js";

/** @typedef {{digest: string, seed: string}} Place */
/** @typedef {{problems: {id: string, parts: {place: Place}[]}[]}} View */

// All that a tab stores before Python has come.
const EVENTS = ["log", "held"];
// Download, and text typed for a question that is yet to come: neither changes what is asked.
const IN_NO_FIELD = ["settle", "ahead"];

/**
 * Hand the UI this student's first view, unless they have work that it does not show.
 * @param {string} student
 */
export function offerFirstView(student) {
  if (site.firstViews && !site.practice) offer(student).catch(console.info);
}

/** @param {string} student */
async function offer(student) {
  const tab = tabName();
  // The core may refuse another ID, and nobody should begin work under a slip of the finger.
  const pattern = new RegExp(`^(?:${site.assignment.idPattern || ".+"})$`, "i");
  if (!pattern.test(plainId(student))) return;
  const [stored, view] = await Promise.all([readAll(true), seedFor(student).then(viewOf)]);
  const isEarly = stored.every((each) => EVENTS.includes(each.name) && each.address === address);
  if (chosenFile() || !isEarly) return;
  const events = stored.flatMap(({ text }) => JSON.parse(text));
  if (view && tab === tabName() && events.every((event) => wasMadeOn(view, event))) {
    post({ type: "last-view", student, view });
  }
}

/**
 * The UI shows such an event over the view, so a reload before Python has come loses nothing.
 * @param {View} view
 * @param {Record<string, any>} event
 */
function wasMadeOn(view, { type, problem, place }) {
  if (IN_NO_FIELD.includes(type)) return true;
  const first = view.problems.find(({ id }) => id === problem)?.parts[0];
  if (!first || place?.above.length !== 0) return false;
  return place.digest === first.place.digest && place.seed === first.place.seed;
}

/**
 * `Assignment.seed_for`; tests/files/samples/pool-seeds.json holds both to one rule.
 * @param {string} student
 * @returns {Promise<number>}
 */
async function seedFor(student) {
  const { id, salt, variants, pool } = site.assignment;
  const name = idKey(student);
  const [own, draw] = await Promise.all([hash(id, name), hash(`pool\n${id}\n${salt}`, name)]);
  const key = own.getBigUint64(0).toString(16).padStart(16, "0");
  return variants[key] ?? pool[draw.getUint32(0) % pool.length];
}

/**
 * @param {string} scope
 * @param {string} name
 */
async function hash(scope, name) {
  const bytes = new TextEncoder().encode(`${scope}\n${name}`);
  return new DataView(await crypto.subtle.digest("SHA-256", bytes));
}

/**
 * @param {number} seed
 * @returns {Promise<View | null>}
 */
async function viewOf(seed) {
  if (!site.firstViews?.seeds.includes(seed)) return null;
  const zipped = site.singleFile
    ? new Response(Uint8Array.from(atob(embedded(`view-${seed}`)), (sign) => sign.charCodeAt(0)))
    : await fetch(site.firstViews.path.replace("SEED", String(seed)));
  return new Response(zipped.body?.pipeThrough(new DecompressionStream("gzip"))).json();
}
