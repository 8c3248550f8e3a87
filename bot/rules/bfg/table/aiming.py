"""From positions to volleys: which guns bear, in which column, and whom they can hurt."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from bot.rules.bfg.gunnery import Gun, base_column, is_locked_on, range_shifts
from bot.rules.bfg.stats import Facing
from bot.rules.bfg.table.sights import Lookout, arcs_to, facings_to
from bot.rules.bfg.table.space import Target, nearest_first
from bot.rules.bfg.units import GothicGame, Ship, squadron_of
from bot.rules.bfg.volley import Volley, column_shifts, combined
from bot.rules.bfg.weapons import Arc, Kind
from bot.rules.core import Model, Modifier
from bot.rules.core.table.geometry import range_between

_UNDER_WAY = 5  # cm


class Aim(NamedTuple):
    """The guns of one ship that bear on a target, which lies in that `arc` and shows that `facing`."""

    ship: Ship
    guns: tuple[Gun, ...]
    range: float
    arc: Arc
    facing: Facing


class Victim(Model):
    """A member of the squadron under fire, the armour that it shows, and the kinds of gun that can hurt it."""

    ship: int
    armour: int
    kinds: tuple[Kind, ...]


def is_stationary(ship: Ship) -> bool:
    """G12: a ship that has yet to move counts as moving."""
    return ship.travelled is not None and ship.travelled < _UNDER_WAY


def aim(look: Lookout, ship: Ship, guns: Sequence[Gun], target: Target) -> Aim | None:
    """The best that these guns can do. On a boundary that settles the arc and the aspect (G15)."""
    gap = range_between(ship.at, target.at)
    earlier = [shot for shot in ship.shots if shot.target == target.id] if look.game.this_turn(ship.last_fired) else []
    arcs, used = arcs_to(ship.at, target.at), [shot.kind for shot in earlier]
    if earlier and earlier[0].arc in arcs:  # in loose phases, either ship may have moved since
        arcs = (earlier[0].arc,)
    guns = [gun for arc in arcs for gun in guns if gun.weapon.bears(arc, gap) and gun.weapon.kind not in used]  # G17
    if not (guns := list({gun.slot: gun for gun in guns}.values())):
        return None
    ways = [
        Aim(ship, bearing, gap, arc, facing)
        for arc, facing in product(arcs, facings_to(target.at, ship.at))
        if (bearing := tuple(gun for gun in guns if gun.weapon.bears(arc, gap)))
    ]
    if not ways or look.blocker(ship, target.at, target.id):
        return None
    if len(ways) == 1 or not isinstance(target, Ship):
        return max(ways, key=lambda way: len(way.guns))
    return max(ways, key=lambda way: volleys(look, [way], target)[0].mean_hits(target))


def volleys(look: Lookout, aims: Sequence[Aim], target: Ship, stated: tuple[Modifier, ...] = ()) -> list[Volley]:
    """G38: ships that see the same aspect, in the same column, pool their firepower."""
    groups: dict[tuple[Facing, bool, tuple[Modifier, ...], bool, object], list[Aim]] = defaultdict(list)
    for each in aims:
        ranged = look.among_rocks(each.ship.at, target.at) is None
        shifts = (*column_shifts(look.is_obscured(each.ship.at, target.at), [each.ship], target), *stated)
        band = tuple(range_shifts(each.range))
        groups[each.facing, ranged, shifts, is_locked_on(look.game, each.ship), band].append(each)
    return [
        Volley(
            firer=group[0].ship.squadron_title if len(aims) > 1 else group[0].ship.name,
            target=target.id,
            guns=tuple((gun.ship.id, gun.slot) for each in group for gun in each.guns),
            batteries=combined(look.game, (gun for each in group for gun in each.guns)),
            distance=group[0].range,
            facing=facing,
            stationary=is_stationary(target),
            shifts=shifts,
            locked_on=locked_on,
            ranged=ranged,
        )
        for (facing, ranged, shifts, locked_on, _), group in groups.items()
    ]


def victims(look: Lookout, aims: Sequence[Aim], target: Ship) -> list[Victim]:
    """G39: the members of the target's squadron that are in reach and no harder to hit than it, nearest first."""
    lead, found = min(aims, key=lambda each: each.range), []
    if target.squadron is None:
        kinds = dict.fromkeys(gun.weapon.kind for each in aims for gun in each.guns)
        return [Victim(ship=target.id, armour=target.stats.armour.on(lead.facing), kinds=tuple(kinds))]
    hardest = _column(target, lead.facing)
    for mate in nearest_first(squadron_of(look.game, target) if target.in_play else [target], lead.ship.at):
        facings = facings_to(mate.at, lead.ship.at)
        facing = lead.facing if mate.id == target.id else min(facings, key=lambda each: _column(mate, each))
        reaching = (gun.weapon for each in aims for gun in each.guns if look.bears(each.ship, [gun.weapon], mate))
        kinds = dict.fromkeys(gun.kind for gun in reaching if gun.kind == "lance" or _column(mate, facing) <= hardest)
        if kinds:
            found.append(Victim(ship=mate.id, armour=mate.stats.armour.on(facing), kinds=tuple(kinds)))
    return found


def _column(ship: Ship, facing: Facing) -> str:
    return base_column(ship, facing, is_stationary(ship))[0]


def expected(game: GothicGame, ship: Ship, guns: Sequence[Gun], target: Ship) -> float | None:
    """The mean hits that these guns would score, shields aside; None if none bears."""
    found = aim(look := Lookout(game), ship, guns, target)
    return volleys(look, [found], target)[0].mean_hits(target) if found else None
