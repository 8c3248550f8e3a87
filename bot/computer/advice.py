"""What the captain would do in a player's place."""

from collections.abc import Mapping, Sequence

from bot.computer.search import Thought, think
from bot.rules.core import Actor, AnyGame, Context, Party, UnitClass
from bot.rules.core.phases import Done
from bot.rules.core.standing import Standing
from bot.rules.registry import systems


def advise(
    system: str,
    game: AnyGame,
    actor: Actor,
    parties: Sequence[Party],
    classes: Mapping[str, UnitClass],
    standing: tuple[Standing, ...],
) -> Thought:
    """A pass finishes the phase for all of a player's parties, so it is advised only if none has more to do."""
    context = Context(actor, classes=classes, standing=standing)
    for party in parties:
        thought = think(systems()[system], game, context, party, "captain")
        if not isinstance(thought.action, Done):
            break
    return thought
