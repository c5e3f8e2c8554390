// The renderer, set up for the student's page.
import katex from "katex";

import { catalogue } from "../page/screen/language.js";
import { site } from "../runtime/site.js";
import { fill } from "./fit.js";
import { Renderer } from "./render.js";

let renderer = new Renderer({
  katex,
  files: site.pictures,
  hint: () => String(catalogue().wordings["author.hint"]),
});

/** @typedef {(element: Element, source: string) => void} Fill */

/** @type {Fill} */
export const fillHtml = (element, html) => fill(element, renderer.printed(html));

/** @type {Fill} */
export const fillTex = (element, tex) => fill(element, renderer.formula(tex));

/** @type {Fill} */
export const fillTyped = (element, text) => fill(element, renderer.typed(text));

/** For the desk's preview, where pictures change under a page that is running. */
export function forgetRenderings() {
  renderer = new Renderer(renderer.surroundings);
  for (const each of document.querySelectorAll("[data-html]")) each.removeAttribute("data-html");
}

/** Pay for the first use of KaTeX while Python is still starting, if the last view will need it. */
export function warmUp() {
  if (document.querySelector(".katex")) renderer.printed('<span data-tex="\\lambda = 1"></span>');
}
