"""What players report from the table: moves and damage."""

from typing import Annotated

from bot.rules.acta.classes import MAX_TRACK
from bot.rules.acta.contact import cut_ties, destroy, require_ship
from bot.rules.acta.criticals import Loss
from bot.rules.acta.damage import outcome, suffer
from bot.rules.acta.explosions import aftermath
from bot.rules.acta.state import END, MOVEMENT, ActaGame, ActaPlay, note
from bot.rules.acta.ties import escorts_of, host_of, touching
from bot.rules.acta.units import Craft, OwnShip, is_whole
from bot.rules.core import Action, Command, Option, Refusal, Step, Steps, Units, listed, tidy


class Moved(Action, tag="acta.moved"):
    """Say that a ship has moved, perhaps through `terrain` or `away` from the table, and learn who goes with it."""

    command = Command("acta moved", "Say that a ship has moved, and see who is carried along.")
    phases, where = (MOVEMENT, END), "stated"

    ship: OwnShip
    terrain: Annotated[str | None, Option("Any terrain that it entered, such as asteroids")] = None
    away: Annotated[bool, Option("It jumped or left the table")] = False

    def begin(self, play: ActaPlay) -> None:
        ship = require_ship(play.own(self.ship))
        play.require_phase(ship.side, *self.phases)
        require_mobile(play.game, ship)
        note(play, play.change(ship, contact=None), stationary=False)
        play.spend(play[ship.id], _move_in(play.game))
        if self.away:
            leave_table(play, ship)
            return
        carried = [craft.name for craft in carry(play, ship)]
        play.headline(
            f"{ship.name} moves, carrying {listed(carried) if 0 < len(carried) <= 3 else len(carried) or 'nobody'}"
        )
        for name in carried:
            play.say(f"{name} is carried along, however far that is, and takes {ship.name}'s heading.")
        free = (flight for flight in escorts_of(play.game, ship) if not flight.foes and flight.dance == "none")
        if escorts := listed(flight.name for flight in free):
            play.say(f"Its close escort keeps station: {escorts}.")
        if terrain := tidy(self.terrain or ""):
            each = ", each with its own CQ and Hull" if carried else ""
            play.say(f"Terrain: {terrain}. {listed([ship.name, *carried])} must test for it{each}.")

    def belongs(self, game: ActaGame) -> bool:
        """In the End phase, only a ship that is adrift has a move to make. One that has moved may say so again."""
        if game.spent(game.find(self.ship), _move_in(game)):
            return False
        return game.phase == MOVEMENT or (game.phase == END and game.find(self.ship).is_adrift)


def leave_table(play: ActaPlay, ship: Craft) -> None:
    """A wreck that drifts off is lost all the same, so it does not count as withdrawn."""
    alone = ", and carries nobody with it" if touching(play.game, ship) else ""
    cut_ties(play, ship)
    if ship.in_play:
        play.change(ship, fate="withdrawn")
    play.headline(f"{ship.name} leaves the table{alone}", tells=[ship])
    play.say("It is out of the fight. Its escorts, and anything in contact, stay at the last point that it reached.")


def require_mobile(game: ActaGame, ship: Craft) -> None:
    if ship.is_station or ship.is_hulk_or_gone:
        raise Refusal(f"{ship.name} is {'a station' if ship.in_play else ship.condition}, and cannot move.", "ACTA1")
    if host := host_of(game, ship):
        raise Refusal(f"{ship.name} is skin dancing, and goes where {host.name} goes. Move that ship.", "S40")
    if ship.dance == "failed" and not ship.is_adrift:
        raise Refusal(f"{ship.name} lost the rest of its move when it failed. It can move next turn.", "S36")


def carry(play: ActaPlay, ship: Craft) -> list[Craft]:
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

    command = Command("acta damage", "Take damage that was worked out at the table.")
    edit = "record"

    ship: Annotated[str, Option("Your craft", Units("own", is_whole))]
    damage: Annotated[int, Option("Damage lost, after any armour", most=MAX_TRACK)]
    crew: Annotated[int, Option("Crew lost", most=MAX_TRACK)] = 0

    def begin(self, play: ActaPlay) -> Steps:
        ship = play.own(self.ship)
        if not ship.can_be_attacked:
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
        play.headline(f"{ship.name} {outcome(ship, play[ship.id])}", tells=[ship])
        return aftermath(play, ship)


def _move_in(game: ActaGame) -> str:
    return f"move in {game.phase}"
