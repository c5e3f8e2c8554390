// The sandboxed frame that holds the student's page. It has no origin, so nothing in it can reach
// the desk's storage or page, and its policy allows no request.
import { site } from "../../runtime/site.js";
import { zippedPart } from "../runtime/index.js";

/** @typedef {import("./types").Start} Start */

/** @type {{parts: Record<string, string>, page: string}} by their names there, and here */
const { parts: PARTS, page: PAGE } = Reflect.get(site, "writing");

// A page that has started answers at once, whatever its script is doing.
const SILENCE_MS = 30_000;

export class Frame {
  element = document.createElement("iframe");
  #channel = new MessageChannel();
  #hasAnswered = false;
  #silence = 0;
  #onDeath;

  /**
   * @param {(outcome: import("./types").Outcome) => void} hear
   * @param {Start} wheels with their own parts
   * @param {() => void} onDeath A browser says nothing when a frame's process has died.
   */
  constructor(hear, wheels, onDeath) {
    this.#onDeath = onDeath;
    this.element.title = "The student's page";
    this.element.setAttribute("sandbox", "allow-scripts");
    this.#channel.port1.onmessage = ({ data }) => {
      clearTimeout(this.#silence);
      [this.#hasAnswered, this.#silence] = [true, 0];
      hear(data);
    };
    this.started = this.#start(wheels);
  }

  /** @param {import("./types").Show} message waits in the channel until the page is there */
  show(message) {
    this.#channel.port1.postMessage(message);
    if (this.#hasAnswered) this.#silence ||= window.setTimeout(this.#onDeath, SILENCE_MS);
  }

  remove() {
    clearTimeout(this.#silence);
    this.#channel.port1.close();
    this.element.remove();
  }

  /** @param {Start} wheels */
  async #start({ parts, wheels }) {
    const blobs = Object.entries(PARTS).map(async ([name, ours]) => [name, await blobOf(ours)]);
    const waiting = new Promise((resolve) => {
      const stop = new AbortController();
      /** @param {MessageEvent} event */
      const hear = ({ source }) => source === this.element.contentWindow && resolve(stop.abort());
      addEventListener("message", hear, { signal: stop.signal });
    });
    const [entries] = await Promise.all([Promise.all(blobs), this.#load()]);
    await waiting;
    const start = { parts: { ...Object.fromEntries(entries), ...parts }, wheels };
    this.element.contentWindow?.postMessage(start, "*", [this.#channel.port2]);
  }

  async #load() {
    const unzipped = (await blobOf(PAGE)).stream().pipeThrough(new DecompressionStream("gzip"));
    this.element.srcdoc = await new Response(unzipped).text();
  }
}

/** @param {string} name */
const blobOf = async (name) => new Blob([await zippedPart(name)]);
