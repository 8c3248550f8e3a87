"""Which weapons a craft can fire now, and at whom."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from bot.rules.acta.contact import require_enemy, require_in_play, require_unlocked
from bot.rules.acta.state import ActaGame, ActaPlay
from bot.rules.acta.ties import host_of
from bot.rules.acta.traits import WeaponTrait
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Weapon
from bot.rules.core import Refusal, fold, listed, pick

EVERYTHING = "all"


def dice_left(game: ActaGame, craft: Craft, weapon: Weapon) -> int:
    """The Attack Dice that a weapon has yet to fire this turn."""
    penalty = sum(effect.attack_dice for effect in craft.effects)
    least = 1 if game.settings["last_attack_die"] == "kept" else 0
    dice = max(weapon.dice - penalty, least)
    return (max(dice // 2, 1) if dice and craft.acts("intensify") else dice) - craft.turn.dice_fired.get(
        weapon.label, 0
    )


def weapons_behind_doors(ship: Craft) -> int:
    """How many weapons a ship can fire with its blast doors closed."""
    return 0 if len(ship.stats.weapons) == 1 else 1


def unready(game: ActaGame, craft: Craft, weapon: Weapon, alongside: Iterable[Weapon] = ()) -> Refusal | None:
    """Why a weapon cannot fire now, `alongside` those already chosen."""
    label, dice_fired = weapon.label, craft.turn.dice_fired
    its, last = f"{craft.name}'s {label}", craft.last_fired.get(label)
    if label in craft.weapons_out:
        return Refusal(f"{its} was knocked out by a critical. Choose another weapon.", "ACTA8")
    if dice_left(game, craft, weapon) <= 0:
        if label not in dice_fired:
            return Refusal(f"{its} has lost all its Attack Dice to criticals. Choose another weapon.", "ACTA8")
        return Refusal(f"{its} has fired this turn. Choose another weapon.", "ACTA3", entry=craft.turn.fire_entry)
    if last not in (None, game.turn) and weapon.has(WeaponTrait.ONE_SHOT):
        return Refusal(f"{its} is One-Shot, and fired in turn {last}. Choose another weapon.", "ACTA4")
    if last == game.turn - 1 and weapon.has(WeaponTrait.SLOW_LOADING):
        return Refusal(f"{its} is Slow-Loading, and is ready again in turn {game.turn + 1}.", "ACTA4")
    fired = [other for other in craft.stats.weapons if other.label in dice_fired] if dice_fired else []
    for other in (*fired, *alongside):
        if other.label != label and (refusal := _excluded(game, craft, weapon, other)):
            return refusal
    return None


def _excluded(game: ActaGame, craft: Craft, weapon: Weapon, other: Weapon) -> Refusal | None:
    """Why a weapon cannot fire in the same turn as another."""
    if craft.short_handed:
        return Refusal(f"{craft.name} has a skeleton crew, so it fires one weapon a turn: {other.label}.", "ACTA9")
    if craft.turn.blast_doors:
        return Refusal(f"{craft.name} has its blast doors closed, so it fires one weapon: {other.label}.", "ACTA2")
    if craft.acts("all-hands", "pivot"):
        return Refusal(f"{craft.name}'s Special Action lets it fire one weapon: {other.label}.", "AT21")
    if other.arc == weapon.arc and _one_weapon_an_arc(game, craft):
        return Refusal(f"{craft.name} is crippled, so it fires one weapon in each arc: {other.label}.", "ACTA9")
    return None


def _one_weapon_an_arc(game: ActaGame, craft: Craft) -> bool:
    """A dancer uses its weapons regardless of arcs, and a station has other troubles."""
    free = craft.is_station or (craft.dance == "dancing" and game.settings["crippled_dancer"] == "all-weapons")
    return craft.crippled and not free


def ready(game: ActaGame, craft: Craft, weapons: Iterable[Weapon]) -> list[Weapon]:
    """As many of these weapons as can fire together. Where the ship must choose, the heaviest come first."""
    listing = list(weapons)
    chosen: list[Weapon] = []
    for weapon in sorted(listing, key=lambda weapon: -weapon.dice * weapon.multiplier):
        if unready(game, craft, weapon, chosen) is None:
            chosen.append(weapon)
    return listing if len(chosen) == len(listing) else [weapon for weapon in listing if weapon in chosen]


def batteries(craft: Craft) -> dict[str, list[Weapon]]:
    """The groups that can be fired by one name: `all` for a dancer or a flight, and `all fore` and the like."""
    weapons = craft.stats.weapons
    groups = {EVERYTHING: list(weapons)} if craft.dance == "dancing" or craft.is_flight or len(weapons) == 1 else {}
    for weapon in weapons:
        groups.setdefault(f"{EVERYTHING} {weapon.arc}", []).append(weapon)
    return groups


def chosen_weapons(play: ActaPlay, craft: Craft, typed: str | None, require: Callable[[Weapon], None]) -> list[Weapon]:
    """The weapons named, with commas between them, each of which must be able to fire and pass `require`.

    Of a group, it is as many as can.
    """
    game = play.game
    weapons, groups = craft.stats.weapons, {fold(name): group for name, group in batteries(craft).items()}
    if not weapons:
        raise Refusal(f"{craft.name} has no weapons listed. Give dice, and any traits, instead.", "ACTA3")
    if group := groups.get(key := fold(typed or EVERYTHING)):
        return _of_group(play, craft, group, require)
    if key == EVERYTHING:
        choices = listed((weapon.label for weapon in weapons), "or")
        raise Refusal(f"Only a dancer fires everything at once. Give dice, or choose a weapon: {choices}.", "S48")
    chosen: list[Weapon] = []
    for weapon in dict.fromkeys(_weapon_named(craft, name) for name in (typed or "").split(",")):
        if refusal := unready(game, craft, weapon, chosen):
            raise refusal
        require(weapon)
        chosen.append(weapon)
    return chosen


def _of_group(play: ActaPlay, craft: Craft, group: list[Weapon], require: Callable[[Weapon], None]) -> list[Weapon]:
    refusals = [unready(play.game, craft, weapon) or _refusal(require, weapon) for weapon in group]
    unrefused = (weapon for weapon, refusal in zip(group, refusals, strict=True) if not refusal)
    if not (able := ready(play.game, craft, unrefused)):
        raise next(filter(None, refusals))
    if held := listed(weapon.label for weapon in group if weapon not in able):
        play.tell(f"Left out, as unable to fire: {held}.")
    return able


def _refusal(require: Callable[[Weapon], None], weapon: Weapon) -> Refusal | None:
    try:
        require(weapon)
    except Refusal as refusal:
        return refusal
    return None


def lock_on(target: Craft) -> str:
    """What a roll against Stealth uses up for the turn."""
    return f"lock on {target.id}"


def has_lock(attacker: Craft, target: Craft) -> bool:
    return any(lock.attacker == attacker.id and lock.rolled for lock in target.turn.locks)


def require_attack(game: ActaGame, craft: Craft) -> None:
    """Refuse unless this craft may use its weapons at all."""
    require_in_play(craft)
    if craft.dance == "failed":
        raise Refusal(f"{craft.name} failed its approach, so it can fire no weapon until next turn.", "S38")
    require_unlocked(game, craft)
    if craft.dance == "blocked" or craft.turn.dogfight_entry is not None:
        raise Refusal(f"{craft.name} has spent this turn in a dogfight. It can fire next turn.", "ACTA13")
    if craft.turn.blast_doors and not weapons_behind_doors(craft):
        raise Refusal(f"{craft.name} has its blast doors closed, and only one weapon, so it cannot fire.", "ACTA2")
    if craft.turn.action == "run-silent":
        raise Refusal(f"{craft.name} tried to run silent, so it cannot fire until next turn.", "AT21")
    if craft.turn.attack_lost:
        rule = "S57" if craft.is_flight else "S51"
        raise Refusal(f"{craft.name} lost its attack when its dance was cut short. It can fire next turn.", rule)


def require_shot(play: ActaPlay, attacker: Craft, target: Craft, weapon: Weapon) -> None:
    """Refuse unless this weapon may be used on this target."""
    host, area = host_of(play.game, attacker), weapon.has(WeaponTrait.ENERGY_MINE)
    if host and host.id != target.id:
        raise Refusal(f"{attacker.name} is skin dancing, so it may attack only {host.name}.", "S48")
    if not target.can_be_attacked:
        rule = "S51" if host else "ACTA10"
        raise Refusal(f"{target.name} is {target.condition}, and can no longer be attacked.", rule)
    if attacker.acts("concentrate") and attacker.turn.named != target.id and not area:
        raise Refusal(f"{attacker.name} is concentrating its fire on another target, and may shoot no other.", "AT21")
    if not area:
        require_enemy(attacker, target)
        if target.foes:
            raise Refusal(f"{target.name} is in a dogfight, and nobody fires into one. Choose another.", "ACTA13")
        if target.stealth and not has_lock(attacker, target):
            message = f"{attacker.name} failed to lock on to {target.name} this turn. Choose another target."
            play.require_unspent(attacker, lock_on(target), message, "ACTA5")
    if (shelter := host_of(play.game, target)) and (
        refusal := _way_past(attacker, target, shelter, weapon, play.setting)
    ):
        raise refusal


def require_any_shot(play: ActaPlay, attacker: Craft, target: Craft) -> None:
    """Refuse if no listed weapon could be used on this target, so that nobody is asked to choose one in vain."""
    refusals = [_refusal(partial(require_shot, play, attacker, target), weapon) for weapon in attacker.stats.weapons]
    if refusals and all(refusals):
        raise next(filter(None, refusals))


def reaches_dancer(game: ActaGame, attacker: Craft, dancer: Craft, weapon: Weapon) -> bool:
    return _way_past(attacker, dancer, game.units[dancer.contact or 0], weapon, game.settings.__getitem__) is None


def _way_past(
    attacker: Craft, dancer: Craft, host: Craft, weapon: Weapon, setting: Callable[[str], str]
) -> Refusal | None:
    """Why this weapon cannot get at a dancer, if it cannot."""
    dancing = f"{dancer.name} is skin dancing on {host.name}"
    fine = weapon.has(WeaponTrait.PRECISE, WeaponTrait.ACCURATE)
    if attacker.id == host.id:
        return Refusal(
            f"{dancing}, which can use none of its weapons on it. Use another ship's Precise or Accurate weapon, "
            "or send a flight in with /acta engage.",
            "S45",
        )
    if weapon.has(WeaponTrait.ENERGY_MINE):
        if setting("area_effects_hit_dancer") == "no":
            return Refusal(f"{dancing}, and in this battle mines do not reach a dancer. Leave it out.", "S47")
    elif attacker.is_flight:
        if attacker.turn.engaged != dancer.id and not (fine and setting("engage_to_shoot") == "no"):
            return Refusal(f"{dancing}. {attacker.name} must first pass /acta engage, on a 5+.", "S54")
    elif not fine:
        able = [w.label for w in attacker.stats.weapons if w.has(WeaponTrait.PRECISE, WeaponTrait.ACCURATE)]
        advice = f"Use {listed(able, 'or')}." if able else "Send a flight in with /acta engage instead."
        return Refusal(f"{dancing}, so only a Precise or Accurate weapon can target it. {advice}", "S46")
    return None


def _weapon_named(craft: Craft, typed: str) -> Weapon:
    """The weapon with that name or, as with `pulsar` or `port laser`, the only one that has all those words."""
    weapons, words = craft.stats.weapons, _words(typed)
    alike = [weapon for weapon in weapons if fold(typed) in (fold(weapon.label), fold(weapon.name))]
    alike = alike or [weapon for weapon in weapons if words and words <= _words(weapon.label)]
    return alike[0] if len(alike) == 1 else pick(typed, {weapon.label: weapon for weapon in weapons}, "weapon")


def _words(text: str) -> set[str]:
    return set(map(fold, re.findall(r"\w+", text)))
