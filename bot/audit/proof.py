"""The proof in words: of a whole log, and of one entry's dice."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256

from bot.ledger.dice import LedgerDice
from bot.ledger.entry import Entry
from bot.ledger.reading import readable, undone_by
from bot.ledger.verify import RECEIPT_HELP, UNKNOWN_RECEIPT, Verdict, read_receipt, verify
from bot.rules.core import Refusal, Ruling, plural

_LIMITS = (
    "This is the bot checking itself. For a check of your own, open the report from /battle export.",
    "No check shows that a stated distance was true, or that the bot's host is honest. Choose one who is not playing.",
)


def check(lines: Sequence[str], typed: str | None) -> Ruling:
    """Whether a log is sound and, if one is typed, whether a receipt belongs to it."""
    if (receipt := read_receipt(typed or "")) is None and typed is not None:
        raise Refusal(f"That is not a receipt. {RECEIPT_HELP}")
    verdict = verify(lines)
    if fault := verdict.fault:
        advice = "Nothing from there on can be trusted. Keep a copy with /battle export, and tell the bot's host."
        return Ruling.saying(f"The log is broken at entry {fault.entry}", fault.text, advice, tone="disaster")
    if receipt and receipt not in verdict.receipts:
        return _unknown(receipt, verdict)
    counts = f"{plural(len(lines), 'entry', 'entries')} and {plural(verdict.dice, 'die', 'dice')}"
    found = (
        f"Receipt {receipt} is entry {verdict.entry_with(receipt)}: nothing up to there has changed." if receipt else ""
    )
    return (
        Ruling.saying("Every die and link checks out", f"Checked {counts}.", found, _last(verdict), tone="success")
        .adding("Seal" if len(verdict.seals) == 1 else "Seals", *verdict.seals)
        .adding("What this does not prove", *_LIMITS)
    )


def explain(lines: Sequence[str], typed: str | None) -> Ruling:
    """How the dice of an entry follow from its seed. It is given by number or receipt, or else is the latest roll."""
    verdict, entries = verify(lines), {entry.seq: entry for _, entry in readable(lines)}
    if (receipt := read_receipt(typed or "")) and receipt not in verdict.receipts:
        return _unknown(receipt, verdict)
    if receipt or typed is not None:
        seq = verdict.receipts.index(receipt) if receipt else _number(typed or "", len(lines))
    else:
        seq = max((entry.seq for entry in entries.values() if entry.dice), default=len(lines) - 1)
    if verdict.fault and seq >= verdict.fault.entry:
        return Ruling.saying(f"Entry {seq} cannot be verified", verdict.fault.text, tone="disaster")
    if (entry := entries.get(seq)) is None:
        return Ruling.saying(
            f"Entry {seq} is damaged", "Its words cannot be read. Tell the bot's host.", tone="disaster"
        )
    undo = undone_by(entries.values()).get(seq)
    ruling = Ruling.saying(
        f"Entry {seq}: {'its dice follow from its seed' if entry.dice else 'no dice were rolled'}",
        entry.ruling.headline,
        f"By {entry.by.name} · {entry.when}",
        "" if undo is None else f"Undone by entry {undo}, so it no longer counts.",
        f"Its receipt is {verdict.receipts[seq]}, and the log is sound up to here.",
        tone="success",
    )
    if entry.seed:
        ruling = _worked(ruling, entry, bytes.fromhex(entry.seed), [*entries.values()])
    return ruling.adding("It posted this seal", entry.seal or "")


def _worked(ruling: Ruling, entry: Entry, seed: bytes, entries: Sequence[Entry]) -> Ruling:
    promise = sha256(seed).hexdigest()
    source = next((other for other in entries if promise in (other.seed, other.seal)), None)
    where = f"the {'seal' if source.seal else 'seed'} of entry {source.seq}" if source else "posted earlier"
    return (
        ruling.adding(
            "1. The seed was fixed in advance",
            f"Seed: {seed.hex()}",
            f"Its SHA-256: {promise}",
            f"That is {where}, so no other seed would have fitted.",
        )
        .adding(*_nonce(entry))
        .adding(
            "3. Together they give the dice",
            f"HMAC-SHA256 of “{entry.nonce}:0”, then “…:1” and so on, with the seed as key, gives a row of numbers. "
            "Divide each by the die's sides, and add 1 to the remainder.",
            *_sums(entry, seed),
        )
    )


def _nonce(entry: Entry) -> tuple[str, ...]:
    if entry.computer:
        return (
            "2. The log gave the computer its nonce",
            f"Nonce: {entry.nonce}",
            f"That is the nonce of entry {entry.seq - int(entry.nonce[-4:])}, the last by a person, and then four "
            "digits that count the computer's entries since. Nobody chose it.",
        )
    if not entry.salted:
        return "2. Discord gave the command its id", f"Nonce: {entry.nonce}"
    return (
        "2. The bot scrambled the command's id",
        f"Nonce: {entry.nonce}",
        "This battle was restored from a backup, so this seed may have been shown before. To keep the dice unknown, "
        "the id's last 22 bits were mixed with a secret. No check shows that the bot did that fairly.",
    )


def _sums(entry: Entry, seed: bytes) -> Iterator[str]:
    dice = LedgerDice(seed, entry.nonce)
    for sides, face in entry.dice:
        word = dice.word(sides)
        yield f"{word} ÷ {sides} leaves {word % sides} → {face}"


def _number(typed: str, entries: int) -> int:
    found = re.fullmatch(r"(?:entry)?\s*#?\s*([0-9]{1,9})(?:\s*·.*)?", typed.strip(), re.IGNORECASE)
    if not found or int(found[1]) >= entries:
        raise Refusal(f"Give an entry's number, from 0 to {entries - 1}, or its receipt. {RECEIPT_HELP}")
    return int(found[1])


def _unknown(receipt: str, verdict: Verdict) -> Ruling:
    why = f"Receipt {receipt} {UNKNOWN_RECEIPT}"
    return Ruling.saying("That receipt is not from this history", why, _last(verdict), tone="disaster")


def _last(verdict: Verdict) -> str:
    return f"The last entry is {len(verdict.receipts) - 1}, with receipt {verdict.receipts[-1]}."
