import { pour, streamOf } from "../../runtime/bytes.js";

/** @param {import("./types").Bytes} zipped */
export async function unzip(zipped) {
  // Gzip ends with the length, so the content is never held twice.
  const size = new DataView(zipped.buffer, zipped.byteOffset).getUint32(zipped.length - 4, true);
  const bytes = new Uint8Array(size);
  await pour(streamOf(zipped).pipeThrough(new DecompressionStream("gzip")), [bytes]);
  return bytes;
}

/** @param {Record<string, import("./types").Bytes>} parts */
export async function unzipAll(parts) {
  const unzipped = Object.entries(parts).map(async ([name, bytes]) => [name, await unzip(bytes)]);
  return /** @type {typeof parts} */ (Object.fromEntries(await Promise.all(unzipped)));
}
