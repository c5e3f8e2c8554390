/**
 * Inlined at the top of the page, so that it runs even if nothing else arrives. It says why the
 * page did not start, and tries again when the network comes back.
 */

(() => {
  let shown = false;

  /** @param {string} key */
  function wording(key) {
    /** @type {import("./types").Site} */
    const site = JSON.parse(document.getElementById("answertree-site")?.textContent ?? "");
    const wanted = [site.assignment.language, ...navigator.languages, "en"];
    return String(wanted.map((tag) => site.messages[tag.split("-")[0]]?.[key]).find(Boolean));
  }

  /** @param {string} key */
  function show(key) {
    if (shown) return;
    shown = true; // the first cause is the real one
    if (document.readyState !== "loading") draw(key);
    else document.addEventListener("DOMContentLoaded", () => draw(key));
  }

  /** @param {string} key */
  function draw(key) {
    const box = document.createElement("div");
    box.setAttribute("role", "alert");
    box.dir = "auto";
    box.style.cssText = "margin:1rem;padding:0 1rem 1rem;border:2px solid;border-radius:.5rem";
    const text = box.appendChild(document.createElement("p"));
    text.textContent = wording(key);
    const button = box.appendChild(document.createElement("button"));
    button.textContent = wording("runtime.reload");
    button.addEventListener("click", () => location.reload());
    addEventListener("online", () => location.reload());
    document.body.prepend(box);
  }

  addEventListener(
    "error",
    (event) => event.target instanceof HTMLScriptElement && show("runtime.page_failed"),
    { capture: true },
  );

  const capable =
    typeof WebAssembly === "object" &&
    typeof DecompressionStream === "function" &&
    HTMLScriptElement.supports?.("importmap");
  if (!capable) show("runtime.unsupported");
  else if (location.protocol === "file:" && !document.querySelector("[data-single-file]")) {
    show("runtime.needs_server");
  }
})();
