"""The captain's fire and scouting. Shots whose target is lost turn to another, so nothing is held back for that."""

from collections.abc import Iterator, Sequence

from bot.rules.acta.gunnery import ready, unready
from bot.rules.acta.initiative import OverToYou, alternating
from bot.rules.acta.records import Aid
from bot.rules.acta.scouts import Scout
from bot.rules.acta.state import ActaPlay, by_sides, special_action_taken
from bot.rules.acta.table.filing import orders_of
from bot.rules.acta.table.fire import FireEverything, TableFire, as_filed
from bot.rules.acta.table.space import range_of
from bot.rules.acta.table.volleys import at_will, can_fire, fault_in, mined, weapon_of
from bot.rules.acta.tactics.goals import turns_left
from bot.rules.acta.tactics.harm import harm, harm_by, life, re_rolled
from bot.rules.acta.tactics.routine import opponents
from bot.rules.acta.traits import Trait, WeaponTrait
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Weapon
from bot.rules.core.tactics import Plan

Aims = dict[Weapon, Craft]
_MOST_TARGETS = 8
_NEARLY = 0.95  # of the best fire: near enough to be worth one order in place of several
_LEAST_AID = 0.15
_RESERVE = 0.03  # what a One-Shot weapon must be worth, for each point of Damage that its ship has left


def fleet_fire(play: ActaPlay, own: Sequence[Craft]) -> Iterator[Plan]:
    """Scouting first, and then one order for the whole fleet, if that aims as well as the captain would."""
    ships = [as_filed(play.game, each) for each in own if not each.is_flight and can_fire(play.game, each)]
    aims = [(ship, _aims(play, ship)) for ship in ships]
    yield from _scouting(play, own, aims)
    has_fired = any((ship.turn.fire_entry or 0) > play.game.extra.initiative.handed and not its for ship, its in aims)
    if has_fired and play.game.strict and alternating(play.game):
        yield Plan(1, OverToYou(), "the ship that has fired is keeping a weapon back")
    if by_sides(play.game) and sum(bool(its) for _, its in aims) > 1 and _will_do(play, aims):
        yield Plan(_LEAST_AID, FireEverything(side=ships[0].party.side), "each weapon's usual target is its best")


def volleys(play: ActaPlay, ship: Craft) -> Iterator[Plan]:
    ship = as_filed(play.game, ship)
    aims = _aims(play, ship)
    targets = list({each.id: each for each in aims.values()}.values())
    if targets[1:] and _will_do(play, [(ship, aims)]):
        yield Plan(2, TableFire(attacker=ship.name), "each weapon's usual target is its best")
    for target in targets[:1]:
        weapons = ", ".join(weapon.label for weapon, each in aims.items() if each is target)
        fire = TableFire(attacker=ship.name, target=target.name, weapon=weapons)
        yield Plan(1, fire, f"its fire counts for most against {target.name}")


def _worth(play: ActaPlay, ship: Craft, weapon: Weapon, target: Craft) -> float:
    hit = mined(play, ship, target) if weapon.has(WeaponTrait.ENERGY_MINE) else [target]
    kept = _RESERVE * life(ship) * bool(turns_left(play)) if weapon.has(WeaponTrait.ONE_SHOT) else 0
    return sum(harm_by(play, ship, weapon, each) * (-2 if each.side == ship.side else 1) for each in hit) - kept


def _aims(play: ActaPlay, ship: Craft) -> Aims:
    ranges = [(each, 0 if each.id == ship.contact else range_of(ship, each)) for each in opponents(play.game, ship)]
    aims: Aims = {}
    for weapon in (each for each in ship.stats.weapons if not unready(play.game, ship, each)):
        near = [each for each, gap in ranges if gap <= weapon.range][:_MOST_TARGETS]
        rated = [(_worth(play, ship, weapon, each), each) for each in near if not fault_in(play, ship, weapon, each)]
        worth, best = max(rated, key=lambda pair: pair[0], default=(0, None))
        if best and worth > 0:
            aims[weapon] = best
    return {weapon: aims[weapon] for weapon in ready(play.game, ship, aims)}


def _will_do(play: ActaPlay, aims: Sequence[tuple[Craft, Aims]]) -> bool:
    """Whether firing at will is nearly as good."""
    best = sum(_worth(play, ship, *aim) for ship, its in aims for aim in its.items())
    shots = ((ship, shot) for ship, _ in aims for shot in at_will(play, ship, ship.stats.weapons))
    usual = ((ship, weapon_of(ship, shot), play[shot.target or 0]) for ship, shot in shots)
    return sum(_worth(play, ship, weapon, target) for ship, weapon, target in usual if weapon) >= _NEARLY * best


def _scouting(play: ActaPlay, own: Sequence[Craft], aims: Sequence[tuple[Craft, Aims]]) -> Iterator[Plan]:
    """A filed order can be replaced for ever, so a Scout files once, and an enemy is scouted once."""
    game = play.game
    for scout in (each for each in own if each.in_play and each.has(Trait.SCOUT)):
        filed = [order for order in orders_of(game, scout.side) if order.kind == "scout"]
        if special_action_taken(game, scout) or any(order.craft == scout.id for order in filed):
            continue
        for ship, weapon, target in ((ship, *aim) for ship, its in aims for aim in its.items()):
            plain = harm(weapon, target, weapon.dice)
            again = 0 if ship.acts("concentrate") else harm(re_rolled(weapon), target, weapon.dice) - plain
            aid: Aid = "lock" if target.stealth else "re-roll"
            gain = plain / 2 if target.stealth else again
            if gain > _LEAST_AID and all(order.target != target.id for order in filed):
                why = f"it has no other use for its action, and {ship.name} will fire on {target.name}"
                yield Plan(gain, Scout(ship=scout.name, target=target.name, aid=aid), why)
