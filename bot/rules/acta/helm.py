"""What players report from the table, and what a crew can do besides fight."""

from collections.abc import Iterator

from bot.rules.acta.contact import destroy, leave_behind, require_in_play, require_ship
from bot.rules.acta.criticals import Loss, describe
from bot.rules.acta.damage import BLAST_DOORS_SAVE, outcome, suffer
from bot.rules.acta.explosions import aftermath
from bot.rules.acta.state import END, MOVEMENT, ActaGame, ActaPlay, Craft, Critical, escorts_of, host_of, note, touching
from bot.rules.core import Action, Check, Modifier, Refusal, Step, Steps, listed, pick, stated, tidy

REPAIR_NEEDS = 9


class Moved(Action, tag="acta.moved"):
    """Say that a ship has moved, perhaps through `terrain` or `away` from the table, and learn who goes with it."""

    ship: str
    terrain: str | None = None
    away: bool = False

    def begin(self, play: ActaPlay) -> None:
        ship = require_ship(play.own(self.ship))
        play.require_phase(ship.side, MOVEMENT, END)
        _require_mobile(play.game, ship)
        note(play, play.change(ship, contact=None), stationary=False)
        if self.away:
            play.headline(f"{ship.name} leaves the table, and carries nobody with it")
            play.say("Anything in contact stays at the last point that the ship reached.")
            leave_behind(play, ship)
            return
        carried = [craft.name for craft in _carry(play, ship)]
        play.headline(
            f"{ship.name} moves, carrying {listed(carried) if 0 < len(carried) <= 3 else len(carried) or 'nobody'}"
        )
        for name in carried:
            play.say(f"{name} is carried along, however far that is, and takes {ship.name}'s heading.")
        if escorts := listed(flight.name for flight in escorts_of(play.game, ship) if not flight.foes):
            play.say(f"Its close escort keeps station: {escorts}.")
        if terrain := tidy(self.terrain or ""):
            each = ", each with its own CQ and Hull" if carried else ""
            play.say(f"Terrain: {terrain}. {listed([ship.name, *carried])} must test for it{each}.")


def _require_mobile(game: ActaGame, ship: Craft) -> None:
    if ship.is_station or ship.fate in ("hulk", "destroyed"):
        raise Refusal(f"{ship.name} is {'a station' if ship.in_play else ship.condition}, and cannot move.", "ACTA1")
    if host := host_of(game, ship):
        raise Refusal(f"{ship.name} is skin dancing, and goes where {host.name} goes. Report that ship's move.", "S40")
    if ship.dance == "failed" and not ship.is_adrift:
        raise Refusal(f"{ship.name} lost the rest of its move when it failed. It can move next turn.", "S36")


def _carry(play: ActaPlay, ship: Craft) -> list[Craft]:
    """Whoever moves with a ship, those who dance on its dancers included. The rest lose contact."""
    moving = [ship]
    for host in moving:
        for craft in touching(play.game, host):
            if craft.dance == "dancing" or play.setting("failed_is_carried") == "yes":
                moving.append(craft)
            else:
                play.change(craft, contact=None)
                play.say(f"{craft.name} failed its approach, so it is left where it was.")
    return moving[1:]


class Damage(Action, tag="acta.damage"):
    """Take a loss that was worked out at the table, after any armour."""

    ship: str
    damage: int
    crew: int = 0

    def begin(self, play: ActaPlay) -> Steps:
        ship = play.own(self.ship)
        if ship.is_stricken:
            raise Refusal(f"{ship.name} is {ship.condition}, and takes no more damage.", "ACTA10")
        crew = 0 if ship.crew is None else self.crew
        if min(self.damage, self.crew) < 0 or not (self.damage or crew):
            raise Refusal("Give at least 1 point that this unit can lose. To give points back, use /unit set.", "ACTA3")
        play.say("Stated at the table, so no armour or other defence is applied.")
        return [Harm(ship=ship.id, damage=self.damage, crew=crew)]


class Harm(Step, tag="acta.harm"):
    """Apply a stated loss."""

    ship: int
    damage: int
    crew: int

    def run(self, play: ActaPlay) -> Steps:
        ship = play[self.ship]
        if ship.is_flight:
            destroy(play, ship)
        else:
            suffer(play, ship, Loss(self.damage, self.crew))
        play.headline(f"{ship.name} {outcome(ship, play[ship.id])}")
        return aftermath(play, ship)


class CloseBlastDoors(Action, tag="acta.doors"):
    """Take the Special Action that saves Damage and Crew for the rest of the turn."""

    ship: str

    def begin(self, play: ActaPlay) -> None:
        ship = require_ship(play.own(self.ship))
        play.require_phase(ship.side, MOVEMENT)
        used = ship.turn.blast_doors or ship.turn.attempt_entry is not None or ship.dance != "none"
        if why := ship.barred or (ship.is_station and "it is a station") or (used and "it has had this turn's"):
            raise Refusal(f"{ship.name} can take no Special Action, because {why}.", "ACTA2")
        note(play, ship, blast_doors=True)
        play.headline(f"{ship.name} closes its blast doors")
        play.say(f"Until the turn ends, each point of Damage or Crew from an attack is saved on {BLAST_DOORS_SAVE}+.")


def repair_check(ship: Craft, extra: tuple[Modifier, ...] = ()) -> Check:
    """The damage control roll."""
    return Check(1, REPAIR_NEEDS, (*_repair_modifiers(ship), *extra))


def _repair_modifiers(ship: Craft) -> Iterator[Modifier]:
    yield Modifier(ship.cq, "Crew Quality")
    if ship.short_handed:
        yield Modifier(-2, "skeleton crew")
    if penalty := sum(effect.repair for effect in ship.effects):
        yield Modifier(-penalty, "criticals")


def repairable(game: ActaGame, ship: Craft) -> list[Critical]:
    """The criticals that damage control could try now, those that matter most first."""
    if not ship.in_play or _no_damage_control(game, ship):
        return []
    old = [critical for critical in ship.criticals if not critical.permanent and critical.turn < game.turn]
    return sorted(old, key=_harm, reverse=True)


def _harm(critical: Critical) -> tuple[int, ...]:
    effect = critical.effect
    return effect.adrift, len(critical.weapons), effect.no_actions, effect.unreliable, effect.attack_dice, effect.speed


def _no_damage_control(game: ActaGame, ship: Craft) -> str | None:
    if ship.turn.repair_entry is not None:
        return "has had its one try at damage control this turn"
    for critical in ship.criticals:
        if critical.effect.no_repair or (critical.effect.no_repair_this_turn and critical.turn == game.turn):
            return f"has no damage control, because of its critical, {critical.name}"
    return None


class Repair(Action, tag="acta.repair"):
    """Try damage control on one critical, by default the worst."""

    ship: str
    critical: str | None = None
    modifier: int = 0
    reason: str | None = None

    def begin(self, play: ActaPlay) -> Steps:
        ship = require_in_play(require_ship(play.own(self.ship)))
        play.require_phase(ship.side, END)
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
        return [Mend(ship=ship.id, critical=ship.criticals.index(chosen), extra=stated(self.modifier, self.reason))]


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
            play.headline(f"{ship.name} fails to repair a critical: {critical.name}", "failure")
