"""Meeting something in its hex: landing, docking, picking up a spacewalker, and boarding by ramming."""

from typing import Annotated

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import (
    CheckedAction,
    CrewAction,
    at_controls,
    find,
    in_flight,
    require_enemy,
    require_present,
    require_same_hex,
    require_status,
    used_this_phase,
)
from bot.rules.battlestations.aims import SPACEWALKERS, STARSHIPS
from bot.rules.battlestations.attempts import DODGE, Attempt, Result, dodge_choices
from bot.rules.battlestations.bay import launched_from, require_room
from bot.rules.battlestations.checks import Trial
from bot.rules.battlestations.harm import Damage
from bot.rules.battlestations.places import berth, seat, wreck
from bot.rules.battlestations.units import BayPlay, Crew, Fighter, Ship, get
from bot.rules.core import Ask, Command, Option, Question, Refusal, Steps, listed

_SLOWER = "Wait for the starship to slow or steady."


class Land(CheckedAction, tag="battlestations.land"):
    """Land in a friendly starship's empty bay."""

    command = Command("fighter land", "Land in a friendly bay: Piloting against the starship's speed + OOC.")
    title = "Land in Fighter Bay"
    usefulness = 0.1

    ship: Annotated[str, Option("A starship in the same hex", STARSHIPS)]

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter, ship = _approach(play, crew, self.ship)
        if ship.side != crew.side:
            raise Refusal(f"{ship.name} is an enemy, and will not open its bay. Use /fighter dock.", "F27")
        if not (bays := [bay for bay in ship.free_bays() if ship.bays[bay].state == "whole"]):
            raise Refusal(f"{ship.name} has no bay that is both whole and empty. Use /fighter dock.", "F27")
        landed = Landed(fighter=fighter.id, ship=ship.id, bay=bays[0])
        return self.attempt(checks.land(play.game, crew, ship), landed, _SLOWER)


class Landed(Result, tag="battlestations.landed"):
    """A fighter is in the bay, or has struck its edge."""

    fighter: int
    ship: int
    bay: int

    def passed(self, play: BayPlay, success: int) -> None:
        fighter, ship = get(play.game, self.fighter, Fighter), get(play.game, self.ship, Ship)
        berth(play, fighter, "bay", ship, self.bay)
        play.headline(f"{fighter.name} lands in {ship.bay_name(self.bay)}", "success")

    def failed(self, play: BayPlay) -> Steps:
        return [Damage(fighter=self.fighter, cause=f"{play[self.fighter].name} botches the landing", wounds=False)]


class Dock(CheckedAction, tag="battlestations.dock"):
    """Clamp on to any starship."""

    command = Command("fighter dock", "Dock with a starship: Piloting against its speed + OOC + 3. An enemy may dodge.")
    title = "Dock with Starship"
    usefulness = 0.1

    ship: Annotated[str, Option("A starship in the same hex", STARSHIPS)]

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter, ship = _approach(play, crew, self.ship)
        return self.attempt(checks.dock(play.game, crew, ship), Closed(fighter=fighter.id, ship=ship.id), _SLOWER)


class Closed(Result, tag="battlestations.closed"):
    """A fighter has come alongside a starship, or has struck it."""

    fighter: int
    ship: int

    def passed(self, play: BayPlay, success: int) -> Steps:
        fighter, ship = play[self.fighter], get(play.game, self.ship, Ship)
        then = Evaded(fighter=fighter.id, target=ship.id)
        if ship.side == fighter.side:
            return [then]
        return [OfferDodge(trial=checks.dodge_docking(play.game, ship, success), then=then)]

    def failed(self, play: BayPlay) -> Steps:
        return [Damage(fighter=self.fighter, cause=f"{play[self.fighter].name} botches the docking", wounds=False)]


class Evaded(Result, tag="battlestations.evaded"):
    """A starship or a spacewalker gets away from a fighter, or else is docked with."""

    fighter: int
    target: int

    def passed(self, play: BayPlay, success: int) -> None:
        play.headline(f"{play[self.target].name} dodges {play[self.fighter].name}", "failure")
        play.say(f"{play[self.fighter].name} is unharmed, and still in the hex.")

    def failed(self, play: BayPlay) -> None:
        fighter, target = get(play.game, self.fighter, Fighter), play[self.target]
        if isinstance(target, Ship):
            berth(play, fighter, "docked", target)
            play.headline(f"{fighter.name} docks with {target.name}", "success")
            play.say("It moves with the starship. Its crew may /fighter disembark, or /fighter undock.")
        else:
            seat(play, get(play.game, self.target, Crew), fighter)
            play.headline(f"{fighter.name} picks up {target.name}", "success")


