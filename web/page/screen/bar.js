// On a phone the bar lies over the foot of the sheet. It must never lie over the field in use.
import { isPressed } from "./screen.js";

const MARGIN_PX = 56; // room for the buttons below a field

const heights = new ResizeObserver(([{ target }]) => {
  const { height } = target.getBoundingClientRect();
  document.documentElement.style.setProperty("--bar-height", `${height}px`);
  uncover();
});

export function keepClearOfBar() {
  // A browser scrolls to a field only if it is out of the window, not if it is covered.
  for (const type of ["focusin", "input"]) document.addEventListener(type, uncoverSoon);
  window.addEventListener("resize", uncoverSoon); // as when a keyboard opens
}

const uncoverSoon = () => void requestAnimationFrame(uncover);

function uncover() {
  const [bar, field] = [document.getElementById("bar"), document.activeElement];
  if (!bar || getComputedStyle(bar).position !== "sticky") return;
  heights.observe(bar);
  if (!field?.matches("[data-field]") || isPressed()) return;
  const { top, bottom } = field.getBoundingClientRect();
  const covered = bottom - bar.getBoundingClientRect().top;
  if (covered > 0 && top < innerHeight) scrollBy(0, Math.min(covered + MARGIN_PX, top));
}
