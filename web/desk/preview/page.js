// The student's own page, inside the preview's frame. This bundle adds to it from outside, so that
// no site pays for the preview. It waits for Python's parts, since the frame can fetch nothing.
import { site } from "../../runtime/site.js";
import { furnish } from "./sandbox.js";

/** @param {MessageEvent<import("./types").Start>} event */
async function start({ source, data, ports }) {
  if (source !== parent) return;
  removeEventListener("message", start);
  site.preview = true;
  Object.assign(site.python.parts, data.wheels);
  site.python.wheels = Object.keys(data.wheels);
  await Promise.all(Object.entries(data.parts).map(([name, blob]) => embed(name, blob)));
  furnish();
  const { follow } = await import("./following.js");
  follow(ports[0]);
}

/**
 * Put a part where a single-file site has it.
 * @param {string} name
 * @param {Blob} blob
 */
async function embed(name, blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((loaded) => (reader.onloadend = loaded));
  const address = String(reader.result);
  const textContent = address.slice(address.indexOf(",") + 1);
  const properties = { type: "text/plain", id: `answertree-${name}`, textContent };
  document.body.append(Object.assign(document.createElement("script"), properties));
}

addEventListener("message", start);
parent.postMessage("waiting", "*");
