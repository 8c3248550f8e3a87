"""New ships on a table: what a squadron and a scenario allow, and where they stand."""

from bot.rules.bfg.stats import Size
from bot.rules.bfg.table.scenarios import scenario_of
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, members
from bot.rules.core import SETUP, Refusal, Step
from bot.rules.core.table.placing import line_up
from bot.rules.core.table.tabletop import is_deploying, table_of

_MOST_IN_SQUADRON: dict[Size, int] = {"escort": 6, "cruiser": 4, "battleship": 3, "defence": 6}
_ADVICE = "Change the fleet with /unit remove and /bfg add."


def arrive(play: GothicPlay, ships: list[Ship]) -> None:
    game, first = play.game, ships[0]
    require_lawful_squadron(game, first)
    if game.phase == SETUP:
        _require_within_limits(game, first.side)
    line_up(play, ships)
    for ship in ships:
        play.change(ship, began_with=ship.hits)


class Station(Step, tag="bfg.station"):
    """Ships that are added to a scenario after its table was rolled get the roll that they missed."""

    def run(self, play: GothicPlay) -> None:
        if is_deploying(play.game) and table_of(play.game).rolled and (scenario := scenario_of(play.game)):
            line_up(play, scenario.station(play))


def note_old_damage(play: GothicPlay) -> None:
    """Until play begins, whatever a ship lacks was lost elsewhere. A loose battle begins with a move or a shot."""
    ships = list(play.game.units.values())
    if is_deploying(play.game) and not any(ship.last_move or ship.last_fired for ship in ships):
        for ship in (ship for ship in ships if ship.began_with != ship.hits):
            play.change(ship, began_with=ship.hits)


def require_lawful_squadron(game: GothicGame, ship: Ship) -> None:
    ships = members(game, ship)
    if len({each.stats.size == "escort" for each in ships}) > 1:
        raise Refusal(f"{ship.squadron} would mix escorts with larger ships. Put them in separate squadrons.", "G37")
    if len(ships) > (most := min(_MOST_IN_SQUADRON[each.stats.size] for each in ships)):
        raise Refusal(f"A squadron has at most {most} ships of that size. Put the rest in another.", "G37")


def check_fleets(game: GothicGame) -> None:
    for side, name in enumerate(game.sides):
        if not any(game.of_side(side)):
            raise Refusal(f"{name} has no ships. Add some with /bfg add.", "G48")
        _require_within_limits(game, side)
    if (scenario := scenario_of(game)) and (fault := scenario.imbalance(game)):
        raise Refusal(f"{fault}. {_ADVICE}", "G48")


def _require_within_limits(game: GothicGame, side: int) -> None:
    if (scenario := scenario_of(game)) is None:
        return
    for ship in game.of_side(side):
        if ship.stats.points is None:
            raise Refusal(f"This scenario is played for points, and {ship.name} has none. Give it points.", "G48")
    if fault := scenario.excess(game, side):
        raise Refusal(f"{fault}. {_ADVICE}", "G48")
