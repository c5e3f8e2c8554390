/**
 * A worker for the commands: Deno, with no permission, on standard input and output.
 * answertree/host/engines/deno.py is the other end, and describes the frames.
 */

import { putTogether, takeApart } from "../worker/heap.js";
import { answer } from "./formulas.js";
import { startAfresh, startMachine } from "./machine.js";

const { stdin, stdout, exit } = /** @type {any} */ (globalThis).Deno;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const NEWLINE = 10;

/** @param {Uint8Array} place */
function readInto(place) {
  for (let done = 0; done < place.length; ) {
    done += stdin.readSync(place.subarray(done)) ?? exit(0); // the command has gone
  }
}

function readFrame() {
  const length = new Uint32Array(1);
  readInto(new Uint8Array(length.buffer));
  const frame = new Uint8Array(length[0]);
  readInto(frame);
  return frame;
}

const readText = () => decoder.decode(readFrame());

/** @param {(string | Uint8Array)[]} pieces */
function write(...pieces) {
  for (const piece of pieces) {
    const bytes = typeof piece === "string" ? encoder.encode(piece) : piece;
    for (let done = 0; done < bytes.length; ) done += stdout.writeSync(bytes.subarray(done));
  }
}

/**
 * What Python wrote can never be more than its one line.
 * @param {string} before
 * @param {Uint8Array} bytes
 * @param {string} after
 */
function writeLine(before, bytes, after) {
  if (bytes.includes(NEWLINE)) exit(1);
  const line = new Uint8Array(before.length + bytes.length + after.length + 1).fill(NEWLINE);
  encoder.encodeInto(before, line);
  line.set(bytes, before.length);
  encoder.encodeInto(after, line.subarray(before.length + bytes.length));
  write(line);
}

/** Pyodide then starts as it does on the page, and Deno's own stores, which need no permission, go. */
function passForAWorker() {
  const scope = /** @type {any} */ (globalThis);
  const hidden = "Deno process Worker localStorage sessionStorage caches BroadcastChannel";
  for (const name of hidden.split(" ")) delete scope[name];
  scope.WorkerGlobalScope = { [Symbol.hasInstance]: () => true };
  Object.defineProperty(scope, "location", { value: new URL("https://pyodide.invalid/") });
  console.log = console.info = console.debug = console.error;
}

async function main() {
  passForAWorker();
  const { role, plan, names, hashSeed, memory } = JSON.parse(readText());
  const parts = Object.fromEntries(names.map((/** @type {string} */ name) => [name, readFrame()]));
  if (role === "snapshot") {
    const { note, pieces } = takeApart(await startAfresh(plan, parts, hashSeed));
    return write(note, "\n", ...pieces);
  }
  if (role === "katex") {
    for (;;) {
      readText();
      write(`${JSON.stringify(["result", answer(JSON.parse(readText()))])}\n`);
    }
  }
  let spent = false;
  const snapshot = putTogether(readText(), async (places) => places.forEach(readInto));
  const machine = await startMachine(plan, parts, snapshot, memory, {
    report: (bytes) => writeLine('["report",', bytes, "]"),
    spent(door) {
      if (!spent) write(`["spent","${door}"]\n`);
      spent = true;
    },
  });
  while (!spent) {
    const [verb, request] = [readText(), readFrame()];
    if (verb !== "open") write('["ready",null]\n');
    writeLine("", verb === "perform" ? machine.perform(request) : machine.prepare(request), "");
    if (verb === "perform") machine.forget();
  }
}

// Deno would wait for Pyodide's timers.
main().then(
  () => exit(0),
  (error) => {
    write(`${JSON.stringify(["raised", String(error)])}\n`);
    exit(1);
  },
);
