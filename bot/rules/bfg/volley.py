"""Rolling a volley of batteries and lances, once it has been declared."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, reduce
from itertools import product

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import report, strike, through_shields
from bot.rules.bfg.expected import Pool, beyond, hit_chance, hull_lost
from bot.rules.bfg.gunnery import Gun, base_column, gunnery_dice, halvings, range_shifts, shifted
from bot.rules.bfg.impact import HOLOFIELD_SAVE
from bot.rules.bfg.stats import Facing
from bot.rules.bfg.table.markers import mark_base
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, half, squadron_of
from bot.rules.bfg.weapons import GUNS, Kind, write_strength
from bot.rules.core import Model, Modifier, Step, listed, plural
from bot.rules.core.checks import total_ways
from bot.rules.core.table.geometry import Place

GUN_NAMES: dict[Kind, str] = {
    "battery": "Batteries",
    "heavy": "Heavy gunz",
    "bombardment": "Bombardment cannon",
    "lance": "Lances",
}


HITS_A_DIE: dict[Kind, int] = {"heavy": 2}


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
        name, strength = GUN_NAMES[self.kind], self.strength
        if self.dice:
            strength = play.total(f"{name}, strength", self.dice, [Modifier(strength, "fixed")] if strength else [])
        for reason in self.halved:
            play.say(f"{name} halved ({reason}): {strength} → {half(strength)}.")
            strength = half(strength)
        return strength


def combined(game: GothicGame, guns: Iterable[Gun]) -> tuple[Battery, ...]:
    """Escorts add up their strengths before halving them. Anything larger halves its own."""
    groups: dict[tuple[Kind, tuple[str, ...], int | None], list[Gun]] = defaultdict(list)
    for gun in guns:
        halved = () if gun.halved else halvings(game, gun.ship)
        alone = halved and gun.ship.stats.size != "escort"
        groups[gun.weapon.kind, halved, gun.ship.id if alone else None].append(gun)
    return tuple(
        Battery(
            kind=kind,
            strength=sum(gun.weapon.strength for gun in group),
            dice=sum(gun.weapon.dice for gun in group),
            halved=halved,
        )
        for (kind, halved, _), group in groups.items()
    )


def column_shifts(obscured: bool, firers: Iterable[Ship], target: Ship) -> Iterator[Modifier]:
    """All but those for range. `obscured` says that blast markers lie in the line of fire."""
    if obscured or any(ship.blast_markers for ship in (*firers, target)):
        yield Modifier(-1, "blast markers")
    elif target.shields_down:
        yield Modifier(-1, "blast markers from hits on its shields")
    if _is_veiled(target):
        yield Modifier(-1, "holofields")


def spend(play: GothicPlay, ship_id: int, slots: Iterable[int]) -> Ship:
    """Note that a ship has attacked this turn, with these of its weapons."""
    if not play.game.this_turn((ship := play[ship_id]).last_fired):
        ship = play.change(ship, fired=(), shots=(), spare={}, half_salvo=None)
    return play.change(ship, fired=(*ship.fired, *slots), last_fired=play.stamp())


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
    ranged: bool = True  # among asteroids, range shifts nothing

    @property
    def described(self) -> str:
        return listed(map(_described, self.batteries))

    def steps(self, play: GothicPlay) -> list[Step]:
        """Spend the guns, and let the target brace before any die is rolled, if its hull is in danger."""
        for ship_id, slot in self.guns:
            spend(play, ship_id, [slot])
        play.headline(f"{self.firer} opens fire on {(target := play[self.target]).name}")
        if self.most_hits(target) <= target.shields_up:
            return [self]
        threat = f"{self.described} from {self.firer}"
        return [OfferBrace(ship=self.target, threat=threat, expected=self.expected(target)), self]

    def run(self, play: GothicPlay) -> None:
        damage = self.land(play, Counter({kind: self.roll(play, kind) for kind in GUNS}))
        report(play, f"{self.firer} fires: ", play[self.target], damage)

    def roll(self, play: GothicPlay, kind: Kind, need: int | None = None) -> int:
        """The hits that one kind of gun scores: on what the target calls for, unless a `need` is given."""
        target, dice = play[self.target], self.dice(play, kind)
        usual, basis = self._need(target, kind)
        hits = play.pool(f"{GUN_NAMES[kind]} to hit", dice, need or usual, basis=basis)
        hits += play.pool("Lock On re-rolls", dice - hits, need or usual) if self.locked_on else 0
        if kind == "lance" and _is_veiled(target):
            hits -= (saved := play.pool("Holofield saves", hits, HOLOFIELD_SAVE.need, "save"))
            if target.pose:
                mark_base(play, target, saved, play[self.guns[0][0]].pose)
        if (worth := HITS_A_DIE.get(kind, 1)) > 1 and hits:
            play.say(f"Heavy gunz count double: {worth * hits} hits.")
        return worth * hits

    def dice(self, play: GothicPlay, kind: Kind) -> int:
        """Work out how many dice one kind of gun rolls, with any roll for its strength."""
        if not (batteries := [battery for battery in self.batteries if battery.kind == kind]):
            return 0
        play.section(GUN_NAMES[kind])
        strength = sum(battery.roll_strength(play) for battery in batteries)
        if kind == "lance":
            return strength
        column, working = self._column(play[self.target], kind)
        dice = gunnery_dice(strength, column)
        play.say(working)
        play.say(f"Firepower {strength} in column {column}: {plural(dice, 'die', 'dice')}.")
        return dice

    def land(self, play: GothicPlay, hits: Counter[Kind], origin: Place | None = None) -> int:
        """Apply hits to the target, all together, and give the damage done."""
        if not hits.total() or not (target := play[self.target]).on_table:
            return 0
        play.section(f"Damage to {target.name}")
        points = through_shields(play, target, hits.total(), origin)
        damage = strike(play, target.id, points, keen=min(hits["bombardment"], points))
        if target.in_play and points > target.hits and not play[target.id].hits and not target.pose:
            _spill_over(play, target, damage - target.hits)
        return damage

    def expected(self, target: Ship) -> float:
        """The mean of the hits that get past the target's shields."""
        return beyond(target.shields_up, self.attacks(target))

    def hull_lost(self, target: Ship) -> float:
        return hull_lost([target], self.attacks(target))

    def mean_hits(self, target: Ship) -> float:
        return beyond(0, self.attacks(target))

    def most_hits(self, target: Ship) -> int:
        return sum(self._most_hits(target, kind) for kind in GUNS)

    def attacks(self, target: Ship) -> Iterator[list[Pool]]:
        kinds = dict.fromkeys(battery.kind for battery in self.batteries)
        return (list(self._pools(target, kind)) for kind in kinds)

    def _pools(self, target: Ship, kind: Kind) -> Iterator[Pool]:
        miss = 1 - hit_chance(self._need(target, kind)[0])
        chance = 1 - (miss * miss if self.locked_on else miss)
        if kind == "lance" and _is_veiled(target):
            chance *= 1 - hit_chance(HOLOFIELD_SAVE.need)
        for strength, share in _strengths(tuple(each for each in self.batteries if each.kind == kind)).items():
            yield Pool(self._dice(target, kind, strength), chance, HITS_A_DIE.get(kind, 1), share)

    def _dice(self, target: Ship, kind: Kind, strength: int) -> int:
        return strength if kind == "lance" else gunnery_dice(strength, self._column(target, kind)[0])

    def _need(self, target: Ship, kind: Kind) -> tuple[int, str]:
        if kind in ("lance", "bombardment"):
            return 4, "ignores armour"
        return target.stats.armour.on(self.facing), f"{self.facing} armour"

    def _most_hits(self, target: Ship, kind: Kind) -> int:
        strength = sum(battery.strongest for battery in self.batteries if battery.kind == kind)
        return self._dice(target, kind, strength) * HITS_A_DIE.get(kind, 1)

    def _column(self, target: Ship, kind: Kind) -> tuple[str, str]:
        """The gunnery column, with the working."""
        start, why = base_column(target, self.facing, self.stationary)
        shifts = [*(range_shifts(self.distance) if self.ranged and kind != "heavy" else ()), *self.shifts]
        moves = "".join(f", {abs(left)} {'left' if left > 0 else 'right'} ({reason})" for left, reason in shifts)
        return shifted(start, sum(shift.amount for shift in shifts)), f"Column {start} ({why}){moves}."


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
    return f"{GUN_NAMES[battery.kind].lower()} {amount}" + (" (to be halved)" if battery.halved else "")
