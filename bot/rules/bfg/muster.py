"""Adding ships."""

from bot.rules.bfg.fields import parse_criticals, squadron_named
from bot.rules.bfg.stats import ShipClass, read_stats
from bot.rules.bfg.tables import TABLES
from bot.rules.bfg.units import MAX_LEADERSHIP, GothicPlay, Ship, squadron_of
from bot.rules.bfg.views import altered, stat_line
from bot.rules.core import Action, Refusal, Step, Steps, listed, plural

CUSTOM = "custom"
DEFENCE_LEADERSHIP = 7
_ESSENTIAL = ("size", "hits", "speed", "armour")


def launch(play: GothicPlay, name: str, side: int, stats: ShipClass, leadership: int) -> Ship:
    """Put an undamaged ship on the table."""
    return play.put(Ship(id=play.new_id(), name=name, side=side, stats=stats, hits=stats.hits, leadership=leadership))


class AddShips(Action, tag="bfg.add"):
    """Add `count` ships of a class, given whole or by name.

    `stats` has typed stats, by their names in `STATS`, that override the class or stand in for one. `hits_left`
    and `criticals` are damage carried in from an earlier battle.
    """

    name: str
    ship_class: ShipClass | str | None = None
    side: str | None = None
    leadership: int | None = None
    count: int = 1
    squadron: str | None = None
    stats: dict[str, str] = {}
    hits_left: int | None = None
    criticals: str = ""

    def begin(self, play: GothicPlay) -> Steps:
        side = play.side_named(self.side)
        play.require_muster()
        stats, original = self._stats(play)
        hits = stats.hits if self.hits_left is None else self.hits_left
        if not 1 <= hits <= stats.hits:
            raise Refusal(f"{self.name[:40]} can arrive with from 1 to {stats.hits} hits left. Give one of those.")
        squadron = squadron_named(play.game, side, self.squadron or "")
        leadership = self._leadership(play, side, squadron, stats)
        state = {"original": original, "hits": hits, "criticals": parse_criticals(self.criticals), "squadron": squadron}
        names = play.new_names(self.name, self.count)
        ships = [play.change(launch(play, name, side, stats, leadership), **state) for name in names]
        _announce(play, ships)
        return None if leadership else [RollLeadership(ship=ship.id) for ship in ships]

    def _stats(self, play: GothicPlay) -> tuple[ShipClass, ShipClass | None]:
        """The ship's stats and, if they differ from it, its class."""
        typed = read_stats(self.stats)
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
        squadron = squadron_of(play.game, ship)
        if not (leadership := max(mate.leadership for mate in squadron)):
            crew = next((trait for trait in ship.stats.traits if trait in TABLES.leadership), "usual")
            (face,) = play.faces(f"Leadership of {ship.squadron or ship.name}", 1)
            leadership = TABLES.leadership[crew][face - 1]
            play.result(f"Leadership {leadership}" + ("" if crew == "usual" else f" ({crew} table)"))
        for mate in squadron:
            if not mate.leadership:
                play.change(mate, leadership=leadership)
