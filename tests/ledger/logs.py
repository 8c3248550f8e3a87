"""True logs, and ways to tamper with them. The command line and the browser are both held to `TAMPERINGS`."""

import codecs
import json
from functools import cache

from bot.ledger.chain import LINKS, Chain
from bot.ledger.dice import LedgerDice
from bot.ledger.entry import Entry, digest
from bot.rules.core import Change, Chart, Hex, Marker, Player, Roll, Ruling
from tests.display.tables import SCENES

FIRST_NONCE = 1321000000000000001
ANN, BOB, GM = (Player(id=1321000000000000100 + n, name=name) for n, name in enumerate(("ann", "bob", "gm")))


class EntryWriter:
    """Writes a true log, one entry a call."""

    def __init__(self):
        self.lines, self.chain, self.spent = [], Chain.forge(bytes(32)), 0
        self.add("The battle begins", kind="start", seal=self.chain.seal)

    def add(self, headline, sides=(), **fields):
        seq = len(self.lines)
        keys = {"v": 1, "seq": seq, "prev": digest(self.lines[-1]) if seq else None, "nonce": str(FIRST_NONCE + seq)}
        keys |= {"dice": (), "seed": None, "seal": None, "at": "2026-01-01T00:00:00+00:00", "by": ANN, "action": {}}
        keys |= {"kind": "command", "turn": 1, "when": f"Turn {fields.get('turn', 1)} · movement"}
        keys |= self._rolled(sides, fields.get("nonce", keys["nonce"])) if sides else {}
        rolls = [Roll(label="Damage", faces=(face,), sides=die) for die, face in keys["dice"]]
        keys["ruling"] = Ruling.saying(headline).adding("", *rolls)
        self.lines.append(Entry(**keys | fields).line())
        return self

    def _rolled(self, sides, nonce):
        seed, self.spent = self.chain.seed(self.spent), self.spent + 1
        dice = LedgerDice(seed, nonce)
        keys = {"seed": seed.hex(), "dice": [(die, dice.roll(1, die)[0]) for die in sides]}
        if self.spent == LINKS:
            self.chain, self.spent = Chain.forge(b"2" * 32), 0
            keys["seal"] = self.chain.seal
        return keys


@cache
def battle():
    """Eight entries. 2, 3, 5 and 7 roll dice, and 4 undoes 3. One name has letters that trip careless readers."""
    hits = Change(subject="Unclean", field="hits", before="8", after="5")
    writer = EntryWriter().add("Bob joins Chaos", by=BOB, kind="table")
    writer.add("Sölar\u2028\x85 🚀 rams Unclean", [6] * 10 + [3, 20, 100])
    writer.add("Unclean fires", [6, 6], by=BOB)
    writer.add("Undone: Unclean fires", kind="undo", voids=(3,), by=BOB)
    writer.add("Unclean fires again", [6, 2**31 + 1, 2**31 + 1, 2**31 + 1, 2**32], by=BOB, turn=2)
    ruling = Ruling.saying("Unclean: hits set to 5").but(changes=(hits,))
    writer.add("", ruling=ruling.but(settings={"upkeep": "table"}), by=GM, gm="as GM, for Chaos", reason="slip", turn=2)
    return tuple(writer.add("Unclean explodes", [6, 6, 6], turn=2).lines)


