"""Choosing what each weapon shoots at, and firing it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.rules.acta.fire import Volley
from bot.rules.acta.flights import interception
from bot.rules.acta.gunnery import dice_left, ready, require_attack, require_shot, unready
from bot.rules.acta.state import ActaGame, ActaPlay, note
from bot.rules.acta.table.orders import Shot
from bot.rules.acta.table.scenarios import sits_out
from bot.rules.acta.table.sights import expected, loss_from, sight_of
from bot.rules.acta.table.space import caught_by, enemies, inches, is_afloat, range_of, require_afloat
from bot.rules.acta.ties import host_of
from bot.rules.acta.traits import WeaponTrait
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Weapon
from bot.rules.core import Modifier, Refusal, Step, Steps, listed
from bot.rules.core.table.geometry import Point

MINE_REACH, BEAM_SPREAD = 3, 4
_MOST_TARGETS = 12  # the nearest in range are weighed


def weapon_of(craft: Craft, shot: Shot) -> Weapon | None:
    return next((each for each in craft.stats.weapons if each.label == shot.weapon), None)


def require_gunner(game: ActaGame, craft: Craft) -> None:
    require_attack(game, craft)
    require_afloat(craft)
    if sits_out(game, craft):
        raise Refusal(f"Only the runner acts in turn 1, so {craft.name} cannot fire yet.", "AT32")


def can_fire(game: ActaGame, craft: Craft) -> bool:
    try:
        require_gunner(game, craft)
    except Refusal:
        return False
    return True


def require_aim(play: ActaPlay, craft: Craft, weapon: Weapon, target: Craft | Point) -> None:
    """Refuse unless this weapon bears on that craft or point, and may be used on it."""
    mine = weapon.has(WeaponTrait.ENERGY_MINE)
    if isinstance(target, Craft):
        require_shot(play, craft, target, weapon)
        require_afloat(target)
    elif not mine or craft.dance == "dancing":
        raise Refusal(f"{craft.name}'s {weapon.label} cannot be aimed at a point. Name a craft.", "AT20")
    if fault := sight_of(play.game, craft, target).fault(weapon):
        name = target.name if isinstance(target, Craft) else f"The point {target}"
        raise Refusal(f"{name} {fault}. Choose another weapon or target.", "AT18" if "bore" in weapon.arc else "AT17")
    if mine and not mined(play, craft, target):
        raise Refusal(f"A mine there would catch nothing within {MINE_REACH}″. Aim it nearer an enemy.", "AT20")
    for other in (play.game.units.get(each) for each in craft.turn.beamed.get(weapon.label, ())):
        if isinstance(target, Craft) and other and other.pose and (gap := range_of(other, target)) > BEAM_SPREAD:
            apart = f"{other.name} and {target.name} are {inches(gap)} apart"
            raise Refusal(f"A Beam's targets must be within {BEAM_SPREAD}″ of each other, and {apart}.", "AT17")


def mined(play: ActaPlay, craft: Craft, target: Craft | Point) -> list[Craft]:
    """What a mine catches. A ship's mine never reaches those that dance on it."""
    caught = caught_by(play, target.at if isinstance(target, Craft) else target, MINE_REACH)
    return [each for each in caught if each.dance != "dancing" or each.contact != craft.id]


def worth_of(play: ActaPlay, craft: Craft, weapon: Weapon, target: Craft | Point, dice: int) -> float:
    hit = _reached(play, craft, weapon, target)
    return sum(expected(weapon, each, dice) * (-2 if each.side == craft.side else 1) for each in hit)


def forecast(play: ActaPlay, craft: Craft, shots: Iterable[Shot], stated: tuple[Modifier, ...]) -> str:
    """What some shots should cost the enemy, in words."""
    aimed: dict[int, list[Weapon]] = defaultdict(list)
    for shot in shots:
        if weapon := weapon_of(craft, shot):
            for each in _reached(play, craft, weapon, shot.at or play[shot.target or 0]):
                aimed[each.id].append(weapon.but(dice=shot.dice))
    losses: dict[str, float] = defaultdict(float)
    for each, weapons in ((play[key], weapons) for key, weapons in aimed.items() if play[key].side != craft.side):
        losses["flights" if each.is_flight else "damage"] += loss_from(craft, weapons, each, stated)
    amounts = listed(f"{loss:.1f} {what}" for what, loss in sorted(losses.items()))
    return f"roughly {amounts}" if losses else "no enemy caught"


def _reached(play: ActaPlay, craft: Craft, weapon: Weapon, target: Craft | Point) -> list[Craft]:
    if isinstance(target, Craft) and not weapon.has(WeaponTrait.ENERGY_MINE):
        return [target]
    return mined(play, craft, target)


def fault_in(play: ActaPlay, craft: Craft, weapon: Weapon, target: Craft | Point) -> Refusal | None:
    try:
        require_aim(play, craft, weapon, target)
    except Refusal as refusal:
        return refusal
    return None


def best_target(play: ActaPlay, craft: Craft, weapon: Weapon, among: Sequence[Craft]) -> Craft | None:
    """The legal target with most damage to expect."""
    near = [each for each in among if each.id == craft.contact or range_of(craft, each) <= weapon.range]
    legal = (each for each in near[:_MOST_TARGETS] if fault_in(play, craft, weapon, each) is None)
    rated = [(worth_of(play, craft, weapon, each, weapon.dice), each) for each in legal]
    worth, best = max(rated, key=lambda pair: pair[0], default=(0, None))
    return best if worth > 0 else None


