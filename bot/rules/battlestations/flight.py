"""Crossing the map: the free hex, Fighter Move, and the mines on the way."""

from itertools import accumulate

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import (
    CheckedAction,
    find,
    in_flight,
    involve_fighter,
    mark,
    require_flying,
    require_round,
    used_this_phase,
)
from bot.rules.battlestations.attempts import Result
from bot.rules.battlestations.harm import Dodged, Threat
from bot.rules.battlestations.places import pilots
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Fighter, Mine, every, get
from bot.rules.core import Action, Hex, Refusal, Step, Steps, pick
from bot.rules.core.hexes import DIRECTIONS, parse_path

FREE_HEX = "free hex"


class Enter(Step, tag="battlestations.enter"):
    """A fighter enters a hex and meets its mines, unless an earlier mine has stopped it."""

    fighter: int
    at: Hex
    mines: tuple[int, ...]

    def run(self, play: BayPlay) -> Steps:
        fighter = get(play.game, self.fighter, Fighter)
        if not pilots(play.game, fighter):
            return None
        play.change(fighter, at=self.at)
        play.shows_chart = True
        return [MeetMine(fighter=fighter.id, mine=mine) for mine in self.mines]


class MeetMine(Step, tag="battlestations.meet-mine"):
    """A mine attacks, if it and the fighter are both still there."""

    fighter: int
    mine: int

    def run(self, play: BayPlay) -> Steps:
        mine = get(play.game, self.mine, Mine)
        if mine.status != "armed" or play[self.fighter].status != "flying":
            return None
        return [Threat(hit=Dodged(fighter=self.fighter, source=f"{mine.name} at {mine.at}", mine=mine.id))]


class Arrive(Step, tag="battlestations.arrive"):
    """Says why, if a fighter is not where its route ends."""

    fighter: int
    at: Hex

    def run(self, play: BayPlay) -> None:
        if (fighter := play[self.fighter]).status == "flying" and fighter.at != self.at:
            play.say(f"With nobody conscious at the controls, {fighter.name} stops at {fighter.at}, not {self.at}.")


class Fly(Action, tag="battlestations.fly"):
    """Take a fighter's free hex of the phase. It is nobody's action, and anyone at the controls may order it."""

    craft: str
    direction: str

    def begin(self, play: BayPlay) -> Steps:
        fighter = find(play.game, self.craft, Fighter)
        able = pilots(play.game, fighter)
        play.command(max(able, key=lambda crew: play.actor.speaks_for(crew.party)) if able else fighter)
        involve_fighter(play, fighter)
        require_round(play, fighter.side)
        require_flying(fighter)
        if not able:
            raise Refusal(f"Nobody conscious is at the controls of {fighter.name}, so it stays put.", "F4")
        if use := used_this_phase(play.game, fighter, FREE_HEX):
            message = f"{fighter.name} has had this phase's free hex. Go further with /fighter move."
            raise Refusal(message, "F4", entry=use.entry)
        mark(play, fighter, FREE_HEX)
        route = _route(play, fighter, [pick(self.direction, DIRECTIONS, "direction")])
        play.headline(f"{fighter.name} flies to {route[-1].at}")
        return route


class Move(CheckedAction, tag="battlestations.move"):
    """Fly further than the free hex, along a path declared before the roll."""

    title = "Fighter Move"
    path: str

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter = in_flight(play.game, crew)
        if not (steps := parse_path(self.path)):
            raise Refusal("That path goes nowhere. Give at least one hex, such as N or 2NE.", "F3")
        moved = Moved(fighter=fighter.id, route=_route(play, fighter, steps))
        advice = "Try a shorter path." if len(steps) > 1 else "Take the free hex with /fighter fly."
        return self.attempt(checks.move(play.game, crew, len(steps)), moved, advice)


class Moved(Result, tag="battlestations.moved"):
    """A fighter flies all of its route, or none."""

    fighter: int
    route: tuple[Enter, ...]

    def passed(self, play: BayPlay, success: int) -> Steps:
        play.headline(f"{play[self.fighter].name} races to {self.route[-1].at}", "success")
        return [*self.route, Arrive(fighter=self.fighter, at=self.route[-1].at)]

    def failed(self, play: BayPlay) -> None:
        fighter = play[self.fighter]
        play.headline(f"{fighter.name} gains no ground, and stays at {fighter.at}", "failure")


def traced(start: Hex, steps: list[Hex]) -> list[Hex]:
    """The hexes that those steps enter, in order."""
    return list(accumulate(steps, Hex.plus, initial=start))[1:]


def mines_on(game: BayGame, hexes: list[Hex]) -> list[Mine]:
    return [mine for mine in every(game, Mine) if mine.status == "armed" and mine.at in hexes]


def _route(play: BayPlay, fighter: Fighter, steps: list[Hex]) -> tuple[Enter, ...]:
    hexes = traced(fighter.at, steps)
    mines = [play.involve(mine) for mine in mines_on(play.game, hexes)]
    return tuple(
        Enter(fighter=fighter.id, at=at, mines=tuple(mine.id for mine in mines if mine.at == at)) for at in hexes
    )
