/**
 * The desk's counterpart of runtime/jobs/deno.js. ../sandbox.js starts it, and hears
 * `[kind, text]`: any number of "report" and "spent", and then the "line" that ends a request.
 */

import { answer } from "../../../runtime/jobs/formulas.js";
import { startAfresh, startMachine } from "../../../runtime/jobs/machine.js";
import { isIos, refuseGarbageCollectedModules } from "../../../runtime/worker/ios.js";
import { memoryOf, snapshotOf } from "./memory.js";

const decoder = new TextDecoder();
const DONE = JSON.stringify(["result", null]);

/** @type {MessagePort} */
let port;
/** @type {Awaited<ReturnType<typeof startMachine>>} */
let machine;
let spent = false;

self.onmessage = ({ ports }) => {
  [port] = ports;
  port.onmessage = ({ data }) =>
    attend(data).catch((error) => port.postMessage(["line", JSON.stringify(["raised", `${error}`])]));
};

/** @param {import("../types").ToScripts} message */
async function attend(message) {
  if ("touchPoints" in message && isIos(message.touchPoints)) refuseGarbageCollectedModules();
  if (message.verb === "snapshot") {
    const memory = memoryOf(await startAfresh(message.plan, message.parts, message.hashSeed));
    port.postMessage(["line", DONE, memory], [memory.heap.buffer]);
  } else if (message.verb === "start") {
    await refuseUnlessCutOff();
    machine = await startMachine(message.plan, message.parts, snapshotOf(message.memory), message.room, {
      report: (bytes) => port.postMessage(["report", decoder.decode(bytes)]),
      spent(door) {
        if (!spent) port.postMessage(["spent", door]);
        spent = true;
      },
    });
    port.postMessage(["line", DONE]);
  } else if (message.verb === "katex") {
    port.postMessage(["line", JSON.stringify(["result", answer(JSON.parse(message.request))])]);
  } else {
    const line = machine[message.verb](new TextEncoder().encode(message.request));
    port.postMessage(["line", decoder.decode(line)]);
    if (message.verb === "perform" && !spent) machine.forget();
  }
}

/** The policy forbids even this request, which goes nowhere. A browser that allows it runs no script. */
async function refuseUnlessCutOff() {
  const allowed = await fetch("data:,").then(Boolean, () => false);
  if (allowed) throw new Error("This browser would let a script use the network.");
}
