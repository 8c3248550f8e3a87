// Tells a checked log, turn by turn. A log's text only ever becomes text nodes, and a line leaves out its defaults.

const MAPS = embedded("maps"); // by receipt, so a line that was changed loses its map
const OPEN_ENTRIES = 400; // a longer battle starts with its turns folded

/** An element such as "p.quiet". Children that are absent, false or empty are left out. */
function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

/** A <details> whose content is made when it is first opened. */
function folded(spec, summary, content) {
  const details = el(spec, el("summary", summary));
  const fill = () => details.childElementCount === 1 && details.append(el("div", content()));
  details.addEventListener("toggle", fill);
  return Object.assign(details, { unfold: () => { fill(); details.open = true; } });
}

const plural = (count, noun, nouns = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;
const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);
const dotted = (...parts) => parts.filter(Boolean).join(" · ");
const pngSource = (png) => `data:image/png;base64,${png}`;
const nameOf = (entry) => (typeof entry.by?.name === "string" ? entry.by.name : "");

function dated(at, options) {
  const date = new Date(typeof at === "string" ? at : NaN);
  return Number.isNaN(date.getTime()) ? "" : date.toLocaleString(undefined, options);
}

function percent(chance) {
  if (chance > 0 && chance < 0.0001) return "under 0.01%";
  if (chance > 0.999 && chance < 1) return "over 99.9%";
  return `${Number((chance * 100).toFixed(chance < 0.01 ? 2 : 1))}%`;
}

function tellRoll({ label, faces, sides = 6, kind = "total", modifiers = [], total, need, basis, chance, result }) {
  const dice = faces.map((face) => el(kind === "each" && face >= need ? "span.die.counts" : "span.die", face));
  const adds = kind === "total" || kind === "over";
  const bonus = adds ? modifiers.reduce((sum, [amount]) => sum + amount, 0) : 0;
  const summed = kind !== "each" && total !== undefined && (faces.length > 1 || bonus !== 0);
  const needs = { over: `Needs ${need} or more`, under: `Needs ${need} or less`, each: `Each needs ${need} or more` }[kind];
  const terms = dotted(
    needs && basis ? `${needs} (${basis})` : needs || basis,
    ...modifiers.filter(([, reason]) => reason).map(([amount, reason]) => `${signed(amount)} ${reason}`),
    chance !== undefined && `${percent(chance)} chance${kind === "each" ? " each" : ""}`,
  );
  return el("div.roll",
    el("p", label, sides !== 6 && ` (D${sides})`, ": ",
      el("span.thrown", dice, bonus !== 0 && ` ${signed(bonus)}`, summed && ` = ${total}`, result && [" → ", el("b", result)])),
    terms && el("p.quiet", terms));
}

function tellChanges(changes) {
  const bySubject = new Map();
  for (const { subject, field, before, after, words } of changes) {
    const told = words ?? `${field.replace(/_/g, " ")} ${before} → ${after}`;
    if (told) bySubject.set(subject, [...(bySubject.get(subject) ?? []), told]);
  }
  const listed = ([subject, told]) => [el("p", subject), el("ul", told.map((change) => el("li", change)))];
  return [el("h5", "Consequences"), [...bySubject].map(listed)];
}

function tellMap(chart, { png, text } = {}) {
  if (!text) return el("p.quiet", `The map “${chart.title}” is not in this report.`);
  const inWords = folded("details", `Map in words: ${chart.title}`, () => el("p.words", text));
  if (!png) return inWords;
  const picture = el("div.map", Object.assign(el("img"), { src: pngSource(png), alt: `Map: ${chart.title}` }));
  picture.addEventListener("click", () => picture.classList.toggle("zoomed"));
  return [picture, inWords];
}

function tellRuling({ headline, sections = [], changes = [], settings = {}, chart }, receipt) {
  const rulings = Object.entries(settings).map(([name, value]) => `${name} = ${value}`);
  return [
    el("h4", headline),
    sections.map(({ title, lines = [] }) => [
      title && el("h5", title),
      lines.map((line) => (typeof line === "string" ? el("p.words", line) : tellRoll(line))),
    ]),
    changes.length > 0 && tellChanges(changes),
    rulings.length > 0 && el("p.quiet", `Settings: ${rulings.join(", ")}`),
    chart && tellMap(chart, MAPS[receipt]),
  ];
}

function tellProof(entry) {
  const shown = (name, value) => value && el("p", `${name} `, el("code", value));
  const working = ({ word, sides, face, due }) =>
    `${word} mod ${sides} + 1 = ${due}${face === due ? "" : `, but the log has ${face}`}`;
  return [
    shown("Nonce", entry.nonce),
    shown("Seed", entry.seed),
    shown("Seal", entry.seal),
    entry.seed && [
      el("p", "The seed and the nonce give these numbers, and each number gives a die:"),
      el("p.words", el("code", workings(entry).map(working).join("\n"))),
    ],
  ];
}

