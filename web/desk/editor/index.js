// What the Write tab asks of the browser.
import { offer } from "../bridge.js";
import "../preview/index.js";
import { change } from "./changes.js";
import { edit, insertPicture, markFaults, reveal } from "./editor.js";
import { addFiles } from "./adding.js";

offer({ isFocused: (id) => document.activeElement?.id === id });
offer({ addFiles, change, edit, insertPicture, markFaults, reveal, localMoment, zonedMoment });

/**
 * Spell a deadline as a `datetime-local` field does. One with no offset is local already.
 * @param {string} iso
 */
function localMoment(iso) {
  const moment = new Date(iso.length === 10 ? `${iso}T23:59` : iso);
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return shifted.toJSON()?.slice(0, 16) ?? "";
}

/** @param {string} local */
function zonedMoment(local) {
  if (!local) return "";
  const minutes = -new Date(local).getTimezoneOffset();
  const offset = new Date(Math.abs(minutes) * 60_000).toJSON().slice(11, 16);
  return `${local}${minutes < 0 ? "-" : "+"}${offset}`;
}
