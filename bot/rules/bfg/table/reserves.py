"""G49: reserves cannot keep a scenario going from off the table."""

from bot.rules.bfg.table.scenarios import scenario_of
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship
from bot.rules.core import listed


def _stranded(game: GothicGame) -> list[Ship]:
    """The active side's reserves, if they are all that it has left."""
    ships = [ship for ship in game.of_side(game.active) if ship.in_play]
    return ships if scenario_of(game) and not any(ship.pose for ship in ships) else []


def call_reserves(play: GothicPlay) -> None:
    """As Movement begins."""
    if ships := _stranded(play.game):
        play.remember(last_call=play.game.active)
        side = play.game.sides[ships[0].side]
        play.tell(f"{side} has no ship on the table. Bring one on with /unit place now, or the reserves disengage.")


def give_up_reserves(play: GothicPlay) -> None:
    """As Movement ends."""
    called = play.game.extra.last_call == play.game.active
    play.remember(last_call=None)
    if called and (ships := _stranded(play.game)):
        for ship in ships:
            play.change(ship, fate="disengaged")
        play.headline(f"The reserves of {play.game.sides[ships[0].side]} never come", tells=ships)
        play.tell(f"They count as disengaged: {listed(ship.name for ship in ships)}.")