class OfferDodge(Question, tag="battlestations.offer-dodge"):
    """An enemy that a fighter is about to dock with may try to get away."""

    trial: Trial
    then: Evaded

    def ask(self, play: BayPlay) -> Ask | None:
        if not self.trial.chance:
            return None
        fighter, target = play[self.then.fighter], play[self.then.target]
        verb, topic = ("dock with", "docking") if isinstance(target, Ship) else ("pick up", "capture")
        play.headline(f"{fighter.name} is about to {verb} {target.name}")
        return Ask(
            party=target.party,
            text=f"{fighter.name} is about to {verb} {target.name}.",
            choices=dodge_choices(self.trial, "to get away. Failing costs nothing.", f"{fighter.name} succeeds."),
            cautious=DODGE,
            topic=topic,
            subject=target.id,
        )

    def answered(self, play: BayPlay, choice: str) -> Steps:
        return [Attempt(trial=self.trial, then=self.then) if choice == DODGE else self.then]

    def run(self, play: BayPlay) -> Steps:
        best = 12 + self.trial.check.bonus
        play.tell(f"No dodge: it needs {self.trial.need}, and {play[self.then.target].name} can reach {best}.")
        return [self.then]


class Undock(CrewAction, tag="battlestations.undock"):
    """Cast off from a starship."""

    command = Command("fighter undock", "Cast off from a starship. Automatic.")
    title = "Undock"
    usefulness = 0.1

    def act(self, play: BayPlay, crew: Crew) -> None:
        fighter = at_controls(play.game, crew)
        require_status(fighter, "docked", advice="Only a docked fighter can undock.", rule="F33")
        ship = get(play.game, fighter.ship, Ship)
        berth(play, fighter, "flying")
        play.headline(f"{fighter.name} casts off from {ship.name}")
        play.say(f"No roll and no power, but it takes {crew.name}'s action this phase.")


class Rescue(CheckedAction, tag="battlestations.rescue"):
    """Pick up a spacewalker, willing or not."""

    command = Command("fighter rescue", "Pick up a spacewalker: Piloting 8.")
    title = "Dock with Spacewalker"

    spacewalker: Annotated[str, Option("Someone adrift in the same hex", SPACEWALKERS)]

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter, walker = in_flight(play.game, crew), play.involve(find(play.game, self.spacewalker, Crew))
        if walker.aboard is not None:
            raise Refusal(f"{walker.name} is aboard {play[walker.aboard].name}. Choose a spacewalker.", "F34")
        require_same_hex(play.game, fighter, walker, "F34")
        require_room(play.game, fighter, walker)
        return self.attempt(checks.rescue(play.game, crew), Reached(fighter=fighter.id, spacewalker=walker.id))


class Reached(Result, tag="battlestations.reached"):
    """A fighter has come alongside a spacewalker, or has drifted past."""

    fighter: int
    spacewalker: int

    def passed(self, play: BayPlay, success: int) -> Steps:
        walker = get(play.game, self.spacewalker, Crew)
        then = Evaded(fighter=self.fighter, target=walker.id)
        if walker.side == play[self.fighter].side or walker.status != "active":
            return [then]
        return [OfferDodge(trial=checks.dodge_rescue(play.game, walker), then=then)]

    def failed(self, play: BayPlay) -> None:
        play.headline(f"{play[self.fighter].name} drifts past {play[self.spacewalker].name}", "failure")


class Assault(CheckedAction, tag="battlestations.assault"):
    """Use the fighter as a boarding missile."""

    command = Command(
        "fighter assault", "Spend the fighter as a boarding missile: Piloting against the starship's speed."
    )
    title = "Boarding Missile"
    usefulness = 0.05

    ship: Annotated[str, Option("A starship in the same hex", STARSHIPS)]

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter, ship = _approach(play, crew, self.ship)
        require_enemy(crew, ship)
        return self.attempt(checks.assault(play.game, crew, ship), Rammed(fighter=fighter.id, ship=ship.id), _SLOWER)


class Rammed(Result, tag="battlestations.rammed"):
    """A fighter is spent to put its occupants aboard, or misses."""

    fighter: int
    ship: int

    def passed(self, play: BayPlay, success: int) -> None:
        fighter, ship = get(play.game, self.fighter, Fighter), get(play.game, self.ship, Ship)
        wreck(play, fighter, into=ship)
        play.headline(f"{fighter.name} smashes into {ship.name}: boarders away", "success")
        boarders = listed(play[crew].name for crew in fighter.seats)
        play.tell(f"Aboard and unhurt: {boarders}. Roll where they arrive at the table. {fighter.name} is destroyed.")

    def failed(self, play: BayPlay) -> None:
        play.headline(f"{play[self.fighter].name} overshoots {play[self.ship].name}, unharmed", "failure")


def _approach(play: BayPlay, crew: Crew, typed: str) -> tuple[Fighter, Ship]:
    fighter, ship = in_flight(play.game, crew), play.involve(find(play.game, typed, Ship))
    require_present(play.game, ship)
    require_same_hex(play.game, fighter, ship, "F25")
    if used_this_phase(play.game, fighter, launched_from(ship)):
        raise Refusal(f"{fighter.name} launched from {ship.name} this phase. It can return in the next.", "F10")
    return fighter, ship
