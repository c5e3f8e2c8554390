// What the Grade tab can ask of the browser. Marks and lists of files go from here straight to
// `teaching`, since a class's worth of them would slow the UI.
import { offer, post } from "../bridge.js";
import { download } from "../files.js";
import { ask } from "../keeping/mirror.js";
import * as store from "../keeping/store.js";
import * as runtime from "../runtime/index.js";
import * as inbox from "./inbox.js";
import { giveMark, markIn, storedMarks, usedComments } from "./marks.js";
import { showReport } from "./report.js";

const CHOICES = "notes/grading/choices";
const MOST_NAMES = 4;

function choices() {
  const { version, ...chosen } = JSON.parse(store.read(CHOICES) ?? "{}");
  return version === 1 ? chosen : {};
}

/** @param {object} changes */
function choose(changes) {
  store.write(CHOICES, JSON.stringify({ version: 1, ...choices(), ...changes }));
}

const roster = () => inbox.within("roster/").at(-1)?.[0] ?? "";
const files = () =>
  Object.fromEntries(inbox.within("files/").map(([name, { modified }]) => [name, modified]));

/** Returns a `Given` of teaching/desk/sitting, once the worker has the files that it names. */
async function given() {
  await inbox.ready();
  return { ...choices(), files: files(), roster: roster(), marks: storedMarks() };
}

/**
 * @param {string} op
 * @param {object} fields
 */
async function askAboutGrades(op, fields) {
  const { result, error } = await ask({ op, given: await given(), ...fields });
  if (error) throw new Error(error);
  return result;
}

/** @param {string} name */
async function collect(name) {
  const bytes = await runtime.take(`out/${name}`);
  await runtime.remove(`out/${name}`);
  return bytes;
}

runtime.onRestart(() => post({ type: "grade.refresh" }));
// A mark that is typed replaces the one that was there.
addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".points")) target.select();
});

offer({
  askAboutGrades,
  given,
  choices,
  choose,
  markIn,
  giveMark,
  usedComments,
  focusIfLost(id) {
    // After the next paint, which may be what takes the focus away.
    queueMicrotask(() => {
      if (document.activeElement === document.body) document.getElementById(id)?.focus();
    });
  },
  storeMarks: (changes) => store.writeAll(Object.entries(changes)),
  countMarks: () => store.paths("marks/").length,
  async eraseMarks() {
    await store.erase("filed/marks/");
    await store.erase("marks/");
  },
  async readMarks(chosen) {
    const file = await inbox.oneSheet(chosen);
    await runtime.put(`in/marks/${file.name}`, file);
    try {
      return await askAboutGrades("marking.read", { name: file.name });
    } finally {
      await runtime.remove("in/marks");
    }
  },
  async downloadMarks(suffix) {
    const filing = store.filing("marks/"); // a mark given meanwhile may not be in the file
    const { name } = await askAboutGrades("marking.sheet", { suffix });
    download(await collect(name), name);
    store.writeAll(filing);
    return name;
  },
  saveMade: async (name) => download(await collect(name), name),
  async showReport(id, name) {
    const html = new TextDecoder().decode(await collect(name));
    const place = document.getElementById(id);
    if (place) showReport(place, html);
  },

  inbox() {
    const names = Object.keys(files());
    const tops = [...new Set(names.map((name) => name.split("/", 1)[0]))];
    const [shown, more] = [tops.slice(0, MOST_NAMES), Math.max(0, tops.length - MOST_NAMES)];
    return { files: shown, more, roster: roster(), kept: inbox.areKept() };
  },
  addSubmissions: inbox.addSubmissions,
  async setRoster(chosen) {
    await inbox.setRoster(chosen);
    choose({ id_column: "", grade_column: "", maximums: {} });
  },
  removeFromInbox: inbox.remove,
  keepInbox: inbox.setKept,
  async eraseInbox() {
    await inbox.erase();
    // The choices name no one, and a file that was left out must stay so if it is given again.
    await store.erase("notes/grading/downloaded");
  },
});
