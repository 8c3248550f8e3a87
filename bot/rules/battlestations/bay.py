"""Actions in and around the bay: boarding, launching, stowing and repairs."""

from typing import Annotated

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import (
    CheckedAction,
    CrewAction,
    at_controls,
    find,
    inside_ship,
    involve_fighter,
    mark,
    require_status,
)
from bot.rules.battlestations.aims import AT_HAND
from bot.rules.battlestations.attempts import Result
from bot.rules.battlestations.places import berth, change_bay, fighter_of, has_room, occupants, seat
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Fighter, Ship, Use, get
from bot.rules.core import Command, Option, Refusal, Steps, listed

LAUNCH_POWER = 2


class Board(CrewAction, tag="battlestations.board"):
    """Get into a fighter that is in the bay, or docked."""

    command = Command("fighter board", "Get into a fighter. Automatic, but it takes the action.")
    title = "Board Fighter"

    craft: Annotated[str, Option("A fighter in the bay, or docked", AT_HAND)]

    def is_exclusive(self, play: BayPlay, fighter: Fighter) -> bool:
        return False

    def act(self, play: BayPlay, crew: Crew) -> None:
        if seated := fighter_of(play.game, crew):
            raise Refusal(f"{crew.name} is already in {seated.name}. Get out with /fighter disembark.", "F9")
        if crew.aboard is None:
            raise Refusal(f"{crew.name} is spacewalking. A pilot can pick them up with /fighter rescue.", "F34")
        fighter = _within_reach(play, crew, self.craft)
        require_status(fighter, "bay", "docked", advice="Bring it to a bay with /fighter stow.", rule="F40")
        require_room(play.game, fighter, crew)
        seat(play, crew, fighter)
        play.headline(f"{crew.name} boards {fighter.name}")
        play.say(f"No roll, but it takes {crew.name}'s action this phase.")


class Disembark(CrewAction, tag="battlestations.disembark"):
    """Get out of a fighter, into the starship that it is in or docked with."""

    command = Command("fighter disembark", "Get out of a fighter that is in a bay or docked. Automatic.")
    title = "Disembark"
    usefulness = 0.02

    def is_exclusive(self, play: BayPlay, fighter: Fighter) -> bool:
        return play.game.settings["disembark_together"] == "no"

    def act(self, play: BayPlay, crew: Crew) -> None:
        if (fighter := fighter_of(play.game, crew)) is None:
            raise Refusal(f"{crew.name} is not in a fighter, so there is nothing to leave.", "F9")
        require_status(fighter, "bay", "docked", advice="First use /fighter land or /fighter dock.", rule="F33")
        ship = get(play.game, fighter.ship, Ship)
        seat(play, crew, ship)
        play.headline(f"{crew.name} leaves {fighter.name} for {ship.name}")
        play.say(f"No roll, but it takes {crew.name}'s action this phase.")


class Launch(CheckedAction, tag="battlestations.launch"):
    """Fly out of the bay."""

    command = Command("fighter launch", "Launch from the bay: Piloting 11, for 2 Guns power, once a round.")
    title = "Fighter Launch"

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter = at_controls(play.game, crew)
        require_status(fighter, "bay", advice="Only a fighter in a bay can launch.", rule="F8")
        ship = get(play.game, fighter.ship, Ship)
        bay = ship.bay_of(fighter)
        _once_a_round(play, fighter, ship, bay, "launch", "F6")
        if (state := ship.bays[bay].state) != "whole":
            advice = "Mend it with /fighter repair-bay." if state == "broken" else "It is beyond repair."
            raise Refusal(f"{ship.bay_name(bay)} is {state}, so nothing can launch from it. {advice}", "F8")
        if ship.guns < LAUNCH_POWER:
            message = f"A launch takes {LAUNCH_POWER} Guns power, and {ship.name} has {ship.guns}."
            raise Refusal(f"{message} Enter new power with /fighter ship.", "F7")
        play.change(ship, guns=ship.guns - LAUNCH_POWER)
        return self.attempt(checks.launch(play.game, crew), Launched(fighter=fighter.id))


