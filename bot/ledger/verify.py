"""Checks a format 1 log by its seven proof keys, trusting nothing else, and that its rulings show those dice.

An entry that says it is the computer's must also have the nonce that the log gives it, since Discord gave it none.

`bot/report/assets/verify.js` makes the same checks in a browser, in the same order and with these words.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple, NoReturn

from bot.ledger.chain import LINKS
from bot.ledger.dice import LedgerDice
from bot.ledger.entry import FORMAT, computer_nonce

FAULTS = {
    "empty": "is missing: the log is empty.",
    "encoding": "is not UTF-8 text. Use the .jsonl file from /battle export, unzipped and saved as UTF-8.",
    "json": "is not a whole JSON object on one line. It is damaged, or this is not the .jsonl file from /battle export."
    " Unzip a .zip first.",
    "key": "has no valid '{key}'.",
    "format": "is in log format {v}, and this checker reads only format 1. Use a newer Starmarshal.",
    "missing": "is missing: the log skips to entry {found}.",
    "order": "is out of order: entry {found} stands in its place.",
    "repeated": "appears twice.",
    "numbered": "was changed: it is numbered {found}.",
    "changed": "is not the line that the next entry was chained to. It was changed (even spacing counts), or "
    "entries after it were taken out.",
    "link": "was changed: its link ('prev') is not the hash of the line before it.",
    "nonce": "has the same nonce as entry {first}, so one command was counted twice.",
    "chosen": "is the computer's, but its nonce is not that of the last entry by a person with the count of its own "
    "since. Its dice may have been chosen.",
    "early": "has dice, but no roll is allowed until the seal has been posted.",
    "unseeded": "has dice but no seed.",
    "idle": "shows a seed but rolls no dice.",
    "seed": "has a seed that the seal did not promise: its SHA-256 is not the seed, or seal, before it.",
    "die": "has a die that does not follow from its seed and nonce: die {place}, a D{sides}, shows {face} and "
    "should show {due}.",
    "misquoted": "has a ruling that shows other dice than those that were rolled.",
    "unsealed": "must carry a seal, and has none.",
    "resealed": "carries a new seal while the old one still has seeds to spend.",
}
UNKNOWN_RECEIPT = (
    "is not in this history. If it was copied correctly from this battle, the log was cut short before that entry, "
    "or was rewritten at or before it."
)
RECEIPT_HELP = "A receipt is the 16 letters and digits (0-9, a-f) in the footer of a ruling."

_MISREAD = str.maketrans("oil", "011")  # as text recognition reads a screenshot


class Fault(NamedTuple):
    """The first thing wrong with a log: which entry, a key of `FAULTS`, and the whole sentence."""

    entry: int
    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a log came to. `receipts` has one for every line; `dice` counts those checked before any fault."""

    receipts: tuple[str, ...]
    dice: int
    seals: tuple[str, ...]
    fault: Fault | None

    def entry_with(self, receipt: str) -> int | None:
        """The entry that has this receipt, if the history is sound up to and including it."""
        sound = self.receipts[: self.fault.entry] if self.fault else self.receipts
        return sound.index(receipt) if receipt in sound else None


def verify(lines: Iterable[str]) -> Verdict:
    """Check lines as they are stored."""
    return _Checker([line.encode() for line in lines]).run()


def verify_file(data: bytes) -> Verdict:
    """Check a saved log. A byte order mark, line endings and blank lines are no part of any entry."""
    return _Checker([line for line in data.removeprefix(codecs.BOM_UTF8).splitlines() if line.strip(b" \t")]).run()


def read_receipt(typed: str) -> str | None:
    """The receipt in some text: alone, in groups, or within a pasted footer."""
    if found := re.search(r"\b[0-9a-f]{16}\b", typed.lower(), re.ASCII):
        return found[0]
    bare = re.sub(r"[^0-9a-z]", "", typed.lower()).translate(_MISREAD)
    return bare if re.fullmatch(r"[0-9a-f]{16}", bare) else None


class _Broken(Exception):
    def __init__(self, entry: int, kind: str, **details: object) -> None:
        self.fault = Fault(entry, kind, f"Entry {entry} {FAULTS[kind].format(**details)}")


class _Proof(NamedTuple):
    seq: int
    prev: str | None
    nonce: str
    dice: list[list[int]]
    seed: str | None
    seal: str | None
    ruling: Any
    by_computer: bool


