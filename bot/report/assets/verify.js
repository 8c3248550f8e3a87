// The checks of bot/ledger/verify.py, in the same order. Its words arrive in the page as `terms`.

const embedded = (id) => JSON.parse(document.getElementById(id).textContent);
const TERMS = embedded("terms");
const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const hash = (bytes) => toHex(sha256(bytes));

class Fault {
  constructor(entry, kind, details = {}) {
    const text = `Entry ${entry} ${TERMS.faults[kind].replace(/\{(\w+)\}/g, (_, name) => details[name])}`;
    Object.assign(this, { entry, kind, text });
  }
}

/** A file's lines, as bytes. A byte order mark, line endings and blank lines are no part of any entry. */
function splitLines(data) {
  const lines = [];
  let start = toHex(data.subarray(0, 3)) === "efbbbf" ? 3 : 0;
  for (let end = start; end <= data.length; end++) {
    if (end === data.length || data[end] === 0x0a || data[end] === 0x0d) {
      lines.push(data.subarray(start, end));
      start = end + 1;
    }
  }
  return lines.filter((line) => line.some((byte) => byte !== 0x20 && byte !== 0x09));
}

/** JSON in which a whole number too long for a double, such as a Discord id, stays text. */
function parseExactly(text) {
  JSON.parse(text); // quoting numbers must not mend a broken line
  const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
  return JSON.parse(text.replace(stringOrNumber, (token) => (/^\d{16,}$/.test(token) ? `"${token}"` : token)));
}

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isHashOrNull = (value) => value === null || (typeof value === "string" && /^[0-9a-f]{64}$/i.test(value));
const isDie = (die) => Array.isArray(die) && die.length === 2 && die.every(isCount) && die[0] >= 1 && die[0] <= 2 ** 32;
const KEYS = {
  v: (value) => value === 1,
  seq: isCount,
  prev: isHashOrNull,
  nonce: (value) => isCount(value) || (typeof value === "string" && /^[0-9]+$/.test(value)),
  dice: (value) => Array.isArray(value) && value.every(isDie),
  seed: isHashOrNull,
  seal: isHashOrNull,
};

/** One line as an entry, or the fault that stops it being read. */
function readEntry(line, at) {
  const text = attempt(() => strictUtf8.decode(line));
  if (text === null) return new Fault(at, "encoding");
  const keys = attempt(() => parseExactly(text));
  if (keys === null || typeof keys !== "object" || Array.isArray(keys)) return new Fault(at, "json");
  if (isCount(keys.v) && keys.v > 1) return new Fault(at, "format", keys);
  const key = Object.keys(KEYS).find((name) => !KEYS[name](keys[name]));
  if (key) return new Fault(at, "key", { key });
  const [prev, seed, seal] = [keys.prev, keys.seed, keys.seal].map((hex) => hex && hex.toLowerCase());
  return { ...keys, prev, seed, seal, nonce: String(keys.nonce) };
}

function* words(seed, nonce) {
  for (let block = 0; ; block++) {
    const view = new DataView(hmac(fromHex(seed), utf8(`${nonce}:${block}`)).buffer);
    for (let i = 0; i < 32; i += 4) yield view.getUint32(i);
  }
}

/** Each of an entry's dice, with the word that it is read from and the face that is due. */
function workings(entry) {
  const stream = words(entry.seed, entry.nonce);
  return entry.dice.map(([sides, face], i) => {
    let word;
    do word = stream.next().value; while (word >= 2 ** 32 - (2 ** 32 % sides));
    return { place: i + 1, sides, face, word, due: (word % sides) + 1 };
  });
}

const listAt = (holder, key) => (Array.isArray(holder?.[key]) ? holder[key] : []);

function checkRuling(at, { ruling, dice }) {
  const sections = listAt(ruling, "sections");
  const shown = sections.flatMap((section) => listAt(section, "lines"))
    .flatMap((roll) => listAt(roll, "faces").map((face) => [roll.sides === undefined ? 6 : roll.sides, face]));
  const agrees = shown.every(isDie) && String(shown) === String(dice);
  return sections.length && !agrees ? new Fault(at, "misquoted") : null;
}

