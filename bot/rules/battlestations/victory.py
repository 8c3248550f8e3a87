"""A mission's goal, and who has won."""

from typing import Literal

from bot.rules.battlestations.acting import find
from bot.rules.battlestations.places import fighter_of, outermost, ship_around
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Ship, every, get
from bot.rules.core import Action, Verdict

FOR_A_BOARDER = 5


class SetGoal(Action, tag="battlestations.goal"):
    """Give a scenario its goal: a raid on the enemy's starships, or the rescue of one of the `crew`."""

    edit = "muster"

    goal: Literal["raid", "rescue"]
    crew: str | None = None

    def begin(self, play: BayPlay) -> None:
        castaway = find(play.game, self.crew, Crew).id if self.crew else None
        play.remember(goal=self.goal, castaway=castaway)
        play.headline(f"The mission is a {self.goal}")


def verdict(game: BayGame) -> Verdict | None:
    """With no goal and no enemy on the map, a mission goes on for as long as anyone is left to fly it."""
    if game.extra.castaway is not None and (found := _rescue(game, get(game, game.extra.castaway, Crew))):
        return found
    if game.extra.goal == "raid" and len(afloat := _afloat(game)) < 2:
        return Verdict(reason="At most one side has a starship left.", winner=_only(afloat))
    fielded, left = {unit.side for unit in game.units.values()} - {None}, fighting(game)
    if len(left) > 1 or len(left) == len(fielded):
        return None
    return Verdict(reason="At most one side has a starship, a manned fighter or a boarder left.", winner=_only(left))


def winner_on_time(game: BayGame) -> int | None:
    """A rescue that is not made in time has failed."""
    if game.extra.castaway is None or not game.out_of_time:
        return None
    return _enemy_of(game, game.units[game.extra.castaway].party.side)


def score(game: BayGame) -> list[int]:
    """In a raid: the hull damage of enemy starships, and more for each conscious boarder."""
    if game.extra.goal != "raid":
        return []
    points = [sum(ship.hull_damage for ship in every(game, Ship) if ship.side != s) for s in range(len(game.sides))]
    for crew in every(game, Crew):
        if crew.status == "active" and (ship := ship_around(game, crew)) and crew.aboard == ship.id:
            points[crew.party.side] += FOR_A_BOARDER * (ship.side != crew.side)
    return points


def aim(game: BayGame) -> list[str]:
    """The goal, for the board."""
    if game.extra.castaway is not None:
        crew = game.units[game.extra.castaway]
        return [f"To win, {game.sides[crew.party.side]} must bring {crew.name} home alive, in time."]
    return ["To win, destroy the enemy's starship, or lead on points."] if game.extra.goal == "raid" else []


def fighting(game: BayGame) -> set[int]:
    """The sides with a starship here, or someone conscious who is inside one or in a fighter of their own."""
    return {
        unit.party.side
        for unit in game.units.values()
        if unit.status == "active"
        and (isinstance(unit, Ship) or (isinstance(unit, Crew) and _can_fight(game, unit)))
        and outermost(game, unit).status != "warped"
        and unit.side in game.playing
    }


def _can_fight(game: BayGame, crew: Crew) -> bool:
    """Neither a spacewalker nor a captive can."""
    fighter = fighter_of(game, crew)
    return fighter.side == crew.side if fighter else crew.aboard is not None


def _rescue(game: BayGame, crew: Crew) -> Verdict | None:
    if crew.status == "dead":
        return Verdict(reason=f"{crew.name} is dead.", winner=_enemy_of(game, crew.party.side))
    if ship := ship_around(game, crew):
        how = "safe" if ship.side == crew.side else "a captive"
        return Verdict(reason=f"{crew.name} is {how} aboard {ship.name}.", winner=ship.side)
    return None


def _afloat(game: BayGame) -> set[int]:
    return {ship.party.side for ship in every(game, Ship) if ship.status == "active" and ship.side in game.playing}


def _enemy_of(game: BayGame, side: int) -> int | None:
    return _only(set(game.playing) - {side})


def _only(sides: set[int]) -> int | None:
    return next(iter(sides)) if len(sides) == 1 else None