class Launched(Result, tag="battlestations.launched"):
    """A fighter leaves the bay, or stays."""

    fighter: int

    def passed(self, play: BayPlay, success: int) -> None:
        fighter = get(play.game, self.fighter, Fighter)
        ship = get(play.game, fighter.ship, Ship)
        berth(play, fighter, "flying")
        mark(play, fighter, launched_from(ship))
        play.headline(f"{fighter.name} launches from {ship.name}", "success")
        play.say(f"It is at {ship.at}, and may take its free hex with /fighter fly.")
        play.shows_chart = True

    def failed(self, play: BayPlay) -> None:
        fighter = get(play.game, self.fighter, Fighter)
        ship = get(play.game, fighter.ship, Ship)
        play.headline(f"{fighter.name} fails to launch", "failure")
        if play.setting("failed_launch_spends") == "no":
            play.change(ship, guns=ship.guns + LAUNCH_POWER)
            play.say("The Guns power is kept. This bay can try again next round.")
        else:
            play.say("The Guns power is spent. This bay can try again next round.")


class Stow(CheckedAction, tag="battlestations.stow"):
    """Move an empty fighter from its bay to cargo, or back."""

    command = Command("fighter stow", "Move a fighter from bay to cargo, or back: Engineering 11, once a round.")
    title = "Move Fighter to Cargo"
    usefulness = 0.2

    craft: Annotated[str, Option("An empty fighter", AT_HAND)]
    remote: Annotated[bool, Option("Done from another module, at −3")] = False

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        ship = play.involve(inside_ship(play.game, crew))
        fighter = _within_reach(play, crew, self.craft)
        require_status(fighter, "bay", "cargo", advice="It must land in a bay first.", rule="F40")
        if fighter.seats:
            aboard = listed(other.name for other in occupants(play.game, fighter))
            raise Refusal(f"{fighter.name} must be empty. First {aboard} must use /fighter disembark.", "F40")
        bays = [ship.bay_of(fighter)] if fighter.status == "bay" else ship.free_bays()
        if not bays:
            raise Refusal(f"{ship.name} has no empty bay. Launch or stow the fighter that is in one.", "F11")
        bay = min(bays, key=lambda number: used_this_round(play.game, ship, number, "move") is not None)
        _once_a_round(play, fighter, ship, bay, "move", "F40")
        return self.attempt(checks.stow(play.game, crew, self.remote), Stowed(fighter=fighter.id, bay=bay))


class Stowed(Result, tag="battlestations.stowed"):
    """A fighter changes places between a bay and cargo, or does not."""

    fighter: int
    bay: int

    def passed(self, play: BayPlay, success: int) -> None:
        fighter = get(play.game, self.fighter, Fighter)
        ship, inward = get(play.game, fighter.ship, Ship), fighter.status == "bay"
        berth(play, fighter, "cargo" if inward else "bay", ship, self.bay)
        play.headline(f"{fighter.name} is moved to {'cargo' if inward else ship.bay_name(self.bay)}", "success")

    def failed(self, play: BayPlay) -> None:
        play.headline(f"{play[self.fighter].name} will not budge", "failure")
        play.say("This bay can try again next round.")


class Repair(CheckedAction, tag="battlestations.repair"):
    """Remove all damage from a fighter in the bay."""

    command = Command("fighter repair", "Remove all of a fighter's damage: Engineering 11.")
    title = "Repair Fighter"

    craft: Annotated[str, Option("A damaged fighter in the bay", AT_HAND)]

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        inside_ship(play.game, crew)
        fighter = _within_reach(play, crew, self.craft)
        require_status(fighter, "bay", advice="A full repair needs it in a bay.", rule="F39")
        _require_damage(fighter, "F39")
        return self.attempt(checks.repair(play.game, crew), Repaired(fighter=fighter.id, levels=fighter.damage))


class Patch(CheckedAction, tag="battlestations.patch"):
    """Remove one level of damage from the fighter that one is in."""

    command = Command("fighter patch", "Remove one damage level in flight: Engineering 11.")
    title = "Inflight Repairs"

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter = at_controls(play.game, crew)
        require_status(fighter, "flying", "docked", advice="Remove all its damage with /fighter repair.", rule="F38")
        _require_damage(fighter, "F38")
        return self.attempt(checks.patch(play.game, crew), Repaired(fighter=fighter.id, levels=1))


