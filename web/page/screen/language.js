// The reader's language: their own choice, else the teacher's, else the browser's, else English.
import { site } from "../../runtime/index.js";
import * as storage from "../keeping/storage.js";

const KEY = "answertree/language";
const RIGHT_TO_LEFT = ["ar"];

let plurals = new Intl.PluralRules("en");

export function applyLanguage() {
  const wishes = [storage.read(KEY), site.assignment.language, ...navigator.languages];
  const codes = wishes.map((wish) => wish?.split("-")[0].toLowerCase() ?? "");
  const language = codes.find((code) => Object.hasOwn(site.messages, code)) ?? "en";
  document.documentElement.lang = language;
  document.documentElement.dir = RIGHT_TO_LEFT.includes(language) ? "rtl" : "ltr";
  plurals = new Intl.PluralRules(language);
}

/** @param {string} language */
export function chooseLanguage(language) {
  storage.write(KEY, language);
  applyLanguage();
}

export function catalogue() {
  const { lang, dir } = document.documentElement;
  return {
    language: lang,
    rightToLeft: dir === "rtl",
    wordings: { ...site.messages.en, ...site.messages[lang] },
  };
}

/**
 * One sentence with its gaps unfilled, in the form that `count` calls for.
 * @param {string} key
 * @param {number} count
 */
export function wording(key, count) {
  const forms = site.messages[document.documentElement.lang][key] ?? site.messages.en[key] ?? key;
  return typeof forms === "string" ? forms : (forms[plurals.select(count)] ?? forms.other);
}
