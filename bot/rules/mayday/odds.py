"""The odds of a beam attack, and of a missile that has reached its target."""

from collections.abc import Callable, Iterator
from typing import Annotated

from bot.rules.core import Command, Hex, Option, Refusal, Step, Units
from bot.rules.core.odds import Ending, Given, Query, Reading, Study, opponents, unit_or_class
from bot.rules.mayday.beams import Fire, battery_of
from bot.rules.mayday.classes import ShipClass
from bot.rules.mayday.condition import screened
from bot.rules.mayday.crew import read_hand
from bot.rules.mayday.damage import TABLE
from bot.rules.mayday.missiles import LaunchMissile, attack
from bot.rules.mayday.units import (
    MaydayPlay,
    Missile,
    Piece,
    Ship,
    Target,
    as_ship,
    in_flight,
    is_flying,
    other_side,
    require_enemy,
    require_on_map,
)

MISS, PREVENTED, NO_EFFECT, DESTROYED = "Miss", "Damage prevented", "No effect", "Destroyed"
OUTCOMES = (MISS, PREVENTED, NO_EFFECT, *(result.words.capitalize() for result in TABLE.values()), DESTROYED)
IF_IT_HITS = Given("if it hits", (MISS,))


_Engineer = Annotated[str | None, Option("The target's Engineering target number, instead of its own")]
_SHIPS = Units("any", is_flying, classes=lambda design: True)


class BeamOdds(Query):
    """One shot. `range`, and the firer's `gunner` and the target's `engineer`, replace what the battle has."""

    command = Command("beam", "Mayday: the odds of a beam attack.")

    fire: Fire
    range: Annotated[
        int | None, Option("Bands or hexes, instead of what the map shows; needed for a class", most=99)
    ] = None
    gunner: Annotated[str | None, Option("The Gunner target number, instead of its own")] = None
    engineer: _Engineer = None

    def study(self, play: MaydayPlay) -> Study:
        known = play.game.last_id
        first, second = _pieces(play, self.fire.group, self.fire.target)
        ship = as_ship(first)
        target = _with_engineer(play, require_enemy(ship, second), self.engineer)
        if self.range is not None:
            target = play.change(target, at=ship.at.plus(Hex(self.range, 0)))
        elif play.game.last_id != known:
            raise Refusal("A class has no place on the map. Say how far apart they are, with the range option.")
        if self.gunner is not None:
            for each in battery_of(play.game, ship).ships:
                play.change(each, gunner=read_hand(self.gunner, "gunner"))
        steps = self.fire.but(group=ship.name, target=target.name).begin(play)
        battery = battery_of(play.game, as_ship(play[ship.id]))
        working = battery.task(target, screened(play.game)).working
        return Study(
            title=f"{battery.name} fires on {target.name}",
            steps=steps,
            outcomes=OUTCOMES,
            read=_reader(target),
            given=IF_IT_HITS,
            assumptions=[working, f"The gunner's target number is {battery.gunner.gunner.target}.", *_crew(target)],
        )


class MissileOdds(Query):
    """One missile's attack. If a `ship` is named, it must be able to launch one."""

    command = Command("missile", "Mayday: the odds of a missile that reaches its target.")

    target: Annotated[str, Option("A unit of this battle, or a class", _SHIPS)]
    ship: Annotated[str | None, Option("The launcher, to check that it can launch", _SHIPS)] = None
    engineer: _Engineer = None

    def study(self, play: MaydayPlay) -> Study:
        target = _with_engineer(play, self._target(play), self.engineer)
        for missile in list(in_flight(play.game)):
            play.remove(missile)
        side, name = other_side(target.side), "The missile"
        play.put(
            Missile(id=play.new_id(), name=name, side=side, at=target.at, target=target.id, fuel=0, launched=0, gap=0)
        )
        play.update(settings=play.game.settings | {"upkeep": "bot"})
        return Study(
            title=f"a missile attacks {target.name}",
            steps=[_Attack(side=side)],
            outcomes=OUTCOMES,
            read=_reader(target),
            given=IF_IT_HITS,
            assumptions=["It has reached its target, and was not shot down.", *_crew(target)],
        )

    def _target(self, play: MaydayPlay) -> Ship:
        if self.ship is not None:
            ship, target = _pieces(play, self.ship, self.target)
            LaunchMissile(ship=ship.name, target=target.name).begin(play)
            return as_ship(target)
        found = unit_or_class(play, self.target, ShipClass)
        target = _built(play, found.name, 1, found) if isinstance(found, ShipClass) else as_ship(found)
        require_on_map(target)
        return target


class _Attack(Step):
    """The end of a side's launch phase. It is never stored."""

    side: int

    def run(self, play: MaydayPlay) -> None:
        attack(play, self.side)


def _built(play: MaydayPlay, name: str, side: int, design: ShipClass) -> Ship:
    return play.put(Ship(id=play.new_id(), name=name, side=side, at=Hex(), design=design, config=design.config))


def _pieces(play: MaydayPlay, first: str, second: str) -> tuple[Piece, Piece]:
    return opponents(play, (first, second), ShipClass, lambda name, side, design: _built(play, name, side, design))


def _with_engineer(play: MaydayPlay, target: Target, engineer: str | None) -> Target:
    if engineer is None or isinstance(target, Missile):
        return target
    return play.change(target, engineer=read_hand(engineer, "engineer"))


def _crew(target: Target) -> Iterator[str]:
    if isinstance(target, Ship):
        design, engineer = target.design, target.engineer.target
        yield f"{target.name}: Size {design.size}, armour {design.armour}, engineer {engineer}."


def _reader(target: Target) -> Callable[[Ending], Reading]:
    def read(ending: Ending) -> Reading:
        after, (hit, *prevented) = ending.game.units[target.id], ending.passes
        if not hit or any(prevented):
            return Reading(PREVENTED if hit else MISS)
        if isinstance(target, Missile) or after.status == "destroyed":
            return Reading(DESTROYED)
        after = after.but(degraded=not target.degraded) if after.config != target.config else after
        changed = (result for result in TABLE.values() if getattr(after, result.flag) != getattr(target, result.flag))
        return Reading(next((result.words.capitalize() for result in changed), NO_EFFECT))

    return read
