// A course's front page: its assignments, their dates, and how this student stands in each.
import {
  forgetStudent,
  hasLeft,
  rememberStudent,
  returningStudent,
} from "../page/keeping/identity.js";
import { hasWork } from "../page/keeping/journal.js";
import { applyLanguage, chooseLanguage } from "../page/screen/language.js";
import { applyUpdate, pythonSettled, watchOffline } from "../runtime/offline.js";
import { site } from "../runtime/site.js";
import { drawGate } from "./gate.js";
import { drawListing } from "./listing.js";
import { button, el, paint, say } from "./words.js";

const listings = site.listings ?? [];
let student = "";
let signedOut = false;
let offline = { ready: false, updateWaiting: false };

function draw() {
  const { title = "", description = "" } = site.course ?? {};
  const who = el("span", "muted", say("page.student_id"), " ", el("bdi", "value", student));
  paint(
    "masthead",
    el("h1", { dir: "auto" }, title),
    student && el("p", "student", who, button("link", say("page.sign_out"), signOut)),
    description && el("p", { class: "description", dir: "auto" }, description),
  );
  if (student) paint("gate");
  else drawGate(signIn, (typed) => listings.some(({ id }) => hasWork(typed, id)));
  drawListings();
  drawColophon();
  drawNews();
}

function drawListings() {
  const lines = listings.map((listing) => drawListing(listing, student));
  paint(
    "assignments",
    el("ol", { "aria-label": say("course.assignments") }, ...lines),
    student && el("p", "reminder muted", say("course.this_device")),
  );
}

function drawColophon() {
  const options = Object.keys(site.messages).map((code) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
    return el("option", { value: code, lang: code }, name[0].toUpperCase() + name.slice(1));
  });
  const choice = el("select", { id: "language", "aria-label": say("page.language") }, ...options);
  choice.value = document.documentElement.lang;
  choice.onchange = () => {
    chooseLanguage(choice.value);
    draw();
    document.getElementById("language")?.focus();
  };
  const translated = choice.value !== "en" && el("p", "", say("page.translated"));
  paint("colophon", choice, translated, el("p", { id: "offline", role: "status" }));
}

function drawNews() {
  paint("offline", offline.ready && say("course.offline_ready"));
  const update = button("link", say("page.update_now"), applyUpdate);
  paint(
    "notes",
    offline.updateWaiting && el("p", "note", say("course.update"), " ", update),
    signedOut && el("p", "note", say("course.signed_out")),
  );
}

/** @type {import("./gate.js").SignIn} */
function signIn(who, onDevice) {
  [student, signedOut] = [who, false];
  rememberStudent(who, onDevice);
  draw();
  document.getElementById("main")?.focus();
}

function signOut() {
  forgetStudent(true);
  [student, signedOut] = ["", true];
  draw();
  document.getElementById("student-id")?.focus();
}

/** Another page may have signed out, or done some work. */
function catchUp() {
  if (student && hasLeft()) {
    forgetStudent(false);
    student = "";
    draw();
  } else if (student) drawListings();
}

applyLanguage();
student = returningStudent();
if (student) rememberStudent(student, false);
draw();
watchOffline((state) => {
  offline = state;
  drawNews();
});
addEventListener("storage", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
// No Python has to go first here, so this one visit fetches the whole course.
pythonSettled();
