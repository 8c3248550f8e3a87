"""Attack Dice, and the defences that cancel hits."""

from collections.abc import Iterable, Iterator

from bot.rules.acta.damage import land
from bot.rules.acta.records import Screen
from bot.rules.acta.state import ActaPlay, note, sighting_of
from bot.rules.acta.ties import free_escorts
from bot.rules.acta.traits import WeaponTrait
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Weapon
from bot.rules.core import Check, Faces, Modifier, plural

BEAM_HITS_ON = 4
MAX_HITS = 200  # a Beam rolls again for each hit, so nothing else bounds it
_BEAMS = (WeaponTrait.BEAM, WeaponTrait.MINI_BEAM)
_NOT_INTERCEPTED = (*_BEAMS, WeaponTrait.ENERGY_MINE, WeaponTrait.MASS_DRIVER)
NOT_RE_ROLLED = (WeaponTrait.BEAM, WeaponTrait.TWIN_LINKED, WeaponTrait.ENERGY_MINE)
_PIERCING = {WeaponTrait.SUPER_AP: 2, WeaponTrait.AP: 1, WeaponTrait.WEAK: -1}


def _ones_miss_sixes_hit(faces: Faces) -> bool | None:
    return {1: False, 6: True}.get(faces[0])


def hull_check(target: Craft, modifiers: Iterable[Modifier] = ()) -> Check:
    """What one die needs against a craft's Hull."""
    return Check(
        1, target.stats.hull, tuple(modifiers), basis=f"Hull {target.stats.hull}", natural=_ones_miss_sixes_hit
    )


def hit_check(weapon: Weapon, target: Craft, stated: Iterable[Modifier] = ()) -> Check:
    """What each of a weapon's Attack Dice needs."""
    modifiers = (*_piercing(weapon), *stated)
    if weapon.has(*_BEAMS):
        return Check(1, BEAM_HITS_ON, modifiers, basis="a beam, whatever the Hull", natural=_ones_miss_sixes_hit)
    return hull_check(target, modifiers)


def need_of(check: Check) -> int:
    return min(max(check.on_dice, 2), 6)


def roll_each(play: ActaPlay, label: str, dice: int, check: Check) -> int:
    """Count the dice that pass a check on which a 1 always misses and a 6 always hits."""
    return play.pool(label, dice, need_of(check), basis=check.basis, modifiers=check.modifiers)


def roll_hits(
    play: ActaPlay, weapon: Weapon, target: Craft, stated: Iterable[Modifier] = (), re_rolled: str = ""
) -> int:
    check = hit_check(weapon, target, stated)
    hits = roll_each(play, "Attack Dice", weapon.dice, check)
    bare = Check(1, check.on_dice)  # the first roll has explained the number
    if re_rolled or weapon.has(WeaponTrait.TWIN_LINKED):
        hits += roll_each(play, f"{re_rolled or 'Twin-Linked'} re-rolls", weapon.dice - hits, bare)
    burning = hits if weapon.has(WeaponTrait.BEAM) else 0
    while burning:
        if hits >= MAX_HITS:
            play.say(f"A Beam stops at {MAX_HITS} hits.")
            break
        burning = roll_each(play, "Beam again", min(burning, MAX_HITS - hits), bare)
        hits += burning
    return hits


def can_be_dodged(weapon: Weapon) -> bool:
    return not weapon.has(WeaponTrait.ACCURATE, WeaponTrait.ENERGY_MINE)


def can_be_intercepted(weapon: Weapon) -> bool:
    return not weapon.has(*_NOT_INTERCEPTED)


def past_dodge(play: ActaPlay, dodger: Craft, hits: int) -> int:
    if not dodger.dodge:
        return hits
    return hits - play.pool(f"{dodger.name} dodges", hits, dodger.dodge, "dodge", f"Dodge {dodger.dodge}+")


