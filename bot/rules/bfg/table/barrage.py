"""Rolling what has been aimed: at a ship, at a squadron, or at ordnance."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Self

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import through_shields, wound
from bot.rules.bfg.expected import Pool, beyond, hull_lost
from bot.rules.bfg.gunnery import COLUMNS, gunnery_dice, is_locked_on, range_shifts, shifted
from bot.rules.bfg.ordnance import Ordnance
from bot.rules.bfg.table.aiming import Aim, Victim, victims, volleys
from bot.rules.bfg.table.explosions import KnockOut
from bot.rules.bfg.table.sights import Lookout
from bot.rules.bfg.table.space import Target, cm, remove_ordnance
from bot.rules.bfg.units import GothicPlay, Ship, Shot
from bot.rules.bfg.volley import GUN_NAMES, HITS_A_DIE, Battery, Volley, combined, spend
from bot.rules.bfg.weapons import GUNS, Kind
from bot.rules.core import Model, Modifier, Step, Steps, listed
from bot.rules.core.table.geometry import Point


class Spent(Model):
    """What one ship uses up: its weapons' `slots`, but for any strength that they keep `spare`."""

    ship: int
    slots: tuple[int, ...]
    shots: tuple[Shot, ...]
    spare: dict[int, int] = {}

    @classmethod
    def of(cls, aim: Aim, target: Target, spare: dict[int, int]) -> Self:
        shots = dict.fromkeys(Shot(target.id, gun.weapon.kind, aim.arc) for gun in aim.guns)
        return cls(ship=aim.ship.id, slots=tuple(gun.slot for gun in aim.guns), shots=tuple(shots), spare=spare)

    def apply(self, play: GothicPlay) -> None:
        ship = spend(play, self.ship, self.slots)
        kept = {slot: left for slot, left in ship.spare.items() if slot not in self.slots}
        play.change(ship, shots=(*ship.shots, *self.shots), spare=kept | self.spare)


class Shooting(Step):
    """Everything that a ship or squadron fires at one target (G18). `measured` says where that is."""

    target: int
    spent: tuple[Spent, ...]
    measured: str

    def steps(self, play: GothicPlay) -> list[Step]:
        """Spend the guns, and give what follows."""
        for each in self.spent:
            each.apply(play)
            play.involved.add(each.ship)
        play.section("")
        play.tell(self.measured)
        return [*self.warning(play), self]

    def warning(self, play: GothicPlay) -> list[Step]:
        return []

    def expected(self, play: GothicPlay) -> float:
        """The mean of the hits that get past the first ship's shields."""
        return 0

    def hull_lost(self, play: GothicPlay) -> float:
        """The mean of the hits lost, by the target and any of its squadron."""
        return 0


def shooting(
    look: Lookout, aims: Sequence[Aim], target: Target, stated: tuple[Modifier, ...], spare: dict[int, int]
) -> Shooting:
    lead = min(aims, key=lambda each: each.range)
    spent = tuple(Spent.of(each, target, spare) for each in aims)
    who = lead.ship.squadron_title if len(aims) > 1 else lead.ship.name
    measured = f"{who} to {target.name}: {cm(lead.range)}, {lead.arc} arc"
    if isinstance(target, Ordnance):
        groups = tuple(_flak(look, each, target, stated) for each in aims)
        return Flak(target=target.id, spent=spent, measured=f"{measured}.", groups=groups)
    return Barrage(
        target=target.id,
        spent=spent,
        measured=f"{measured}, at its {lead.facing}.",
        origin=lead.ship.at.at,
        volleys=tuple(volleys(look, aims, target, stated)),
        victims=tuple(victims(look, aims, target)),
    )


