"""What a crew can do besides fight: close blast doors, and try damage control."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.rules.acta.contact import require_in_play, require_ship
from bot.rules.acta.criticals import describe
from bot.rules.acta.damage import BLAST_DOORS_SAVE
from bot.rules.acta.gunnery import weapons_behind_doors
from bot.rules.acta.records import Critical
from bot.rules.acta.state import ATTACK, END, MOVE, MOVEMENT, ActaGame, ActaPlay, Extra, note, special_action_taken
from bot.rules.acta.table.filing import file, is_filing
from bot.rules.acta.table.orders import Order
from bot.rules.acta.traits import Trait
from bot.rules.acta.units import Craft, Ease, OwnShip
from bot.rules.core import (
    Action,
    Candidate,
    Check,
    Command,
    Draft,
    Modifier,
    Option,
    Outlook,
    Reason,
    Refusal,
    Step,
    Steps,
    pick,
    plural,
    stated,
)

REPAIR_NEEDS = 9


def require_special_action(game: ActaGame, ship: Craft) -> None:
    if why := ship.barred or (ship.is_station and "it is a station") or special_action_taken(game, ship):
        raise Refusal(f"{ship.name} can take no Special Action, because {why}.", "ACTA2")


def require_unmoved(play: ActaPlay, ship: Craft) -> None:
    play.require_unspent(ship, MOVE, f"{ship.name} has moved this turn, and a Special Action comes first.", "AT21")


class CloseBlastDoors(Action, tag="acta.doors"):
    """Take the Special Action that saves Damage and Crew for the rest of the turn."""

    command = Command(
        "acta doors", "Close blast doors, as the ship's Special Action for the turn.", "Close blast doors"
    )
    phases = (MOVEMENT,)

    ship: OwnShip

    def begin(self, play: ActaPlay) -> None:
        ship = require_ship(play.own(self.ship))
        play.require_phase(ship.side, *self.phases)
        require_special_action(play.game, ship)
        require_unmoved(play, ship)
        if len(ship.turn.dice_fired) > weapons_behind_doors(ship):
            message = f"{ship.name} has fired more this turn than closed blast doors allow. Close them next turn."
            raise Refusal(message, "ACTA2", entry=ship.turn.fire_entry)
        note(play, ship, blast_doors=True)
        play.headline(f"{ship.name} closes its blast doors")
        play.say(f"Until the turn ends, each point of Damage or Crew from an attack is saved on {BLAST_DOORS_SAVE}+.")
        play.tell(f"It can fire {'only one weapon' if weapons_behind_doors(ship) else 'nothing'} this turn.")

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        weapons = plural(weapons_behind_doors(play.game.find(self.ship)), "weapon")
        return Outlook(f"saves on {BLAST_DOORS_SAVE}+, fires {weapons}")


def repair_check(ship: Craft, extra: tuple[Modifier, ...] = ()) -> Check:
    """The damage control roll."""
    return Check(1, REPAIR_NEEDS, (*_repair_modifiers(ship), *extra))


def _repair_modifiers(ship: Craft) -> Iterator[Modifier]:
    yield from ship.crew_modifiers
    if ship.acts("all-hands"):
        yield Modifier(+2, "All Hands on Deck")
    if ship.short_handed:
        yield Modifier(-2, "skeleton crew")
    if ship.has(Trait.SELF_REPAIRING):
        yield Modifier(+1, "Self-Repairing")
    if penalty := max((effect.repair for effect in ship.effects), default=0):
        yield Modifier(-penalty, "criticals")


def repairable(game: ActaGame, ship: Craft) -> list[Critical]:
    """The criticals that damage control could try now, those that matter most first."""
    if not ship.in_play or _no_damage_control(game, ship):
        return []
    old = [critical for critical in ship.criticals if not critical.permanent and critical.turn < game.turn]
    for tried in ship.turn.unmended:
        if tried in old:
            old.remove(tried)
    return sorted(old, key=_harm, reverse=True)


def _harm(critical: Critical) -> tuple[int, ...]:
    effect = critical.effect
    return effect.adrift, len(critical.weapons), effect.no_actions, effect.unreliable, effect.attack_dice, effect.speed


def _no_damage_control(game: ActaGame, ship: Craft) -> str | None:
    if ship.turn.repair_entry is not None and not ship.acts("all-hands"):
        return "has had its one try at damage control this turn"
    for critical in ship.criticals:
        if critical.effect.no_repair or (critical.effect.no_repair_this_turn and critical.turn == game.turn):
            return f"has no damage control, because of its critical, {critical.name}"
    return None


def _criticals(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    named = {critical.name: critical for critical in repairable(draft.game, draft.subject)} if draft.subject else {}
    return (Candidate(name, describe(critical)) for name, critical in named.items())


class Repair(Action, tag="acta.repair"):
    """Try damage control on one critical, by default the worst."""

    command = Command("acta repair", "Try damage control on one critical.", odds="repair")
    phases, sealable = (END, ATTACK), True

    ship: OwnShip
    critical: Annotated[str | None, Option("Which to repair; the worst by default", _criticals, step=True)] = None
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: ActaPlay) -> Steps:
        ship = require_in_play(require_ship(play.own(self.ship)))
        play.require_phase(ship.side, ATTACK if is_filing(play.game) else END)
        if why := _no_damage_control(play.game, ship):
            raise Refusal(f"{ship.name} {why}.", "ACTA14", entry=ship.turn.repair_entry)
        if not (criticals := repairable(play.game, ship)):
            raise Refusal(
                f"{ship.name} has nothing to repair now. A critical must wait until the turn after it was suffered, "
                "and vital systems are never repaired.",
                "ACTA14",
            )
        named = {critical.name: critical for critical in criticals}
        chosen = pick(self.critical, named, "repairable critical") if self.critical else criticals[0]
        if is_filing(play.game):
            text = f"{ship.name} works on: {chosen.name}"
            file(play, Order(kind="repair", craft=ship.id, text=text, choice=chosen.name), unstated=self.modifier)
            return None
        return [Mend(ship=ship.id, critical=ship.criticals.index(chosen), extra=stated(self.modifier, self.reason))]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        return Outlook.of(repair_check(play.game.find(self.ship), stated(self.modifier, self.reason)).chance)

    def belongs(self, game: ActaGame) -> bool:
        """A ship that files nothing works on its worst, so a side is waited for only where it has a choice."""
        if not is_filing(game):
            return game.phase == END
        ship = game.find(self.ship)
        return len({critical.name for critical in repairable(game, ship)}) > 1 and not ship.acts("all-hands")


class Mend(Step, tag="acta.mend"):
    """Roll damage control. `critical` is a place in the ship's list."""

    ship: int
    critical: int
    extra: tuple[Modifier, ...] = ()

    def run(self, play: ActaPlay) -> None:
        ship = note(play, play[self.ship], repair_entry=play.context.serial)
        criticals = list(ship.criticals)
        critical = criticals.pop(self.critical)
        play.say(f"Working on: {describe(critical)}.")
        if play.check("Damage control", repair_check(ship, self.extra)).passed:
            play.change(ship, criticals=tuple(criticals))
            play.headline(f"{ship.name} repairs a critical: {critical.name}", "success")
        else:
            note(play, ship, unmended=(*ship.turn.unmended, critical))
            play.headline(f"{ship.name} fails to repair a critical: {critical.name}", "failure")
