"""Adding ships."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.bfg.fields import parse_criticals, squadron_named
from bot.rules.bfg.stats import STATS, ShipClass, Size, read_stats
from bot.rules.bfg.table.arrivals import Station, arrive
from bot.rules.bfg.tables import TABLES
from bot.rules.bfg.units import MAX_LEADERSHIP, Fleets, GothicPlay, Ship, members
from bot.rules.bfg.views import altered, stat_line
from bot.rules.core import (
    MAX_POINTS,
    Action,
    Candidate,
    Classes,
    Command,
    Count,
    Draft,
    NewName,
    Option,
    Refusal,
    Side,
    Step,
    Steps,
    listed,
    plural,
)

CUSTOM = "custom"
DEFENCE_LEADERSHIP = 7
_ESSENTIAL = ("size", "hits", "speed", "armour")


def launch(play: GothicPlay, name: str, side: int, stats: ShipClass, leadership: int) -> Ship:
    """Put an undamaged ship on the table."""
    return play.put(Ship(id=play.new_id(), name=name, side=side, stats=stats, hits=stats.hits, leadership=leadership))


def _stat(about: str) -> Option:
    return Option(about, most=360)  # the rules know each stat's own bounds, and say them


def _squadrons(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    ships = filter(draft.chooser.commands, draft.game.units.values())
    return map(Candidate, dict.fromkeys(ship.squadron for ship in ships if ship.squadron))


class AddShips(Action, tag="bfg.add"):
    """Add `count` ships of a class, given whole or by name.

    Its stats override the class or stand in for one; a file gives them as text, in `stats`. `hits_left` and
    `criticals` are damage carried in from an earlier battle.
    """

    command = Command("bfg add", "Add a ship, or several, from a class or from stats.")
    edit = "muster"

    name: NewName
    ship_class: Annotated[
        ShipClass | str | None,
        Option("Its class; with none, give size, hits, speed and armour", Classes(), name="class"),
    ] = None
    side: Side = None
    leadership: Annotated[int | None, Option("Rolled if left out", least=1, most=MAX_LEADERSHIP)] = None
    count: Count = 1
    squadron: Annotated[
        str | None, Option("A squadron to form or join; it shares Leadership and orders", _squadrons)
    ] = None
    size: Annotated[Size | None, Option("Its size, for ramming and gunnery")] = None
    hits: Annotated[int | None, _stat("Starting hits")] = None
    speed: Annotated[int | None, _stat("Speed in cm")] = None
    armour: Annotated[str | None, Option("5, or front/side/rear such as 6/5/4")] = None
    shields: Annotated[int | None, _stat("Shield rating")] = None
    turrets: Annotated[int | None, _stat("Turret rating")] = None
    turn: Annotated[int | None, _stat("Turn in degrees")] = None
    thrust: Annotated[int | None, _stat("How many D6 it adds on All Ahead Full; 0 if it cannot")] = None
    ram_dice: Annotated[int | None, _stat("Dice when it rams, if not its starting hits")] = None
    weapons: Annotated[
        str | None, Option("Such as: side battery 6@30; dorsal lance 2@60; prow torpedoes 6", most=500)
    ] = None
    traits: Annotated[str | None, Option("Such as: holofields, eldar, ork, marines, power-ram", most=200)] = None
    points: Annotated[int | None, Option("What it costs", most=MAX_POINTS)] = None
    stats: dict[str, str] = {}
    hits_left: int | None = None
    criticals: str = ""

    def begin(self, play: GothicPlay) -> Steps:
        side = play.side_named(self.side)
        stats, original = self._stats(play)
        hits = stats.hits if self.hits_left is None else self.hits_left
        if not 1 <= hits <= stats.hits:
            raise Refusal(f"{self.name[:40]} can arrive with from 1 to {stats.hits} hits left. Give one of those.")
        squadron = squadron_named(play.game, side, self.squadron or "")
        leadership = self._leadership(play, side, squadron, stats)
        state = {"original": original, "hits": hits, "criticals": parse_criticals(self.criticals), "squadron": squadron}
        names = play.new_names(self.name, self.count)
        ships = [play.change(launch(play, name, side, stats, leadership), **state) for name in names]
        if play.game.table:
            arrive(play, ships)
        _announce(play, ships)
        crews = [] if leadership else [RollLeadership(ship=ship.id) for ship in ships]
        return [*crews, Station()] if play.game.table else crews

    def _stats(self, play: GothicPlay) -> tuple[ShipClass, ShipClass | None]:
        """The ship's stats and, if they differ from it, its class."""
        given = {stat: str(value) for stat, value in self if stat in STATS and value is not None}
        typed = read_stats(self.stats | given)
        if isinstance(self.ship_class, ShipClass):
            printed = self.ship_class
        elif self.ship_class or play.names_a_class(self.name):
            printed = play.unit_class(self.ship_class or self.name, ShipClass)
        elif missing := [stat for stat in _ESSENTIAL if stat not in typed]:
            raise Refusal(f"Give a class, such as Lunar. A ship with no class needs its {listed(missing)}.", "BFG13")
        else:
            return ShipClass(name=CUSTOM, **typed), None
        stats = printed.but(**typed)
        return stats, None if stats == printed else printed

    def _leadership(self, play: GothicPlay, side: int, squadron: str | None, stats: ShipClass) -> int:
        """The Leadership that is stated, the squadron's, or a defence's; or 0 if it must be rolled."""
        mates = [ship for ship in play.game.of_side(side) if ship.squadron == squadron] if squadron else []
        shared = max((mate.leadership for mate in mates), default=0)
        if self.leadership is None:
            return shared or (DEFENCE_LEADERSHIP if stats.size == "defence" else 0)
        if not 1 <= self.leadership <= MAX_LEADERSHIP:
            raise Refusal(f"Leadership is from 1 to {MAX_LEADERSHIP}. Leave it out to have it rolled.", "BFG2")
        if shared and shared != self.leadership and stats.size == "escort":
            raise Refusal(f"{squadron} has Leadership {shared}, which its escorts share. Leave it out.", "BFG10")
        return self.leadership


