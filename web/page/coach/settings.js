// Each student's own choices for the coach (`Settings` in answertree/worksheet/coach_protocol.py).
// They lie beside that student's work, and are erased with it. The API key goes with the tab.
import { sharedPrefixFor } from "../keeping/keys.js";
import * as storage from "../keeping/storage.js";

/** @typedef {{address: string, name: string, seconds: number}} Model */
/** @typedef {{on: boolean, model: Model | null}} Settings */

const NAME = "coach";
const API_KEY = "answertree/coach-key";

/** @type {{student: string, address: string, key: string} | null | undefined} */
let held;

/** @param {string} storageKey */
export const isCoachSetting = (storageKey) => storageKey.endsWith(`/${NAME}`);

/** @param {() => string | null} read */
function parse(read) {
  try {
    return JSON.parse(read() ?? "");
  } catch {
    return null;
  }
}

/**
 * @param {string} student
 * @returns {Settings}
 */
export function coachSettings(student) {
  const { on, model } = parse(() => storage.read(sharedPrefixFor(student) + NAME)) ?? {};
  const whole =
    typeof model?.address === "string" &&
    typeof model.name === "string" &&
    Number.isInteger(model.seconds);
  return { on: on !== false, model: whole ? model : null };
}

/**
 * @param {string} student
 * @param {string} json the settings
 * @param {string} key
 */
export function keepCoachSettings(student, json, key) {
  storage.write(sharedPrefixFor(student) + NAME, json);
  const { model } = coachSettings(student);
  holdKey(model && key ? { student, address: model.address, key } : null);
}

/**
 * A key is for the student and the server that it was typed for, and no others.
 * @param {string} student
 */
export function coachKey(student) {
  if (held === undefined) held = parse(() => sessionStorage.getItem(API_KEY));
  const fits = held?.student === student && held.address === coachSettings(student).model?.address;
  return fits ? String(held?.key) : "";
}

export const forgetCoachKey = () => holdKey(null);

/** @param {NonNullable<typeof held> | null} latest */
function holdKey(latest) {
  held = latest;
  try {
    if (latest) sessionStorage.setItem(API_KEY, JSON.stringify(latest));
    else sessionStorage.removeItem(API_KEY);
  } catch {
    // Storage is refused, so the key lasts until a reload.
  }
}
