"""Autocomplete. Whether a choice is legal is asked of the rules, so that the two cannot disagree."""

from collections.abc import Callable, Iterator

from discord.app_commands import Choice

from bot.rules.acta import SYSTEM
from bot.rules.acta.classes import CraftClass
from bot.rules.acta.crew import CloseBlastDoors, Repair, repairable
from bot.rules.acta.criticals import describe
from bot.rules.acta.dance import SkinDance, dance_check, require_dancer, require_host
from bot.rules.acta.explosions import Blast
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import AntiFighter, Dogfight, Engage, Escort, owes_dogfight
from bot.rules.acta.gunnery import batteries, dice_left, ready, require_attack, unready
from bot.rules.acta.reports import Moved
from bot.rules.acta.traits import WeaponTrait
from bot.rules.acta.units import ATTACK, MOVEMENT, Craft, Extra, free_escorts
from bot.rules.core import Action, Refusal, fold, items, percent, plural
from bot.slash import Asking, Suggestion, classes, completer, matching, units
from bot.slash.complete import Completer, choices
from bot.slash.context import Interaction

Typing = Asking[Craft, Extra]
Keep = Callable[[Typing, Craft], bool]


def _meets(requirement: Callable[..., object], asking: Typing, craft: Craft) -> bool:
    try:
        requirement(asking.game, craft)
    except Refusal:
        return False
    return True


def _own(keep: Keep, *phases: str) -> Completer:
    return units(SYSTEM, _ours(keep, *phases))


def _ours(keep: Keep, *phases: str) -> Keep:
    return lambda asking, craft: asking.may_use(craft, *phases) and keep(asking, craft)


def _paired(option: str, action: Callable[[str, str], Action], fits: Callable[[Craft], bool]) -> Completer:
    """Units that fit and, once `option` names the one that acts, against which the action is legal."""

    def keep(asking: Typing, craft: Craft) -> bool:
        if not fits(craft):
            return False
        return (first := asking.unit(option)) is None or asking.allows(action(first.name, craft.name))

    return units(SYSTEM, keep)


def _extending(typed: str, options: list[Suggestion]) -> Iterator[Suggestion]:
    """Complete the last item of a list. One too long for Discord is left out, since a clipped list would be wrong."""
    before, comma, last = typed.rpartition(",")
    settled = f"{before.strip()}, " if comma else ""
    chosen = set(map(fold, items(settled)))
    for value, note in matching(last, options, lambda option: option.value):
        if fold(value) not in chosen and len(settled + value) <= 100:
            yield Suggestion(settled + value, note)


def _class_note(craft: CraftClass) -> str:
    return f"{craft.kind}, Hull {craft.hull}{f', Damage {craft.damage}' if craft.damage else ''}"


_can_dance = _ours(lambda asking, craft: craft.stats.skin_dancer and _meets(require_dancer, asking, craft), MOVEMENT)
_one_dancer = units(
    SYSTEM, _can_dance, otherwise=classes(SYSTEM, lambda craft: _class_note(craft) if craft.skin_dancer else None)
)


def _more_dancers(asking: Typing) -> Iterator[Suggestion]:
    able = [Suggestion(craft.name) for craft in asking.game.units.values() if _can_dance(asking, craft)]
    return _extending(asking.typed, able)


async def dancers(interaction: Interaction, typed: str) -> list[Choice[str]]:
    complete = completer(SYSTEM, _more_dancers, as_is=True) if "," in typed else _one_dancer
    return await complete(interaction, typed)


def _first_dancer(asking: Typing) -> Craft | None:
    return asking.unit("dancer") or asking.game.named(str(asking.options.get("dancer") or "").partition(",")[0])


def _is_host(asking: Typing, craft: Craft) -> bool:
    if craft.is_flight:
        return False
    if dancer := _first_dancer(asking):
        return asking.allows(SkinDance(dancer=dancer.name, target=craft.name))
    return craft.side not in asking.actor.sides and _meets(require_host, asking, craft)


def _dance_odds(asking: Typing, target: Craft) -> str:
    glance = SYSTEM.glance(asking.game, target)
    if (dancer := _first_dancer(asking)) is None:
        return glance
    escorts = len(free_escorts(asking.game, target)) + int(asking.options.get("escorts") or 0)
    if dancer.is_flight and escorts:
        return f"an escort will block · {glance}"
    chance = dance_check(dancer, target, escorts, asking.game.settings.__getitem__).chance
    return f"{percent(chance) if chance else 'cannot succeed, can crash'} · {glance}"


