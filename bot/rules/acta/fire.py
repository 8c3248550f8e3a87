"""Firing weapons: the Stealth lock, then each weapon in turn."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Annotated

from bot.rules.acta.attack import hit_check, need_of, strike
from bot.rules.acta.contact import split_names
from bot.rules.acta.damage import UNHARMED, outcome
from bot.rules.acta.expected import mean_loss
from bot.rules.acta.explosions import aftermath
from bot.rules.acta.flights import interception
from bot.rules.acta.gunnery import (
    batteries,
    chosen_weapons,
    dice_left,
    has_lock,
    lock_on,
    ready,
    require_any_shot,
    require_attack,
    require_shot,
)
from bot.rules.acta.records import Lock
from bot.rules.acta.state import ATTACK, ActaGame, ActaPlay, Extra, note, sighting_of
from bot.rules.acta.traits import Trait, WeaponTrait, weapon_traits
from bot.rules.acta.units import Craft, is_fighting, is_whole
from bot.rules.acta.weapons import MAX_DICE, MAX_RANGE, Weapon
from bot.rules.core import (
    Action,
    AnyDraft,
    Candidate,
    Check,
    Command,
    Draft,
    Faces,
    Modifier,
    Option,
    Outlook,
    Reason,
    Refusal,
    Step,
    Steps,
    Units,
    bonus,
    listed,
    plural,
    stated,
    usually,
)

CLOSE_RANGE, LONG_RANGE = 8, 20
UNRELIABLE_FIRES_ON = 4
MAX_MINED = 20


def _a_six_locks(faces: Faces) -> bool | None:
    return True if faces == (6,) else None


def stealth_check(attacker: Craft, target: Craft, distance: float | None, scout: bool = False) -> Check | None:
    """The roll to lock on, if the target has Stealth."""
    if not (stealth := target.stealth):
        return None
    modifiers = tuple(_lock_modifiers(attacker, target, distance, scout))
    return Check(1, stealth, modifiers, basis=f"Stealth {stealth}+", natural=_a_six_locks)


def lock_chance(attacker: Craft, target: Craft, distance: float | None, scout: bool = False) -> float:
    check = stealth_check(attacker, target, distance, scout)
    return 1 if check is None or has_lock(attacker, target) else float(check.chance)


def _lock_modifiers(attacker: Craft, target: Craft, distance: float | None, scout: bool) -> Iterator[Modifier]:
    if distance is not None and distance <= CLOSE_RANGE:
        yield Modifier(+1, f"within {CLOSE_RANGE}″")
    if distance is not None and distance > LONG_RANGE:
        yield Modifier(-1, f"beyond {LONG_RANGE}″")
    if any(lock.side == attacker.side and lock.attacker != attacker.id for lock in target.turn.locks):
        yield Modifier(+1, "an ally has locked on")
    if sighting_of(attacker, target, "lock"):
        yield Modifier(+1, "a Scout's help")
    elif scout:
        yield Modifier(+1, "stated: a Scout's help")


def _marks(draft: Draft[Craft, Extra], attacker: Craft) -> Iterable[Craft]:
    """Enemies, and then friends if it has a mine, which catches anything."""
    mined = any(weapon.has(WeaponTrait.ENERGY_MINE) for weapon in attacker.stats.weapons)
    units = draft.game.units.values()
    return chain(
        (craft for craft in units if craft.side != attacker.side), draft.game.of_side(attacker.side) if mined else ()
    )


def weapon_choices(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    if (craft := draft.subject) is None:
        stats = draft.unit_class("attacker")
        yield from (Candidate(weapon.label, weapon.profile) for weapon in (stats.weapons if stats else ()))
        return
    for name, group in batteries(craft).items():
        if "," not in draft.typed and len(able := ready(draft.game, craft, group)) > 1:
            yield Candidate(name, plural(len(able), "weapon"))
    for weapon in craft.stats.weapons:
        yield Candidate(weapon.label, ", ".join([f"{weapon.range}″", *weapon.traits]))
    yield Candidate(None, "an attack that its sheet does not list", "Stated dice")


def _dice(draft: AnyDraft) -> Iterable[Candidate]:
    return [Candidate(None, label="all")] if draft.values.get("weapon") else map(Candidate, (1, 2, 3, 4, 6, 8, 10, 12))


_TARGETS = Units("any", is_whole, near=_marks, classes=lambda kind: True)


class Fire(Action, tag="acta.fire"):
    """Fire listed weapons, or `dice` Attack Dice with `traits`.

    With a `weapon`, `dice` fires only some of its dice and `traits` are added to its own. An Energy Mine may name
    several targets, with commas.
    """

    command = Command("acta fire", "Fire weapons, and resolve the whole attack.")
    phases, where = (ATTACK,), "stated"

    attacker: Annotated[str, Option("Your craft", Units("own", is_fighting, classes=lambda kind: True))]
    target: Annotated[
        str, Option("An enemy; for an Energy Mine, everything caught, with commas", _TARGETS, most=1000, many=True)
    ]
    weapon: Annotated[
        str | None,
        Option(
            "One or more, with commas; a dancer or flight fires everything by default",
            weapon_choices,
            most=1000,
            many=True,
            step=True,
        ),
    ] = None
    dice: Annotated[
        int | None, Option("Attack Dice, instead of a weapon or to split one", _dice, least=1, most=MAX_DICE, step=True)
    ] = None
    traits: Annotated[
        str | None,
        Option(
            "Weapon traits, with commas, such as: AP, Double Damage",
            usually(*map(str, WeaponTrait)),
            most=1000,
            many=True,
        ),
    ] = None
    range: Annotated[
        float | None,
        Option(
            "In inches; it matters against Stealth",
            usually(CLOSE_RANGE, LONG_RANGE, 30, unit="″"),
            most=MAX_RANGE,
            units=("inches", "in", "″", '"', "”"),
        ),
    ] = None
    scout: Annotated[bool, Option("A Scout is helping you lock on, by a check made at the table")] = False
    modifier: Annotated[int, bonus("Added to each Attack Die")] = 0
    reason: Reason = None

    def begin(self, play: ActaPlay) -> Steps:
        attacker = play.own(self.attacker)
        play.require_phase(attacker.side, *self.phases)
        require_attack(play.game, attacker)
        targets = [play.other(name) for name in split_names(play, self.target)]
        if self.weapon is None and self.dice is None and self.traits is None:
            require_any_shot(play, attacker, targets[0])
        weapons = self._weapons(play, attacker, targets)
        if duel := interception(play, attacker, targets[0]):
            return [duel]
        return [
            Volley(
                attacker=attacker.id,
                targets=tuple(target.id for target in targets),
                weapons=tuple(weapons),
                spends=self._listed,
                distance=self._distance(play, attacker, targets[0], weapons),
                scout=self.scout,
                extra=stated(self.modifier, self.reason),
            )
        ]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        if not isinstance(volley := steps[0], Volley):
            return Outlook("an escort will dogfight it instead", 0 if self._listed else -1)
        attacker, target = play[volley.attacker], play[volley.targets[0]]
        checks = [hit_check(weapon, target, volley.extra) for weapon in volley.weapons]
        needs = listed((f"{need}+" for need in sorted(set(map(need_of, checks)))), "or")
        text = f"{sum(weapon.dice for weapon in volley.weapons)} AD hitting on {needs}"
        if attacker.side == target.side or not self._listed:
            return Outlook(text, -1)
        lock = lock_chance(attacker, target, volley.distance, volley.scout)
        return Outlook(
            text, mean_loss(volley.weapons, target, lock, volley.extra, screened=attacker.dance != "dancing")
        )

    def belongs(self, game: ActaGame) -> bool:
        """Stated dice are not tracked, so there is no end to them."""
        return super().belongs(game) and self._listed

    @property
    def _listed(self) -> bool:
        """Whether these are the craft's own weapons, whose use the bot tracks."""
        return self.weapon is not None or self.dice is None

    def _weapons(self, play: ActaPlay, attacker: Craft, targets: list[Craft]) -> list[Weapon]:
        game, traits = play.game, weapon_traits(self.traits or "")

        def armed(weapon: Weapon) -> Weapon:
            dice = self.dice or dice_left(game, attacker, weapon)
            return weapon.but(dice=dice, traits=tuple(dict.fromkeys((*weapon.traits, *traits))))

        def require(weapon: Weapon) -> None:
            self._require_use(play, attacker, targets, armed(weapon))

        if self.dice is not None and not 1 <= self.dice <= MAX_DICE:
            raise Refusal(f"An attack has from 1 to {MAX_DICE} Attack Dice. Split a larger one.", "ACTA3")
        if self.weapon is None and self.dice is not None:
            require(weapon := Weapon(name="Stated attack", dice=self.dice, traits=traits))
            return [weapon]
        weapons = chosen_weapons(play, attacker, self.weapon, require)
        if self.dice is not None and (len(weapons) > 1 or self.dice > dice_left(game, attacker, weapons[0])):
            left = listed(f"{weapon.label} has {dice_left(game, attacker, weapon)} AD" for weapon in weapons)
            raise Refusal(f"To split fire, name one weapon and no more dice than it has left: {left}.", "ACTA3")
        return list(map(armed, weapons))

    def _require_use(self, play: ActaPlay, attacker: Craft, targets: list[Craft], weapon: Weapon) -> None:
        """Refuse unless this weapon can be used on all these targets, at the range given."""
        if len(targets) > (MAX_MINED if weapon.has(WeaponTrait.ENERGY_MINE) else 1):
            raise Refusal(f"Only an Energy Mine hits several targets, {MAX_MINED} at most. Name fewer.", "ACTA4")
        for target in targets:
            require_shot(play, attacker, target, weapon)
        if self.range is None or _in_contact(attacker, targets[0]):
            return
        if not 0 <= self.range <= MAX_RANGE:
            raise Refusal(f"Give the range in inches, from 0 to {MAX_RANGE}.", "ACTA3")
        if self.range > weapon.range:
            raise Refusal(f"{weapon.label} reaches {weapon.range}″, not {self.range:g}″. Choose another.", "ACTA3")

    def _distance(self, play: ActaPlay, attacker: Craft, target: Craft, weapons: list[Weapon]) -> float | None:
        """The range, as far as it is known."""
        if _in_contact(attacker, target):
            return 0
        if self.range is None:
            return 0 if attacker.is_flight or min(weapon.range for weapon in weapons) <= CLOSE_RANGE else None
        play.tell(f"Stated: {target.name} is {self.range:g}″ away.")
        return self.range


