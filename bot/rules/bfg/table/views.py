"""A ship on the table in words: its fields, and what lies between it and something else."""

from collections.abc import Iterator
from functools import partial

from bot.rules.bfg.gunnery import ASPECTS, working
from bot.rules.bfg.ordnance import Ordnance
from bot.rules.bfg.table.aiming import aim, volleys
from bot.rules.bfg.table.arrivals import note_old_damage
from bot.rules.bfg.table.flight import is_waiting, quarry
from bot.rules.bfg.table.nova import nova_fault
from bot.rules.bfg.table.ramming import run_to_ram
from bot.rules.bfg.table.sights import Lookout, arcs_to, facings_to
from bot.rules.bfg.table.space import Target, cm, recount, target_named
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship
from bot.rules.bfg.weapons import Kind
from bot.rules.core import Fact, Field, Refusal, listed, one_of, optional
from bot.rules.core.table.geometry import Pose, bearing, distance, off_the_bow
from bot.rules.core.table.placing import point_on_table, pose_facts, pose_fields
from bot.rules.core.table.reading import as_point
from bot.rules.core.table.tabletop import is_deploying

_PHASES = {
    "movement": "Give a ship any special order, then move it or ram. One that you leave goes straight on.",
    "shooting": "Fire and launch. Declare any boarding or teleport attack before that ship fires.",
    "ordnance": "Give your attack craft their missions. All ordnance flies as this phase ends.",
    "end": "Boarding, repairs and the clearing of blast markers are rolled for you.",
}
_MOST_LISTED = 5
_STORES: dict[str, Kind] = {"tubes": "torpedoes", "bays": "bays"}


def _store(ship: Ship, kind: Kind) -> str:
    if all(weapon.kind != kind for weapon in ship.stats.weapons):
        return "none"
    return "empty" if kind in ship.emptied else "loaded"


def facts(ship: Ship) -> dict[str, Fact]:
    stores = {name: _store(ship, kind) for name, kind in _STORES.items()}
    return {**pose_facts(ship), **stores, "turrets_for": ship.turrets_for}


def _set_store(kind: Kind, play: GothicPlay, ship: Ship, state: str) -> None:
    if (state == "none") != (_store(ship, kind) == "none"):
        raise Refusal(f"Whether {ship.name} has {kind} goes by its weapons. Set those instead.", "G28")
    others = tuple(each for each in ship.emptied if each != kind)
    play.change(ship, emptied=(*others, kind) if state == "empty" else others, half_salvo=None)


def _measured(play: GothicPlay, ship: Ship, value: object) -> None:
    raise Refusal("On a table I count the blast markers that touch a base. To change that, move the ship.", "T14")


def _then_recount(field: Field, play: GothicPlay, ship: Ship, value: object) -> None:
    """Its status and stats decide whether it has a base, and how big."""
    field.put(play, ship, value)
    note_old_damage(play)
    recount(play, [ship.pose] if ship.pose else [])


def fields(ship: Ship, usual: tuple[Field, ...]) -> Iterator[Field]:
    for field in usual:
        write = _measured if field.name in ("blast_markers", "shields_down") else partial(_then_recount, field)
        yield Field(field.name, field.value, write, field.gm_only)
    yield from pose_fields(ship)
    yield Field("turrets_for", optional(one_of("torpedoes", "craft")))
    for name, kind in _STORES.items():
        yield Field(name, one_of("loaded", "empty", "none"), partial(_set_store, kind))


def about_phase(game: GothicGame) -> str | None:
    if is_deploying(game):
        return "Roll the table, and deploy each ship or keep the suggested line."
    return _PHASES.get(game.phase)


def in_flight(game: GothicGame) -> Iterator[str]:
    """For the board: each side's ordnance, and what it is about."""
    for side, name in enumerate(game.sides):
        own = [each for each in game.extra.ordnance.values() if each.side == side]
        named = [f"{each.name} ({each.contents}{_errand(game, each)})" for each in own[:_MOST_LISTED]]
        if more := len(own) - len(named):
            named.append(f"{more} more")
        yield from [f"{name} has in flight: {listed(named)}."] if own else ()


def _errand(game: GothicGame, ordnance: Ordnance) -> str:
    if ordnance.torpedoes:
        return ""
    target = quarry(game, ordnance)
    return (
        "; no mission" if is_waiting(game, ordnance) else f"; {ordnance.mission}{f' {target.name}' if target else ''}"
    )


def notes(ship: Ship) -> Iterator[str]:
    """For the ship's line on the board."""
    if ship.in_play and ship.pose is None:
        yield "in reserve"
    elif ship.in_play:
        yield from (f"{name} empty" for name, kind in _STORES.items() if _store(ship, kind) == "empty")
        yield from ["boarding"] if ship.boarding is not None or ship.grappled else ()


def measure(game: GothicGame, ship: Ship, typed: str) -> Iterator[str]:
    """A headline, and then a line for each finding."""
    target = None if not game.named(typed) and as_point(typed) else target_named(game, typed)
    place = target.at if target else Pose(*point_on_table(game, typed))
    look, turn = Lookout(game), off_the_bow(ship.at, place)
    yield f"{ship.name} to {target.name if target else place.at}: {cm(distance(ship.at, place))}"
    side = f"{abs(turn)}° to {'starboard' if turn > 0 else 'port'}" if turn else "dead ahead"
    arcs, heading = listed(arcs_to(ship.at, place), "or"), round(bearing(ship.at, place)) % 360
    yield f"In its {arcs} arc: {side}, on heading {heading}°."
    if isinstance(target, Ship):
        shows = listed((f"{facing} ({ASPECTS[facing]})" for facing in facings_to(target.at, ship.at)), "or")
        gap = max(distance(ship.at, place) - ship.base - target.base, 0)
        yield f"{target.name} shows its {shows}. The bases are {cm(gap)} apart."
    if blocked := look.blocker(ship, place, target.id if target else None):
        yield f"No line of fire: {blocked}."
    elif look.is_obscured(ship.at, place):
        yield "Blast markers or a cloud lie on the line of fire."
    if working(ship, "nova") and ship.in_play:
        yield f"Nova cannon: {nova_fault(look, ship, place, target.id if target else None) or 'it can be aimed there'}."
    if target and target.side != ship.side:
        yield _bearing(look, ship, target)
    if isinstance(target, Ship) and target.side != ship.side:
        yield _bearing(look, target, ship)
        if ship.in_play and (run := run_to_ram(ship, target)) is not None:
            yield f"A ram would make contact after {cm(run)}."


def _bearing(look: Lookout, ship: Ship, target: Target) -> str:
    found = aim(look, ship.but(shots=()), working(ship), target) if ship.in_play else None
    if found is None:
        return f"Nothing on {ship.name} bears."
    mean = f": about {volleys(look, [found], target)[0].mean_hits(target):.1f} hits" if isinstance(target, Ship) else ""
    nearer = next(filter(None, (look.nearer(ship, gun.weapon, target) for gun in found.guns)), None)
    test = f" {nearer.name} is nearer, so that takes a test." if nearer else ""
    return f"{ship.name} bears with {listed(str(gun.weapon) for gun in found.guns)}{mean}.{test}"
