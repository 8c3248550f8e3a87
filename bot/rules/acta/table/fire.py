"""The commands to fire on a table: rolled at once, or filed."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from bot.rules.acta.fire import Fire, weapon_choices
from bot.rules.acta.gunnery import EVERYTHING, chosen_weapons, dice_left, ready, unready
from bot.rules.acta.initiative import end_activation, in_turn
from bot.rules.acta.state import ATTACK, ActaGame, ActaPlay, Extra
from bot.rules.acta.table.filing import file, is_filing, require_filer
from bot.rules.acta.table.orders import Order, Shot
from bot.rules.acta.table.space import enemies, is_afloat, range_of
from bot.rules.acta.table.volleys import (
    Salvo,
    at_will,
    can_fire,
    fault_in,
    forecast,
    having_fired,
    in_order,
    require_aim,
    require_gunner,
    weapon_of,
    worth_of,
    written,
)
from bot.rules.acta.traits import WeaponTrait
from bot.rules.acta.units import Craft, is_fighting
from bot.rules.acta.weapons import MAX_DICE, Weapon
from bot.rules.core import (
    Action,
    Candidate,
    Command,
    Draft,
    Option,
    Outlook,
    Party,
    Reason,
    Refusal,
    Step,
    Steps,
    Units,
    bonus,
    fold,
    stated,
    usually,
)
from bot.rules.core.procedure import Headline
from bot.rules.core.table.geometry import Point
from bot.rules.core.table.placing import point_on_table
from bot.rules.core.table.reading import as_point


def as_filed(game: ActaGame, craft: Craft) -> Craft:
    """The craft less the dice that it has filed. Only its own side may be shown anything that follows from this."""
    filed = (shot for order in game.extra.orders if order.craft == craft.id for shot in order.shots)
    return having_fired(craft, filed) if is_filing(game) else craft


def _order(game: ActaGame, craft: Craft, shots: Sequence[Shot]) -> Order:
    return Order(kind="fire", craft=craft.id, text=written(game, craft, shots), shots=tuple(shots))


def _targets(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    yield Candidate(None, label="Each weapon at its best")
    if (craft := draft.subject) and is_afloat(craft):
        reach = max((weapon.range for weapon in craft.stats.weapons), default=0)
        near = (
            each for each in enemies(draft.game, craft) if each.id == craft.contact or range_of(craft, each) <= reach
        )
        yield from (Candidate(each.name, unit=each) for each in near)


def _weapons(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    return (each if each.value else Candidate(None, label="All that bear") for each in weapon_choices(draft))


class TableFire(Action, tag="acta.table-fire"):
    """Fire at a craft or, with a mine, at a point. With no target, each weapon takes its best."""

    command: ClassVar[Command | None] = Fire.command
    phases, where, shortcut, sealable = (ATTACK,), "table", True, True

    attacker: Annotated[str, Option("Your craft", Units("own", is_fighting, ready=can_fire))]
    target: Annotated[str | None, Option("An enemy, or a point for a mine", _targets, step=True, open=True)] = None
    weapon: Annotated[str | None, Option("One or more, with commas", _weapons, most=1000, many=True)] = None
    dice: Annotated[int | None, Option("To split one weapon", usually(1, 2, 3, 4, 6), least=1, most=MAX_DICE)] = None
    modifier: Annotated[int, bonus("Added to each Attack Die")] = 0
    reason: Reason = None

    def begin(self, play: ActaPlay) -> Steps:
        craft = play.own(self.attacker)
        play.require_phase(craft.side, *self.phases)
        require_filer(play, craft.party.side)
        require_gunner(play.game, craft)
        shots = in_order(self._shots(play, as_filed(play.game, craft)))
        for shot in shots:
            if shot.target is not None:
                play.involve(play[shot.target])
        if is_filing(play.game):
            file(play, _order(play.game, craft, shots), unstated=self.modifier)
            return None
        play.headline(written(play.game, craft, shots))
        return [Salvo(craft=craft.id, shots=shots, extra=stated(self.modifier, self.reason)), Fired(craft=craft.id)]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        craft = play.game.find(self.attacker)
        shots = steps[0].shots if steps and isinstance(steps[0], Salvo) else play.game.extra.orders[-1].shots
        aims = ((weapon_of(craft, shot), shot.at or play[shot.target or 0], shot.dice) for shot in shots)
        worth = sum(worth_of(play, craft, weapon, target, dice) for weapon, target, dice in aims if weapon)
        fire = written(play.game, craft, shots).removeprefix(f"{craft.name} fires ")
        return Outlook(f"{forecast(play, craft, shots, stated(self.modifier, self.reason))}: {fire}", 1 + worth)

    def belongs(self, game: ActaGame) -> bool:
        """Flights fire by their missions, and a mine that would do more harm than good is nobody's duty."""
        return super().belongs(game) and self.target is None and not game.find(self.attacker).is_flight

    def _shots(self, play: ActaPlay, craft: Craft) -> list[Shot]:
        target = self._target(play)
        weapons = self._weapons(play, craft, target)
        if self.dice is not None:
            left = dice_left(play.game, craft, weapons[0])
            if target is None or weapons[1:] or not 1 <= self.dice <= left:
                raise Refusal("To split fire, name a target, one weapon, and no more dice than it has left.", "ACTA3")
            if weapons[0].has(WeaponTrait.ENERGY_MINE) and self.dice < left:
                raise Refusal("An Energy Mine cannot split its dice. Leave dice out.", "AT20")
        if target is not None:
            aim = Shot(weapon="", dice=0).but(**{"target": target.id} if isinstance(target, Craft) else {"at": target})
            return [aim.but(weapon=w.label, dice=self.dice or dice_left(play.game, craft, w)) for w in weapons]
        if not (shots := at_will(play, craft, weapons)):
            raise Refusal(f"{craft.name} has no target for those weapons. See why with /battle measure.", "AT17")
        return shots

    def _target(self, play: ActaPlay) -> Craft | Point | None:
        if self.target is None:
            return None
        is_point = not play.game.named(self.target) and as_point(self.target)
        return point_on_table(play.game, self.target) if is_point else play.other(self.target)

    def _weapons(self, play: ActaPlay, craft: Craft, target: Craft | Point | None) -> list[Weapon]:
        def require(weapon: Weapon) -> None:
            if target is not None:
                require_aim(play, craft, weapon, target)

        if not craft.stats.weapons:
            raise Refusal(f"{craft.name} has no weapons listed. A GM can set them with /gm set.", "ACTA3")
        if fold(self.weapon or EVERYTHING) != EVERYTHING:
            return chosen_weapons(play, craft, self.weapon, require)
        spent = {weapon: unready(play.game, craft, weapon) for weapon in craft.stats.weapons}
        if not (left := [weapon for weapon, refusal in spent.items() if refusal is None]):
            raise next(filter(None, spent.values()))
        if target is None:
            return left
        faults = {weapon: fault_in(play, craft, weapon, target) for weapon in left}
        if able := ready(play.game, craft, (weapon for weapon in left if faults[weapon] is None)):
            return able
        raise next(filter(None, faults.values()))


