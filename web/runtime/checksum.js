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
  return [bytes.length, a, b, c, d, ...bytes.subarray(words.byteLength)].join(",");
}