def at_will(play: ActaPlay, craft: Craft, weapons: Iterable[Weapon]) -> list[Shot]:
    """As many of these weapons as can fire together, each at its best target."""
    game, hostile = play.game, enemies(play.game, craft)
    able = (each for each in weapons if unready(game, craft, each) is None)
    aims = {each: target for each in able if (target := best_target(play, craft, each, hostile))}
    return [Shot(weapon=w.label, dice=dice_left(game, craft, w), target=aims[w].id) for w in ready(game, craft, aims)]


def having_fired(craft: Craft, shots: Iterable[Shot]) -> Craft:
    """The craft as it will be once these shots are fired, so that no die is filed twice."""
    for shot in shots:
        fired = craft.turn.dice_fired | {shot.weapon: craft.turn.dice_fired.get(shot.weapon, 0) + shot.dice}
        craft = craft.but(turn=craft.turn.but(dice_fired=fired, beamed=_beamed(craft, shot)))
    return craft


def _beamed(craft: Craft, shot: Shot) -> dict[str, tuple[int, ...]]:
    weapon, beamed = weapon_of(craft, shot), craft.turn.beamed
    if weapon is None or shot.target is None or not weapon.has(WeaponTrait.BEAM):
        return beamed
    return beamed | {shot.weapon: (*beamed.get(shot.weapon, ()), shot.target)}


def written(game: ActaGame, craft: Craft, shots: Iterable[Shot]) -> str:
    groups = groupby(shots, lambda shot: game.unit_name(shot.target) or str(shot.at))
    parts = (f"{listed(f'{shot.weapon} ×{shot.dice}' for shot in group)} at {name}" for name, group in groups)
    return f"{craft.name} fires {'; '.join(parts)}"


def in_order(shots: Sequence[Shot]) -> tuple[Shot, ...]:
    """Those at one target together, with the targets in the order that they were declared."""
    aims = [(shot.target, shot.at) for shot in shots]
    return tuple(sorted(shots, key=lambda shot: aims.index((shot.target, shot.at))))


class Salvo(Step, tag="acta.salvo"):
    """A craft's declared shots, a target at a time. Each is measured again, since earlier fire may have told."""

    craft: int
    shots: tuple[Shot, ...]
    extra: tuple[Modifier, ...] = ()

    def run(self, play: ActaPlay) -> Steps:
        if (craft := play.game.units.get(self.craft)) is None or not can_fire(play.game, craft):
            return None
        if not (shots := in_order([mended for shot in self.shots if (mended := self._mended(play, craft, shot))])):
            return None
        first, target = shots[0], shots[0].at or play[shots[0].target or 0]
        together = (each for each in shots if (each.target, each.at) == (first.target, first.at))
        now = [first] if _is_mine(craft, first) else [each for each in together if not _is_mine(craft, each)]
        rest = (
            [self.but(shots=left)] if (left := tuple(each for each in shots if not any(each is s for s in now))) else []
        )
        return [*self._volley(play, craft, now, target), *rest]

    def _mended(self, play: ActaPlay, craft: Craft, shot: Shot) -> Shot | None:
        """AT6: a ship's shot whose target is gone takes the best that is left. A flight holds its fire."""
        if (weapon := weapon_of(craft, shot)) is None or unready(play.game, craft, weapon):
            return None
        target = shot.at or play.game.units.get(shot.target or 0)
        if target is not None and fault_in(play, craft, weapon, target) is None:
            return shot
        gone = target is None or (isinstance(target, Craft) and not (is_afloat(target) and target.can_be_attacked))
        other = best_target(play, craft, weapon, enemies(play.game, craft)) if gone and not craft.is_flight else None
        play.say(f"{craft.name}'s {weapon.label} has lost its shot{f', and turns to {other.name}' if other else ''}.")
        return shot.but(target=other.id) if other else None

    def _volley(self, play: ActaPlay, craft: Craft, shots: list[Shot], target: Craft | Point) -> list[Step]:
        weapons: dict[str, Weapon] = {}
        for shot in shots:
            weapon = weapon_of(craft, shot)
            if weapon and unready(play.game, craft, weapon, weapons.values()) is None:
                dice = shot.dice + (weapons[shot.weapon].dice if shot.weapon in weapons else 0)
                weapons[shot.weapon] = weapon.but(dice=min(dice, dice_left(play.game, craft, weapon)))
                craft = note(play, craft, beamed=_beamed(craft, shot))
        sight, name = sight_of(play.game, craft, target), target.name if isinstance(target, Craft) else str(target)
        play.section(f"{craft.name} fires at {name}", f"{craft.name} at {name}")
        play.tell(f"Measured: {inches(sight.range)}, {'in contact' if sight.host else f'in the {sight.arc} arc'}.")
        if isinstance(target, Craft) and (duel := interception(play, craft, target)):
            return [duel, Recount()]
        caught = mined(play, craft, target) if _is_mine(craft, shots[0]) or isinstance(target, Point) else [target]
        volley = Volley(
            attacker=craft.id,
            targets=tuple(each.id for each in caught),
            weapons=tuple(weapons.values()),
            distance=0 if host_of(play.game, craft) else sight.range,
            extra=self.extra,
        )
        return [volley, Recount()]


def _is_mine(craft: Craft, shot: Shot) -> bool:
    return (weapon := weapon_of(craft, shot)) is not None and weapon.has(WeaponTrait.ENERGY_MINE)


class Recount(Step, tag="acta.recount"):
    """Keep in the ruling what a step said in the headline, which the next of many will replace."""

    def run(self, play: ActaPlay) -> None:
        play.tell(f"{play.title}.")
