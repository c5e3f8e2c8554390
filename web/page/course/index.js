// What the UI asks of the browser about the course, the deadline and practice.
import { site } from "../../runtime/site.js";
import { describeDue } from "../../shared/due.js";
import { toJson } from "../inbox.js";
import { besidePrefixFor } from "../keeping/keys.js";
import * as storage from "../keeping/storage.js";
import { keepStanding } from "./standing.js";

// Practice is kept through a reload and a step back, but must never crowd out work that counts.
const VARIANTS_KEPT = 5;

export function courseSetting() {
  const { description, submitUrl, practiceAnswers } = site.assignment;
  return {
    course: site.course?.title ?? "",
    description,
    submitUrl,
    practising: Boolean(site.practice),
    practiceAnswers,
  };
}

/** @param {Record<string, string>} query */
function addressWith(query) {
  const address = new URL(location.href);
  address.search = String(new URLSearchParams(query));
  address.hash = "";
  return address;
}

/** @param {string} student */
function forgetOldVariants(student) {
  const prefix = `${besidePrefixFor(student, site.assignment.id)}practice/`;
  const keys = storage.keys(prefix);
  /** @param {string} key ends PROBLEM/VARIANT/..., and later variants have higher numbers */
  const variantOf = (key) => Number(key.slice(prefix.length).split("/")[1]);
  const kept = [...new Set(keys.map(variantOf))].sort((a, b) => b - a).slice(0, VARIANTS_KEPT - 1);
  for (const key of keys) if (!kept.includes(variantOf(key))) storage.remove(key);
}

export const courseFacilities = {
  due: () => toJson(site.assignment.due ? describeDue(site.assignment.due) : null),

  /** @type {(student: string, json: string) => void} */
  keepStanding(student, json) {
    const standing = { ...JSON.parse(json), edition: site.course?.edition };
    keepStanding(student, site.assignment.id, standing);
  },

  firstVariant: () => Math.max(Math.floor(Date.now() / 1000), (site.practice?.variant ?? 0) + 1),

  /** @type {(student: string, problem: string, variant: string) => void} */
  practise(student, problem, variant) {
    forgetOldVariants(student);
    location.assign(addressWith({ id: student, practise: problem, variant }));
  },

  /** @type {(student: string) => string} */
  assignmentAddress: (student) => addressWith({ id: student }).href,
};
