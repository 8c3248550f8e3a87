"""A battle as a whole: its phases, and what it remembers besides its craft."""

from bot.rules.acta.records import Aid, Sighting
from bot.rules.acta.table.orders import Order
from bot.rules.acta.units import Craft
from bot.rules.core import Game, Model, Play

MOVE = "move"  # what a craft uses up by moving on a table
SCOUTING = "scouting"  # what a Scout uses up for the turn
INITIATIVE, MOVEMENT, ATTACK, END = "initiative", "movement", "attack", "end"


class Initiative(Model):
    """Each side's standing bonus, who won this turn, who moves `first`, and who is `up` since log entry `handed`."""

    bonuses: dict[int, int] = {}
    winner: int | None = None
    first: int | None = None
    up: int | None = None
    handed: int = 0
    flights_last: bool = False


class Extra(Model):
    """What the battle remembers besides its craft. `contacts` counts them, so that their order is known.

    `orders` are sealed until they are `revealed`.
    """

    initiative: Initiative = Initiative()
    contacts: int = 0
    orders: tuple[Order, ...] = ()
    revealed: bool = False


ActaGame = Game[Craft, Extra]
ActaPlay = Play[Craft, Extra]


def note(play: ActaPlay, craft: Craft, **changes: object) -> Craft:
    """Record something that lasts until the turn ends."""
    return play.change(craft, turn=play[craft.id].turn.but(**changes))


def note_wreck(play: ActaPlay, craft: Craft, **changes: object) -> Craft:
    return play.change(craft, wreck=play[craft.id].wreck.but(**changes))


def special_action_taken(game: ActaGame, craft: Craft) -> str | None:
    """What a craft has spent this turn's Special Action on, if anything."""
    taken = {
        "close blast doors": craft.turn.blast_doors,
        "skin dance": craft.turn.attempt_entry is not None or craft.dance != "none",
        "scout": game.spent(craft, SCOUTING),
        f"try {craft.turn.action}": craft.turn.action,
    }
    return next((f"it has used this turn's to {what}" for what, used in taken.items() if used), None)


def sighting_of(attacker: Craft, target: Craft, aid: Aid) -> Sighting | None:
    return next((seen for seen in target.turn.sightings if (seen.side, seen.aid) == (attacker.side, aid)), None)


def by_sides(game: ActaGame) -> bool:
    """Whether each side moves all its ships at once, and files its fire (AT3)."""
    return game.table is not None and game.strict and game.settings["activation"] == "sides"