class Fired(Step, tag="acta.fired"):
    """A ship that has nothing more to fire has had its go."""

    craft: int

    def run(self, play: ActaPlay) -> None:
        craft = play[self.craft]
        if craft.is_flight or in_turn(play.game) != craft.side:
            return
        if not (can_fire(play.game, craft) and at_will(play, craft, craft.stats.weapons)):
            end_activation(play, craft.party.side)


class FireEverything(Action, tag="acta.fire-everything"):
    """Each of a side's ships fires each weapon at its best target."""

    phases, where = (ATTACK,), "table"

    side: int

    def begin(self, play: ActaPlay) -> Steps:
        game = play.game
        play.speak_for(Party(side=self.side))
        play.require_phase(self.side, *self.phases)
        require_filer(play, self.side)
        ships = (each for each in game.of_side(self.side) if not each.is_flight and can_fire(game, each))
        own = (each for each in ships if play.actor.gm or play.actor.speaks_for(each.party))
        plans = ((ship, in_order(at_will(play, as_filed(game, ship), ship.stats.weapons))) for ship in own)
        if not (orders := [_order(game, play.involve(ship), shots) for ship, shots in plans if shots]):
            raise Refusal("None of your ships has a shot left. Finish with Done with phase.", "AT17")
        if is_filing(game):
            file(play, *orders)
            return None
        salvos = (Salvo(craft=order.craft, shots=order.shots) for order in orders)
        return [*salvos, Headline(text=f"{game.sides[self.side]} fires everything")]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        filed = play.game.extra.orders[-len(play.logged_as["hashes"]) :] if play.logged_as else ()
        return Outlook("\n".join(order.text for order in filed))