class _Checker:
    """One pass down a log, which stops at the first fault."""

    def __init__(self, lines: Sequence[bytes]) -> None:
        self.lines, self.hashes = lines, [_hash(line) for line in lines]
        self.nonces: dict[str, int] = {}
        self.seals: list[str] = []
        self.promise = ""  # what the next seed must hash to
        self.spent = self.dice = 0
        self.person: _Proof | None = None  # the last entry that was not the computer's

    def run(self) -> Verdict:
        fault = None
        try:
            self.check_all()
        except _Broken as broken:
            fault = broken.fault
        return Verdict(tuple(digest[:16] for digest in self.hashes), self.dice, tuple(self.seals), fault)

    def check_all(self) -> None:
        if not self.lines:
            raise _Broken(0, "empty")
        for at, line in enumerate(self.lines):
            proof = _read(at, line)
            for check in (self.check_place, self.check_link, self.check_nonce, self.check_dice, self.check_seal):
                check(at, proof)
            _check_ruling(at, proof)

    def check_place(self, at: int, proof: _Proof) -> None:
        if proof.seq == at:
            return
        if proof.prev == self.link_due(at):
            raise _Broken(at, "numbered", found=proof.seq)
        if proof.seq < at:
            raise _Broken(proof.seq, "repeated")
        later = any((other := self.peek(place)) and other.seq == at for place in range(at + 1, len(self.lines)))
        raise _Broken(at, "order" if later else "missing", found=proof.seq)

    def check_link(self, at: int, proof: _Proof) -> None:
        if proof.prev != self.link_due(at):
            raise _Broken(at, "link") if self.link_was_edited(at, proof.prev) else _Broken(at - 1, "changed")

    def link_was_edited(self, at: int, prev: str | None) -> bool:
        """Whether a broken link is this line's doing. As a rule it is not: the line before was changed.

        A changed line has a wholly new hash, so a link that is nearly right was itself edited. So was one whose
        repair gives this line the hash that the next entry expects.
        """
        due = self.link_due(at)
        if prev is None or due is None or sum(a == b for a, b in zip(prev, due, strict=True)) > len(due) / 2:
            return True
        following = self.peek(at + 1)
        return following is not None and following.prev == _hash(self.lines[at].replace(prev.encode(), due.encode()))

    def check_nonce(self, at: int, proof: _Proof) -> None:
        if (first := self.nonces.setdefault(proof.nonce, at)) != at:
            raise _Broken(at, "nonce", first=first)
        if not proof.by_computer:
            self.person = proof
        elif self.person is None or proof.nonce != computer_nonce(self.person.nonce, at - self.person.seq):
            raise _Broken(at, "chosen")

    def check_dice(self, at: int, proof: _Proof) -> None:
        if proof.seed is None:
            if proof.dice:
                raise _Broken(at, "unseeded")
            return
        if not proof.dice or at == 0:
            raise _Broken(at, "early" if proof.dice else "idle")
        if _hash(seed := bytes.fromhex(proof.seed)) != self.promise:
            raise _Broken(at, "seed")
        dice = LedgerDice(seed, proof.nonce)
        for place, (sides, face) in enumerate(proof.dice, 1):
            if (due := dice.roll(1, sides)[0]) != face:
                raise _Broken(at, "die", place=place, sides=sides, face=face, due=due)
        self.promise, self.spent, self.dice = proof.seed, self.spent + 1, self.dice + len(proof.dice)

    def check_seal(self, at: int, proof: _Proof) -> None:
        if (at == 0 or self.spent == LINKS) != (proof.seal is not None):
            raise _Broken(at, "resealed" if proof.seal else "unsealed")
        if proof.seal is not None:
            self.seals.append(proof.seal)
            self.promise, self.spent = proof.seal, 0

    def link_due(self, at: int) -> str | None:
        return self.hashes[at - 1] if at else None

    def peek(self, at: int) -> _Proof | None:
        """A line further down, if it is there and can be read."""
        try:
            return _read(at, self.lines[at]) if at < len(self.lines) else None
        except _Broken:
            return None


def _check_ruling(at: int, proof: _Proof) -> None:
    """No later line pins the last one's words. A ruling in a form that is not ours, or none at all, shows no dice."""
    sections = _listed(proof.ruling, "sections")
    rolls = (line for section in sections for line in _listed(section, "lines"))
    shown = [[roll.get("sides", 6), face] for roll in rolls for face in _listed(roll, "faces")]
    if sections and not (all(map(_is_die, shown)) and shown == proof.dice):
        raise _Broken(at, "misquoted")


def _listed(holder: Any, key: str) -> list[Any]:
    return found if isinstance(holder, dict) and isinstance(found := holder.get(key), list) else []


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_hash_or_null(value: Any) -> bool:
    return value is None or (isinstance(value, str) and re.fullmatch(r"[0-9a-fA-F]{64}", value) is not None)


def _is_nonce(value: Any) -> bool:
    return _is_count(value) or (isinstance(value, str) and re.fullmatch(r"[0-9]+", value) is not None)


def _is_die(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(_is_count, value)) and 1 <= value[0] <= 2**32


_KEYS: dict[str, Callable[[Any], bool]] = {
    "v": lambda value: _is_count(value) and value == FORMAT,
    "seq": _is_count,
    "prev": _is_hash_or_null,
    "nonce": _is_nonce,
    "dice": lambda value: isinstance(value, list) and all(map(_is_die, value)),
    "seed": _is_hash_or_null,
    "seal": _is_hash_or_null,
}


def _read(at: int, line: bytes) -> _Proof:
    """The proof keys of one line."""
    try:
        keys = _JSON.decode(line.decode())
    except UnicodeDecodeError:
        raise _Broken(at, "encoding") from None
    except (ValueError, RecursionError):
        keys = None
    if not isinstance(keys, dict):
        raise _Broken(at, "json")
    if _is_count(keys.get("v")) and keys["v"] > FORMAT:
        raise _Broken(at, "format", v=keys["v"])
    for key, valid in _KEYS.items():
        if key not in keys or not valid(keys[key]):
            raise _Broken(at, "key", key=key)
    prev, seed, seal = (keys[key] and keys[key].lower() for key in ("prev", "seed", "seal"))
    by_computer = isinstance(keys.get("computer"), str)
    return _Proof(keys["seq"], prev, str(keys["nonce"]), keys["dice"], seed, seal, keys.get("ruling"), by_computer)


def _number(text: str) -> int | float | str:
    """A number as the browser's checker reads it: 1.0 is 1, and an id too long for a double stays text."""
    if text.isdigit() and len(text) > 15:
        return text
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _not_json(text: str) -> NoReturn:
    raise ValueError(f"JSON has no {text}")


_JSON = json.JSONDecoder(parse_int=_number, parse_float=_number, parse_constant=_not_json)