class Barrage(Shooting, tag="bfg.barrage"):
    """Volleys whose dice are added. Markers are placed from the `origin`."""

    origin: Point
    volleys: tuple[Volley, ...]
    victims: tuple[Victim, ...]

    def warning(self, play: GothicPlay) -> list[Step]:
        target, first = play[self.target], play[self.victims[0].ship]
        play.involved.update(victim.ship for victim in self.victims)
        if sum(volley.most_hits(target) for volley in self.volleys) <= first.shields_up:
            return []
        threat = f"{listed(volley.described for volley in self.volleys)} from {self.volleys[0].firer}"
        return [OfferBrace(ship=first.id, threat=threat, expected=self.expected(play))]

    def expected(self, play: GothicPlay) -> float:
        return beyond(play[self.victims[0].ship].shields_up, self._attacks(play))

    def hull_lost(self, play: GothicPlay) -> float:
        return hull_lost([play[victim.ship] for victim in self.victims], self._attacks(play))

    def _attacks(self, play: GothicPlay) -> Iterator[list[Pool]]:
        return (pools for volley in self.volleys for pools in volley.attacks(play[self.target]))

    def run(self, play: GothicPlay) -> Steps:
        if [victim.ship for victim in self.victims] != [self.target]:
            return self._at_squadron(play)
        hits: Counter[Kind] = Counter()
        for kind in GUNS:
            hits[kind] = sum(volley.roll(play, kind) for volley in self.volleys)
        self.volleys[0].land(play, hits, self.origin)
        return None

    def _at_squadron(self, play: GothicPlay) -> Steps:
        """G39: all the dice first, then hit by hit, and catastrophes last."""
        hits = [(kind, face) for kind in GUNS for face in sorted(self._scoring(play, kind))]
        taken: dict[int, int] = defaultdict(int)
        for kind, face in hits:
            able = (play[each.ship] for each in self.victims if kind in each.kinds and face >= _need(kind, each))
            if ship := next((each for each in able if each.in_play and each.hits), None):
                if not taken[ship.id]:
                    play.section(f"Damage to {ship.name}", ship.name)
                taken[ship.id] += 1
                if through_shields(play, ship, 1, self.origin):
                    wound(play, ship.id, 1, keen=int(kind == "bombardment"))
        return [KnockOut(ship=ship) for ship in taken]

    def _scoring(self, play: GothicPlay, kind: Kind) -> Iterator[int]:
        """The face of each die that hits. Where all need the same, the faces do not matter."""
        needs = {_need(kind, each) for each in self.victims if kind in each.kinds}
        for volley in self.volleys if needs else ():
            if len(needs) == 1:
                yield from [6] * volley.roll(play, kind, min(needs))
                continue
            faces = self._hits(play, f"{GUN_NAMES[kind]} to hit", dice := volley.dice(play, kind), min(needs))
            if volley.locked_on:
                faces += self._hits(play, "Lock On re-rolls", dice - len(faces), min(needs))
            yield from faces * HITS_A_DIE.get(kind, 1)

    def _hits(self, play: GothicPlay, label: str, dice: int, need: int) -> list[int]:
        if not dice:
            return []
        faces = [face for face in play.faces(label, dice) if face >= need]
        play.result(f"{len(faces)} of {need} or more, the lowest armour")
        return faces


def _need(kind: Kind, victim: Victim) -> int:
    return 4 if kind in ("lance", "bombardment") else victim.armour


class _FlakGroup(Model):
    batteries: tuple[Battery, ...]
    band: int
    shifts: int
    locked_on: bool


def _flak(look: Lookout, aim: Aim, target: Ordnance, stated: tuple[Modifier, ...]) -> _FlakGroup:
    ship: Ship = aim.ship
    hindered = bool(ship.blast_markers) or look.is_obscured(ship.at, target.at)
    return _FlakGroup(
        batteries=combined(look.game, aim.guns),
        band=sum(shift.amount for shift in range_shifts(aim.range)),
        shifts=sum(shift.amount for shift in stated) - hindered,
        locked_on=is_locked_on(look.game, ship),
    )


class Flak(Shooting, tag="bfg.flak"):
    """Guns against ordnance: the last column, on 6s, and one hit destroys it all."""

    groups: tuple[_FlakGroup, ...]

    def run(self, play: GothicPlay) -> None:
        if (ordnance := play.game.extra.ordnance.get(self.target)) is None:
            return
        hits = sum(self._roll(play, kind) for kind in GUNS)
        if hits:
            remove_ordnance(play, ordnance)
        firer = play[self.spent[0].ship].name
        play.headline(f"{firer} {'shoots down' if hits else 'misses'} {ordnance.name}", "success" if hits else "plain")

    def _roll(self, play: GothicPlay, kind: Kind) -> int:
        strengths: Counter[tuple[str, bool]] = Counter()
        for group in self.groups:
            column = shifted(COLUMNS[-1], group.shifts + (0 if kind == "heavy" else group.band))
            for battery in (battery for battery in group.batteries if battery.kind == kind):
                strengths[column, group.locked_on] += battery.roll_strength(play)
        hits, need = 0, 4 if kind == "bombardment" else 6
        for (column, locked_on), strength in strengths.items():
            dice = strength if kind == "lance" else gunnery_dice(strength, column)
            play.say(f"{GUN_NAMES[kind]} {strength}{'' if kind == 'lance' else f', in column {column}'}: {dice} dice.")
            hits += (scored := play.pool(f"{GUN_NAMES[kind]} to hit", dice, need))
            hits += play.pool("Lock On re-rolls", dice - scored, need) if locked_on else 0
        return hits
