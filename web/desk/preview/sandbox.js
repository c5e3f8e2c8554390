// Makes up for what a sandboxed frame lacks, before the page starts.

export function furnish() {
  keepInMemory();
  humourPyScript();
  keepFocusOutside();
}

/** Trial answers last as long as the frame does. */
function keepInMemory() {
  /** @type {Map<string, string>} */
  const texts = new Map();
  /** @type {Storage} */
  const storage = {
    get length() {
      return texts.size;
    },
    key: (index) => [...texts.keys()][index] ?? null,
    getItem: (key) => texts.get(key) ?? null,
    setItem: (key, text) => void texts.set(key, text),
    removeItem: (key) => void texts.delete(key),
    clear: () => texts.clear(),
  };
  Object.defineProperty(window, "localStorage", { value: storage });
}

/** It resolves addresses against the page's own, and opens a database, though it uses neither. */
function humourPyScript() {
  globalThis.URL = new Proxy(URL, {
    construct: (Real, [address, base]) =>
      new Real(address, base === location.href ? "https://preview.invalid/" : base),
  });
  addEventListener("unhandledrejection", (event) => {
    if (event.reason?.name === "SecurityError") event.preventDefault();
  });
}

/** The page moves the focus as it paints, and must not take it from the editor. */
function keepFocusOutside() {
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) focus.call(this, options);
  };
}
