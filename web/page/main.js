// Starts the page: the last view first, then the UI and the core side by side.
import { site, startUi, watchOffline } from "../runtime/index.js";
import { watchCoach } from "./coach/index.js";
import { startCore } from "./core.js";
import { offerFacilities } from "./facilities.js";
import { download } from "./keeping/files.js";
import { rememberStudent, returningStudent } from "./keeping/identity.js";
import { post } from "./inbox.js";
import { watchBlanks } from "./screen/arranging.js";
import { watchInput } from "./screen/input.js";
import { hasWork, select } from "./keeping/journal.js";
import { applyLanguage, catalogue } from "./screen/language.js";
import { recallLastView } from "./keeping/last-view.js";
import { rescue } from "./keeping/rescue.js";
import { warmUp } from "../shared/rich.js";
import { paint, setRoot } from "./screen/screen.js";

const LAST_VIEW_PATIENCE_MS = 300;

const student = returningStudent();

applyLanguage();
setRoot("data-python", "loading");
watchInput();
watchBlanks();
watchCoach();
offerFacilities(student);
if (student) {
  select(student);
  rememberStudent(student, false);
}
// Asked for first, or it would wait for the disk behind Python's snapshot.
const lastView = student && recallLastView(student);
startCore();
watchOffline((offline) => post({ type: "offline", ...offline }));
// Starting the UI takes the main thread for a while, so the last view goes first.
const patience = new Promise((resolve) => setTimeout(resolve, LAST_VIEW_PATIENCE_MS));
Promise.race([lastView, patience])
  .then(startUi, startUi)
  .then(warmUp, explainFailure);

/**
 * Without the UI nothing can be checked, but stored work can still be taken away.
 * @param {unknown} error
 */
function explainFailure(error) {
  console.error(error);
  const { wordings } = catalogue();
  /** @type {(action: string) => import("../shared/patch.js").Tree} */
  const button = (action) => [
    "button",
    { class: "button", id: action },
    [String(wordings[`page.${action}`])],
  ];
  const buttons = student && hasWork(student) && !site.practice ? ["reload", "download"] : ["reload"];
  const cause = /** @type {{sentence?: {key: string, params: Record<string, unknown>}}} */ (error)
    .sentence;
  const because = cause
    ? String(wordings[cause.key]).replace(/\{(\w+)\}/g, (_, name) => String(cause.params[name]))
    : "";
  const text = ["p", {}, [`${because} ${wordings["page.ui_failed"]}`.trim()]];
  paint("hand-in", "[]");
  paint(
    "banners",
    JSON.stringify([["div", { class: "banner danger" }, [text, ...buttons.map(button)]]]),
  );
  setRoot("data-python", "failed");
  setRoot("data-screen", "work");
  document.getElementById("reload")?.addEventListener("click", () => location.reload());
  document.getElementById("download")?.addEventListener("click", () => {
    const incomplete = rescue(student);
    download();
    const line = document.querySelector("#banners p");
    if (incomplete && line) line.textContent = String(wordings["page.file_incomplete"]);
  });
}
