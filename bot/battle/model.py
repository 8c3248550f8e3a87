"""A battle: a game, the people at it, and where its log has got to. Times are seconds since 1970, UTC."""

from collections.abc import Iterable
from typing import Literal

from pydantic import InstanceOf

from bot.ledger.chain import Chain
from bot.rules.core import AnyGame, AnySystem, Game, Model, Party, Player, Staged
from bot.rules.core.standing import Standing
from bot.rules.registry import systems

REMINDERS_BEFORE_GM = 3


class Head(Model):
    """The end of the log: the next entry's number, the last line's hash, and the seeds spent under this seal.

    `nonce` is that of the last entry by a person, and `following` counts the computer's entries since.
    """

    seq: int = 0
    prev: str | None = None
    spent: int = 0
    nonce: str = ""
    following: int = 0


class Request(Model):
    """Something that one player asks and the sides in `needs` have yet to agree to. `id` is its log entry.

    A request to end may propose a `winner` or a `draw`.
    """

    id: int
    kind: Literal["join", "undo", "end"]
    by: Player
    needs: tuple[int, ...]
    text: str
    winner: int | None = None
    draw: bool = False


class Nudge(Model):
    """One player's reminders about one wait; nobody's, for an empty side.

    `held` is the end of their quiet time, and `snoozed` the number of the last reminder that they snoozed.
    """

    player: int | None
    since: float
    sent: int = 0
    held: float = 0
    snoozed: int = 0


class Wait(Model):
    """A party that the game is waiting for: on a prompt if `prompt` has its id, or else on the phase.

    Once the GM is told, reminders are `stopped` until someone acts, and it stays `passable` until this party does.
    """

    key: str
    party: Party
    who: str
    about: str
    prompt: str | None
    since: float
    nudges: tuple[Nudge, ...] = ()
    stopped: bool = False
    passable: bool = False


class Pickup(Model):
    """What makes a battle a pickup ruling. `rolls` are the entries in which `Roll` was pressed, undone ones too."""

    staged: Staged
    rolls: tuple[int, ...] = ()
    rolled: bool = False


class Result(Model):
    """How a battle ended."""

    winner: int | None
    how: str
    at: float
    score: tuple[int, ...] = ()
    conceded: tuple[int, ...] = ()


class BattleInfo(Model):
    """All of a battle but its game and its secret: enough to list it.

    `id` is the interaction that started it, so it never repeats. `epoch` counts undos, and is in the id of every game
    button, so that none comes round again. `version` is the last entry that changed the game, and `recapped` the
    last that put its open prompts again. `interval` is the seconds between reminders, or None for none.
    `begun` is set for good by the first move that has no place in set-up. `computer_until` is the last turn in which
    the computer plays with no further word from a person.
    """

    id: int
    guild: int
    channel: int
    name: str
    system_key: str
    sides: tuple[str, ...]
    seats: tuple[tuple[Player, ...], ...]
    starter: Player
    started: float
    pace: Literal["post", "live"] = "post"
    interval: int | None = None
    paused: bool = False
    pickup: Pickup | None = None
    result: Result | None = None
    head: Head = Head()
    epoch: int = 0
    version: int = 0
    recapped: int = 0
    begun: bool = False
    computer_until: int = 0
    standing: tuple[Standing, ...] = ()
    requests: tuple[Request, ...] = ()
    waits: tuple[Wait, ...] = ()
    left: tuple[Party, ...] = ()  # the players who gave up a seat, and still answer for its defeat
    failures: int = 0  # reminders that failed in a row, and when to try again; never, if the channel is gone
    retry: float | None = 0

    @property
    def system(self) -> AnySystem:
        return systems()[self.system_key]

    @property
    def live(self) -> bool:
        return self.result is None

    @property
    def remind_at(self) -> float | None:
        """When the next reminder falls."""
        if not self.live or self.paused or self.pickup or self.pace == "live" or self.retry is None:
            return None
        times = [self.falls(nudge) for wait in self.waits if not wait.stopped for nudge in wait.nudges]
        return max(min(times), self.retry) if times and self.interval else None

    def falls(self, nudge: Nudge) -> float:
        return max(nudge.since + (self.interval or 0), nudge.held)

    def side_of(self, user: int) -> int | None:
        return sides[0] if (sides := self.sides_of(user)) else None

    def sides_of(self, user: int) -> list[int]:
        """One, as a rule; but the caller of a pickup ruling, or someone playing alone, holds them all."""
        return [side for side, seated in enumerate(self.seats) for player in seated if player.id == user]

    def may_pass(self, user: int) -> bool:
        """Whether a user may pass for someone who is late. Whoever started the battle may be the only one told."""
        return user == self.starter.id or self.side_of(user) is not None

    def players(self, sides: Iterable[int]) -> list[int]:
        """The people on these sides."""
        return [player.id for side in sides for player in self.seats[side] if not player.is_computer]

    @property
    def computer_sides(self) -> list[int]:
        return [side for side, seated in enumerate(self.seats) if seated and seated[0].is_computer]


class Battle(BattleInfo):
    """A whole battle."""

    game: InstanceOf[Game]  # type: ignore[type-arg]  # parameters would name a class that no system's game extends
    chain: Chain

    @property
    def carries_over(self) -> bool:
        return self.game.settings["carry_over"] == "yes" and not self.pickup

    def info_json(self) -> str:
        return self.model_dump_json(exclude={"game", "chain"})


def game_json(game: AnyGame) -> str:
    """A game without its units, which are stored one by one."""
    return game.model_dump_json(exclude={"units"})
