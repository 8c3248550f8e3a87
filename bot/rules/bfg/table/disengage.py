"""Slipping away from the battle."""

from collections.abc import Iterator

from bot.rules.bfg.leadership import LeadershipTest, leadership_test
from bot.rules.bfg.table.scenarios import is_way_out
from bot.rules.bfg.table.space import MARKER, enemies, terrain
from bot.rules.bfg.table.travel import leave
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, fighting, members
from bot.rules.core import Check, Modifier, Steps, listed
from bot.rules.core.table.geometry import distance, range_between, tenths

_MARKERS_WITHIN, _OTHERS_WITHIN = 5, 15


def leavers(game: GothicGame, ship: Ship) -> list[Ship]:
    """Escorts leave as a squadron, and a capital ship alone."""
    return [mate for mate in members(game, ship) if mate.pose] if ship.stats.size == "escort" else [ship]


def must_disengage(game: GothicGame, ship: Ship) -> bool:
    """Once one escort has left, the rest of its squadron try every turn; but not after one that has got through."""
    gone = (mate for mate in game.of_side(ship.side) if mate.fate == "disengaged")
    fled = (mate for mate in gone if ship.is_mate_of(mate) and not (mate.pose and is_way_out(game, mate, mate.pose)))
    return ship.stats.size == "escort" and not game.this_turn(ship.stayed) and any(fled)


def disengage_test(game: GothicGame, ship: Ship) -> Check:
    """G13: a squadron goes by its best-placed member."""
    checks = (leadership_test(2, each.present_leadership, _modifiers(game, each)) for each in leavers(game, ship))
    return max(checks, key=lambda check: check.on_dice)


def _modifiers(game: GothicGame, ship: Ship) -> Iterator[Modifier]:
    at = ship.at
    if markers := sum(tenths(distance(at, marker) - MARKER) <= _MARKERS_WITHIN for marker in game.extra.markers):
        yield Modifier(markers, f"blast markers within {_MARKERS_WITHIN} cm")
    if any(each.within(at, _OTHERS_WITHIN) for each in terrain(game, "asteroids", "cloud", "planet")):
        yield Modifier(+3, f"terrain within {_OTHERS_WITHIN} cm")
    near = sum(range_between(at, enemy.at) <= _OTHERS_WITHIN for enemy in enemies(game, ship.side, at))
    for ordnance in game.extra.ordnance.values():
        gap = min(distance(at, point) for point in ordnance.outline) - ordnance.radius
        near += ordnance.side != ship.side and tenths(gap) <= _OTHERS_WITHIN
    if near:
        yield Modifier(-near, f"enemies within {_OTHERS_WITHIN} cm")


class Disengage(LeadershipTest, tag="bfg.disengage"):
    """The test, after the move. If the ship that called for it has gone on the way, a squadron-mate takes it."""

    title = "test to disengage"

    def check(self, game: GothicGame) -> Check:
        return disengage_test(game, game.units[self.ship])

    def run(self, play: GothicPlay) -> Steps:
        if fighting(play, self.ship):
            return None if play.game.this_turn(play[self.ship].stayed) else super().run(play)
        ship = play.game.units.get(self.ship)
        return [Disengage(ship=mate.id) for mate in leavers(play.game, ship)[1:2]] if ship else None

    def passed(self, play: GothicPlay) -> None:
        ships = leavers(play.game, play[self.ship])
        for ship in ships:
            leave(play, ship, f"{ship.name} slips away, and is out of the battle.")
        play.headline(f"Disengaged: {listed(ship.name for ship in ships)}", "success", tells=ships)

    def failed(self, play: GothicPlay) -> None:
        ship = play[self.ship]
        for each in leavers(play.game, ship):
            play.change(each, stayed=play.stamp(), squadron=each.squadron if each.stats.size == "escort" else None)
        play.headline(f"{ship.name} fails to disengage", "failure")
        play.tell("It can neither fire nor launch this turn.")
