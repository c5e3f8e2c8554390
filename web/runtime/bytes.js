/** Handling tens of megabytes without holding them twice. */

const SLICE = 1 << 20;

/**
 * A checksum quick enough to run over 70 MB on every visit. It finds damage, not forgery.
 * Each step is one-to-one, so a change to any single word always shows. It starts with the length.
 * @param {Uint8Array} bytes
 */
export function checksum(bytes) {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : bytes.slice();
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, (aligned.length >>> 4) * 4);
  // Four lanes, so that the processor can overlap the multiplications.
  let [a, b, c, d] = [1, 2, 3, 4];
  for (let i = 0; i < words.length; i += 4) {
    a = Math.imul(a ^ (a >>> 15) ^ words[i], 0x2c1b3c6d);
    b = Math.imul(b ^ (b >>> 15) ^ words[i + 1], 0x2c1b3c6d);
    c = Math.imul(c ^ (c >>> 15) ^ words[i + 2], 0x2c1b3c6d);
    d = Math.imul(d ^ (d >>> 15) ^ words[i + 3], 0x2c1b3c6d);
  }
  return [bytes.length, a, b, c, d, ...bytes.subarray(words.byteLength)].join(",");
}

/**
 * A stream over the bytes themselves, where `new Response(bytes)` would copy them.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {ReadableStream<Uint8Array<ArrayBuffer>>}
 */
export function streamOf(bytes) {
  let offset = 0;
  return new ReadableStream({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(offset, (offset += SLICE)));
    },
  });
}

/**
 * Returns how many bytes the stream held. Throws if they do not fit.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {Uint8Array} target
 */
export async function pour(stream, target) {
  const reader = stream.getReader();
  let filled = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    target.set(next.value, filled);
    filled += next.value.length;
    release(next.value);
  }
  return filled;
}

/**
 * Frees the bytes now, where the browser can, instead of at some later collection.
 * @param {Uint8Array} bytes must be the only view of its buffer that is still wanted
 */
export function release(bytes) {
  const buffer = /** @type {{transfer?: (length: number) => unknown}} */ (bytes.buffer);
  if (bytes.length === bytes.buffer.byteLength) buffer.transfer?.(0);
}
