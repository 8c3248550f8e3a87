"""What a move is handed, and what it gives back."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from pydantic import PlainSerializer, PlainValidator

from bot.battle import Battle, Request, Server
from bot.battle.fleet import Fleet
from bot.ledger.entry import Button, Kind
from bot.rules.core import Actor, AnySystem, Context, Dice, Party, Player, Refusal, Ruling, UnitClass, listed
from bot.rules.core.model import Tagged
from bot.store import Store


@dataclass(frozen=True, slots=True)
class Call:
    """One command or button press. `nonce` is the id that Discord gave it, and `now` is in seconds since 1970.

    The computer's calls have no id: their nonces come from the log.
    """

    nonce: int
    guild: int
    channel: int
    user: Player
    gm: bool
    now: float
    expired: Callable[[], bool] = lambda: False


@dataclass(frozen=True, slots=True)
class MoveContext:
    """The battle as it stands, under the channel's lock. `found` is None where there is none."""

    call: Call
    found: Battle | None
    dice: Dice
    store: Store
    server: Server

    @property
    def battle(self) -> Battle:
        if self.found is None:
            raise no_battle()
        return self.found

    @property
    def actor(self) -> Actor:
        return Actor(self.call.user.id, self.call.gm, self.battle.seats)

    @property
    def side(self) -> int | None:
        """The caller's side."""
        return self.battle.side_of(self.call.user.id)

    @property
    def opponents(self) -> list[int]:
        """The other sides that have a say: those with players, and those whose units a GM must be running.

        The computer agrees to everything, so it is not asked.
        """
        game, own = self.battle.game, [*self.actor.sides, *self.battle.computer_sides]
        return [
            side for side in game.playing if side not in own and (self.battle.seats[side] or any(game.of_side(side)))
        ]

    def require_side(self) -> int:
        if (side := self.side) is None:
            raise Refusal("You are not in this battle. Take a side with /battle join.", "T1")
        return side

    def require_system(self, key: str | None) -> None:
        if key not in (None, self.battle.system_key):
            raise other_game(self.battle)

    async def classes(self, system: AnySystem) -> Mapping[str, UnitClass]:
        return await self.store.servers.classes(self.call.guild, system)

    async def for_rules(self, actor: Actor | None = None) -> Context:
        """What the rules need, to play an action in this battle."""
        battle = self.battle
        classes = await self.classes(battle.system)
        salt = secrets.token_hex(16) if battle.game.table else ""
        actor, standing = actor or self.actor, battle.standing
        return Context(actor, self.dice, battle.head.seq, classes=classes, standing=standing, salt=salt)


@dataclass(slots=True)
class Decision:
    """What a move came to.

    `gm` says how it used a GM's powers. `alerts` has it ping the sides that the caller is not on, and `asks` the sides
    named. `action` stands for the move in the log. With `recap`, the ruling carries every button that is open.
    `absent` is the party that it passed for.
    The referee fills in the fields from `pings` on.
    """

    battle: Battle
    ruling: Ruling
    kind: Kind = "table"
    touched: tuple[int, ...] = ()
    acted_for: frozenset[int] = field(default_factory=frozenset)
    gm: str | None = None
    reason: str | None = None
    voids: tuple[int, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    alerts: bool = False
    asks: tuple[int, ...] = ()
    recap: bool = False
    loads: Fleet | None = None
    restarts_clocks: bool = False
    absent: Party | None = None
    action: dict[str, Any] | None = None
    pings: tuple[int, ...] = ()
    buttons: tuple[Button, ...] = ()
    closes: tuple[int, ...] = ()
    news: tuple[str, ...] = ()
    saves: tuple[Fleet, ...] = ()
    continues: bool = False


class Move(Tagged):
    """Anything that makes an entry in a battle's log. One that is `gm_only` is refused to everyone else."""

    gm_only: ClassVar[bool] = False

    async def decide(self, ctx: MoveContext) -> Decision:
        """Refuse, or say what happens. Nothing is written here."""
        raise NotImplementedError


StoredMove = Annotated[Move, PlainValidator(Move.unpack), PlainSerializer(Move.pack)]


async def decided_as(move: Move, ctx: MoveContext) -> Decision:
    """The log shows the move that was made, not the way that it was asked for."""
    decision = await move.decide(ctx)
    decision.action = decision.action or move.pack()
    return decision


class GmMove(Move):
    """A move that only a GM makes, with the reason that they gave."""

    gm_only: ClassVar[bool] = True
    reason: str | None = None


def asking(
    ctx: MoveContext, kind: Literal["join", "undo", "end"], needs: Sequence[int], text: str, *lines: str
) -> Decision:
    """Open a request, in place of any like it."""
    battle, user = ctx.battle, ctx.call.user
    request = Request(id=battle.head.seq, kind=kind, by=user, needs=tuple(needs), text=text)
    kept = [old for old in battle.requests if old.kind != kind or (kind == "join" and old.by.id != user.id)]
    who = listed(battle.sides[side] for side in needs)
    ruling = Ruling.saying(f"{user.name} asks to {text}", *lines, f"It needs the agreement of {who}, or of a GM.")
    return Decision(battle.but(requests=(*kept, request)), ruling, asks=tuple(needs))


def no_battle() -> Refusal:
    return Refusal("There is no battle in this channel. Start one with /battle start.")


def other_game(battle: Battle) -> Refusal:
    return Refusal(
        f"This channel's battle is played under {battle.system.title}, and that command belongs to another game. "
        "See /help, or use another channel."
    )


def not_a_gm() -> Refusal:
    return Refusal("Only a GM can do that: someone with Manage Server or the server's GM role. Ask one.", "T1")


class Overtaken(Refusal):
    """A button or menu was used after play had moved on."""

    def __init__(self) -> None:
        super().__init__(
            "That button has been used, undone or overtaken by play, so it did nothing. "
            "/battle status shows what is open now."
        )
