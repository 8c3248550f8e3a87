"""The computer's thinking as a job for the worker, and the limits on how long it may go on."""

from typing import NamedTuple, Self

from bot.battle import Battle, Wait
from bot.battle.computer import LEVELS
from bot.computer.search import Thought, think
from bot.ledger.entry import MOST_FOLLOWING
from bot.rules.core import Actor, AnyGame, Context, Party
from bot.rules.core.standing import Standing
from bot.rules.core.tactics import Level
from bot.rules.registry import systems

# Far more than sound play needs: they only stop faulty tactics from filling the log, and the channel, for ever.
_MOST_IN_A_PHASE, _MORE_FOR_A_UNIT, _MOST_PASSES = 30, 12, 20


class Position(NamedTuple):
    """All that the worker is told. The battle's seeds are no part of it."""

    system: str
    game: AnyGame
    actor: Actor
    standing: tuple[Standing, ...]
    party: Party
    level: Level

    @classmethod
    def of(cls, battle: Battle, wait: Wait) -> Self:
        (player,) = battle.seats[wait.party.side]
        actor = Actor(player.id, seats=battle.seats)
        return cls(battle.system_key, battle.game, actor, battle.standing, wait.party, LEVELS[player.name])


def next_thought(asked: Position) -> Thought:
    context = Context(asked.actor, standing=asked.standing)
    return think(systems()[asked.system], asked.game, context, asked.party, asked.level)


def out_of_hand(battle: Battle, *, grace: bool = False) -> bool:
    """Whether it has made more entries running than any phase needs; with `grace`, more than passing could mend."""
    head, game = battle.head, battle.game
    most = _MOST_IN_A_PHASE + _MORE_FOR_A_UNIT * len(game.units) + _MOST_PASSES * grace
    return min(head.following, head.seq - game.phase_id) >= most or head.following >= MOST_FOLLOWING - 1