def strike(
    play: ActaPlay, weapon: Weapon, target: Craft, stated: Iterable[Modifier] = (), attacker: Craft | None = None
) -> None:
    """Resolve one weapon against one craft, from its Attack Dice onwards. An explosion has no `attacker`."""
    target = play[target.id]
    hits = roll_hits(play, weapon, target, stated, _re_rolled(play, attacker, target, weapon) if attacker else "")
    if can_be_dodged(weapon):
        hits = past_dodge(play, target, hits)
    if hits and attacker and attacker.dance != "dancing" and can_be_intercepted(weapon):
        hits = _past_interceptors(play, attacker, play[target.id], hits)
    land(play, target, weapon, hits)


def _re_rolled(play: ActaPlay, attacker: Craft, target: Craft, weapon: Weapon) -> str:
    """Whose re-rolls this weapon has, if anyone's."""
    if attacker.acts("concentrate") and attacker.turn.named == target.id and not weapon.has(*NOT_RE_ROLLED):
        return "Concentrated"
    return "Scout's" if _use_sighting(play, attacker, target, weapon) else ""


def _use_sighting(play: ActaPlay, attacker: Craft, target: Craft, weapon: Weapon) -> bool:
    """Whether this is the one weapon that has a Scout's re-roll."""
    seen = sighting_of(attacker, target, "re-roll")
    if seen is None or seen.used or weapon.has(*NOT_RE_ROLLED):
        return False
    note(play, target, sightings=tuple(each.but(used=True) if each == seen else each for each in target.turn.sightings))
    return True


def _piercing(weapon: Weapon) -> Iterator[Modifier]:
    for trait, amount in _PIERCING.items():
        if weapon.has(trait) and not (trait == WeaponTrait.AP and weapon.has(WeaponTrait.SUPER_AP)):
            yield Modifier(amount, str(trait))


def _lent_by_escorts(play: ActaPlay, ship: Craft) -> int:
    """At some tables, each free close escort is an Interceptor die."""
    if not (escorts := len(free_escorts(play.game, ship))) or play.setting("escorts_intercept") == "no":
        return 0
    play.say(f"Close escorts add {plural(escorts, 'Interceptor die', 'Interceptor dice')}.")
    return escorts


def _screen(play: ActaPlay, attacker: Craft, ship: Craft) -> Screen:
    """A ship's dice meet every attacker. A station gives each some of its own, which are then spent."""
    pool = ship.interceptors * (2 if ship.acts("intensify") else 1) + _lent_by_escorts(play, ship)
    if not ship.is_station:
        return Screen(dice=pool, failed=ship.turn.interceptors_failed, tries=ship.turn.interceptions)
    if (screen := ship.turn.screens.get(attacker.id)) is not None:
        return screen.but(dice=min(screen.dice, pool))
    left = max(pool - sum(screen.dice for screen in ship.turn.screens.values()), 0)
    screen = Screen(dice=min(left, ship.allotment or left))
    if pool:
        play.say(f"{ship.name} has {left} of {pool} Interceptor dice left, and gives {screen.dice} to {attacker.name}.")
    return screen


def _past_interceptors(play: ActaPlay, attacker: Craft, ship: Craft, hits: int) -> int:
    if not (screen := _screen(play, attacker, ship)).dice:
        return hits
    failed, tries, through = screen.failed, screen.tries, 0
    while hits and (dice := screen.dice - failed) > 0:
        passed = play.pool("Interceptors", dice, min(2 + tries, 6))
        play.result("hit stopped" if passed else "hit gets through")
        failed, tries, hits, through = failed + dice - passed, tries + 1, hits - 1, through + (not passed)
    if ship.is_station:
        note(play, ship, screens=ship.turn.screens | {attacker.id: screen.but(failed=failed, tries=tries)})
    else:
        note(play, ship, interceptors_failed=failed, interceptions=tries)
    return through + hits - play.pool("Last Interceptor, once a hit", hits, 6, "stop")
