// The author's bar that `answertree serve` adds to the page: it switches seeds, shows faults in
// the assignment, and reloads when there is a new build. It is never part of a built site.

/**
 * @typedef {object} State
 * @property {string} version new with every build
 * @property {string} seed the one that the signed-in ID gets, or ""
 * @property {number[]} pool its seeds, if there is one
 * @property {string} idPrefix put before a seed, it makes an ID that gets that seed
 * @property {string[]} errors
 * @property {string[]} notes
 */

const POLL_MILLISECONDS = 400;
const RANDOM_SEEDS = 100_000;
const PLACE = "answertree-preview-place";
const STOPPED = "The preview has stopped. Run answertree serve again, and this page will follow.";

const pageVersion = new URL(import.meta.url).searchParams.get("version");

function student() {
  const signedIn = document.getElementById("signed-in");
  if (signedIn instanceof HTMLInputElement) return signedIn.value;
  return new URLSearchParams(location.search).get("id") ?? "";
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

let idPrefix = "";
/** @type {number[]} */
let pool = [];
let holding = false;
const seedBox = element("input", { inputMode: "numeric", pattern: "[0-9]{1,15}", required: true });
const errors = element("pre", { role: "alert", className: "errors" });
const notes = element("pre", { role: "status" });

/** @param {number} seed */
function show(seed) {
  notePlace();
  location.assign(`?id=${idPrefix}${Math.max(0, seed)}`);
}

/**
 * @param {string} text
 * @param {string} name
 * @param {(seed: number) => number} next
 */
function button(text, name, next) {
  const onclick = () => show(next(Number(seedBox.value) || 0));
  return element("button", { type: "button", ariaLabel: name, title: name, onclick }, text);
}

/**
 * With a pool, the buttons keep to the variants that students get.
 * @param {number} seed
 * @param {number} by
 */
const step = (seed, by) => pool.at((pool.indexOf(seed) + by) % pool.length) ?? seed + by;

function drawBar() {
  const switcher = element(
    "form",
    {},
    element("strong", {}, "Preview"),
    element("label", {}, "Seed ", seedBox),
    button("−", "Previous seed", (seed) => step(seed, -1)),
    button("+", "Next seed", (seed) => step(seed, 1)),
    button("Random", "Random seed", () => step(0, Math.floor(Math.random() * RANDOM_SEEDS))),
  );
  switcher.addEventListener("submit", (event) => {
    event.preventDefault();
    show(Number(seedBox.value));
  });
  const properties = { id: "answertree-preview", ariaLabel: "Preview", lang: "en", dir: "ltr" };
  return element("aside", properties, switcher, errors, notes);
}

/**
 * Leaves equal text alone, so that it stays selected and is announced once.
 * @param {HTMLElement} place
 * @param {string[]} messages
 */
function write(place, messages) {
  const text = messages.join("\n");
  if (place.textContent !== text) place.textContent = text;
}

/** @returns {Promise<State | null>} null while the server is down */
async function fetchState() {
  try {
    const query = new URLSearchParams({ id: student(), page: location.pathname.slice(1) });
    const reply = await fetch(`/__preview/state.json?${query}`);
    return await reply.json();
  } catch {
    return null;
  }
}

/** What has gone wrong in running a script, which the page tells only inside that problem. */
function failedRuns() {
  return [...document.querySelectorAll(".problem:has(.status.error, .status.stopped)")].map(
    (problem) => {
      const lines = problem.querySelector(".traceback pre")?.textContent?.trim().split("\n") ?? [];
      const place = lines.findLast((line) => line.trim().startsWith("File "));
      const cause = lines.at(-1) ?? problem.querySelector(".status")?.textContent;
      const said = [problem.querySelector("h2")?.textContent, place?.trim(), cause];
      return said.filter(Boolean).join(": ");
    },
  );
}

/** Note the problem in the middle of the window. A save may change the height of those above it. */
function notePlace() {
  const problem = [...document.querySelectorAll(".problem")].find(
    (each) => each.getBoundingClientRect().bottom > innerHeight / 2,
  );
  if (holding || !problem || !scrollY) return; // a second save may come before the page is back
  const { top } = problem.getBoundingClientRect();
  sessionStorage.setItem(PLACE, JSON.stringify({ path: location.pathname, id: problem.id, top }));
}

/** Hold that problem where it was while the page fills in, until the author takes over. */
function returnToPlace() {
  const place = JSON.parse(sessionStorage.getItem(PLACE) ?? "null");
  if (place?.path !== location.pathname) return;
  history.scrollRestoration = "manual";
  holding = true;
  const hold = () => {
    const top = document.getElementById(place.id)?.getBoundingClientRect().top;
    if (holding && top !== undefined) scrollBy({ top: top - place.top, behavior: "instant" });
  };
  new ResizeObserver(hold).observe(document.body);
  addEventListener("focusin", () => requestAnimationFrame(hold)); // signing in moves the focus
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, letGo, { once: true, capture: true });
  }
}

function letGo() {
  holding = false;
  sessionStorage.removeItem(PLACE);
}

const bar = drawBar();

async function follow() {
  const state = await fetchState();
  if (state && state.version !== pageVersion) {
    notePlace();
    location.reload();
    return;
  }
  if (state) {
    ({ idPrefix, pool } = state);
    seedBox.defaultValue = state.seed; // which yields to whatever the author is typing
  }
  write(errors, [...(state?.errors ?? []), ...failedRuns()]);
  write(notes, state?.notes ?? [STOPPED]);
  if (!bar.isConnected) document.body.prepend(bar);
  setTimeout(follow, POLL_MILLISECONDS);
}

returnToPlace();
void follow();
