// Draws the printed content of a feedback page or a report, which teaching/reports/markup.py wrote.
import { fill } from "../shared/fit.js";
import { Renderer } from "../shared/render.js";

const about = document.getElementById("answertree-printed");
const { files, hint } = JSON.parse(about?.textContent ?? "");
// KaTeX is a script of its own, since a page with no formula goes without it.
const renderer = new Renderer({ katex: Reflect.get(globalThis, "katex"), files, hint: () => hint });

for (const element of document.querySelectorAll("[data-html], [data-tex], [data-typed]")) {
  const { html, tex, typed } = /** @type {HTMLElement} */ (element).dataset;
  if (html) fill(element, renderer.printed(html));
  else if (tex) fill(element, renderer.formula(tex));
  else if (typed) fill(element, renderer.typed(typed));
}
