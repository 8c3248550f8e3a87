"""A line of the battle log, format 1."""

from hashlib import sha256
from typing import Any, Literal

from bot.rules.core import Model, Player, Ruling

FORMAT = 1
MOST_FOLLOWING = 9999  # the computer's entries after one by a person: its nonces count them in four digits

# A command or an answer changes the game and can be undone; an undo voids some of those; the rest is table talk.
Kind = Literal["start", "command", "answer", "undo", "table", "end"]


class Button(Model):
    """A button under a message or, `in_menu`, a choice in the one menu below them."""

    id: str
    label: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    in_menu: bool = False
    disabled: bool = False


class Entry(Model):
    """One accepted action. The first seven keys are the proof; the rest say what happened, and what to post.

    `at` is the time, in ISO 8601 and UTC. `when` is the turn and phase in which it was done. `gm` is set when it took
    a GM's powers, and says how. `voids` has the entries that an undo voided, and `closes` those whose prompts are now
    answered. `news` is what those whose go it now is have missed. A `short` entry is posted without its working.
    `in_phase` says that its ruling lies within the phase that `when` names. A `salted` nonce was scrambled after
    a restore. `computer` is the level at which the computer made it, and `continues` says that its next entry
    follows at once, so that the two can be posted together.
    """

    v: int
    seq: int
    prev: str | None
    nonce: str
    dice: tuple[tuple[int, int], ...]
    seed: str | None
    seal: str | None
    at: str
    by: Player
    kind: Kind
    turn: int
    when: str
    action: dict[str, Any]
    ruling: Ruling
    gm: str | None = None
    reason: str | None = None
    voids: tuple[int, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    pings: tuple[int, ...] = ()
    buttons: tuple[Button, ...] = ()
    closes: tuple[int, ...] = ()
    news: tuple[str, ...] = ()
    short: bool = False
    in_phase: bool = False
    salted: bool = False
    computer: str | None = None
    continues: bool = False

    def line(self) -> str:
        """The text that is stored and hashed. Once stored it is never made again."""
        return self.model_dump_json(exclude_defaults=True)


def computer_nonce(persons: str, count: int) -> str:
    """The nonce of the computer's `count`th entry since a person's."""
    return f"{persons}{count:04}"


def digest(line: str) -> str:
    return sha256(line.encode()).hexdigest()


def receipt(line: str) -> str:
    return digest(line)[:16]


class StoredEntry(Model):
    """An entry with its line as stored, and what has happened to it since."""

    entry: Entry
    line: str
    voided_by: int | None = None
    channel: int | None = None
    message: int | None = None

    @property
    def receipt(self) -> str:
        return receipt(self.line)
