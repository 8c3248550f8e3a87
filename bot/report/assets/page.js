// Wires the page: the verdict, the receipt box, and logs that the reader brings.

const byId = (id) => document.getElementById(id);
const OWN_TITLE = byId("title").textContent;
let story;

function link(text, action) {
  const anchor = Object.assign(el("a", text), { href: "#" });
  anchor.addEventListener("click", (event) => {
    event.preventDefault();
    action();
  });
  return anchor;
}

function say(id, classes, ...children) {
  byId(id).className = classes;
  byId(id).replaceChildren(...children.flat().filter(Boolean));
}

function sayVerdict(mood, heading, ...rest) {
  say("verdict", `card verdict ${mood}`, el("h2", heading), ...rest);
  byId("main").hidden = false;
}

function showVerdict({ fault, entries, dice, receipts }, back) {
  if (fault) {
    const there = entries.length > 0 && el("p", link("Go to the fault", () => story.show(fault.entry)));
    sayVerdict("bad", `✗ Broken at entry ${fault.entry}`, el("p", fault.text), there, back);
    return;
  }
  sayVerdict("good", "✓ Every die and link checks out",
    el("p", `Your browser has just checked ${plural(entries.length, "entry", "entries")} and ${plural(dice, "die", "dice")}.`),
    el("p", "The last receipt is ", el("code", receipts[receipts.length - 1]),
      `. If entry ${entries.length - 1} in Discord shows the same, this is the true record up to there.`),
    back);
}

function showReceipt() {
  const typed = byId("receipt").value.trim();
  const receipt = readReceipt(typed);
  if (!story || !receipt) return say("receipt-result", "quiet", typed && TERMS.receiptHelp);
  const at = story.log.receipts.indexOf(receipt);
  if (at < 0) return say("receipt-result", "bad", `✗ Receipt ${receipt} ${TERMS.unknownReceipt}`);
  if (!story.log.isSound(at)) {
    return say("receipt-result", "bad",
      `✗ A line has that receipt, but the log is broken at entry ${story.log.fault.entry}, so it vouches for nothing here.`);
  }
  return say("receipt-result", "good", "✓ It belongs to this history: it is ", link(`entry ${at}`, () => story.show(at)),
    ", and nothing up to there has been changed.");
}

/** Check a log and tell it. `name` is given for a file that the reader brought. */
async function openLog(read, name) {
  const back = name && el("p", link(`Back to ${OWN_TITLE}`, () => openLog(ownLog)));
  byId("title").textContent = name ?? OWN_TITLE;
  story = undefined;
  for (const id of ["summary", "replay", "turns", "story", "receipt-result"]) byId(id).replaceChildren();
  sayVerdict("", "Checking…");
  try {
    story = new Story(new CheckedLog(await read()));
  } catch (error) {
    sayVerdict("bad", "Not checked", el("p", `The log could not be read: ${error.message}`), back);
    return;
  }
  const { turns, log } = story;
  const toTurn = ({ name: turn, element }) => link(turn, () => {
    element.unfold();
    element.scrollIntoView();
  });
  byId("summary").textContent = story.summary;
  byId("replay").append(story.replay);
  byId("turns").append(...turns.map(toTurn), turns.length ? link("Last entry", () => story.show(log.entries.length - 1)) : "");
  byId("story").append(...turns.map((turn) => turn.element));
  showVerdict(log, back);
  showReceipt();
}

const bytesOf = async (source) => new Uint8Array(await new Response(source).arrayBuffer());

async function ownLog() {
  const { text, gzip } = embedded("log");
  if (text !== undefined) return utf8(text);
  if (!gzip) throw new Error("it is too long to fit in this file. Open its .jsonl under “Check another log”.");
  const packed = new Blob([Uint8Array.from(atob(gzip), (letter) => letter.charCodeAt(0))]);
  return bytesOf(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

function openFile(file) {
  if (!file) return;
  openLog(() => bytesOf(file), file.name);
  scrollTo(0, 0);
}

byId("receipt").addEventListener("input", showReceipt);
byId("file").addEventListener("change", ({ target }) => {
  openFile(target.files[0]);
  target.value = ""; // so that the same file can be chosen again after an edit
});
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}
openLog(ownLog);
