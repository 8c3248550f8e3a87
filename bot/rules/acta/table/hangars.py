"""Carried flights: launching and recovering them (AT11)."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.rules.acta.classes import CLASSES
from bot.rules.acta.contact import cut_ties, require_in_play, require_ship
from bot.rules.acta.flights import assign_escort
from bot.rules.acta.muster import enlist
from bot.rules.acta.state import ATTACK, END, MOVEMENT, ActaGame, ActaPlay, Extra, note, special_action_taken
from bot.rules.acta.table.filing import file, is_filing
from bot.rules.acta.table.orders import Order
from bot.rules.acta.table.scenarios import sits_out
from bot.rules.acta.table.space import afloat, base, is_afloat, put, range_of, require_afloat
from bot.rules.acta.tables import TABLES
from bot.rules.acta.ties import escorts_of
from bot.rules.acta.units import Craft
from bot.rules.core import (
    SETUP,
    Action,
    Candidate,
    Command,
    Draft,
    Option,
    Outlook,
    Refusal,
    Step,
    Steps,
    Units,
    fold,
    spelt,
)
from bot.rules.core.state import MAX_UNITS
from bot.rules.core.table.tabletop import is_deploying, table_of

DECK_REACH = 3
NONE = "none"
_OUT_AT_THE_START = "flight out at the start"
_FLIGHTS = [name for name, stats in CLASSES.items() if stats.kind == "flight"]


def hangar(ship: Craft) -> list[str]:
    """The class of each flight aboard, from what it `carries`: such as `4 Nial and 1 Flyer`."""
    berths: Counter[str] = Counter()
    for count, typed in re.findall(r"([0-9]{1,2})\s*x?\s+(\D+?)\s*(?:,|;|\band\b|$)", ship.stats.carries):
        word = fold(typed).removesuffix("s")
        if name := next((each for each in _FLIGHTS if word and word in fold(each)), None):
            berths[name] += int(count)
    return list((berths - Counter(ship.launched)).elements())


def require_berth(flight: Craft, ship: Craft) -> None:
    if flight.stats.name not in ship.launched:
        raise Refusal(f"{ship.name} has no empty berth for {flight.stats.name}. Choose a ship that has.", "AT11")


def deck_fault(game: ActaGame, ship: Craft) -> str | None:
    """Why it can launch or recover no more this turn."""
    scrambles = ship.acts("scramble")
    if not (ship.in_play and is_afloat(ship)) or sits_out(game, ship):
        return "it is not in action"
    if ship.turn.launches >= 1 + scrambles:
        return "its deck has been used"
    busy = not (scrambles or ship.turn.action_failed) and special_action_taken(game, ship)
    return "it has taken a Special Action" if busy else None


def _launch_fault(game: ActaGame, ship: Craft) -> str | None:
    if not hangar(ship):
        return "it has no flight aboard"
    return deck_fault(game, ship) or (f"a battle holds {MAX_UNITS} units" if len(game.units) >= MAX_UNITS else None)


def _is_starting(game: ActaGame) -> bool:
    """With loose phases and no scenario, play begins without set-up ever being closed."""
    return game.phase == SETUP and (game.strict or is_deploying(game))


class TakeOff(Step, tag="acta.take-off"):
    """A ship launches a flight if it can: astern, or as an escort. If it was `ordered` to and cannot, it says why."""

    ship: int
    flight: str | None = None
    escorts: bool = False
    ordered: bool = False

    def run(self, play: ActaPlay) -> None:
        game, ship = play.game, play.game.units.get(self.ship)
        if ship is None:
            return
        if why := _launch_fault(game, ship):
            if self.ordered:
                play.tell(f"{ship.name} cannot launch as it was ordered to, because {why}.")
            return
        aboard = hangar(ship)
        kind = self.flight if self.flight and self.flight in aboard else aboard[0]
        flight = self._flight(play, ship, kind)
        play.change(ship, launched=(*ship.launched, kind))
        if not _is_starting(game):
            note(play, ship, launches=ship.turn.launches + 1)
        astern = ship.at.ahead(-base(ship) - base(flight) - ship.turn.launches * 2 * base(flight))
        flight = put(play, flight, astern if table_of(game).box.holds(astern) else ship.at)
        if self.escorts and len(list(escorts_of(game, ship))) < TABLES.most_close_escorts:
            assign_escort(play, flight, ship)
        play.tell(f"{ship.name} launches {flight.name}.")

    def _flight(self, play: ActaPlay, ship: Craft, kind: str) -> Craft:
        for each in play.game.units.values():
            if each.aboard == ship.id and each.stats.name == kind:
                return play.change(each, fate="active", aboard=None)
        names = (f"{kind.split()[0]} {number}" for number in range(1, MAX_UNITS + 2))
        name = next(name for name in names if not play.game.named(name))
        return play.change(
            enlist(play, name, ship.party.side, CLASSES[kind].but(points=0)), player=ship.player, carried=True
        )


def recover(play: ActaPlay) -> None:
    """Flights that have come to land do so, if their ships can take them."""
    for flight in afloat(play.game):
        mission = flight.mission
        ship = play.game.units.get(mission.target or 0) if mission and mission.task == "land" else None
        if not ship or flight.foes or flight.stats.name not in ship.launched or deck_fault(play.game, ship):
            continue
        if range_of(flight, ship) <= DECK_REACH:
            empty = list(ship.launched)
            empty.remove(flight.stats.name)
            note(play, play.change(ship, launched=tuple(empty)), launches=2)
            cut_ties(play, flight)
            play.change(flight, fate="withdrawn", aboard=ship.id, mission=None, pose=None, trail=())
            play.tell(f"{ship.name} recovers {flight.name}.")


def _aboard(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    for name, count in Counter(hangar(draft.subject) if draft.subject else ()).items():
        yield Candidate(name, f"{count} aboard")
    yield Candidate(NONE, label="Launch nothing this turn")


class Launch(Action, tag="acta.launch"):
    """Launch a flight: in set-up, in the End phase, or by an order filed before it."""

    command = Command("acta launch", "On a table: launch one of a ship's flights, or hold them back.")
    phases, where, sealable = (SETUP, END), "table", True

    ship: Annotated[str, Option("Your ship", Units("own", lambda craft: craft.in_play and craft.stats.carries))]
    flight: Annotated[str | None, Option("Its class, or none; the first aboard by default", _aboard, step=True)] = None
    escort: Annotated[bool, Option("Launch it as the ship's close escort")] = False

    def begin(self, play: ActaPlay) -> Steps:
        game, ship = play.game, require_afloat(require_in_play(require_ship(play.own(self.ship))))
        starting = _is_starting(game)
        filing = is_filing(game) and not starting
        if not starting:
            play.require_phase(ship.side, *((MOVEMENT, ATTACK) if filing else self.phases))
        if not (aboard := hangar(ship)):
            raise Refusal(f"{ship.name} has no flight aboard. Choose a ship that has.", "AT11")
        if why := None if starting else deck_fault(game, ship):
            raise Refusal(f"{ship.name} can launch nothing this turn, because {why}.", "AT11")
        if len(game.units) >= MAX_UNITS:
            raise Refusal(f"A battle holds {MAX_UNITS} units, so there is no room for another flight.", "T8")
        kind = spelt(self.flight, (*dict.fromkeys(aboard), NONE), "flight") if self.flight else aboard[0]
        if filing:
            text = f"{ship.name} launches {kind}{' as its escort' * self.escort}"
            file(
                play,
                Order(kind="launch", craft=ship.id, text=text, choice=kind, target=ship.id if self.escort else None),
            )
            return None
        if kind == NONE:
            raise Refusal("Nothing is launched now unless you say so. Name a flight, or do nothing.", "AT11")
        if starting:
            play.require_unspent(ship, _OUT_AT_THE_START, f"{ship.name} may start with only one flight out.", "AT11")
            play.spend(ship, _OUT_AT_THE_START)
        play.headline(f"{ship.name} launches a flight")
        return [TakeOff(ship=ship.id, flight=kind, escorts=self.escort)]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        return Outlook("" if steps else "filed for the End phase")

    def belongs(self, game: ActaGame) -> bool:
        return game.phase == END
