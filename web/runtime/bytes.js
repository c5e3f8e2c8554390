/** Handling tens of megabytes without holding them twice. */

const SLICE = 1 << 19;

/**
 * A checksum quick enough to run over 70 MB on every visit. It finds damage, not forgery.
 * Each step is one-to-one, so a change to any single word always shows.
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
  return [a, b, c, d, ...bytes.subarray(words.byteLength)].join(",");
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
 * Copies a stream into `targets`, one after another. Returns whether it filled them exactly.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 * @param {Uint8Array[]} targets
 */
export async function pour(stream, targets) {
  const nextChunk = chunksOf(stream);
  let chunk = await nextChunk();
  for (const target of targets) {
    for (let filled = 0; filled < target.length; ) {
      if (!chunk) return false;
      const piece = chunk.subarray(0, target.length - filled);
      target.set(piece, filled);
      filled += piece.length;
      chunk = piece.length < chunk.length ? chunk.subarray(piece.length) : await nextChunk();
    }
  }
  return !chunk;
}

/**
 * Frees each chunk when the next is asked for. Not a "byob" reader with one buffer: in Chromium
 * 156, such a read of a cached response now and then never returns.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 */
function chunksOf(stream) {
  const reader = stream.getReader();
  /** @type {Uint8Array | undefined} */
  let chunk;
  return async () => {
    if (chunk) release(chunk);
    return (chunk = (await reader.read()).value);
  };
}

/** @type {MessageChannel | undefined} */
let drain;

/**
 * Frees the bytes now, by sending them nowhere. `ArrayBuffer.transfer` would not: Chromium holds on
 * to a buffer that one of its own APIs has made or seen, until a collection that may never come.
 * @param {Uint8Array} bytes must be the only view of its buffer that is still wanted
 */
export function release(bytes) {
  if (!drain) (drain = new MessageChannel()).port2.close();
  const { buffer, length } = bytes;
  if (length && length === buffer.byteLength) drain.port1.postMessage(null, [buffer]);
}