def _in_contact(one: Craft, other: Craft) -> bool:
    return one.contact == other.id or other.contact == one.id


def _note_lock(play: ActaPlay, attacker: Craft, target: Craft, rolled: bool) -> None:
    target = play[target.id]
    if (lock := Lock(attacker=attacker.id, side=attacker.side, rolled=rolled)) not in target.turn.locks:
        note(play, target, locks=(*target.turn.locks, lock))


class Volley(Step, tag="acta.volley"):
    """One craft's weapons against a target, or its mines against several. Stated dice are not tracked: no `spends`."""

    attacker: int
    targets: tuple[int, ...]
    weapons: tuple[Weapon, ...]
    spends: bool = True
    distance: float | None = None
    scout: bool = False
    extra: tuple[Modifier, ...] = ()

    def run(self, play: ActaPlay) -> Steps:
        attacker, target = play[self.attacker], play[self.targets[0]]
        caught = [play[craft] for craft in self.targets]
        if attacker.dance == "dancing":
            if attacker.crippled:
                play.setting("crippled_dancer")
            ignored = "arcs, range and Interceptors" if target.has(Trait.INTERCEPTORS) else "arcs and range"
            play.say(f"{attacker.name} is skin dancing, so it ignores {ignored}.")
        aimed = [weapon for weapon in self.weapons if not weapon.has(WeaponTrait.ENERGY_MINE)]
        wasted = aimed if aimed and not self._locks_on(play, attacker, target) else []
        for weapon in self.weapons:
            if weapon in wasted:
                self._spend(play, weapon, fired=False)
            elif not all(play[craft].is_stricken for craft in self.targets):
                self._fire(play, weapon)
        if len(wasted) == len(self.weapons):
            play.say(f"The attack is wasted, and {attacker.name} cannot try for {target.name} again this turn.")
            play.headline(f"{attacker.name} fails to lock on to {target.name}", "failure")
            return None
        fates = [outcome(craft, play[craft.id]) for craft in caught]
        harmed = sum(fate != UNHARMED for fate in fates)
        result = f"{target.name} {fates[0]}" if len(caught) == 1 else f"its mine harms {harmed} of {len(caught)} craft"
        play.headline(
            f"{attacker.name} fires: {result}",
            "success" if harmed else "failure",
            tells=caught if len(caught) == 1 else [],
        )
        return [step for craft in caught for step in aftermath(play, craft)]

    def _locks_on(self, play: ActaPlay, attacker: Craft, target: Craft) -> bool:
        if (check := stealth_check(attacker, target, self.distance, self.scout)) is None:
            return True
        if has_lock(attacker, target):
            play.say(f"{attacker.name} has locked on to {target.name} already this turn.")
            return True
        play.spend(attacker, lock_on(target))
        if self.distance is None:
            play.say(f"No range was given, so it is taken as over {CLOSE_RANGE}″ and up to {LONG_RANGE}″.")
        if held := play.check("Stealth lock", check).passed:
            _note_lock(play, attacker, target, rolled=True)
        return held

    def _fire(self, play: ActaPlay, weapon: Weapon) -> None:
        play.section(weapon.label, weapon.label if len(self.weapons) > 1 else "")
        play.say(weapon.profile)
        fired = self._works(play, weapon)
        self._spend(play, weapon if fired else weapon.but(dice=MAX_DICE), fired)
        for target in (play[craft] for craft in self.targets if fired and not play[craft].is_stricken):
            if len(self.targets) > 1:
                play.section(f"The mine reaches {target.name}", target.name)
            if weapon.has(WeaponTrait.ENERGY_MINE) and target.stealth:
                _note_lock(play, play[self.attacker], target, rolled=False)
            strike(play, weapon, target, self.extra, play[self.attacker])

    def _works(self, play: ActaPlay, weapon: Weapon) -> bool:
        """A damaged weapon rolls once a turn for all its dice, however they are split."""
        attacker, roll = play[self.attacker], f"test of {weapon.label}"
        unreliable = self.spends and any(effect.unreliable for effect in attacker.effects)
        if not unreliable or play.game.spent(attacker, roll):
            return True
        play.spend(attacker, roll)
        return play.check("Damaged weapon fires", Check(1, UNRELIABLE_FIRES_ON)).passed

    def _spend(self, play: ActaPlay, weapon: Weapon, fired: bool) -> None:
        """A weapon that never fired has had its turn, but need not reload."""
        attacker = play[self.attacker]
        used = attacker.turn.dice_fired
        if self.spends:
            used = used | {weapon.label: used.get(weapon.label, 0) + weapon.dice}
            if fired and weapon.has(WeaponTrait.SLOW_LOADING, WeaponTrait.ONE_SHOT):
                play.change(attacker, last_fired=attacker.last_fired | {weapon.label: play.game.turn})
        note(play, attacker, dice_fired=used, fire_entry=play.context.serial)
