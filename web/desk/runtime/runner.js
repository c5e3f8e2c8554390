/** One sandbox at a time for a setup, replaced after a job that fails or spends it. */

import { findMemory, forgetMemory, keepMemory } from "./memories.js";
import { part, site } from "./parts.js";
import { Sandbox, succeeded } from "./sandbox.js";
import { send } from "./teaching.js";
import { unzip } from "./unzip.js";

/** @typedef {import("./types").Ending} Ending */
/** @typedef {import("./types").Machine} Machine */
/** @typedef {import("./types").Setup} Setup */

const START_UP = { seconds: 120, memory: 0, output: 1 << 24, reports: 0 };
// Everyone waits for one that hangs, and leaving one out costs only speed.
const REHEARSAL_SECONDS = 5;

let turn = Promise.resolve();

export class Runner {
  /** @type {Sandbox | null} */
  #sandbox = null;
  #closed = false;
  #retaken = false;

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
  }

  /** Whether the last job ended with the browser's process, which may be another job's doing. */
  get lost() {
    return Boolean(this.#sandbox?.lost);
  }

  /**
   * @param {string} request
   * @returns {Promise<Ending>}
   */
  async run(request) {
    while (!this.#sandbox?.usable) await this.#prepare();
    const verb = this.setup.machine ? "perform" : "katex";
    const ending = await this.#sandbox.ask({ verb, request }, this.setup.limits);
    this.#refuseIfClosed();
    return ending;
  }

  close() {
    this.#closed = true;
    this.#sandbox?.close();
  }

  /** Leaves a sandbox ready for jobs, or else one snapshot or rehearsal fewer to try next time. */
  async #prepare() {
    const { machine, limits, opening, rehearsals } = this.setup;
    const memory = machine && (await inTurn(() => this.#memory(machine)));
    const sandbox = await this.#open();
    if (!machine || !memory) return;
    const start = { ...(await startOf(machine)), memory, room: limits.memory };
    const started = await sandbox.ask({ verb: "start", ...start }, START_UP);
    // A snapshot that cannot be restored, after an update of the browser say, is taken again.
    if (started.line && !succeeded(started) && !this.#retaken) {
      this.#retaken = true;
      return forgetMemory(this.#nameOfMemory(machine));
    }
    mustHave(started);
    if (opening) mustHave(await sandbox.ask({ verb: "prepare", request: opening }, START_UP));
    const brief = { ...limits, seconds: Math.min(limits.seconds, REHEARSAL_SECONDS) };
    for (const request of rehearsals) {
      if (succeeded(await sandbox.ask({ verb: "prepare", request }, brief))) continue;
      this.#refuseIfClosed();
      this.setup.rehearsals = this.setup.rehearsals.filter((other) => other !== request);
      return;
    }
  }

  /**
   * Python's memory after its imports. It comes from a sandbox in which no script ever runs, so it
   * can safely be kept.
   * @param {Machine} machine
   */
  async #memory(machine) {
    const { hashSeed } = this.setup;
    const name = this.#nameOfMemory(machine);
    const found = await findMemory(name);
    if (found) return found;
    const sandbox = await this.#open();
    const start = { ...(await startOf(machine)), hashSeed };
    mustHave(await sandbox.ask({ verb: "snapshot", ...start }, START_UP));
    sandbox.close();
    const memory = /** @type {import("./types").Memory} */ (sandbox.memory);
    await keepMemory(name, memory, hashSeed);
    return memory;
  }

  /** @param {Machine} machine */
  #nameOfMemory(machine) {
    return `scripts/${machine.memory}-${site.parts.scripts.hash}-${this.setup.hashSeed}`;
  }

  async #open() {
    const program = new TextDecoder().decode(await part("scripts"));
    this.#refuseIfClosed();
    return (this.#sandbox = new Sandbox(program));
  }

  #refuseIfClosed() {
    if (this.#closed) throw new DOMException("The job was given up.", "AbortError");
  }
}

/**
 * Runners look for a snapshot one at a time, so that only the first takes it.
 * @template T
 * @param {() => Promise<T>} look
 */
function inTurn(look) {
  const found = turn.then(look);
  turn = found.then(() => {}, () => {}); // or it would hold on to the last snapshot
  return found;
}

/** @param {Machine} machine */
async function startOf({ plan, files }) {
  const taking = Object.entries(files).map(async ([name, path]) => [
    name,
    await unzip(await send({ type: "take", path })),
  ]);
  const parts = Object.fromEntries(await Promise.all(taking));
  return { plan, parts, touchPoints: navigator.maxTouchPoints };
}

/** @param {Ending} ending */
function mustHave(ending) {
  if (succeeded(ending)) return;
  const said = ending.line ? JSON.parse(ending.line)[1] : ending.detail;
  throw new Error(`The Python that runs scripts could not start: ${said || "it took too long."}`);
}
