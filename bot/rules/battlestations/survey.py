"""Where everything is, gathered once, so that only the actions that stand a chance need be judged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from heapq import merge
from operator import itemgetter

from bot.rules.battlestations.checks import FIGHTER_SPEED, PER_HEX
from bot.rules.battlestations.places import is_exposed, position, ship_around
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Mine, Piece, Ship, every, has_acted
from bot.rules.core import SETUP, Hex
from bot.rules.core.indexes import Nearby, per_state


class Survey:
    """One state of the game, indexed. It may list what the rules then refuse, but leaves out nothing legal."""

    def __init__(self, game: BayGame) -> None:
        self.game = game

    @cached_property
    def ready(self) -> list[Crew]:
        """The characters who still have their action."""
        game = self.game
        if game.strict and game.phase == SETUP:
            return []
        return [crew for crew in every(game, Crew) if crew.status == "active" and not has_acted(game, crew)]

    @cached_property
    def ships(self) -> Nearby[Ship]:
        return Nearby((ship.at, ship) for ship in every(self.game, Ship) if ship.status == "active")

    @cached_property
    def spacewalkers(self) -> Nearby[Crew]:
        return Nearby((crew.at, crew) for crew in every(self.game, Crew) if crew.aboard is None)

    @cached_property
    def mines(self) -> Nearby[Mine]:
        return Nearby((mine.at, mine) for mine in every(self.game, Mine) if mine.status == "armed")

    @cached_property
    def flying(self) -> list[Fighter]:
        return [fighter for fighter in every(self.game, Fighter) if fighter.status == "flying"]

    @cached_property
    def fighters(self) -> Nearby[Fighter]:
        return Nearby((fighter.at, fighter) for fighter in self.flying)

    @cached_property
    def enemy_fighters(self) -> Mapping[int | None, Nearby[Fighter]]:
        """For each side, the others' fighters that it can get at."""
        game, sides = self.game, range(len(self.game.sides))
        exposed = [(position(game, each), each) for each in every(game, Fighter) if is_exposed(game, each)]
        return {side: Nearby((at, each) for at, each in exposed if each.side != side) for side in sides}

    @cached_property
    def _carried(self) -> Mapping[tuple[int | None, int | None], list[Fighter]]:
        found = defaultdict(list)
        for fighter in sorted(every(self.game, Fighter), key=lambda fighter: fighter.status == "cargo"):
            found[fighter.ship, fighter.side].append(fighter)
        return found

    def in_space(self, at: Hex) -> list[Piece]:
        return [*self.ships.at(at), *self.fighters.at(at), *self.spacewalkers.at(at)]

    def at_hand(self, crew: Crew) -> list[Fighter]:
        """Their side's fighters in or on the starship that a character is inside, those in cargo last."""
        ship = ship_around(self.game, crew)
        return self._carried.get((ship.id, crew.side), []) if ship else []

    def targets(self, fighter: Fighter, best: int) -> Iterable[Piece]:
        """The enemies that a total of `best` would hit, easiest first."""
        near = self.ships.within(fighter.at, best // PER_HEX)
        ships = [(ship.speed + PER_HEX * gap, ship) for gap, ship in near if ship.side != fighter.side]
        ranked: Iterable[tuple[int, Piece]] = merge(
            sorted(ships, key=itemgetter(0)), self._fighter_targets(fighter, best), key=itemgetter(0)
        )
        return (target for need, target in ranked if need <= best)

    def _fighter_targets(self, fighter: Fighter, best: int) -> Iterator[tuple[int, Piece]]:
        near = self.enemy_fighters[fighter.side].within(fighter.at, (best - FIGHTER_SPEED) // PER_HEX, least=1)
        return ((FIGHTER_SPEED + PER_HEX * gap, other) for gap, other in near)


survey_of = per_state(Survey)
