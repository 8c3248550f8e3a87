"""Crossing the map: the free hex, Fighter Move, and the mines on the way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain, product
from typing import Annotated

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import (
    PHASES,
    CheckedAction,
    find,
    in_flight,
    involve_fighter,
    mark,
    require_flying,
    require_round,
    used_this_phase,
)
from bot.rules.battlestations.aims import BayDraft
from bot.rules.battlestations.attempts import Attempt, Result
from bot.rules.battlestations.harm import Dodged, Threat
from bot.rules.battlestations.places import pilots, position
from bot.rules.battlestations.survey import survey_of
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Fighter, Mine, Piece, Ship, every, get
from bot.rules.core import (
    Action,
    Candidate,
    Chart,
    Command,
    Hex,
    Option,
    Outlook,
    Refusal,
    Step,
    Steps,
    Units,
    listed,
    pick,
)
from bot.rules.core.hexes import DIRECTIONS, parse_path, spread

FREE_HEX = "free hex"
_LONGEST_SUGGESTED = 4


class Enter(Step, tag="battlestations.enter"):
    """A fighter enters a hex and meets its mines, unless an earlier mine has stopped it."""

    fighter: int
    at: Hex
    mines: tuple[int, ...]

    def run(self, play: BayPlay) -> Steps:
        fighter = get(play.game, self.fighter, Fighter)
        if not pilots(play.game, fighter):
            return None
        play.change(fighter, at=self.at, heading=self.at.minus(fighter.at))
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


def nearest_enemy(game: BayGame, unit: Piece) -> Piece | None:
    """The nearest enemy fighter or starship."""
    ships = (ship for ship in every(game, Ship) if ship.status == "active")
    enemies = (other for other in chain[Piece](survey_of(game).flying, ships) if other.side != unit.side)
    distance = position(game, unit).distance
    return min(enemies, key=lambda other: distance(other.at), default=None)


def _ways(draft: BayDraft) -> list[str]:
    """The six directions, those towards the enemy first."""
    if not draft.subject or (goal := nearest_enemy(draft.game, draft.subject)) is None:
        return list(DIRECTIONS)
    gap = position(draft.game, draft.subject).minus(goal.at)
    return sorted(DIRECTIONS, key=lambda way: spread(*gap.plus(DIRECTIONS[way])))


def _directions(draft: BayDraft) -> Iterator[Candidate]:
    return (Candidate(way, _arrival(draft, way)) for way in _ways(draft))


def _paths(draft: BayDraft) -> Iterator[Candidate]:
    """What has been typed and each way to go one hex further or, with nothing typed, the straight lines."""
    typed, ways = draft.typed.strip().upper(), _ways(draft)
    straight = (f"{n if n > 1 else ''}{way}" for n, way in product(range(1, _LONGEST_SUGGESTED + 1), ways))
    onward = (f"{typed}{'' if typed[-1:].isdigit() else ' '}{way}" for way in ways)
    for path in [typed, *onward] if typed else straight:
        with suppress(Refusal):
            yield Candidate(path, _arrival(draft, path))


def _arrival(draft: BayDraft, path: str) -> str:
    """Where a path ends, what is there, and any mines on the way."""
    if not draft.subject or not (hexes := traced(position(draft.game, draft.subject), parse_path(path))):
        return ""
    survey = survey_of(draft.game)
    there = listed(unit.name for unit in survey.in_space(hexes[-1]))
    mines = listed(mine.name for at in dict.fromkeys(hexes) for mine in survey.mines.at(at))
    return " · ".join(filter(None, [f"to {hexes[-1]}", mines and f"mined: {mines}", there]))


def _heading_for(play: BayPlay, route: Sequence[Enter]) -> Chart | None:
    """The map, with an arrow from the fighter to the end of its route."""
    if not isinstance(chart := play.system.chart(play.game), Chart):
        return None
    name = play[route[-1].fighter].name
    return chart.but(markers=tuple(m.but(future=route[-1].at) if m.name == name else m for m in chart.markers))


class Fly(Action, tag="battlestations.fly"):
    """Take a fighter's free hex of the phase. It is nobody's action, and anyone at the controls may order it."""

    command = Command("fighter fly", "Take a fighter's free hex of the phase. No roll, and no action.", "Free hex")
    phases = PHASES

    craft: Annotated[str, Option("A fighter in flight", Units("own", lambda unit: unit.status == "flying"))]
    direction: Annotated[str, Option("N, NE, SE, S, SW or NW", _directions)]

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

    def outlook(self, play: BayPlay, steps: Sequence[Step]) -> Outlook:
        return Outlook(worth=0 if any(isinstance(step, Enter) and step.mines for step in steps) else 1)

    def picture(self, play: BayPlay, steps: Sequence[Step]) -> Chart | None:
        return _heading_for(play, [step for step in steps if isinstance(step, Enter)])


def compulsory_hexes(play: BayPlay) -> list[Step]:
    """As a phase ends, where the free hex is compulsory."""
    if play.game.settings["free_hex"] == "optional":
        return []
    return [FlyOn(fighter=fighter.id) for fighter in every(play.game, Fighter)]


class FlyOn(Step, tag="battlestations.fly-on"):
    """A fighter that has not taken its free hex holds its course or, with none, goes where a die says."""

    fighter: int

    def run(self, play: BayPlay) -> Steps:
        game, fighter = play.game, play.game.units.get(self.fighter)
        if not isinstance(fighter, Fighter) or fighter.status != "flying" or fighter.side in game.conceded:
            return None
        if used_this_phase(game, fighter, FREE_HEX) or not pilots(game, fighter):
            return None
        play.setting("free_hex")
        play.involved.clear()
        mark(play, involve_fighter(play, fighter), FREE_HEX)
        ways = list(DIRECTIONS.values())
        step = fighter.heading if fighter.heading in ways else ways[play.faces(f"{fighter.name}'s course", 1)[0] - 1]
        route = _route(play, fighter, [step])
        play.tell(f"{fighter.name} must move a hex each phase, so it flies on to {route[-1].at}.")
        return route


class FighterMove(CheckedAction, tag="battlestations.move"):
    """Fly further than the free hex, along a path declared before the roll."""

    command = Command("fighter move", "Fly beyond the free hex: Piloting 11, +3 for each hex after the first.")
    title = "Fighter Move"
    usefulness = 0.3

    path: Annotated[str, Option("Directions in order, such as 2NE N", _paths, open=True, reads_typed=True)]

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter = in_flight(play.game, crew)
        if not (steps := parse_path(self.path)):
            raise Refusal("That path goes nowhere. Give at least one hex, such as N or 2NE.", "F3")
        moved = Moved(fighter=fighter.id, route=_route(play, fighter, steps))
        advice = "Try a shorter path." if len(steps) > 1 else "Take the free hex with /fighter fly."
        return self.attempt(checks.move(play.game, crew, len(steps)), moved, advice)

    def picture(self, play: BayPlay, steps: Sequence[Step]) -> Chart | None:
        moved = next(step.then for step in steps if isinstance(step, Attempt))
        return _heading_for(play, moved.route) if isinstance(moved, Moved) else None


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
