"""How units read: as fields, at a glance, in full, and on the map."""

from collections.abc import Iterator
from typing import get_args

from bot.rules.battlestations.acting import used_this_phase
from bot.rules.battlestations.bay import used_this_round
from bot.rules.battlestations.fields import bay_fields
from bot.rules.battlestations.flight import FREE_HEX
from bot.rules.battlestations.harm import destroyed_at
from bot.rules.battlestations.places import carried, holder, occupants, on_foot, position
from bot.rules.battlestations.units import SPECIALITY, BayGame, Crew, Fighter, Mine, Piece, Ship, Skill, has_acted
from bot.rules.core import Chart, Fact, Marker, listed

_SHIP_FACTS = ("speed", "ooc", "guns", "shields", "hull_damage", "size", "helm", "status")
_CREW_FACTS = ("hp", "luck", "status", "max_hp", *get_args(Skill), "profession", "power_armour")


def facts(game: BayGame, unit: Piece) -> dict[str, Fact]:
    at, outer = str(position(game, unit)), holder(game, unit)
    match unit:
        case Ship():
            bays = {name: bay.state for name, bay in zip(bay_fields(unit), unit.bays, strict=True)}
            return {"at": at, **{name: getattr(unit, name) for name in _SHIP_FACTS}, **bays}
        case Fighter():
            return {"at": at, "damage": unit.damage, "status": unit.status, "side": game.sides[unit.party.side]}
        case Crew():
            place: dict[str, Fact] = {"aboard": outer.name} if outer else {"aboard": None, "at": at}
            return {**{name: getattr(unit, name) for name in _CREW_FACTS}, **place}
        case Mine():
            return {"at": at, "status": unit.status}


def glance(game: BayGame, unit: Piece) -> str:
    match unit:
        case Ship():
            words = _ship_words(unit)
        case Fighter():
            words = _fighter_words(game, unit)
        case Crew():
            words = _crew_words(game, unit)
        case Mine():
            return f"mine at {unit.at}" if unit.status == "armed" else "exploded"
    return " · ".join(words)


def sheet(game: BayGame, unit: Piece) -> Iterator[str]:
    yield glance(game, unit)
    match unit:
        case Ship():
            yield from _ship_sheet(game, unit)
        case Fighter() if unit.status != "destroyed":
            yield "Two seats, or one suit of power armour. Speed 12 as a target."
        case Crew():
            yield " · ".join(f"{skill.capitalize()} {unit.skill(skill)}" for skill in get_args(Skill))
            if unit.profession:
                skill = SPECIALITY.get(unit.profession, "science")
                yield f"{unit.profession.capitalize()}: a free re-roll on a failed {skill.capitalize()} check."
            if unit.player:
                yield f"Played by {unit.player.name}."


def chart(game: BayGame) -> Chart:
    markers = (marker for unit in game.units.values() if (marker := _marker(game, unit)))
    return Chart(grid="hexes", title=game.when, sides=game.sides, markers=tuple(markers))


def _ship_words(ship: Ship) -> Iterator[str]:
    if ship.status != "active":
        yield ship.status
        return
    yield from (f"at {ship.at}", f"speed {ship.speed}", f"Guns {ship.guns}", f"Shields {ship.shields}")
    if ship.ooc:
        yield f"OOC {ship.ooc}"
    if ship.hull_damage:
        yield f"hull damage {ship.hull_damage}"
    for name, bay in zip(bay_fields(ship), ship.bays, strict=True):
        if bay.state != "whole":
            yield f"{name.replace('_', ' ')} {bay.state}"


def _fighter_words(game: BayGame, fighter: Fighter) -> Iterator[str]:
    if fighter.status == "destroyed":
        yield "destroyed"
        return
    if ship := holder(game, fighter):
        yield f"docked with {ship.name}" if fighter.status == "docked" else f"in {ship.name}'s {fighter.status}"
    else:
        yield f"flying at {fighter.at}"
    if fighter.damage:
        limit = destroyed_at(game)
        yield f"damage {fighter.damage}/{limit}" if limit else f"damage {fighter.damage}"
    yield listed(crew.name for crew in occupants(game, fighter)) or "empty"
    if used_this_phase(game, fighter, FREE_HEX):
        yield "free hex used"


def _crew_words(game: BayGame, crew: Crew) -> Iterator[str]:
    if crew.status != "active":
        yield crew.status
    yield f"in {place.name}" if (place := holder(game, crew)) else f"spacewalking at {crew.at}"
    yield f"{crew.hp}/{crew.max_hp} hp"
    if crew.luck:
        yield f"Luck {crew.luck}"
    if crew.power_armour:
        yield "power armour"
    if has_acted(game, crew):
        yield "has acted"
    if crew.queue:
        yield f"queued: {', '.join(map(str, crew.queue))}"


def _ship_sheet(game: BayGame, ship: Ship) -> Iterator[str]:
    stats = {"size": ship.size, "helm": ship.helm, "bays": len(ship.bays)}
    printed = ship.stats.model_dump() if ship.stats else stats
    marked = (f"{name} {n}" + (f" (class: {printed[name]})" if printed[name] != n else "") for name, n in stats.items())
    yield f"{ship.stats.name if ship.stats else 'Starship'}: {', '.join(marked)}"
    for number, bay in enumerate(ship.bays):
        tried = ", launch tried this round" if used_this_round(game, ship, number, "launch") else ""
        yield f"Bay {number + 1}: {bay.state}, {'empty' if bay.holds is None else game.units[bay.holds].name}{tried}"
    for status in ("cargo", "docked"):
        if names := listed(fighter.name for fighter in carried(game, ship) if fighter.status == status):
            yield f"{status.capitalize()}: {names}"
    if names := listed(crew.name for crew in on_foot(game, ship)):
        yield f"Aboard: {names}"


def _marker(game: BayGame, unit: Piece) -> Marker | None:
    marker = Marker(name=unit.name, at=position(game, unit), side=unit.side)
    match unit:
        case Ship(status="active"):
            return marker.but(note=f"speed {unit.speed}")
        case Ship(status="destroyed"):
            return marker.but(shape="wreck")
        case Fighter(status="flying"):
            return marker.but(shape="craft", note=f"damage {unit.damage}" if unit.damage else "")
        case Fighter(status="docked") if (ship := holder(game, unit)) and ship.status == "active":
            return marker.but(shape="craft", note="docked")
        case Crew(aboard=None):
            return marker.but(shape="person", note="" if unit.status == "active" else unit.status)
        case Mine(status="armed"):
            return marker.but(shape="mine")
    return None
