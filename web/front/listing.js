// One assignment's line on the front page.
import { standingOf } from "../page/course/standing.js";
import { hasWork } from "../page/keeping/journal.js";
import { describeDue } from "../shared/due.js";
import { el, say } from "./words.js";

/** @typedef {import("../runtime/types").Listing} Listing */

/**
 * @param {Listing} listing
 * @param {string} student empty for nobody
 */
export function drawListing(listing, student) {
  const address = student ? `${listing.url}?id=${encodeURIComponent(student)}` : listing.url;
  const due = listing.due ? describeDue(listing.due) : null;
  const deadline = due && say(due.past ? "course.was_due" : "course.due", { when: due.when });
  const facts = [
    deadline && el("time", { datetime: listing.due }, deadline),
    el("span", "", say("course.problems", { count: listing.problems })),
    listing.solutions && el("span", "", say("course.solutions")),
  ];
  return el(
    "li",
    "listing card",
    el(
      "div",
      "",
      el("h2", "", el("a", { href: address }, el("bdi", "", listing.title))),
      el("p", "facts muted", ...facts),
      listing.description && el("p", { class: "description", dir: "auto" }, listing.description),
    ),
    student && el("div", "standing", ...drawStanding(listing, student)),
  );
}

/**
 * @param {Listing} listing
 * @param {string} student
 */
function drawStanding(listing, student) {
  const standing = standingOf(student, listing.id);
  if (standing ? standing.file === "empty" : !hasWork(student, listing.id)) {
    return [el("span", "status", say("page.status_new"))];
  }
  // Work from another address may be another course's. Only the assignment's page can tell.
  if (!standing) return [];
  // A score from scripts that have since changed may no longer be so.
  const current = standing.edition === listing.edition ? standing : null;
  const unscored = current?.complete ? "page.status_recorded" : "page.status_started";
  const { score, complete } = current ?? {};
  const tone = score && complete ? "correct" : "started";
  const [style, file] =
    standing.file === "filed" ? ["muted", "downloaded"] : ["fresh", "not_downloaded"];
  return [
    el("span", `status ${tone}`, score ? say("page.points", score) : say(unscored)),
    el("span", style, say(`course.${file}`)),
  ];
}