class Story {
  constructor(log) {
    this.log = log;
    this.undoneBy = new Map();
    this.turns = [];
    log.entries.forEach((entry, at) => {
      if (Array.isArray(entry.voids)) entry.voids.forEach((seq) => this.undoneBy.set(seq, entry.seq));
      this.turnFor(entry).places.push(at);
    });
    for (const turn of this.turns) {
      const heading = [el("h2", turn.name), el("small", plural(turn.places.length, "entry", "entries"))];
      turn.element = folded("details.turn", heading, () => turn.places.map((at) => this.tell(at)));
      if (log.entries.length <= OPEN_ENTRIES) turn.element.unfold();
    }
  }

  /** An undo can go back a turn, but the story only goes forward. */
  turnFor({ turn }) {
    const latest = this.turns[this.turns.length - 1];
    if (latest && !(isCount(turn) && turn > latest.number)) return latest;
    const next = isCount(turn) ? { number: turn, name: `Turn ${turn}` } : { number: -1, name: "Entries" };
    return this.turns[this.turns.push({ ...next, places: [] }) - 1];
  }

  tell(at) {
    const entry = this.log.entries[at];
    const newPhase = typeof entry.when === "string" && entry.when !== this.log.entries[at - 1]?.when;
    // A line may hold anything besides its proof, so one that cannot be told is shown as it stands.
    const card = (entry instanceof Fault ? null : attempt(() => this.toldCard(at, entry))) ?? this.rawCard(at);
    card.id = `line-${at}`;
    if (!this.log.isSound(at)) {
      const faulty = at === this.log.fault.entry;
      card.classList.toggle("faulty", faulty);
      card.prepend(el("p.flag.bad", faulty ? this.log.fault.text : "Not verified: the log is broken before this."));
    }
    const { receipts } = this.log;
    if (!(entry instanceof Fault)) {
      card.append(folded("details", ["Receipt ", el("code", receipts[at])], () => tellProof(entry)));
    }
    return [newPhase && el("h3", entry.when), card];
  }

  toldCard(at, entry) {
    const undo = this.undoneBy.get(entry.seq);
    const card = el("article.card.entry",
      el("p.quiet", `Entry ${entry.seq}`, nameOf(entry) && [" · ", el("bdi", nameOf(entry))],
        dated(entry.at) && ` · ${dated(entry.at, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" })}`),
      undo !== undefined && el("p.flag", `Undone by entry ${undo}. This no longer counts.`),
      tellRuling(entry.ruling, this.log.receipts[at]),
      typeof entry.computer === "string" && el("p.quiet", `Played by the computer, as ${entry.computer}.`),
      entry.gm && el("p.flag", `Done by ${nameOf(entry)}, ${entry.gm}.`),
      entry.reason && el("p.quiet", `Reason: ${entry.reason}`));
    if (["success", "failure", "disaster"].includes(entry.ruling.tone)) card.classList.add(entry.ruling.tone);
    card.classList.toggle("undone", undo !== undefined);
    return typeof entry.ruling.headline === "string" ? card : null;
  }

  rawCard(at) {
    return el("article.card.entry", el("p", el("code", new TextDecoder().decode(this.log.lines[at].subarray(0, 2000)))));
  }

  /** Bring a line into view, opening its turn. */
  show(at) {
    this.turns.find((turn) => turn.places.includes(at))?.element.unfold();
    document.querySelector(".sought")?.classList.remove("sought");
    const card = document.getElementById(`line-${at}`);
    card?.classList.add("sought");
    card?.scrollIntoView();
  }

  /** The table as it stood, picture by picture, without what was undone or cannot be verified. */
  get replay() {
    const { entries, receipts } = this.log;
    const frames = [...entries.keys()].filter((at) => this.log.isSound(at) && !this.undoneBy.has(entries[at].seq)
      && MAPS[receipts[at]]?.png && entries[at].ruling.chart.size);
    if (frames.length < 2) return "";
    const [picture, caption] = [el("img"), el("p.quiet")];
    const slider = Object.assign(el("input"), { type: "range", max: frames.length - 1, ariaLabel: "Picture" });
    const button = (text, onclick) => Object.assign(el("button", text), { type: "button", onclick });
    const go = (frame) => {
      const at = frames[frame], { png, text } = MAPS[receipts[at]];
      slider.value = frame;
      [back.disabled, next.disabled] = [frame === 0, frame === frames.length - 1];
      Object.assign(picture, { src: pngSource(png), alt: text });
      caption.replaceChildren(`${frame + 1} of ${frames.length} · `, link(entries[at].ruling.headline, () => this.show(at)));
    };
    const back = button("Back", () => go(slider.valueAsNumber - 1));
    const next = button("Next", () => go(slider.valueAsNumber + 1));
    slider.addEventListener("input", () => go(slider.valueAsNumber));
    go(0);
    // The controls come first, so that they stay put when the picture changes height.
    return el("section.card.replay", el("h2", "Replay"), el("div.controls", back, slider, next), picture, caption);
  }

  /** Who played, when, and how much. */
  get summary() {
    const { entries } = this.log;
    const days = [entries[0], entries[entries.length - 1]].map((entry) => dated(entry?.at, { dateStyle: "medium" }));
    const players = [...new Set(entries.map(nameOf))].filter(Boolean);
    const undone = this.undoneBy.size > 0 && `${plural(this.undoneBy.size, "entry", "entries")} undone`;
    return dotted(players.join(", "), [...new Set(days)].filter(Boolean).join(" to "), undone);
  }
}
