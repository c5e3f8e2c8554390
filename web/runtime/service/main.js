/**
 * The service worker. Each build has its own, which serves exactly that build's files. It installs
 * only once it holds all of them, and takes over only when asked or when no tab is left, so a page
 * never sees a mixture of two versions.
 */

import { keyOf, obtain } from "../download.js";
import * as store from "../store.js";
import { forgetOlderVersions, record } from "./records.js";

/** @typedef {import("../types").Stored & {type: string}} File */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{version: string, files: File[]}} The builder puts this above the script. */
const { version, files } = Reflect.get(self, "answertreeBuild");
const { scope } = worker.registration;

const byAddress = new Map(files.map((file) => [new URL(file.url, scope).href, file]));

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/s, "");
  // Some hosts leave out a page's ".html".
  const page = `${address === scope ? `${scope}index` : address}.html`;
  const file = byAddress.get(address) ?? byAddress.get(page);
  // Anything else, such as another assignment in a subfolder, is none of our business.
  if (file && event.request.method === "GET") event.respondWith(serve(file, event));
});

worker.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(worker.skipWaiting());
  if (event.data === "report") event.waitUntil(report(event.source));
});

async function install() {
  await record(scope, version, files.map(keyOf));
  await fill();
}

async function activate() {
  await worker.clients.claim();
  await forgetOlderVersions(scope, version, files.map(keyOf));
}

/** Fetches whatever the cache lacks, and throws unless it then holds the whole site. */
async function fill() {
  const held = new Set(await store.keys("file/"));
  const lacking = files.filter((file) => !held.has(keyOf(file)));
  const fetchSome = async () => {
    for (let file = lacking.pop(); file; file = lacking.pop()) {
      const { kept } = await obtain(file, scope);
      if (!(await kept)) throw new Error(`No room for ${file.url}`);
    }
  };
  await Promise.all([fetchSome(), fetchSome(), fetchSome(), fetchSome()]);
}

/** @param {ExtendableMessageEvent["source"]} page */
async function report(page) {
  const complete = await fill().then(
    () => true,
    () => false,
  );
  page?.postMessage({ version, complete });
}

/**
 * @param {File} file
 * @param {FetchEvent} event
 */
async function serve(file, event) {
  const bytes = await store.read(keyOf(file));
  if (bytes) return new Response(bytes, { headers: { "Content-Type": file.type } });
  // Lost or damaged. The next report puts it back.
  return fetch(event.request);
}
