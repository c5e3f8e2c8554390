// How far a frame around the page can be trusted with storage and downloads.

/** @returns {"none" | "own" | "foreign"} "own": of this origin all the way up, and not sandboxed */
export function frameKind() {
  if (window.top === window.self) return "none";
  for (let inner = /** @type {Window} */ (window); inner !== window.top; inner = inner.parent) {
    const frame = /** @type {HTMLIFrameElement | null} */ (inner.frameElement); // null across origins
    if (!frame) return "foreign";
    if (frame.hasAttribute("sandbox") && !frame.sandbox.contains("allow-downloads")) {
      return "foreign";
    }
  }
  return "own";
}
