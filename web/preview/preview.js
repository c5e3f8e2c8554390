// The author's bar that `answertree serve` adds to the page: it switches seeds, shows faults in
// the assignment, and reloads when there is a new build. It is never part of a built site.

/**
 * @typedef {object} State
 * @property {string} version new with every build
 * @property {string} seed the one that the ID in the address gets, or ""
 * @property {string} idPrefix put before a seed, it makes an ID that gets that seed
 * @property {string[]} errors
 * @property {string[]} notes
 */

const POLL_MILLISECONDS = 400;
const RANDOM_SEEDS = 100_000;
const STOPPED = "The preview has stopped. Run answertree serve again, and this page will follow.";

const pageVersion = new URL(import.meta.url).searchParams.get("version");
const student = new URLSearchParams(location.search).get("id") ?? "";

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
const seedBox = element("input", { inputMode: "numeric", pattern: "[0-9]{1,15}", required: true });
const errors = element("pre", { role: "alert", className: "errors" });
const notes = element("pre", { role: "status" });

/** @param {number} seed */
function show(seed) {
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

function drawBar() {
  const switcher = element(
    "form",
    {},
    element("strong", {}, "Preview"),
    element("label", {}, "Seed ", seedBox),
    button("−", "Previous seed", (seed) => seed - 1),
    button("+", "Next seed", (seed) => seed + 1),
    button("Random", "Random seed", () => Math.floor(Math.random() * RANDOM_SEEDS)),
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
    const query = new URLSearchParams({ id: student, page: location.pathname.slice(1) });
    const reply = await fetch(`/__preview/state.json?${query}`);
    return await reply.json();
  } catch {
    return null;
  }
}

const bar = drawBar();

async function follow() {
  const state = await fetchState();
  if (state && state.version !== pageVersion) {
    location.reload();
    return;
  }
  if (state) {
    idPrefix = state.idPrefix;
    seedBox.defaultValue = state.seed; // which yields to whatever the author is typing
  }
  write(errors, state?.errors ?? []);
  write(notes, state?.notes ?? [STOPPED]);
  if (!bar.isConnected) document.body.prepend(bar);
  setTimeout(follow, POLL_MILLISECONDS);
}

void follow();
