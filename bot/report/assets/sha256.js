"use strict";
// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers withhold crypto.subtle outside a secure context, and a file
// opened from a phone's downloads is often not one.

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) {
  if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
}
const fractionBits = (root) => (root % 1) * 2 ** 32;
const FIRST_STATE = Int32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const ROUND_KEYS = Int32Array.from(PRIMES, (prime) => fractionBits(Math.cbrt(prime)));
const schedule = new Int32Array(64);

const rotate = (word, by) => (word >>> by) | (word << (32 - by));
const utf8 = (text) => new TextEncoder().encode(text);
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setUint32(padded.length - 8, bytes.length / 2 ** 29);
  view.setUint32(padded.length - 4, bytes.length * 8);
  const state = FIRST_STATE.slice();
  for (let start = 0; start < padded.length; start += 64) compress(state, view, start);
  state.forEach((word, i) => view.setInt32(i * 4, word));
  return padded.slice(0, 32);
}

function compress(state, view, start) {
  for (let i = 0; i < 16; i++) schedule[i] = view.getInt32(start + i * 4);
  for (let i = 16; i < 64; i++) {
    const far = schedule[i - 15], near = schedule[i - 2];
    schedule[i] = schedule[i - 16] + (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3))
      + schedule[i - 7] + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_KEYS[i] + schedule[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g; g = f; f = e; e = (d + first) | 0;
    d = c; c = b; b = a; a = (first + second) | 0;
  }
  [a, b, c, d, e, f, g, h].forEach((word, i) => { state[i] += word; });
}

/** HMAC-SHA256, for a key of at most 64 bytes. */
function hmac(key, message) {
  const keyed = (pad, rest) => {
    const bytes = new Uint8Array(64 + rest.length).fill(pad);
    key.forEach((byte, i) => { bytes[i] ^= byte; });
    bytes.set(rest, 64);
    return sha256(bytes);
  };
  return keyed(0x5c, keyed(0x36, message));
}
