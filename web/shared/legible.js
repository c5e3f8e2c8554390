// Authors write for a white page that runs left to right. This keeps their output readable on a
// dark one, and in Arabic.

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
// A stretch of mathematics as it is typed. It ends on no punctuation, which is the sentence's.
const TYPED_MATHEMATICS = /[-+−.([{]*[A-Za-z0-9](?:[\x20-\x7e−×·]*[A-Za-z0-9)\]}%])?/g;
const NEEDS_DIRECTION = /[-+−/*^=<>[{,;]/;

/** @param {DocumentFragment} content */
export function keepLeftToRight(content) {
  for (const code of content.querySelectorAll(":is(pre, code, kbd, samp, tt):not([dir])")) {
    code.setAttribute("dir", "ltr");
  }
  if (!RIGHT_TO_LEFT.test(content.textContent ?? "")) return;
  const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  const prose = texts.filter((text) => !text.parentElement?.closest("[dir=ltr], svg, math"));
  // The browser takes the direction from the first letter. An answer that is quoted first is no
  // sign of it, so those are set apart before looking.
  const words = prose.map(({ data }) => data.replace(TYPED_MATHEMATICS, wordsOnly)).join("");
  if (RIGHT_TO_LEFT.test(words.match(/\p{L}/u)?.[0] ?? "")) prose.forEach(isolateMathematics);
}

/** @param {string} stretch */
const wordsOnly = (stretch) => (/^[A-Za-z]{2,}/.test(stretch) ? stretch : "");

/** Left alone, "-3/4" in an Arabic sentence reads "3/4-". @param {Text} text */
function isolateMathematics(text) {
  for (const found of [...text.data.matchAll(TYPED_MATHEMATICS)].reverse()) {
    const [start, end] = withoutStrayBrackets(found[0]);
    if (!NEEDS_DIRECTION.test(found[0].slice(start, end))) continue;
    const stretch = text.splitText(found.index + start);
    stretch.splitText(end - start);
    const isolated = Object.assign(document.createElement("bdi"), { dir: "ltr" });
    stretch.replaceWith(isolated);
    isolated.append(stretch);
  }
}

/** A bracket whose partner lies outside belongs to the sentence. @param {string} stretch */
function withoutStrayBrackets(stretch) {
  const unclosed = stretch.split(/[([{]/).length - stretch.split(/[)\]}]/).length;
  const start = unclosed > 0 && /^[([{]/.test(stretch) ? 1 : 0;
  return [start, stretch.length - (unclosed < 0 && /[)\]}]$/.test(stretch) ? 1 : 0)];
}

/**
 * Mark each box that has a ground of its own, and each text that has a colour, for printed.css.
 * @param {ParentNode} content
 */
export function keepColoursLegible(content) {
  for (const element of content.querySelectorAll("[style], [bgcolor], [color]")) {
    if (!(element instanceof HTMLElement)) continue; // a drawing has a white ground anyway
    const { style, dataset } = element;
    const ground = style.backgroundImage.includes("gradient")
      ? "light"
      : groundOf(style.backgroundColor || element.getAttribute("bgcolor"));
    if (ground) dataset.ground = ground;
    const ink = style.color || element.getAttribute("color");
    if (ink && CSS.supports("color", ink)) {
      dataset.inked = "";
      style.setProperty("--own-ink", ink);
    }
  }
}

/** @type {CanvasRenderingContext2D | null | undefined} */
let palette;

/** @param {string | null} colour in any of CSS's spellings, which a canvas reduces to two */
function groundOf(colour) {
  if (!colour) return "";
  palette ??= document.createElement("canvas").getContext("2d");
  if (!palette) return "";
  palette.fillStyle = "transparent"; // stays, if the next line is no colour
  palette.fillStyle = colour;
  const spelled = String(palette.fillStyle);
  const [red, green, blue, alpha = 1] = spelled.startsWith("#")
    ? (spelled.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16))
    : (spelled.match(/[\d.]+/g) ?? []).map(Number);
  if (alpha < 0.5) return "";
  const brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
  return /^(#|rgb)/.test(spelled) && brightness < 120 ? "dark" : "light";
}
