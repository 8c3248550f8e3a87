"""Shooting with batteries and lances."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import Literal

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import report, strike, through_shields
from bot.rules.bfg.gunnery import (
    Gun,
    base_column,
    gunnery_dice,
    halvings,
    present_order,
    range_shifts,
    ready_guns,
    shifted,
)
from bot.rules.bfg.impact import HOLOFIELD_SAVE
from bot.rules.bfg.leadership import LeadershipTest, leadership_test
from bot.rules.bfg.orders import COLLISION, LOCK_ON
from bot.rules.bfg.ship import Battle, Ship, Table, half, measured, require_in_play, require_on_table, squadron_of
from bot.rules.bfg.stats import Facing
from bot.rules.bfg.tables import ORDERS
from bot.rules.bfg.weapons import GUNS, Arc, Kind, write_strength
from bot.rules.core import Action, Check, Model, Modifier, Refusal, Step, Steps, listed, plural, stated

Selection = Literal["all", "batteries", "lances"]
_NAMES: dict[Kind, str] = {
    "battery": "Batteries",
    "heavy": "Heavy gunz",
    "bombardment": "Bombardment cannon",
    "lance": "Lances",
}


class Battery(Model):
    """All the guns of one kind that fire under the same halvings: `strength` plus `dice` D6."""

    kind: Kind
    strength: int
    dice: int
    halved: tuple[str, ...]

    @property
    def strongest(self) -> int:
        return reduce(lambda strength, _: half(strength), self.halved, self.strength + 6 * self.dice)

    def roll_strength(self, play: Table) -> int:
        name, strength = _NAMES[self.kind], self.strength
        if self.dice:
            strength = play.total(f"{name}, strength", self.dice, [Modifier(strength, "fixed")] if strength else [])
        for reason in self.halved:
            play.say(f"{name} halved ({reason}): {strength} → {half(strength)}.")
            strength = half(strength)
        return strength


class Volley(Step, tag="bfg.volley"):
    """Roll to hit with every kind of gun, then apply the hits together. `guns` pairs ship ids with weapon slots."""

    firer: str
    target: int
    guns: tuple[tuple[int, int], ...]
    batteries: tuple[Battery, ...]
    distance: float
    facing: Facing
    stationary: bool
    shifts: tuple[Modifier, ...]
    locked_on: bool

    def steps(self, play: Table) -> list[Step]:
        """Spend the guns, and let the target brace before any die is rolled, if its hull is in danger."""
        for ship_id, slot in self.guns:
            ship = play[ship_id]
            fired = ship.fired if play.game.this_turn(ship.last_fired) else ()
            play.change(ship, fired=(*fired, slot), last_fired=play.stamp())
        play.headline(f"{self.firer} opens fire on {play[self.target].name}")
        if sum(self._most_hits(play[self.target], kind) for kind in GUNS) <= play[self.target].shields_up:
            return [self]
        threat = listed(map(_described, self.batteries))
        return [OfferBrace(ship=self.target, threat=f"{threat} from {self.firer}"), self]

    def run(self, play: Table) -> None:
        hits: Counter[Kind] = Counter()
        for kind in GUNS:
            if batteries := [battery for battery in self.batteries if battery.kind == kind]:
                play.section(_NAMES[kind])
                strength = sum(battery.roll_strength(play) for battery in batteries)
                hits[kind] = self._lances(play, strength) if kind == "lance" else self._guns(play, kind, strength)
        target, damage = play[self.target], 0
        if hits.total() and target.on_table:
            play.section(f"Damage to {target.name}")
            points = through_shields(play, target, hits.total())
            damage = strike(play, target.id, points, keen=min(hits["bombardment"], points))
            if target.in_play and points > target.hits and not play[target.id].hits:
                _spill_over(play, target, damage - target.hits)
        report(play, f"{self.firer} fires: ", play[target.id], damage)

    def _most_hits(self, target: Ship, kind: Kind) -> int:
        strength = sum(battery.strongest for battery in self.batteries if battery.kind == kind)
        dice = strength if kind == "lance" else gunnery_dice(strength, self._column(target, kind)[0])
        return 2 * dice if kind == "heavy" else dice

    def _column(self, target: Ship, kind: Kind) -> tuple[str, str]:
        """The gunnery column, with the working."""
        start, why = base_column(target, self.facing, self.stationary)
        shifts = [*(() if kind == "heavy" else range_shifts(self.distance)), *self.shifts]
        moves = "".join(f", {abs(left)} {'left' if left > 0 else 'right'} ({reason})" for left, reason in shifts)
        return shifted(start, sum(shift.amount for shift in shifts)), f"Column {start} ({why}){moves}."

    def _guns(self, play: Table, kind: Kind, firepower: int) -> int:
        target = play[self.target]
        column, working = self._column(target, kind)
        dice = gunnery_dice(firepower, column)
        play.say(working)
        play.say(f"Firepower {firepower} in column {column}: {plural(dice, 'die', 'dice')}.")
        if kind == "bombardment":
            return self._to_hit(play, dice, 4, "ignores armour")
        hits = self._to_hit(play, dice, target.stats.armour.on(self.facing), f"{self.facing} armour")
        if kind == "heavy" and hits:
            play.say(f"Heavy gunz count double: {2 * hits} hits.")
            return 2 * hits
        return hits

    def _lances(self, play: Table, strength: int) -> int:
        hits, target = self._to_hit(play, strength, 4, "ignores armour"), play[self.target]
        if target.has("holofields") and target.in_play:
            hits -= play.pool("Holofield saves", hits, HOLOFIELD_SAVE.need, "save")
        return hits

    def _to_hit(self, play: Table, dice: int, need: int, basis: str) -> int:
        hits = play.pool("To hit", dice, need, basis=basis)
        return hits + (play.pool("Lock On re-rolls", dice - hits, need) if self.locked_on else 0)


def _spill_over(play: Table, lost: Ship, spare: int) -> None:
    if spare > 0 and len(squadron_of(play.game, lost)) > 1:
        play.section(lost.squadron_title)
        play.say(
            f"{plural(spare, 'hit')} left over, for its nearest ship in range and arc. "
            "Take off shields at the table, and record the rest with /bfg damage."
        )


def _described(battery: Battery) -> str:
    amount = write_strength(battery.strength, battery.dice)
    return f"{_NAMES[battery.kind].lower()} {amount}" + (" (to be halved)" if battery.halved else "")


class PriorityTest(LeadershipTest, tag="bfg.priority-test"):
    """The test to shoot at anything but the nearest enemy. Failure spends no guns."""

    title = "target priority test"
    volley: Volley

    def check(self, game: Battle) -> Check:
        return leadership_test(2, max(ship.present_leadership for ship in squadron_of(game, game.units[self.ship])))

    def passed(self, play: Table) -> Steps:
        return self.volley.steps(play)

    def failed(self, play: Table) -> None:
        for ship in squadron_of(play.game, play[self.ship]):
            play.change(ship, priority_failed=play.stamp())
        play.headline(f"{self.volley.firer} must fire at the nearest enemy", "failure")
        play.say("No guns have been spent. Use /bfg fire again, on the nearest enemy.")


class Fire(Action, tag="bfg.fire"):
    """Fire every chosen gun that bears. The target lies in the ship's `arc`, and shows it its `facing`.

    With `squadron`, the ship's whole squadron combines its fire. `modifier` shifts the gunnery column left.
    """

    ship: str
    target: str
    distance: float
    arc: Arc
    facing: Facing
    weapons: Selection = "all"
    blast_markers: bool = False
    stationary: bool = False
    nearest: bool = True
    squadron: bool = False
    modifier: int = 0
    reason: str | None = None

    def begin(self, play: Table) -> Steps:
        ship, target = require_in_play(play.own(self.ship)), require_on_table(play.other(self.target))
        play.require_phase(ship.side, "shooting")
        if target.side == ship.side:
            raise Refusal(f"{target.name} is on your own side. Choose an enemy.", "BFG8")
        if not self.nearest and (failed := play.game.this_turn(ship.priority_failed)):
            message = f"{ship.name} failed its target priority test this turn. Fire at the nearest enemy."
            raise Refusal(message, "BFG8", entry=failed.entry)
        volley = self._aim(play, ship, target)
        play.say(
            f"Stated: {target.name} is {volley.distance:g} cm off in the {self.arc} arc, showing its {self.facing}."
        )
        return volley.steps(play) if self.nearest else [PriorityTest(ship=ship.id, volley=volley)]

    def _aim(self, play: Table, ship: Ship, target: Ship) -> Volley:
        game, distance = play.game, measured(self.distance)
        guns = [
            gun
            for mate in (squadron_of(game, ship) if self.squadron else [ship])
            for gun in ready_guns(game, mate)
            if gun.weapon.bears(self.arc, distance) and self._chooses(gun.weapon.kind)
        ]
        if not guns:
            raise self._nothing_bears(game, ship)
        firers = [play.involve(firer) for firer in {gun.ship.id: gun.ship for gun in guns}.values()]
        return Volley(
            firer=ship.squadron_title if len(firers) > 1 else firers[0].name,
            target=target.id,
            guns=tuple((gun.ship.id, gun.slot) for gun in guns),
            batteries=_combined(game, guns),
            distance=distance,
            facing=self.facing,
            stationary=self.stationary,
            shifts=tuple(self._shifts(firers, target)),
            locked_on=all(present_order(game, firer) is ORDERS[LOCK_ON] and not firer.braced for firer in firers),
        )

    def _chooses(self, kind: Kind) -> bool:
        return self.weapons in {"all", "lances" if kind == "lance" else "batteries"}

    def _shifts(self, firers: list[Ship], target: Ship) -> Iterator[Modifier]:
        if self.blast_markers or any(ship.blast_markers for ship in (*firers, target)):
            yield Modifier(-1, "blast markers")
        elif target.shields_down:
            yield Modifier(-1, "blast markers from hits on its shields")
        if target.has("holofields") and target.in_play:
            yield Modifier(-1, "holofields")
        yield from stated(self.modifier, self.reason)

    def _nothing_bears(self, game: Battle, ship: Ship) -> Refusal:
        if present_order(game, ship) is ORDERS[COLLISION]:
            return Refusal(f"{ship.name} tried a collision, so it has no weapons this turn. Use another ship.", "C10")
        ready = "; ".join(str(gun.weapon) for gun in ready_guns(game, ship))
        advice = f"Ready to fire: {ready}." if ready else "All its guns have fired or are damaged, if it has any."
        which = "guns" if self.weapons == "all" else self.weapons
        fired = game.this_turn(ship.last_fired)
        return Refusal(
            f"{ship.name} has no {which} ready that reach {self.distance:g} cm in its {self.arc} arc. {advice}",
            "BFG8",
            entry=fired.entry if fired else None,
        )


def _combined(game: Battle, guns: list[Gun]) -> tuple[Battery, ...]:
    """Strengths are added up before they are halved."""
    groups: dict[tuple[Kind, tuple[str, ...]], list[Gun]] = defaultdict(list)
    for gun in guns:
        groups[gun.weapon.kind, halvings(game, gun.ship)].append(gun)
    return tuple(
        Battery(
            kind=kind,
            strength=sum(gun.weapon.strength for gun in group),
            dice=sum(gun.weapon.dice for gun in group),
            halved=halved,
        )
        for (kind, halved), group in groups.items()
    )
