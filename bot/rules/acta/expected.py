"""Roughly what some weapons will do to a craft. Rolling it out, as /odds does, is too slow for a menu of targets."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

from bot.rules.acta.attack import can_be_dodged, can_be_intercepted, hit_check
from bot.rules.acta.damage import BLAST_DOORS_SAVE
from bot.rules.acta.tables import TABLES
from bot.rules.acta.traits import Trait, WeaponTrait
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Weapon
from bot.rules.core import Modifier

_D6 = range(1, 7)


def mean_loss(
    weapons: Sequence[Weapon], target: Craft, lock: float = 1, stated: Sequence[Modifier] = (), *, screened: bool = True
) -> float:
    """The Damage that a ship loses or, for a flight, the chance that it is destroyed.

    `lock` is the chance of getting past any Stealth, which a mine need not do. Interceptors count if it is `screened`.
    """
    mines = [weapon for weapon in weapons if weapon.has(WeaponTrait.ENERGY_MINE)]
    unlocked = _loss(mines, target, stated, 0) if mines and lock < 1 else 0
    interceptors = target.interceptors * (2 if target.acts("intensify") else 1) if screened else 0
    return lock * _loss(weapons, target, stated, interceptors) + (1 - lock) * unlocked


def _loss(weapons: Sequence[Weapon], target: Craft, stated: Sequence[Modifier], interceptors: int) -> float:
    scoring = [(weapon, *_each_die(weapon, target, stated)) for weapon in weapons]
    if target.is_flight:
        unharmed = 1.0
        for weapon, chance, _ in scoring:
            unharmed *= (1 - chance) ** weapon.dice
        return 1 - unharmed
    met = ((weapon.dice, chance) for weapon, chance, _ in scoring if can_be_intercepted(weapon))
    through = _share_through(tuple(met), interceptors) if interceptors else 1
    damage = 0.0
    for weapon, chance, hits in scoring:
        share = through if interceptors and can_be_intercepted(weapon) else 1
        damage += _damage(weapon, target, weapon.dice * hits * share, 1 - (1 - chance * share) ** weapon.dice)
    damage = max(damage - target.shields, damage / (1 + target.shields)) if target.has(Trait.SHIELDS) else damage
    damage *= (BLAST_DOORS_SAVE - 1) / 6 if target.turn.blast_doors else 1
    # The mean of a loss that cannot pass what is left: all of a small one, and never quite all that is left.
    left = target.damage or 0
    return float(damage * left / (damage**2.5 + left**2.5) ** 0.4) if left else 0


def _each_die(weapon: Weapon, target: Craft, stated: Sequence[Modifier]) -> tuple[float, float]:
    """The chance that one Attack Die scores a hit that is not dodged, and the mean number of those."""
    chance = float(hit_check(weapon, target, stated).chance)
    first = 1 - (1 - chance) ** 2 if weapon.has(WeaponTrait.TWIN_LINKED) else chance
    again = chance if weapon.has(WeaponTrait.BEAM) else 0
    lands = (target.dodge - 1) / 6 if target.dodge and can_be_dodged(weapon) else 1
    return first * lands / (1 - again * (1 - lands)), first * lands / (1 - again)


@lru_cache(maxsize=1024)
def _share_through(pools: tuple[tuple[int, float], ...], interceptors: int) -> float:
    """The share of some pools' hits that fresh Interceptors let by."""
    dice, mean = sum(count for count, _ in pools), sum(count * chance for count, chance in pools)
    if not mean:
        return 1
    chance, stopped, lasts = mean / dice, 0.0, 1.0
    exactly = (1 - chance) ** dice
    more = 1 - exactly
    for hit in range(dice):
        lasts *= max(5 - hit, 1) / 6  # a die goes on until it fails, and needs one more each time
        stopped += more * max(1 - (1 - lasts) ** interceptors, 1 / 6)
        exactly *= (dice - hit) / (hit + 1) * chance / (1 - chance)
        more -= exactly
    return 1 - stopped / mean


def _damage(weapon: Weapon, target: Craft, hits: float, any_hit: float) -> float:
    """From the mean of a weapon's hits, and the chance of one or more."""
    precise, times = weapon.has(WeaponTrait.PRECISE), weapon.multiplier
    plain = hits * (times if precise else (5 * times + times // 2) / 6)
    criticals = 0 if weapon.has(WeaponTrait.ENERGY_MINE) else hits * (1 + precise) / 6
    damage = max(plain - any_hit * (target.score(Trait.GEG) or 0), 0) + criticals * times * _critical_damage()
    return damage / 2 if target.has(Trait.ADAPTIVE_ARMOUR) else damage


@cache
def _critical_damage() -> float:
    rows = (TABLES.struck(system).row(roll) for system, roll in product(_D6, _D6))
    return sum(row.damage + 3.5 * row.damage_dice for row in rows) / 36
