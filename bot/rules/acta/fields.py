"""The fields that can be set by hand. Each leaves the battle consistent, and rolls nothing."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

from bot.rules.acta.classes import read_cq
from bot.rules.acta.contact import destroy, lock, make_contact, require_enemy, require_flight, settle, unlock
from bot.rules.acta.criticals import critical_of
from bot.rules.acta.damage import light_fuse
from bot.rules.acta.dance import require_host
from bot.rules.acta.flights import assign_escort
from bot.rules.acta.muster import NUMBERS
from bot.rules.acta.records import Wreck
from bot.rules.acta.state import ActaGame, ActaPlay, note, note_wreck
from bot.rules.acta.tables import TABLES, Status
from bot.rules.acta.ties import dancers_on
from bot.rules.acta.traits import Trait, amended_traits, rated
from bot.rules.acta.units import Craft, Dance
from bot.rules.acta.weapons import read_weapons
from bot.rules.core import MAX_POINTS, YES_NO, Field, Refusal, Value, items, one_of, optional, pick, spelt, whole

Write = Callable[[ActaPlay, Craft, Any], None]
MAX_CRITICALS = 50
_CRITICALS = {row.name: (system, row) for system in TABLES.system for row in system.result}


def fields(game: ActaGame, craft: Craft) -> Iterator[Field]:
    for field in (*_state_fields(game, craft), *_printed_fields(craft)):
        yield Field(field.name, field.value, _settling(field), field.gm_only)


def _state_fields(game: ActaGame, craft: Craft) -> Iterator[Field]:
    stats = craft.stats
    if stats.damage:
        yield Field("damage", whole(0, stats.damage.start), _set_damage)
    if stats.crew:
        yield Field("crew", whole(0, stats.crew.start))
    yield Field("cq", Value(read_cq, NUMBERS["cq"].examples), gm_only=True)
    statuses = {"flight": ("active", "destroyed", "withdrawn"), "station": ("active", "hulk", "destroyed")}
    yield Field("status", one_of(*statuses.get(stats.kind, get_args(Status))), _set_status)
    if not craft.is_station:
        dances = (dance for dance in get_args(Dance) if craft.is_flight or dance != "blocked")
        yield Field("dance", one_of(*dances), _set_dance)
        yield Field("contact", _unit(game, lambda other: not other.is_flight and other.id != craft.id), _set_contact)
        yield Field("stationary", YES_NO, _noting("stationary"))
    if craft.is_flight:
        yield Field("escorting", _unit(game, lambda other: not other.is_flight and other.side == craft.side), _escort)
        yield Field("locked_with", _unit(game, lambda other: other.is_flight and other.side != craft.side), _lock)
        return
    yield Field("crippled", YES_NO, _set_crippled)
    yield Field("criticals", _some_of("critical", list(_CRITICALS)), _set_criticals)
    yield Field("lost_traits", _some_of("trait", [rated(trait).name for trait in stats.traits]))
    yield Field("blast_doors", YES_NO, _noting("blast_doors"))
    if shields := craft.score(Trait.SHIELDS):
        yield Field("shields", whole(0, shields))


def _printed_fields(craft: Craft) -> Iterator[Field]:
    values = {
        **{name: NUMBERS[name] for name in ("hull", "speed", "dogfight" if craft.is_flight else "troops")},
        "traits": Value(lambda typed: amended_traits(craft.stats.traits, typed), ("Dodge 4+", "Stealth 5+", "none")),
        "weapons": Value(read_weapons, ("Laser, fore, 18, 4, Beam; Pulse, port, 10, 8",)),
        "skin_dancer": YES_NO,
        "points": optional(whole(0, MAX_POINTS)),
    }
    return (Field(name, value, _altering(name), gm_only=True) for name, value in values.items())


def _settling(field: Field) -> Write:
    def write(play: ActaPlay, craft: Craft, value: Any) -> None:
        field.put(play, craft, value)
        settle(play, craft)

    return write


def _noting(name: str) -> Write:
    def write(play: ActaPlay, craft: Craft, value: bool) -> None:
        note(play, craft, **{name: value})

    return write


def _altering(name: str) -> Write:
    def write(play: ActaPlay, craft: Craft, value: Any) -> None:
        if value == getattr(craft.stats, name):
            return
        altered = tuple(dict.fromkeys((*craft.altered, name)))
        changed = play.change(craft, stats=craft.stats.but(**{name: value}), altered=altered)
        if changed.score(Trait.SHIELDS) != craft.score(Trait.SHIELDS):
            play.change(craft, shields=changed.score(Trait.SHIELDS))

    return write


def _unit(game: ActaGame, fits: Callable[[Craft], bool]) -> Value:
    units = {craft.name: craft for craft in game.units.values() if not craft.is_gone and fits(craft)}
    return optional(Value(lambda typed: pick(typed, units, "suitable unit"), tuple(units)))


def _some_of(what: str, names: list[str]) -> Value:
    return Value(lambda typed: tuple(spelt(item, names, what) for item in items(typed)), ("none", *names))


def _set_damage(play: ActaPlay, ship: Craft, damage: int) -> None:
    crippled = ship.stats.damage is not None and damage <= ship.stats.damage.threshold
    _set_crippled(play, play.change(ship, damage=damage), crippled)
    if damage and ship.damage == 0:
        play.change(ship, fate="active", wreck=Wreck())
    elif not damage and ship.fate == "active":
        play.change(ship, fate="hulk" if ship.is_station else "adrift")
        play.say(
            f"{ship.name} is stricken. Set its status if it fared otherwise; /acta damage would have rolled for it."
        )


def _set_crippled(play: ActaPlay, ship: Craft, crippled: bool) -> None:
    play.change(ship, crippled=crippled, lost_traits=() if ship.crippled and not crippled else ship.lost_traits)


def _set_status(play: ActaPlay, craft: Craft, status: Status) -> None:
    if status == "destroyed":
        note_wreck(play, craft, close=tuple(dancer.id for dancer in dancers_on(play.game, craft)))
        destroy(play, craft)
        return
    if status == "active":
        if 0 in (craft.damage, craft.crew):
            track = "damage" if craft.damage == 0 else "crew"
            raise Refusal(f"{craft.name} has no {track.title()} left. Set its {track} above 0 instead.", "ACTA10")
        play.change(craft, criticals=tuple(critical for critical in craft.criticals if not critical.effect.adrift))
    play.change(craft, fate=status, wreck=Wreck())
    if status == "exploding":
        light_fuse(play, craft)


def _set_criticals(play: ActaPlay, ship: Craft, names: tuple[str, ...]) -> None:
    """Those that it has keep their details. New ones count as old enough to repair."""
    if len(names) > MAX_CRITICALS:
        raise Refusal(f"List up to {MAX_CRITICALS} criticals.")
    held, criticals = list(ship.criticals), []
    for name in names:
        kept = next((critical for critical in held if critical.name == name), None)
        if kept:
            held.remove(kept)
        criticals.append(kept or critical_of(*_CRITICALS[name], turn=0))
    play.change(ship, criticals=tuple(criticals))


def _set_dance(play: ActaPlay, craft: Craft, dance: Dance) -> None:
    if dance == "none":
        note(play, play.change(craft, dance=dance, contact=None), attempt_entry=None, attack_lost=False)
        return
    _require_on_table(craft)
    if dance == "dancing":
        if craft.contact is None:
            raise Refusal(f"First set {craft.name}'s contact to the ship that it is dancing on.", "S40")
        _require_dance(play, craft, play[craft.contact])
    play.change(craft, dance=dance, contact=None if dance == "blocked" else craft.contact, escorting=None)


def _set_contact(play: ActaPlay, craft: Craft, ship: Craft | None) -> None:
    """Contact without a dance is the state of a craft that failed."""
    if ship is None:
        play.change(craft, contact=None, dance="none" if craft.dance == "dancing" else craft.dance)
        return
    _require_on_table(craft)
    if dancing := craft.dance == "dancing":
        _require_dance(play, craft, ship)
    make_contact(play, craft, ship, "dancing" if dancing else "failed")


def _require_on_table(craft: Craft) -> None:
    if craft.is_gone:
        raise Refusal(f"{craft.name} is {craft.fate}. Set its status first.", "ACTA10")


def _require_dance(play: ActaPlay, craft: Craft, host: Craft) -> None:
    require_enemy(craft, host, "S6")
    require_host(play.game, host)
    unlock(play, craft)


def _escort(play: ActaPlay, flight: Craft, ship: Craft | None) -> None:
    if ship:
        assign_escort(play, flight, ship)
    else:
        play.change(flight, escorting=None)


def _lock(play: ActaPlay, flight: Craft, enemy: Craft | None) -> None:
    unlock(play, flight)
    if enemy:
        if "dancing" in (require_flight(flight).dance, enemy.dance):
            raise Refusal("A flight in a dogfight is not skin dancing. Set its dance to none first.", "S57")
        lock(play, flight, enemy)
