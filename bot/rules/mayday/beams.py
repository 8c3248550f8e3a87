"""Beam attacks and return fire."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain

from bot.rules.core import Action, Check, Modifier, Party, Refusal, Step, Steps, listed, plural, stated
from bot.rules.mayday.condition import screened
from bot.rules.mayday.damage import inflict
from bot.rules.mayday.groups import Group, group_of, groups, title
from bot.rules.mayday.tasks import Task, attempt, crew_task, suit_dice
from bot.rules.mayday.units import (
    Attempt,
    Body,
    MaydayGame,
    MaydayPlay,
    Missile,
    Ship,
    Target,
    flying,
    in_flight,
    just_launched,
    other_side,
    own_ship,
    record,
    require_enemy,
    require_ready,
    ship_by_id,
    this_turn,
)

MOST_DICE = 8
RETURN_FIRE = "return-fire"  # the phase, and the topic of a standing order about it
ALWAYS_FIRE, HOLD_FIRE = "fire", "hold"
_TARGET_STANCE_DICE = {"fleeing": -1, "evading": 1}


def has_beams(game: MaydayGame, ship: Ship) -> bool:
    return ship.design.beams and ship.weapons and not just_launched(game, ship)


@dataclass(frozen=True)
class Battery:
    """The ships that make one shot together: a group's, or one ship where each fires for itself."""

    game: MaydayGame
    group: Group
    ships: Group

    @classmethod
    def of(cls, game: MaydayGame, ship: Ship, group: Group) -> "Battery":
        firing = group if game.settings["shots_per"] == "group" else [ship]
        return cls(game, group, [each for each in firing if has_beams(game, each)])

    @property
    def name(self) -> str:
        return self.ships[0].name if len(self.ships) == 1 else title(self.group)

    @cached_property
    def gunner(self) -> Ship:
        return max(self.ships, key=lambda s: (s.gunner.target, -suit_dice(self.game.settings, s), s.gunner.skill))

    @cached_property
    def strength(self) -> int:
        return sum(has_beams(self.game, ship) for ship in self.group)

    @cached_property
    def returning(self) -> bool:
        return self.game.phase == RETURN_FIRE and self.game.active != self.group[0].side

    @property
    def spent(self) -> Attempt | None:
        shots = (ship.return_shot if self.returning else ship.shot for ship in self.ships)
        return next((shot for shot in shots if this_turn(self.game, shot)), None)

    @cached_property
    def attackers(self) -> frozenset[int]:
        return frozenset(unit for ship in self.group if ship.shot_in == self.game.turn for unit in ship.shot_by)

    def may_aim_at(self, target: Target) -> bool:
        if not self.returning or self.game.settings["return_fire"] == "all":
            return True
        return target.at == self.gunner.at if isinstance(target, Missile) else target.id in self.attackers

    def range_dice(self, target: Target) -> int:
        return -(-self.gunner.at.distance(target.at) // int(self.game.settings["range_per_die"]))

    def shifts(self, target: Target, screens: Collection[int | None]) -> Iterator[tuple[int, str]]:
        if self.gunner.stance == "aggressive":
            yield -1, "aggressive"
        if isinstance(target, Ship) and target.stance in _TARGET_STANCE_DICE:
            yield _TARGET_STANCE_DICE[target.stance], f"target {target.stance}"
        if target.id in screens:
            yield 1, "target screened"

    def dice(self, target: Target, screens: Collection[int | None]) -> int:
        """The difficulty of the shot, leaving out the die for This Is Hard."""
        shifted = sum(shift for shift, _ in self.shifts(target, screens)) + suit_dice(self.game.settings, self.gunner)
        return max(self.range_dice(target) + shifted, 1)

    def task(self, target: Target, screens: Collection[int | None], extra: Iterable[Modifier] = ()) -> Task:
        """The Gunner task against this target."""
        modifiers = [Modifier(self.strength, "ship firing" if self.strength == 1 else "ships firing")]
        if layers := _armour(target):
            modifiers.append(Modifier(-layers, "armour"))
        apart, dice = self.gunner.at.distance(target.at), self.range_dice(target)
        base = (dice, f"Range {apart}" if dice == apart else f"Range {apart} is {dice}D")
        shifts = list(self.shifts(target, screens))
        task = crew_task(self.game.settings, self.gunner, "gunner", base, shifts, [*modifiers, *extra])
        return task if dice == apart else replace(task, settings=(*task.settings, "range_per_die"))

    def _in_reach(self, screens: Collection[int | None]) -> Iterator[tuple[Target, int]]:
        enemy = other_side(self.gunner.side)
        for target in chain[Target](in_flight(self.game, enemy), flying(self.game, enemy)):
            if self.may_aim_at(target) and (dice := self.dice(target, screens)) <= MOST_DICE:
                yield target, dice

    def has_target(self, screens: Collection[int | None]) -> bool:
        return any(self._in_reach(screens))

    def targets(self, screens: Collection[int | None]) -> list[Target]:
        """All that it may fire on, the best shot first and derelicts last."""
        need = self.gunner.gunner.target + self.strength

        def rank(shot: tuple[Target, int]) -> tuple[bool, float, int]:
            target, dice = shot
            # A missile that arrives can be met with return fire, so a group's own attack is better spent on a ship.
            weight = 0.25 if isinstance(target, Missile) and not self.returning else 1
            return target.status == "derelict", -weight * _rough_chance(dice, need - _armour(target)), _worth(target)

        return [target for target, _ in sorted(self._in_reach(screens), key=rank)]

    def objection(self, target: Target) -> Refusal | None:
        """Why this shot may not be taken, if it may not."""
        if shot := self.spent:
            rule = "M23" if self.returning else "M16"
            return Refusal(f"{self.name} has fired this turn, and that roll stands.", rule, entry=shot.entry)
        if not self.may_aim_at(target):
            names = [self.game.units[unit].name for unit in sorted(self.attackers) if unit in self.game.units]
            allowed = f"only on {listed(names, 'or')}, or" if names else "only if it was shot at, or"
            return Refusal(f"{self.name} can return fire {allowed} on a missile that has reached it.", "M23")
        if (dice := self.dice(target, screened(self.game))) > MOST_DICE:
            return Refusal(f"{target.name} is too far: {dice}D, and a task stops at {MOST_DICE}D. Get closer.", "M9")
        return None


def _armour(target: Target) -> int:
    return target.design.armour if isinstance(target, Ship) else 0


def _worth(target: Target) -> int:
    """Among equal chances: missiles first, then prizes, then ships that can shoot back."""
    return 0 if isinstance(target, Missile) else 1 if target.prize else 2 if target.armed else 3


@lru_cache(maxsize=1024)
def _rough_chance(dice: int, need: int) -> float:
    """Enough to rank targets by, with no task built for each."""
    return float(Check(dice, need, under=True).chance)


def battery_of(game: MaydayGame, ship: Ship) -> Battery:
    return Battery.of(game, ship, group_of(game, ship))


def loaded_batteries(game: MaydayGame, side: int) -> Iterator[Battery]:
    """The side's batteries that have not yet fired."""
    for group in groups(game, side):
        for ship in group[:1] if game.settings["shots_per"] == "group" else group:
            if (battery := Battery.of(game, ship, group)).ships and not battery.spent:
                yield battery


class Fire(Action, tag="mayday.fire"):
    """A group's beam attack, or its return fire."""

    group: str
    target: str
    modifier: int = 0
    reason: str | None = None

    def begin(self, play: MaydayPlay) -> Steps:
        ship = own_ship(play, self.group, "beams", RETURN_FIRE)
        target, battery = require_enemy(ship, play.other(self.target)), battery_of(play.game, ship)
        if not battery.ships:
            require_ready(play.game, ship)
            why = "has had its weapons disabled" if ship.design.beams else "has no beams"
            raise Refusal(f"{ship.name} {why}. Fire with another ship, or end the phase with /battle next.", "M45")
        if refusal := battery.objection(target):
            raise refusal
        return [Shoot(ship=ship.id, target=target.id, modifier=self.modifier, reason=self.reason)]


class Shoot(Step, tag="mayday.shoot"):
    """One shot. In a volley an earlier one may have spoiled it, and then it is kept for another target."""

    ship: int
    target: int
    modifier: int = 0
    reason: str | None = None

    def run(self, play: MaydayPlay) -> None:
        battery, target = battery_of(play.game, ship_by_id(play.game, self.ship)), play[self.target]
        if isinstance(target, Body) or not target.on_map or battery.objection(target):
            play.say(f"{battery.name} holds its fire: there is no longer a shot at {target.name}.")
        else:
            shoot(play, battery, target, stated(self.modifier, self.reason))


class Volley(Action, tag="mayday.volley"):
    """Several groups' shots at once."""

    shots: tuple[Fire, ...]

    def begin(self, play: MaydayPlay) -> Steps:
        steps = [step for shot in self.shots for step in shot.begin(play) or ()]
        return [*steps, Tally(ships=tuple(play.game.find(shot.group).id for shot in self.shots))]


class Tally(Step, tag="mayday.tally"):
    """Heads a volley with how it went."""

    ships: tuple[int, ...]

    def run(self, play: MaydayPlay) -> None:
        batteries = [battery_of(play.game, ship_by_id(play.game, ship)) for ship in self.ships]
        hits = [shot.passed for battery in batteries if (shot := battery.spent)]
        play.headline(
            f"Volley: {plural(sum(hits), 'hit')} from {plural(len(hits), 'shot')}",
            "success" if any(hits) else "failure",
        )


def shoot(play: MaydayPlay, battery: Battery, target: Target, modifiers: Iterable[Modifier] = ()) -> None:
    play.section(f"{battery.name} {'returns fire' if battery.returning else 'fires'} on {target.name}")
    task = battery.task(target, screened(play.game), modifiers)
    if not task.check.chance:
        play.say("No roll can make this shot hit.")
    hit = attempt(play, task, "hit", "miss")
    _note_shot(play, battery, target, hit)
    if not hit:
        play.headline(f"{battery.name} misses {target.name}", "failure")
    elif isinstance(target, Missile):
        play.change(target, status="destroyed")
        play.headline(f"{battery.name} shoots down {target.name}", "success")
    else:
        outcome = inflict(play, target)
        play.headline(f"{battery.name} hits {target.name}: {outcome}", "success")


def _note_shot(play: MaydayPlay, battery: Battery, target: Target, hit: bool) -> None:
    """Use up the shot, and remember whom the target's group may fire back at."""
    turn = play.game.turn
    for ship in battery.ships:
        play.change(ship, **{"return_shot" if battery.returning else "shot": record(play, hit)})
    if len(battery.ships) < battery.strength:
        play.setting("shots_per")
    if battery.returning and play.game.settings["return_fire"] == "all":
        play.setting("return_fire")
    if isinstance(target, Ship) and not battery.returning:
        for ship in group_of(play.game, target):
            earlier = ship.shot_by if ship.shot_in == turn else ()
            play.change(ship, shot_in=turn, shot_by=(*earlier, *(each.id for each in battery.ships)))


def may_fire(game: MaydayGame, side: int) -> bool:
    screens = screened(game)
    return any(battery.has_target(screens) for battery in loaded_batteries(game, side))


def nobody_may_return_fire(game: MaydayGame) -> bool:
    return not may_fire(game, other_side(game.active or 0))


def follow_standing_order(play: MaydayPlay) -> None:
    """Play the return-fire phase for a side that has left an order, so that nobody waits for it."""
    party = Party(side=other_side(play.game.active or 0))
    if (order := play.context.answers(party, RETURN_FIRE)) not in {ALWAYS_FIRE, HOLD_FIRE}:
        return
    play.say(f"{play.game.name_of(party)} left an order to {'return' if order == ALWAYS_FIRE else 'hold'} fire.")
    if order == ALWAYS_FIRE:
        for gunner in [battery.gunner for battery in loaded_batteries(play.game, party.side)]:
            battery = battery_of(play.game, gunner)
            if targets := battery.targets(screened(play.game)):
                shoot(play, battery, targets[0])
    play.finish_for(party)
