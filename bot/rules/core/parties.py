"""Who plays, and who may speak for whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from bot.rules.core.model import Model


class Player(Model):
    """A person, with the name that they had at the time; or the computer, whose ids are below 0."""

    id: int
    name: str

    @property
    def is_computer(self) -> bool:
        return self.id < 0


class Party(Model):
    """Someone the game can wait for: a side, or one player within it."""

    side: int
    player: Player | None = None

    @property
    def key(self) -> str:
        return f"{self.side}/{self.player.id}" if self.player else str(self.side)

    def among(self, seats: Sequence[Sequence[Player]]) -> Sequence[Player]:
        """The players who speak for this party. If its own player has left, the rest of the side does."""
        seated = seats[self.side]
        return [player for player in seated if self.player and player.id == self.player.id] or seated


@cache
def whole_side(side: int) -> Party:
    return Party(side=side)


@dataclass(frozen=True, slots=True)
class Actor:
    """Whoever is acting, and where everyone sits: `seats` has each side's players, and `sides` are the actor's own."""

    id: int
    gm: bool = False
    seats: Sequence[Sequence[Player]] = ()
    sides: list[int] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        own = [side for side, seated in enumerate(self.seats) if self.id in [player.id for player in seated]]
        object.__setattr__(self, "sides", own)

    @classmethod
    def for_all(cls, user: int, sides: Sequence[str]) -> "Actor":
        """One who may act for every side, to lay out a game or to try something on a copy of it."""
        return cls(user, gm=True, seats=((),) * len(sides))

    @property
    def is_computer(self) -> bool:
        return self.id < 0

    def speaks_for(self, party: Party) -> bool:
        """Whether this is the actor's own party, GM powers aside."""
        return party.side in self.sides and (
            party.player is None or any(player.id == self.id for player in party.among(self.seats))
        )

    def plays(self, side: int, player: Player | None = None) -> bool:
        """Whether this party's choices are put to the actor. A GM with a seat is offered only empty sides besides."""
        if side in self.sides:
            return player is None or self.speaks_for(Party(side=side, player=player))
        return self.gm and not (self.seats[side] and self.sides)
