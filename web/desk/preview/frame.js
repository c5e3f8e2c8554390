// The sandboxed frame that holds the student's page. It has no origin, so nothing in it can reach
// the desk's storage or page, and its policy allows no request.
import { site } from "../../runtime/site.js";
import { zippedPart } from "../runtime/index.js";

/** @typedef {import("./types").Start} Start */

/** @type {{parts: Record<string, string>, page: string}} by their names there, and here */
const { parts: PARTS, page: PAGE } = Reflect.get(site, "writing");

export class Frame {
  element = document.createElement("iframe");
  #channel = new MessageChannel();

  /**
   * @param {(outcome: import("./types").Outcome) => void} hear
   * @param {Start} wheels with their own parts
   */
  constructor(hear, wheels) {
    this.element.title = "The student's page";
    this.element.setAttribute("sandbox", "allow-scripts");
    this.#channel.port1.onmessage = ({ data }) => hear(data);
    this.started = this.#start(wheels);
  }

  /** @param {import("./types").Show} message waits in the channel until the page is there */
  show(message) {
    this.#channel.port1.postMessage(message);
  }

  remove() {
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
