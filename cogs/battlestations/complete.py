"""Autocomplete for /fighter: who can act, at what, and with what chance."""

from collections.abc import Iterator
from itertools import product
from typing import Any, TypeAlias

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.acting import CheckedAction, CrewAction, used_this_phase
from bot.rules.battlestations.advice import AIMS, Adviser, Prospect
from bot.rules.battlestations.bay import Stow
from bot.rules.battlestations.flight import FREE_HEX, Fly, Move, traced
from bot.rules.battlestations.gunnery import Incoming
from bot.rules.battlestations.places import fighter_of
from bot.rules.battlestations.survey import Survey
from bot.rules.battlestations.units import SEATS, Crew, Extra, Fighter, Piece, Ship
from bot.rules.core import Hex, Refusal, listed, percent
from bot.rules.core.hexes import DIRECTIONS, parse_path
from bot.slash import Asking, Suggestion, completer, matching, units
from bot.slash.complete import Completer

Typing: TypeAlias = Asking[Piece, Extra]
_LONGEST_SUGGESTED = 4


def crews(kind: type[CrewAction]) -> Completer:
    """The characters who could take that action now."""

    def suggest(asking: Typing) -> Iterator[Suggestion]:
        adviser, aim = _adviser(asking), asking.unit(AIMS[kind].option) if kind in AIMS else None
        more = _filled_in(asking, kind)
        for crew in matching(asking.typed, adviser.ready(), lambda crew: crew.name):
            if found := adviser.best(kind, crew, aim, **more):
                yield Suggestion(crew.name, _note(asking, found, crew, found.aim))

    return completer(SYSTEM, suggest, as_is=True)


def aims(kind: type[CrewAction]) -> Completer:
    """What the named character, or else the first who can, could take that action at."""

    def suggest(asking: Typing) -> Iterator[Suggestion]:
        if crew := _acting(asking, kind):
            adviser, more = _adviser(asking), _filled_in(asking, kind)
            likely = adviser.aims(kind, crew, more.get("modifier", 0))
            for found in adviser.prospects(kind, crew, matching(asking.typed, likely, lambda unit: unit.name), **more):
                aim = found.aim or crew
                yield Suggestion(aim.name, _note(asking, found, aim, None if asking.unit("crew") else crew))

    return completer(SYSTEM, suggest, as_is=True)


def _paths(asking: Typing) -> Iterator[Suggestion]:
    """What has been typed and each way to go one hex further or, with nothing typed, the straight lines."""
    crew, typed = _acting(asking, Move), asking.typed.strip().upper()
    if crew is None or (fighter := fighter_of(asking.game, crew)) is None:
        return
    straight = (f"{n if n > 1 else ''}{way}" for n, way in product(range(1, _LONGEST_SUGGESTED + 1), DIRECTIONS))
    onward = (f"{typed}{'' if typed[-1:].isdigit() else ' '}{way}" for way in DIRECTIONS)
    adviser, more = _adviser(asking), _filled_in(asking, Move)
    for path in [typed, *onward] if typed else straight:
        if found := adviser.prospect(Move, crew, None, **more | {"path": path}):
            arrival = _arrival(adviser.survey, traced(fighter.at, parse_path(path)))
            yield Suggestion(path, f"{_chance(found)} · {arrival}")


def _directions(asking: Typing) -> Iterator[Suggestion]:
    fighter, survey = asking.unit("craft"), _adviser(asking).survey
    for name, step in DIRECTIONS.items():
        yield Suggestion(name, _arrival(survey, [fighter.at.plus(step)]) if isinstance(fighter, Fighter) else "")


def _arrival(survey: Survey, hexes: list[Hex]) -> str:
    """Where a route ends, what is there, and any mines on the way."""
    there = listed(unit.name for unit in survey.in_space(hexes[-1]))
    mines = listed(mine.name for at in dict.fromkeys(hexes) for mine in survey.mines.at(at))
    return " · ".join(filter(None, [f"to {hexes[-1]}", mines and f"mined: {mines}", there]))


def _adviser(asking: Typing) -> Adviser:
    return Adviser(SYSTEM, asking.game, asking.actor)


def _acting(asking: Typing, kind: type[CrewAction]) -> Crew | None:
    if isinstance(named := asking.unit("crew"), Crew):
        return named
    adviser, more = _adviser(asking), _filled_in(asking, kind)
    more.pop("path", None)
    return next((crew for crew in adviser.ready() if adviser.best(kind, crew, **more)), None)


def _filled_in(asking: Typing, kind: type[CrewAction]) -> dict[str, Any]:
    """The other options that change the chance. One that is only half typed is left out."""
    options: dict[str, Any] = {}
    if issubclass(kind, CheckedAction) and isinstance(modifier := asking.options.get("modifier"), int):
        options["modifier"] = modifier
    if kind is Stow:
        options["remote"] = asking.options.get("remote") is True
    if kind is Move and _is_path(path := str(asking.options.get("path"))):
        options["path"] = path
    return options


def _is_path(typed: str) -> bool:
    try:
        return bool(parse_path(typed))
    except Refusal:
        return False


def _chance(found: Prospect) -> str:
    return "no roll" if found.chance is None else percent(found.chance)


def _note(asking: Typing, found: Prospect, unit: Piece, other: Piece | None) -> str:
    chance = f"{_chance(found)} ({other.name})" if other else _chance(found)
    return f"{chance} · {SYSTEM.glance(asking.game, unit)}"


def _own_ship(asking: Typing, unit: Piece) -> bool:
    return isinstance(unit, Ship) and unit.status == "active" and asking.commands(unit)


def _has_a_place(asking: Typing, unit: Piece) -> bool:
    if isinstance(unit, Fighter):
        return unit.status not in {"cargo", "destroyed"} and len(unit.seats) < SEATS and asking.commands(unit)
    return _own_ship(asking, unit)


def _may_fly(asking: Typing, unit: Piece) -> bool:
    if unit.kind != "fighter" or unit.status != "flying" or used_this_phase(asking.game, unit, FREE_HEX):
        return False
    mine = asking.actor.gm or unit.side in asking.actor.sides
    return mine and asking.allows(Fly(craft=unit.name, direction="N"))


def _may_be_hit(asking: Typing, unit: Piece) -> bool:
    in_space = unit.status in {"flying", "docked"}
    return in_space and asking.allows(Incoming(craft=unit.name, weapon="cannon", success=0))


paths, directions = completer(SYSTEM, _paths, as_is=True), completer(SYSTEM, _directions)
own_ships, places = units(SYSTEM, _own_ship), units(SYSTEM, _has_a_place)
free_to_fly, exposed = units(SYSTEM, _may_fly), units(SYSTEM, _may_be_hit)