def _is_target(asking: Typing, craft: Craft) -> bool:
    """A Precise die stands in for a weapon that has not been chosen yet."""
    if craft.is_stricken or (attacker := asking.unit("attacker")) is None:
        return not craft.is_stricken and craft.side not in asking.actor.sides
    shot = Fire(attacker=attacker.name, target=craft.name, weapon=asking.options.get("weapon") or None)
    return asking.allows(shot if shot.weapon else shot.but(dice=1, traits=WeaponTrait.PRECISE))


def _weapons(asking: Typing) -> Iterator[Suggestion]:
    if (craft := asking.unit("attacker")) is None:
        return iter(())
    game, target = asking.game, asking.unit("target")
    groups = [
        Suggestion(name, plural(len(able), "weapon"))
        for name, group in batteries(craft).items()
        if "," not in asking.typed and len(able := ready(game, craft, group)) > 1
    ]
    singles = [
        Suggestion(weapon.label, f"{weapon.range}″, {weapon.but(dice=dice_left(craft, weapon)).profile}")
        for weapon in craft.stats.weapons
        if unready(game, craft, weapon) is None
    ]
    legal = [
        option
        for option in (*groups, *singles)
        if target is None or asking.allows(Fire(attacker=craft.name, target=target.name, weapon=option.value))
    ]
    return _extending(asking.typed, legal)


async def weapon_traits(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return choices(_extending(typed, [Suggestion(str(trait)) for trait in WeaponTrait]))


def _criticals(asking: Typing) -> list[Suggestion]:
    ship = asking.unit("ship")
    named = {critical.name: critical for critical in repairable(asking.game, ship)} if ship else {}
    return [Suggestion(name, describe(hit).removeprefix(name).strip(" ()")) for name, hit in named.items()]


def _flying(craft: Craft) -> bool:
    return craft.is_flight and craft.in_play


any_class = classes(SYSTEM, _class_note)
hosts = units(
    SYSTEM, _is_host, _dance_odds, otherwise=classes(SYSTEM, lambda craft: _class_note(craft) if craft.damage else None)
)
attackers = _own(lambda asking, craft: _meets(require_attack, asking, craft), ATTACK)
targets = units(SYSTEM, _is_target)
weapons = completer(SYSTEM, _weapons, as_is=True)
escorts = _own(lambda asking, craft: _flying(craft) and craft.dance == "none")
escorted = _paired("flight", lambda flight, ship: Escort(flight=flight, ship=ship), lambda craft: not craft.is_flight)
gunners = _own(lambda asking, craft: craft.anti_fighter_dice > 0, MOVEMENT, ATTACK)
gunned = _paired("ship", lambda ship, flight: AntiFighter(ship=ship, flight=flight), _flying)
fighters = _own(
    lambda asking, craft: (
        _flying(craft)
        and craft.turn.dogfight_entry is None
        and (bool(craft.foes) or owes_dogfight(craft) or (craft.dance == "none" and craft.turn.fire_entry is None))
    ),
    ATTACK,
)
foes = _paired("flight", lambda flight, enemy: Dogfight(flight=flight, enemy=enemy), _flying)
pursuers = _own(
    lambda asking, craft: (
        craft.is_flight and craft.turn.attempt_entry is None and _meets(require_attack, asking, craft)
    ),
    MOVEMENT,
    ATTACK,
)
pursued = _paired("flight", lambda flight, dancer: Engage(flight=flight, dancer=dancer), lambda c: c.dance == "dancing")
movers = _own(lambda asking, craft: not craft.is_flight and asking.allows(Moved(ship=craft.name)))
damageable = _own(lambda asking, craft: not craft.is_stricken)
exploded = units(SYSTEM, lambda asking, c: c.fate == "destroyed" and not c.is_flight and not c.wreck.crashed)
bystanders = _paired("source", lambda ship, craft: Blast(source=ship, target=craft), lambda c: not c.is_stricken)
menders = _own(lambda asking, craft: bool(craft.criticals) and asking.allows(Repair(ship=craft.name)))
criticals = completer(SYSTEM, _criticals)
door_closers = _own(lambda asking, craft: not craft.is_flight and asking.allows(CloseBlastDoors(ship=craft.name)))