def _announce(play: GothicPlay, ships: list[Ship]) -> None:
    first, side = ships[0], play.game.sides[ships[0].side]
    who = f"{first.name} joins" if len(ships) == 1 else f"{plural(len(ships), 'ship')} join"
    names = first.name if len(ships) == 1 else f"{first.name} to {ships[-1].name}"
    play.headline(f"{who} {side}")
    leadership = f", Leadership {first.leadership}" if first.leadership else ""
    squadron = f", in {first.squadron}" if first.squadron else ""
    play.say(f"{names}: {first.stats.name}{leadership}{squadron}. {stat_line(first)}")
    for line in altered(first):
        play.say(line)


class RollLeadership(Step, tag="bfg.roll-leadership"):
    """One roll for a ship, or for its whole squadron."""

    ship: int

    def run(self, play: GothicPlay) -> None:
        if (ship := play[self.ship]).leadership:
            return
        squadron = members(play.game, ship)
        if not (leadership := max(mate.leadership for mate in squadron)):
            crew = next((trait for trait in ship.stats.traits if trait in TABLES.leadership), "usual")
            (face,) = play.faces(f"Leadership of {ship.squadron or ship.name}", 1)
            leadership = TABLES.leadership[crew][face - 1]
            play.result(f"Leadership {leadership}" + ("" if crew == "usual" else f" ({crew} table)"))
            if play.game.table and ship.has("sensor-array"):
                leadership = min(leadership + 1, MAX_LEADERSHIP)
                play.say(f"Its sensor array makes that {leadership}.")
        for mate in squadron:
            if not mate.leadership:
                play.change(mate, leadership=leadership)
