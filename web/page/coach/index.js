// What the coach's UI (ui/coach.py) needs of the browser.
import { askModel, stopModel } from "./model.js";
import {
  coachKey,
  coachSettings,
  forgetCoachKey,
  isCoachSetting,
  keepCoachSettings,
} from "./settings.js";
import { post, toJson } from "../inbox.js";

export const coachFacilities = {
  coachSettings: (/** @type {string} */ student) => toJson(coachSettings(student)),
  keepCoachSettings,
  coachKey,
  forgetCoachKey,
  /** @type {(...request: Parameters<typeof askModel>) => void} */
  askModel: (...request) => void askModel(...request),
  stopModel,
};

export function watchCoach() {
  // The remark takes no focus, so its key must work wherever focus is.
  window.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing || event.defaultPrevented) return;
    if (!document.querySelector("dialog[open]")) post({ type: "coach-dismiss" });
  });
  // A model turned off in one tab is off in all.
  window.addEventListener("storage", ({ key }) => {
    if (key === null || isCoachSetting(key)) post({ type: "coach-settings" });
  });
}