class Repaired(Result, tag="battlestations.repaired"):
    """A fighter loses some levels of damage, or keeps them."""

    fighter: int
    levels: int

    def passed(self, play: BayPlay, success: int) -> None:
        fighter = get(play.game, self.fighter, Fighter)
        left = play.change(fighter, damage=fighter.damage - self.levels).damage
        play.headline(f"{fighter.name} is {f'patched to damage level {left}' if left else 'fully repaired'}", "success")

    def failed(self, play: BayPlay) -> None:
        play.headline(f"The repair to {play[self.fighter].name} fails", "failure")


class RepairBay(CheckedAction, tag="battlestations.repair-bay"):
    """Mend a broken Fighter Bay module. Of several, one with a fighter in it comes first."""

    command = Command("fighter repair-bay", "Mend a broken Fighter Bay: Engineering 11.")
    title = "Repair Module"

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        ship = play.involve(inside_ship(play.game, crew))
        broken = [number for number, bay in enumerate(ship.bays) if bay.state == "broken"]
        if not broken:
            slagged = any(bay.state == "slagged" for bay in ship.bays)
            advice = "A slagged one is beyond repair." if slagged else "Record a hit on one with /fighter ship."
            raise Refusal(f"{ship.name} has no broken bay. {advice}", "F39")
        bay = min(broken, key=lambda number: ship.bays[number].holds is None)
        return self.attempt(checks.repair_bay(play.game, crew), BayRepaired(ship=ship.id, bay=bay))


class BayRepaired(Result, tag="battlestations.bay-repaired"):
    """A bay is whole again, or still broken."""

    ship: int
    bay: int

    def passed(self, play: BayPlay, success: int) -> None:
        ship = get(play.game, self.ship, Ship)
        change_bay(play, ship, self.bay, state="whole")
        play.headline(f"{ship.bay_name(self.bay)} is repaired", "success")

    def failed(self, play: BayPlay) -> None:
        play.headline(f"{get(play.game, self.ship, Ship).bay_name(self.bay)} is still broken", "failure")


def launched_from(ship: Ship) -> str:
    """The mark on a fighter that left this starship's bay in the present phase."""
    return f"launched from {ship.id}"


def used_this_round(game: BayGame, ship: Ship, bay: int, what: str) -> Use | None:
    use = ship.bays[bay].used.get(what)
    return use if use and use.when == game.turn else None


def require_room(game: BayGame, fighter: Fighter, crew: Crew) -> None:
    if not has_room(game, fighter, crew):
        aboard = listed(other.name for other in occupants(game, fighter) if other.id != crew.id)
        rule = "It holds two people, or one in power armour, so someone must get out first."
        raise Refusal(f"{fighter.name} has no room for {crew.name} beside {aboard}. {rule}", "F36")


def _once_a_round(play: BayPlay, fighter: Fighter, ship: Ship, bay: int, what: str, rule: str) -> None:
    """Both the bay and the fighter have one try, so that neither gets a second through the other."""
    if use := used_this_round(play.game, ship, bay, what):
        message = f"{ship.bay_name(bay)} has had this round's one try at a {what}. Try again in the next round."
        raise Refusal(message, rule, entry=use.entry)
    again = f"{fighter.name} has had this round's one try at a {what}, in any bay. Try again in the next round."
    play.require_unspent(fighter, what, again, rule)
    play.spend(fighter, what)
    now = Use(when=play.game.turn, entry=play.context.serial)
    change_bay(play, ship, bay, used=ship.bays[bay].used | {what: now})


def _within_reach(play: BayPlay, crew: Crew, typed: str) -> Fighter:
    """A fighter of the character's own side, in or on the starship that they are inside."""
    fighter, ship = involve_fighter(play, find(play.game, typed, Fighter)), inside_ship(play.game, crew)
    require_status(fighter, "bay", "cargo", "docked", advice=f"Choose a fighter aboard {ship.name}.", rule="BS4")
    if fighter.ship != ship.id:
        raise Refusal(f"{fighter.name} is not aboard {ship.name}, where {crew.name} is. Choose one that is.", "BS4")
    if fighter.side != crew.side:
        raise Refusal(f"{fighter.name} is an enemy's. If it is captured, a GM changes its side with /gm set.", "BS5")
    return fighter


def _require_damage(fighter: Fighter, rule: str) -> None:
    if not fighter.damage:
        raise Refusal(f"{fighter.name} has no damage to repair. Choose another action.", rule)