@cache
def long_battle():
    """Entry 1,024 spends the last link and carries a new seal; two more rolls follow."""
    writer = EntryWriter()
    for n in range(LINKS + 2):
        writer.add(f"Roll {n}", [6], turn=1 + n // 100)
    return tuple(writer.lines)


@cache
def against_the_computer(last=f"{FIRST_NONCE + 3}0001"):
    """Entries 1, 2 and 4 are the computer's, and all but 2 roll. Entry 4 has the nonce `last`, and its dice."""
    own = {"by": Player(id=-2, name="Computer captain"), "computer": "captain"}
    writer = EntryWriter().add("Unclean fires", [6, 6], nonce=f"{FIRST_NONCE}0001", **own)
    writer.add("Chaos finished", nonce=f"{FIRST_NONCE}0002", **own).add("Agrippa fires", [6])
    return tuple(writer.add("Unclean fires again", [6, 6], nonce=last, **own).lines)


@cache
def charted():
    """Entries 1 and 2 have maps of turn 1, and 3 and 4 of turn 2. Entry 5 undoes 4."""
    writer = EntryWriter()
    for column, turn in enumerate([1, 1, 2, 2]):
        ship = Marker(name="Beowulf", at=Hex.at(column, 2), side=0, future=Hex.at(column + 1, 2))
        chart = Chart(grid="hexes", title=f"Turn {turn}", sides=("Trader", "Pirate"), markers=(ship,))
        writer.add("", ruling=Ruling(headline="Beowulf moves", chart=chart), turn=turn)
    return tuple(writer.add("Undone: Beowulf moves", kind="undo", voids=(4,), turn=2).lines)


@cache
def tabled():
    """Entries 1 to 4 have pictures of a table, one to a turn. Entry 5 undoes 4."""
    writer = EntryWriter()
    for turn, scene in enumerate(["deployment", "closing", "melee", "dance"], 1):
        writer.add("", ruling=Ruling(headline=f"The {scene}", chart=SCENES[scene]), turn=turn)
    return tuple(writer.add("Undone: The dance", kind="undo", voids=(4,), turn=3).lines)


def saved(lines, ending="\n"):
    return "".join(line + ending for line in lines).encode()


def edited(line, **keys):
    return json.dumps(json.loads(line) | keys, separators=(",", ":"), ensure_ascii=False)


def rechained(lines):
    """What a careful forger does last: make every number and link right again."""
    mended = []
    for seq, line in enumerate(lines):
        mended.append(edited(line, seq=seq, prev=digest(mended[-1]) if seq else None))
    return mended


def having(at, source=battle, **keys):
    lines = list(source())
    lines[at] = edited(lines[at], **keys)
    return lines


def replacing(at, old, new):
    lines = list(battle())
    assert old in lines[at]
    lines[at] = lines[at].replace(old, new, 1)
    return lines


def picking(*places):
    return [battle()[at] for at in places]


def key_of(at, key):
    return json.loads(battle()[at])[key]


def nudged(digits):
    return digits[:-1] + ("0" if digits[-1] != "0" else "1")


def other_die(at):
    (sides, face), *rest = key_of(at, "dice")
    return having(at, dice=[[sides, face % sides + 1], *rest])


def other_face(at, change=lambda face: face % 6 + 1):
    """The first die as its ruling shows it, and not as the line proves it."""
    face = key_of(at, "dice")[0][1]
    return replacing(at, f'"faces":[{face}]', f'"faces":[{change(face)}]')


def bare(write=lambda keys: keys):
    """The battle as another program might write it, with the seven keys alone."""
    seven = ("v", "seq", "prev", "nonce", "dice", "seed", "seal")
    return rechained(json.dumps(write({key: json.loads(line)[key] for key in seven})) for line in battle())


SOUND = {
    "as exported": lambda: saved(battle()),
    "CRLF": lambda: saved(battle(), "\r\n"),
    "CR": lambda: saved(battle(), "\r"),
    "BOM": lambda: codecs.BOM_UTF8 + saved(battle()),
    "BOM and CRLF": lambda: codecs.BOM_UTF8 + saved(battle(), "\r\n"),
    "no last line ending": lambda: saved(battle())[:-1],
    "blank lines": lambda: b"\n" + saved(battle(), "\n \t\n"),
    "seven keys alone": lambda: saved(bare()),
    "nonces as numbers": lambda: saved(bare(lambda keys: keys | {"nonce": int(keys["nonce"])})),
    "capital hex": lambda: saved(bare(lambda keys: keys | {"seed": keys["seed"] and keys["seed"].upper()})),
    "other keys of any shape": lambda: saved(
        bare(lambda keys: keys | {"ruling": 7, "by": [], "voids": "x", "at": {}, "turn": "two", "when": {"a": 1}})
    ),
    "against the computer": lambda: saved(against_the_computer()),
    "a new seal": lambda: saved(long_battle()),
}

# Name: (the file or its lines, the entry to blame, the kind of fault).
TAMPERINGS = {
    "a die": (lambda: other_die(3), 3, "die"),
    "a die in the last line": (lambda: other_die(7), 7, "die"),
    "a die, rechained": (lambda: rechained(other_die(3)), 3, "die"),
    "a nonce": (lambda: having(2, nonce="5"), 2, "die"),
    "a seed": (lambda: having(3, seed=nudged(key_of(3, "seed"))), 3, "seed"),
    "a seed in the last line": (lambda: having(7, seed=nudged(key_of(7, "seed"))), 7, "seed"),
    "a seed used again": (lambda: rechained(having(3, seed=key_of(2, "seed"))), 3, "seed"),
    "a word": (lambda: replacing(3, "fires", "waits"), 3, "changed"),
    "a word in the first line": (lambda: replacing(0, "begins", "ends"), 0, "changed"),
    "a word in the last line but one": (lambda: replacing(6, "slip", "whim"), 6, "changed"),
    "words in two lines": (lambda: replacing(3, "fires", "x")[:4] + replacing(4, "fires", "x")[4:], 3, "changed"),
    "a space": (lambda: replacing(1, ",", ", "), 1, "changed"),
    "a last die dropped": (lambda: having(3, dice=key_of(3, "dice")[:1]), 3, "misquoted"),
    "a last die dropped from the last line": (lambda: having(7, dice=key_of(7, "dice")[:2]), 7, "misquoted"),
    "a die in the last ruling's words": (lambda: other_face(7), 7, "misquoted"),
    "a die in a ruling's words, rechained": (lambda: rechained(other_face(3)), 3, "misquoted"),
    "a die of other sides in a ruling": (lambda: replacing(7, '"faces":', '"sides":8,"faces":'), 7, "misquoted"),
    "a roll hidden in a ruling": (lambda: replacing(7, '"faces":', '"faced":'), 7, "misquoted"),
    "a face as text in a ruling": (lambda: other_face(7, lambda face: f'"{face}"'), 7, "misquoted"),
    "the seal": (lambda: having(0, seal="0" * 64), 0, "changed"),
    "the seal, rechained": (lambda: rechained(having(0, seal="0" * 64)), 2, "seed"),
    "a digit of a link": (lambda: having(4, prev=nudged(key_of(4, "prev"))), 4, "link"),
    "a digit of the last link": (lambda: having(7, prev=nudged(key_of(7, "prev"))), 7, "link"),
    "a whole link": (lambda: having(4, prev="0" * 64), 4, "link"),
    "a link dropped": (lambda: having(4, prev=None), 4, "link"),
    "a link in the first line": (lambda: having(0, prev="0" * 64), 0, "link"),
    "a number": (lambda: having(4, seq=1), 4, "numbered"),
    "two lines swapped": (lambda: picking(0, 1, 2, 4, 3, 5, 6, 7), 3, "order"),
    "the last two swapped": (lambda: picking(0, 1, 2, 3, 4, 5, 7, 6), 6, "order"),
    "reversed": (lambda: battle()[::-1], 0, "order"),
    "a line removed": (lambda: picking(0, 1, 2, 3, 5, 6, 7), 4, "missing"),
    "the first line removed": (lambda: battle()[1:], 0, "missing"),
    "a roll removed, rechained": (lambda: rechained(picking(0, 1, 2, 4, 5, 6, 7)), 4, "seed"),
    "a line doubled": (lambda: picking(0, 1, 2, 3, 3, 4), 3, "repeated"),
    "a nonce used again": (lambda: rechained(having(4, nonce=key_of(1, "nonce"))), 4, "nonce"),
    "the computer's count skipped": (lambda: against_the_computer(f"{FIRST_NONCE + 3}0002"), 4, "chosen"),
    "the computer's count carried on": (lambda: against_the_computer(f"{FIRST_NONCE}0003"), 4, "chosen"),
    "an id for the computer": (lambda: against_the_computer(str(FIRST_NONCE + 4)), 4, "chosen"),
    "the computer before any person": (lambda: having(0, computer="cadet", nonce="0001")[:1], 0, "chosen"),
    "dice with no seed": (lambda: having(7, seed=None), 7, "unseeded"),
    "a seed spent on nothing": (lambda: having(7, dice=[]), 7, "idle"),
    "dice before the seal": (lambda: having(0, dice=[[6, 6]], seed="0" * 64), 0, "early"),
    "no seal": (lambda: having(0, seal=None), 0, "unsealed"),
    "an early seal": (lambda: having(7, seal="0" * 64), 7, "resealed"),
    "no new seal": (lambda: having(LINKS, long_battle, seal=None), LINKS, "unsealed"),
    "another new seal": (lambda: rechained(having(LINKS, long_battle, seal="0" * 64)), LINKS + 1, "seed"),
    "a later format": (lambda: having(0, v=2), 0, "format"),
    "true for 1": (lambda: having(7, v=True), 7, "key"),
    "a key missing": (lambda: replacing(7, '"seal":null,', ""), 7, "key"),
    "a die of no sides": (lambda: having(7, dice=[[0, 1]]), 7, "key"),
    "a die too big to roll": (lambda: having(7, dice=[[2**32 + 1, 1]]), 7, "key"),
    "a face of 5,000 digits": (lambda: replacing(7, '"dice":[', f'"dice":[[6,{"9" * 5000}],'), 7, "key"),
    "a nonce in other digits": (lambda: having(7, nonce="١٢٣"), 7, "key"),
    "a seed that is not hex": (lambda: having(7, seed="z" * 64), 7, "key"),
    "a list for a seed": (lambda: having(7, seed=[key_of(7, "seed")]), 7, "key"),
    "NaN": (lambda: having(7, turn=float("nan")), 7, "json"),
    "cut in mid-line": (lambda: saved(battle())[:-40], 7, "json"),
    "a list for a line": (lambda: [*battle(), "[]"], 8, "json"),
    "deep nesting": (lambda: ["[" * 50_000], 0, "json"),
    "a BOM in the middle": (lambda: replacing(3, "{", "\ufeff{"), 3, "json"),
    "a web page": (lambda: ["<!doctype html>"], 0, "json"),
    "a broken letter": (lambda: saved(battle()).replace("ö".encode(), b"\xf6"), 2, "encoding"),
    "UTF-16": (lambda: saved(battle()).decode().encode("utf-16"), 0, "encoding"),
    "nothing": (lambda: b"", 0, "empty"),
}

# What no checker can see in the file alone. Each loses the true log's last receipt.
FORGERIES = {
    "cut short": lambda: saved(battle()[:-2]),
    "a word in the last line": lambda: saved(replacing(7, "explodes", "escapes")),
    "a word, rechained": lambda: saved(rechained(replacing(3, "fires", "waits"))),
}


def tampered(name):
    made = TAMPERINGS[name][0]()
    return made if isinstance(made, bytes) else saved(made)


def mutants(rng, count):
    """The battle with a few bytes changed at random, mostly within the proof keys."""
    for _ in range(count):
        lines = [bytearray(line.encode()) for line in battle()]
        line = rng.choice(lines)
        at = rng.randrange(rng.choice([12, 130, 250, len(line)]))
        line[at : at + rng.randrange(3)] = rng.choices(b'0123456789aeF.-"\\,[]{} \n\xc3', k=rng.randrange(3))
        yield b"\n".join(lines)
