"""Rolling a volley of batteries and lances, once it has been declared."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from itertools import product

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import report, strike, through_shields
from bot.rules.bfg.expected import Pool, beyond, hit_chance
from bot.rules.bfg.gunnery import base_column, gunnery_dice, range_shifts, shifted
from bot.rules.bfg.impact import HOLOFIELD_SAVE
from bot.rules.bfg.stats import Facing
from bot.rules.bfg.units import GothicPlay, Ship, half, squadron_of
from bot.rules.bfg.weapons import GUNS, Kind, write_strength
from bot.rules.core import Model, Modifier, Step, listed, plural
from bot.rules.core.checks import total_ways

_NAMES: dict[Kind, str] = {
    "battery": "Batteries",
    "heavy": "Heavy gunz",
    "bombardment": "Bombardment cannon",
    "lance": "Lances",
}


_HITS_A_DIE: dict[Kind, int] = {"heavy": 2}


class Battery(Model):
    """All the guns of one kind that fire under the same halvings: `strength` plus `dice` D6."""

    kind: Kind
    strength: int
    dice: int
    halved: tuple[str, ...]

    @property
    def strongest(self) -> int:
        return self.strength_on(6 * self.dice)

    def strength_on(self, rolled: int) -> int:
        return reduce(lambda strength, _: half(strength), self.halved, self.strength + rolled)

    def roll_strength(self, play: GothicPlay) -> int:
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

    def steps(self, play: GothicPlay) -> list[Step]:
        """Spend the guns, and let the target brace before any die is rolled, if its hull is in danger."""
        for ship_id, slot in self.guns:
            ship = play[ship_id]
            fired = ship.fired if play.game.this_turn(ship.last_fired) else ()
            play.change(ship, fired=(*fired, slot), last_fired=play.stamp())
        play.headline(f"{self.firer} opens fire on {play[self.target].name}")
        if sum(self._most_hits(play[self.target], kind) for kind in GUNS) <= play[self.target].shields_up:
            return [self]
        threat, expected = listed(map(_described, self.batteries)), self.expected(play[self.target])
        return [OfferBrace(ship=self.target, threat=f"{threat} from {self.firer}", expected=expected), self]

    def run(self, play: GothicPlay) -> None:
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

    def expected(self, target: Ship) -> float:
        """The mean of the hits that get past the target's shields."""
        kinds = dict.fromkeys(battery.kind for battery in self.batteries)
        return beyond(target.shields_up, (list(self._pools(target, kind)) for kind in kinds))

    def _pools(self, target: Ship, kind: Kind) -> Iterator[Pool]:
        miss = 1 - hit_chance(self._need(target, kind)[0])
        chance = 1 - (miss * miss if self.locked_on else miss)
        if kind == "lance" and _is_veiled(target):
            chance *= 1 - hit_chance(HOLOFIELD_SAVE.need)
        for strength, share in _strengths(tuple(each for each in self.batteries if each.kind == kind)).items():
            yield Pool(self._dice(target, kind, strength), chance, _HITS_A_DIE.get(kind, 1), share)

    def _dice(self, target: Ship, kind: Kind, strength: int) -> int:
        return strength if kind == "lance" else gunnery_dice(strength, self._column(target, kind)[0])

    def _need(self, target: Ship, kind: Kind) -> tuple[int, str]:
        if kind in ("lance", "bombardment"):
            return 4, "ignores armour"
        return target.stats.armour.on(self.facing), f"{self.facing} armour"

    def _most_hits(self, target: Ship, kind: Kind) -> int:
        strength = sum(battery.strongest for battery in self.batteries if battery.kind == kind)
        return self._dice(target, kind, strength) * _HITS_A_DIE.get(kind, 1)

    def _column(self, target: Ship, kind: Kind) -> tuple[str, str]:
        """The gunnery column, with the working."""
        start, why = base_column(target, self.facing, self.stationary)
        shifts = [*(() if kind == "heavy" else range_shifts(self.distance)), *self.shifts]
        moves = "".join(f", {abs(left)} {'left' if left > 0 else 'right'} ({reason})" for left, reason in shifts)
        return shifted(start, sum(shift.amount for shift in shifts)), f"Column {start} ({why}){moves}."

    def _guns(self, play: GothicPlay, kind: Kind, firepower: int) -> int:
        target = play[self.target]
        column, working = self._column(target, kind)
        dice = gunnery_dice(firepower, column)
        play.say(working)
        play.say(f"Firepower {firepower} in column {column}: {plural(dice, 'die', 'dice')}.")
        hits = self._to_hit(play, kind, dice)
        if (worth := _HITS_A_DIE.get(kind, 1)) > 1 and hits:
            play.say(f"Heavy gunz count double: {worth * hits} hits.")
        return worth * hits

    def _lances(self, play: GothicPlay, strength: int) -> int:
        hits, target = self._to_hit(play, "lance", strength), play[self.target]
        if _is_veiled(target):
            hits -= play.pool("Holofield saves", hits, HOLOFIELD_SAVE.need, "save")
        return hits

    def _to_hit(self, play: GothicPlay, kind: Kind, dice: int) -> int:
        need, basis = self._need(play[self.target], kind)
        hits = play.pool(f"{_NAMES[kind]} to hit", dice, need, basis=basis)
        return hits + (play.pool("Lock On re-rolls", dice - hits, need) if self.locked_on else 0)


def _is_veiled(target: Ship) -> bool:
    return target.has("holofields") and target.in_play


@lru_cache(maxsize=256)
def _strengths(batteries: tuple[Battery, ...]) -> Mapping[int, float]:
    """The chance of each strength that these guns can come to together."""
    totals = {0: 1.0}
    for battery in batteries:
        before, totals = totals, defaultdict(float)
        for (so_far, chance), (rolled, ways) in product(before.items(), total_ways(battery.dice).items()):
            totals[so_far + battery.strength_on(rolled)] += chance * (ways / 6**battery.dice)
    return totals


def _spill_over(play: GothicPlay, lost: Ship, spare: int) -> None:
    if spare > 0 and len(squadron_of(play.game, lost)) > 1:
        play.section(lost.squadron_title)
        play.tell(
            f"{plural(spare, 'hit')} left over, for its nearest ship in range and arc. "
            "Take off shields at the table, and record the rest with /bfg damage."
        )


def _described(battery: Battery) -> str:
    amount = write_strength(battery.strength, battery.dice)
    return f"{_NAMES[battery.kind].lower()} {amount}" + (" (to be halved)" if battery.halved else "")
