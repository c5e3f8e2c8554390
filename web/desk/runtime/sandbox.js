/**
 * A worker that can reach nothing, held to its limits from outside.
 *
 * It is started from a data URL inside a sandboxed frame. So it has no origin, and with that no
 * storage and no way to this page, and it takes the frame's policy, which allows no connection.
 * Once a script has run there, nothing that it posts is trusted.
 *
 * Chromium gives all such frames one process of their own, and says nothing if that dies. So a job
 * is out of time only if its frame still answers. Otherwise it is lost, and so is every other.
 */

import { Allowance } from "./allowance.js";

/** @typedef {import("./types").Ending} Ending */

const POLICY =
  "default-src 'none'; script-src data: 'unsafe-eval' 'wasm-unsafe-eval'; worker-src data:";
const IN_THE_FRAME = `onmessage = ({ data: program, ports: [port, trouble], source }) => {
  if (source !== parent) return;
  onmessage = null;
  const address = "data:text/javascript," + encodeURIComponent(program);
  self.worker = new Worker(address, { type: "module" });
  worker.onerror = ({ message }) => trouble.postMessage(message ?? "its worker was refused");
  trouble.onmessage = () => trouble.postMessage(null);
  worker.postMessage(null, [port]);
};`;
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script src="data:text/javascript,${encodeURIComponent(IN_THE_FRAME)}"></script>`;

const SECONDS_TO_ANSWER = 3;

/** @type {Set<Sandbox>} */
const open = new Set();

/** @param {Ending} ending */
export const succeeded = ({ line }) => Boolean(line?.startsWith('["result",'));

export class Sandbox {
  usable = true;
  lost = false;
  /** @type {unknown} What it sent when asked for a snapshot. */
  memory = null;
  #frame = document.createElement("iframe");
  #port;
  #trouble;
  #spent = false;
  /** @type {(message: any) => void} */
  #hear = () => {};
  /** @type {(ending: Omit<Ending, "reports">) => void} */
  #end = () => {};
  #lastWords = "it was stopped";

  /** @param {string} program */
  constructor(program) {
    const [work, trouble] = [new MessageChannel(), new MessageChannel()];
    this.#port = work.port1;
    this.#trouble = trouble.port1;
    this.#port.onmessage = ({ data }) => this.#hear(data);
    this.#trouble.onmessage = ({ data }) =>
      data === null ? this.#end({ cause: "time" }) : this.close(String(data));
    this.#frame.setAttribute("sandbox", "allow-scripts");
    this.#frame.hidden = true;
    this.#frame.srcdoc = FRAME;
    // Without a name, Firefox would put the whole address into each error's message.
    const named = `${program}\n//# sourceURL=scripts.js`;
    this.#frame.onload = () =>
      this.#frame.contentWindow?.postMessage(named, "*", [work.port2, trouble.port2]);
    document.body.append(this.#frame);
    open.add(this);
  }

  /**
   * After a failure, or a job that left a trace, it has been closed.
   * @param {import("./types").ToScripts} message its bytes are given away
   * @param {import("./types").Limits} limits
   * @returns {Promise<Ending>}
   */
  ask(message, limits) {
    if (!this.usable) return Promise.resolve({ reports: [], detail: this.#lastWords });
    return new Promise((resolve) => {
      /** @type {string[]} */
      const reports = [];
      let room = limits.output;
      let allowance = new Allowance(limits.seconds, () => {
        this.#hear = () => {};
        allowance.stop();
        allowance = new Allowance(SECONDS_TO_ANSWER, loseAll);
        this.#trouble.postMessage(null);
      });
      this.#end = (how) => {
        this.#hear = this.#end = () => {};
        allowance.stop();
        const ending = { ...how, reports };
        if (this.#spent || !succeeded(ending)) this.close();
        resolve(ending);
      };
      this.#hear = (heard) => {
        const [kind, text, memory] = Array.isArray(heard) ? heard : [];
        if (typeof text !== "string") return this.close("it sent what is no result");
        room -= text.length + 1;
        if (room < 0 || reports.length > limits.reports) return this.#end({ cause: "output" });
        if (message.verb === "snapshot") this.memory = memory;
        if (kind === "line") return this.#end({ line: text });
        if (kind !== "report") return (this.#spent = true);
        reports.push(text);
        allowance.restart();
      };
      this.#port.postMessage(message, buffersIn(message));
    });
  }

  close(lastWords = this.#lastWords) {
    open.delete(this);
    this.usable = false;
    this.#lastWords = lastWords;
    this.#port.close();
    this.#trouble.close();
    this.#frame.remove(); // and with it the worker, whatever that is doing
    this.#end({ detail: lastWords });
  }
}

function loseAll() {
  for (const sandbox of open) {
    sandbox.lost = true;
    sandbox.close("the browser ended its process, perhaps for want of memory");
  }
}

/** @param {import("./types").ToScripts} message */
function buffersIn(message) {
  const parts = "parts" in message ? Object.values(message.parts) : [];
  return [...parts, ...("memory" in message ? [message.memory.heap] : [])].map((it) => it.buffer);
}