/** A log, checked down to its first fault. The story is told from the same `entries`. */
class CheckedLog {
  constructor(data) {
    this.lines = splitLines(data);
    this.hashes = this.lines.map(hash);
    this.receipts = this.hashes.map((digest) => digest.slice(0, 16));
    this.entries = this.lines.map(readEntry);
    this.nonces = new Map();
    this.person = null; // the last entry that was not the computer's
    this.promise = ""; // what the next seed must hash to
    this.spent = this.dice = 0;
    this.fault = this.firstFault();
  }

  firstFault() {
    if (!this.lines.length) return new Fault(0, "empty");
    for (const [at, entry] of this.entries.entries()) {
      if (entry instanceof Fault) return entry;
      const fault = this.checkPlace(at, entry) || this.checkLink(at, entry) || this.checkNonce(at, entry)
        || this.checkDice(at, entry) || this.checkSeal(at, entry) || checkRuling(at, entry);
      if (fault) return fault;
    }
    return null;
  }

  linkDue(at) {
    return at ? this.hashes[at - 1] : null;
  }

  checkPlace(at, { seq, prev }) {
    if (seq === at) return null;
    if (prev === this.linkDue(at)) return new Fault(at, "numbered", { found: seq });
    if (seq < at) return new Fault(seq, "repeated");
    const later = this.entries.slice(at + 1).some((other) => other.seq === at);
    return new Fault(at, later ? "order" : "missing", { found: seq });
  }

  checkLink(at, { prev }) {
    if (prev === this.linkDue(at)) return null;
    return this.linkWasEdited(at, prev) ? new Fault(at, "link") : new Fault(at - 1, "changed");
  }

  linkWasEdited(at, prev) {
    const due = this.linkDue(at);
    if (!prev || !due || [...prev].filter((digit, i) => digit === due[i]).length > due.length / 2) return true;
    return this.entries[at + 1]?.prev === hash(utf8(strictUtf8.decode(this.lines[at]).split(prev).join(due)));
  }

  checkNonce(at, { nonce, computer }) {
    if (this.nonces.has(nonce)) return new Fault(at, "nonce", { first: this.nonces.get(nonce) });
    this.nonces.set(nonce, at);
    if (typeof computer !== "string") {
      this.person = { at, nonce };
      return null;
    }
    const due = this.person && this.person.nonce + String(at - this.person.at).padStart(4, "0");
    return nonce === due ? null : new Fault(at, "chosen");
  }

  checkDice(at, entry) {
    const { dice, seed } = entry;
    if (!seed) return dice.length ? new Fault(at, "unseeded") : null;
    if (!dice.length || at === 0) return new Fault(at, dice.length ? "early" : "idle");
    if (hash(fromHex(seed)) !== this.promise) return new Fault(at, "seed");
    const wrong = workings(entry).find((die) => die.face !== die.due);
    if (wrong) return new Fault(at, "die", wrong);
    this.promise = seed;
    this.spent += 1;
    this.dice += dice.length;
    return null;
  }

  checkSeal(at, { seal }) {
    if ((at === 0 || this.spent === TERMS.links) !== Boolean(seal)) return new Fault(at, seal ? "resealed" : "unsealed");
    if (seal) [this.promise, this.spent] = [seal, 0];
    return null;
  }

  /** Whether the history is sound up to and including this line. */
  isSound(at) {
    return !this.fault || at < this.fault.entry;
  }
}

/** The receipt in some text: alone, in groups, or within a pasted footer. */
function readReceipt(typed) {
  const bare = typed.toLowerCase().replace(/[^0-9a-z]/g, "").replace(/o/g, "0").replace(/[il]/g, "1");
  return typed.toLowerCase().match(/\b[0-9a-f]{16}\b/)?.[0] ?? (/^[0-9a-f]{16}$/.test(bare) ? bare : null);
}
