// All that the Python UI can ask of the browser, as `js.answertreePage`. Arguments and results are
// strings, numbers and booleans. stubs/js.pyi gives the same list to mypy.
import { applyUpdate, reportScore, site } from "../runtime/index.js";
import { coachFacilities } from "./coach/index.js";
import { courseFacilities, courseSetting } from "./course/index.js";
import { ask, begin, emit, hasNews, isPrompt, restart } from "./core.js";
import { canShare, copy, download, receivePasted, share, showAsText } from "./keeping/files.js";
import { frameKind } from "./keeping/frame.js";
import { forgetStudent, rememberStudent, suggestedId } from "./keeping/identity.js";
import { idKey } from "./keeping/keys.js";
import { after, listen, toJson } from "./inbox.js";
import { focusedPart } from "./screen/input.js";
import * as journal from "./keeping/journal.js";
import { chooseLanguage, wording } from "./screen/language.js";
import { forgetLastView, recallLastView, viewShownEarly } from "./keeping/last-view.js";
import { remember } from "../shared/patch.js";
import { rescue } from "./keeping/rescue.js";
import {
  announce,
  fill,
  focus,
  forgetTrees,
  insert,
  lock,
  paint,
  releasePainting,
  setRoot,
} from "./screen/screen.js";
import { askToPersist } from "./keeping/storage.js";

const SHOWN_OF_A_PROBLEM = ["id", "title", "manual", "practice", "number"];

/** @param {BeforeUnloadEvent} event */
const askBeforeLeaving = (event) => event.preventDefault();

/** @param {string} student who was found signed in, if anyone */
export function offerFacilities(student) {
  const facilities = {
    // Starting
    setting: () => toJson({ ...setting(), student, lastView: viewShownEarly() }),
    listen,
    after,
    // Words
    language: () => document.documentElement.lang,
    isRightToLeft: () => document.dir === "rtl",
    chooseLanguage,
    wording,
    // The screen
    paint,
    remember,
    forgetTrees,
    releasePainting,
    lock,
    focus,
    focusedPart: () => toJson(focusedPart()),
    fill,
    insert,
    announce,
    setRoot,
    recallLastView: (/** @type {string} */ who) => void recallLastView(who),
    forgetLastView,
    // The student
    idKey,
    rememberStudent,
    forgetStudent,
    hasWork: journal.hasWork,
    // Storage
    select: journal.select,
    tabName: journal.tabName,
    loggedEvents: () => toJson(journal.loggedEvents()),
    hasCopies: journal.hasCopies,
    erase: journal.erase,
    eraseOwn: journal.eraseOwn,
    askToPersist,
    guardLeaving: (/** @type {boolean} */ guarded) =>
      guarded
        ? window.addEventListener("beforeunload", askBeforeLeaving)
        : window.removeEventListener("beforeunload", askBeforeLeaving),
    // The core
    begin,
    emit,
    ask,
    hasNews,
    isPrompt,
    restart,
    // Files
    rescue,
    download,
    share,
    showAsText,
    copy: (/** @type {string} */ id) => void copy(id),
    receivePasted,
    // The site around the page
    applyUpdate: () => void applyUpdate(),
    reportScore,
    ...coachFacilities,
    ...courseFacilities,
  };
  Object.assign(globalThis, { answertreePage: facilities });
}

function setting() {
  const { title, id, idExample, coach, problems } = site.assignment;
  return {
    title: title || id,
    idExample,
    coach,
    problems: problems.map((/** @type {Record<string, unknown>} */ problem) =>
      Object.fromEntries(SHOWN_OF_A_PROBLEM.map((key) => [key, problem[key]])),
    ),
    preview: site.preview,
    scorm: site.scorm,
    frame: frameKind(),
    address: location.href.split(/[?#]/)[0],
    canShare: canShare(),
    suggestedId: suggestedId(),
    ...courseSetting(),
  };
}
