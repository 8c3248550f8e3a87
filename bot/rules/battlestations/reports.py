"""What players report of a starship from the table."""

from typing import Annotated

from bot.rules.battlestations.acting import find, involve_fighter, require_present
from bot.rules.battlestations.aims import OWN_SHIPS
from bot.rules.battlestations.fields import given, level
from bot.rules.battlestations.harm import Damage
from bot.rules.battlestations.places import change_bay
from bot.rules.battlestations.units import MOST_BAYS, BayPlay, BayState, Fighter, Ship, get
from bot.rules.core import Action, Command, Hex, Option, Refusal, Steps, plural


class UpdateShip(Action, tag="battlestations.update-ship"):
    """Record what changed at the table. A hit that breaks a bay damages the fighter in it."""

    command = Command("fighter ship", "Record what changed for a starship at the table.")
    edit = "record"

    ship: Annotated[str, Option("One of your starships", OWN_SHIPS)]
    at: Annotated[str | None, Option("Its hex, as column,row, such as 5,3")] = None
    speed: Annotated[int | None, level("Its speed now")] = None
    ooc: Annotated[int | None, level("How far out of control it is")] = None
    guns: Annotated[int | None, level("Its Guns power now")] = None
    shields: Annotated[int | None, level("Its Shields power now")] = None
    bay: Annotated[BayState | None, Option("Breaking a bay also damages the fighter in it")] = None
    bay_number: Annotated[int, Option("Which bay, if it has several", least=1, most=MOST_BAYS)] = 1

    def begin(self, play: BayPlay) -> Steps:
        ship = find(play.game, self.ship, Ship)
        play.command(play.involve(ship))
        require_present(play.game, ship)
        moved = {} if self.at is None else {"at": Hex.parse(self.at)}
        changes = moved | given(self, "speed", "ooc", "guns", "shields")
        play.shows_chart |= bool(moved)
        if not changes and self.bay is None:
            raise Refusal("Say what changed: give at, speed, ooc, guns, shields or bay.", "BS3")
        play.change(ship, **changes)
        stated = [f"{name} {value}" for name, value in (changes | {"bay": self.bay}).items() if value is not None]
        play.headline(f"{ship.name}: {', '.join(stated)}")
        play.say("Recorded from the table.")
        return self._set_bay(play, ship, self.bay) if self.bay else None

    def _set_bay(self, play: BayPlay, ship: Ship, state: BayState) -> Steps:
        if not 1 <= self.bay_number <= len(ship.bays):
            raise Refusal(f"{ship.name} has {plural(len(ship.bays), 'bay')}, so there is no bay {self.bay_number}.")
        number = self.bay_number - 1
        bay = ship.bays[number]
        change_bay(play, ship, number, state=state)
        if bay.holds is None or state in {"whole", bay.state} or bay.state == "slagged":
            return None
        fighter = involve_fighter(play, get(play.game, bay.holds, Fighter))
        cause = f"{ship.bay_name(number)} is {state} with {fighter.name} in it"
        return [Damage(fighter=fighter.id, cause=cause, wounds=False)]
