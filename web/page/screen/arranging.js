// The ways to answer a blank other than typing: moving items, dragging them, and tapping a plot.
// Each ends in `enter`, so the rest of the page sees only a change of text.
import { enter, textOf } from "./blanks.js";
import { announce, isPressed, releasePainting } from "./screen.js";

const DRAG_STARTS_PX = 6;
const SCROLL_EDGE_PX = 72;
const SCROLL_STEP_PX = 10;
const FINGER_PX = 10;
/** @type {Record<string, string>} */
const MOVE_KEYS = { ArrowUp: "up", ArrowDown: "down" };

export function watchBlanks() {
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", onGrab);
  // A tray moves what lies below it, which must not happen between a press and its click.
  document.addEventListener("focusin", () => isPressed() || openTray());
  window.addEventListener("mouseup", () => setTimeout(openTray));
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function reached(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  const usable = found?.closest("[data-control]") && !found.closest("[data-locked]");
  return usable ? /** @type {HTMLElement} */ (found) : null;
}

/** @param {Element} inside */
const blankAround = (inside) => /** @type {HTMLElement} */ (inside.closest("[data-control]"));

let dragEndedAt = -1;

/** @param {MouseEvent} event */
function onClick(event) {
  if (event.timeStamp === dragEndedAt) return;
  const paper = reached(event, ".paper");
  const item = reached(event, "[data-control=order] [data-item]");
  const move = reached(event, "[data-move]")?.dataset.move;
  if (paper) tap(paper, event);
  else if (item && (move || item.closest(".pool"))) moveItem(item, move ?? "in");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const item = reached(event, ".sequence [data-item]");
  if (!item || !(event.key in MOVE_KEYS) || event.altKey) return;
  event.preventDefault();
  moveItem(item, MOVE_KEYS[event.key]);
}

/** @param {Element} blank */
function sequenceIn(blank) {
  const names = [...blank.querySelectorAll("[data-item]")].map((each) => nameOf(each));
  return textOf(blank)
    .split("\n")
    .filter((name) => names.includes(name));
}

/** @param {Element} item */
const nameOf = (item) => item.getAttribute("data-item") ?? "";

/**
 * @param {HTMLElement} item
 * @param {string} move "up", "down", "in" or "out"
 */
function moveItem(item, move) {
  const sequence = sequenceIn(blankAround(item));
  const from = sequence.indexOf(nameOf(item));
  const to = { up: Math.max(from - 1, 0), down: from + 1, in: sequence.length }[move] ?? -1;
  // After adding one, the next to add is the likeliest to be wanted.
  const next = move === "in" ? (item.nextElementSibling ?? item.previousElementSibling) : null;
  const opposite = { in: "out", out: "in" }[move] ?? move;
  place(item, to, next?.id ? `${next.id}-in` : `${item.id}-${opposite}`);
}

/**
 * @param {HTMLElement} item
 * @param {number} to its position among the others; -1 takes it out
 * @param {string} focus the id of the button to go to
 */
function place(item, to, focus) {
  releasePainting();
  const blank = blankAround(item);
  const sequence = sequenceIn(blank).filter((name) => name !== nameOf(item));
  if (to >= 0) sequence.splice(to, 0, nameOf(item));
  enter(blank, sequence.join("\n"));
  document.getElementById(focus)?.focus();
  const position = sequence.indexOf(nameOf(item)) + 1;
  announce(`${nameOf(item)}: ${position ? `${position} / ${sequence.length}` : "–"}`);
}

/** @param {PointerEvent} press */
function onGrab(press) {
  const item = reached(press, "[data-item]");
  // A finger elsewhere on an item must still scroll the page.
  const held = press.pointerType === "mouse" ? !reached(press, "button") : reached(press, ".grip");
  if (!item || !held || press.button !== 0) return;
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {Element | null} */
  let target = null;
  let dragging = false;

  const follow = (/** @type {PointerEvent} */ event) => {
    const [across, down] = [event.pageX - press.pageX, event.pageY - press.pageY];
    dragging ||= Math.hypot(across, down) > DRAG_STARTS_PX;
    if (!dragging) return;
    item.classList.add("dragged");
    item.style.translate = `${across}px ${down}px`;
    target?.removeAttribute("data-drop");
    target = dropTarget(item, event);
    target?.setAttribute("data-drop", "");
    if (event.clientY < SCROLL_EDGE_PX) scrollBy(0, -SCROLL_STEP_PX);
    else if (event.clientY > innerHeight - 2 * SCROLL_EDGE_PX) scrollBy(0, SCROLL_STEP_PX);
  };
  const end = (/** @type {PointerEvent} */ event) => {
    listening.abort();
    item.classList.remove("dragged");
    item.removeAttribute("style");
    target?.removeAttribute("data-drop");
    if (dragging) dragEndedAt = event.timeStamp;
    if (target && event.type === "pointerup" && item.isConnected) drop(item, target);
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/**
 * Return the row to match, the item to go before, or the list to go to the end of.
 * @param {HTMLElement} item
 * @param {PointerEvent} pointer
 */
function dropTarget(item, { clientX, clientY }) {
  const blank = blankAround(item);
  const isUnder = (/** @type {Element} */ element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left <= clientX && clientX <= right && top - 8 <= clientY && clientY <= bottom + 8;
  };
  const area = [...blank.querySelectorAll(".pairing, .sequence, .pool")].find(isUnder) ?? null;
  if (blank.dataset.control === "match") return area?.matches(".pairing") ? area : null;
  const others = [...(area?.matches(".sequence") ? area.querySelectorAll("[data-item]") : [])];
  const isBelow = (/** @type {Element} */ other) => {
    const { top, height } = other.getBoundingClientRect();
    return other !== item && clientY < top + height / 2;
  };
  return others.find(isBelow) ?? area;
}

/**
 * @param {HTMLElement} item
 * @param {Element} target
 */
function drop(item, target) {
  const menu = target.querySelector("select");
  if (menu) {
    releasePainting();
    menu.selectedIndex = Number(nameOf(item));
    menu.dispatchEvent(new Event("input", { bubbles: true }));
    menu.focus();
  } else if (target.matches(".pool")) place(item, -1, `${item.id}-in`);
  else {
    const others = sequenceIn(blankAround(item)).filter((name) => name !== nameOf(item));
    const before = others.indexOf(nameOf(target));
    place(item, before < 0 ? others.length : before, `${item.id}-out`);
  }
}

/**
 * A tap adds a point, takes away the one under it, or moves the nearest once there are enough.
 * @param {HTMLElement} paper
 * @param {MouseEvent} event
 */
function tap(paper, event) {
  const figure = /** @type {SVGSVGElement} */ (paper.querySelector("svg[data-plot]"));
  const numbers = (/** @type {string} */ name) => (figure.dataset[name] ?? "").split(" ").map(Number);
  const [left, top, width, height] = numbers("frame");
  const [xMin, xMax, yMin, yMax] = numbers("window");
  const fromBox = DOMMatrix.fromMatrix(figure.getScreenCTM() ?? {});
  const toScreen = fromBox
    .translate(left, top)
    .scale(width / (xMax - xMin), -height / (yMax - yMin))
    .translate(-xMin, -yMax);
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
  /** @type {number[]} */
  const snap = JSON.parse(paper.dataset.snap ?? "");
  const [x, y] = [at.x, at.y].map((value, axis) =>
    Number((Math.round(value / snap[axis]) * snap[axis]).toPrecision(6)),
  );
  if (x < xMin || x > xMax || y < yMin || y > yMax) return;

  releasePainting();
  const blank = blankAround(paper);
  const text = textOf(blank);
  /** @type {{ text: string, places: number[][] }} */
  const read = JSON.parse(paper.dataset.read ?? "");
  // Where the core has read this very text, it says where the points are, however they are written.
  const places = read.text === text ? read.places : [];
  const points = pointsIn(text, places.length);
  const tapped = new DOMPoint(x, y).matrixTransform(toScreen);
  const distances = points.map((point, index) => {
    const plain = point.slice(1, -1).split(",", 2).map(Number);
    const place = places[index]
      ? new DOMPoint(...places[index]).matrixTransform(fromBox)
      : new DOMPoint(...plain).matrixTransform(toScreen);
    const distance = Math.hypot(place.x - tapped.x, place.y - tapped.y);
    return Number.isNaN(distance) ? Infinity : distance;
  });
  const nearest = distances.indexOf(Math.min(...distances));
  const full = points.length >= Number(paper.dataset.most);
  const gap = distances[nearest];
  if (gap < (full ? 1 : FINGER_PX)) points.splice(nearest, 1);
  else points[full ? nearest : points.length] = `(${x}, ${y})`;
  enter(blank, points.join(", "));
  // On a touch screen, focus in the box would raise the keyboard over the plot. A click counts as
  // arriving there too, so that going on to another question checks this one.
  const box = blank.querySelector("input");
  if (matchMedia("(pointer: coarse)").matches) box?.click();
  else box?.focus({ preventScroll: true });
}

/**
 * @param {string} text
 * @param {number} count how many points the core found in it; 0 if that is not known
 * @returns {string[]}
 */
function pointsIn(text, count) {
  const bracketed = /\((?:[^()]|\([^()]*\))*\)/g;
  const isBare = count === 1 && /[^\s,;{}]/.test(text.replace(bracketed, ""));
  return isBare ? [`(${text.trim()})`] : (text.match(bracketed) ?? []);
}

const room = new ResizeObserver(([{ target }]) => {
  const slot = /** @type {HTMLElement | null} */ (target.closest("[data-blank]"));
  slot?.style.setProperty("--tray", `${target.getBoundingClientRect().height}px`);
});

/** Show the keys and earlier values of the blank that has focus, and make room for them. */
function openTray() {
  const slot = document.activeElement?.closest("[data-blank]");
  const tray = slot?.querySelector(".tray");
  if (!slot || !tray) return;
  for (const other of document.querySelectorAll("[data-open]")) other.removeAttribute("data-open");
  slot.setAttribute("data-open", "");
  room.disconnect();
  room.observe(tray);
}
