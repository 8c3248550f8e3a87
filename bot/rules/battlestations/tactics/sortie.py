"""The rest of one fighter's phase: its free hex and its crew's actions are worth most in a certain order."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import used_this_phase
from bot.rules.battlestations.bay import Patch
from bot.rules.battlestations.docking import Assault, Dock, Land
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FREE_HEX, FighterMove, Fly, traced
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.places import pilots, position
from bot.rules.battlestations.tactics import stakes
from bot.rules.battlestations.tactics.deeds import Deed, Scope
from bot.rules.battlestations.tactics.orders import order
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Mine, every, has_acted
from bot.rules.core import Action, Hex
from bot.rules.core.hexes import DIRECTIONS, as_path, parse_path
from bot.rules.core.tactics import Plan

_PHASES_AHEAD = 2  # how many times a shot or a dogfight counts for a fighter that ends the phase beside its aim
_HALVING = 4  # the distance at which it counts half as much
_REACH = (1, 0.9, 0.15)  # by distance, the chance that an enemy starts a dogfight before the fighter moves again
_BOTHER = 0.001  # for any action, so that none is taken for nothing
_TRIFLE = 0.1  # a deed that gains less is not worth a roll
_MINE_SHYNESS = 2  # the hex that is saved is seldom worth as much as it seems
_LONG_SHOT = 0.15  # a Fighter Move is not tried with less of a chance
_Spent = frozenset[int | str]
_PATHS = {as_path(gap): traced(Hex(), parse_path(as_path(gap))) for gap in Hex().within(3) if gap.length}


class Idea(NamedTuple):
    """An action, with what it and the rest of the phase are worth. `aim` is a unit's name, or a path."""

    worth: float
    kind: type[Action]
    actor: Crew | Fighter
    aim: str


class Sortie:
    """A flying fighter, and those of its crew who take orders. `spent` has tags of actions and ids of characters."""

    def __init__(self, game: BayGame, fighter: Fighter, crew: Sequence[Crew]) -> None:
        self._game, self._fighter, self._crew = game, fighter, crew
        self._ready = [each for each in crew if not has_acted(game, each)]
        self._steers = pilots(game, fighter)[0] in crew
        self._must_fly = game.settings["free_hex"] == "compulsory"
        self._spent = _Spent(what for what in fighter.used if used_this_phase(game, fighter, what))
        self._best = cache(self._find_best)
        self._deeds_at = cache(self._find_deeds)
        self._prospect: Callable[[Hex], float] = cache(lambda at: self._pull(at)[0] - self._danger(at)[0])

    def plans(self) -> Iterator[Plan]:
        """Those that are better than stopping, the best first."""
        at = self._fighter.at
        for worth, kind, actor, aim in sorted(self._ideas(at, self._spent), key=lambda idea: -idea.worth):
            if worth > self._stopping(at, self._spent):
                yield order(kind, actor, aim, self._course(aim) if kind in (Fly, FighterMove) else "")

    def gain_at(self, at: Hex) -> float:
        """How much better it would be to go on with the phase from there."""
        return self._best(at, self._spent) - self._best(self._fighter.at, self._spent)

    def _pull(self, at: Hex) -> tuple[float, Deed | None]:
        """What later phases promise to a fighter that ends this one there, and by which deed."""
        pulls = ((worth / (1 + self._way(at, deed.at) / _HALVING), deed) for worth, deed in self._errands)
        return max(pulls, key=lambda each: each[0], default=(0, None))

    def _way(self, start: Hex, end: Hex) -> int:
        """The distance, and one more from behind a mine: else no step round it would seem a gain."""
        gap = start.distance(end)
        if gap < 2 or start not in self._beside_mines:
            return gap
        nearer = (each for each in start.within(1) if each.distance(end) < gap)
        return gap + all(each in self._mines for each in nearer)

    def _danger(self, at: Hex) -> tuple[float, Fighter | None]:
        """What better pilots are expected to do to a fighter that ends the phase there, and the worst of them."""
        gaps = ((at.distance(position(self._game, bandit)), gain, bandit) for bandit, gain in self._scope.menaces)
        risks = [(_REACH[gap] * gain, bandit) for gap, gain, bandit in gaps if gap < len(_REACH)]
        return sum(risk for risk, _ in risks), max(risks, key=lambda each: each[0], default=(0, None))[1]

    def _course(self, path: str) -> str:
        start = self._fighter.at
        end = start.plus(_PATHS[path][-1])
        menace, deed = self._danger(start)[1], self._pull(end)[1]
        closes = deed and end.distance(deed.at) < start.distance(deed.at)
        if deed and closes and deed.kind in (Land, Dock):
            return f"it heads home to {deed.aim.name}"
        if menace and end.distance(there := position(self._game, menace)) > start.distance(there):
            return f"it draws away from {menace.name}, which has more to gain from a dogfight"
        if deed and closes:
            return f"it closes on {deed.aim.name}"
        must = "a hex must be flown each phase, and " if self._must_fly else ""
        return f"{must}this leaves {self._fighter.name} best placed for its next move"

    def _find_best(self, at: Hex, spent: _Spent) -> float:
        return max([self._stopping(at, spent), *(idea.worth for idea in self._ideas(at, spent))])

    def _stopping(self, at: Hex, spent: _Spent) -> float:
        drifts = self._must_fly and self._steers and FREE_HEX not in spent
        return self._prospect(at) - stakes.MISSION * drifts

    def _ideas(self, at: Hex, spent: _Spent) -> Iterator[Idea]:
        if any(crew.id not in spent for crew in self._ready):
            yield from self._acts(at, spent)
            if self._steers and FighterMove.tag not in spent:
                yield from self._moves(at, spent)
        if self._steers and FREE_HEX not in spent:
            then = spent | {FREE_HEX}
            for way, step in DIRECTIONS.items():
                yield Idea(self._arrival(at, [step], then) - _BOTHER, Fly, self._fighter, way)

    def _acts(self, at: Hex, spent: _Spent) -> Iterator[Idea]:
        for worth, (kind, crew, aim, *_) in self._deeds_at(at):
            if crew.id not in spent and kind.tag not in spent:
                ends = kind in (Land, Dock, Assault)
                rest = self._pull(at)[0] if ends else self._best(at, spent | {crew.id, kind.tag})
                yield Idea(worth + rest - _BOTHER, kind, crew, aim.name)

    def _moves(self, at: Hex, spent: _Spent) -> Iterator[Idea]:
        for crew in (crew for crew in self._ready if crew.id not in spent):
            then: _Spent = spent | {crew.id, FighterMove.tag}
            for path, hexes, chance in self._paths[crew.id]:
                worth = chance * self._arrival(at, hexes, then) + (1 - chance) * self._best(at, then)
                yield Idea(worth - _BOTHER, FighterMove, crew, path)

    def _arrival(self, start: Hex, hexes: list[Hex], spent: _Spent) -> float:
        risk = sum(self._mines.get(start.plus(each), 0) for each in hexes) if self._mines else 0
        return self._best(start.plus(hexes[-1]), spent) - risk

    def _find_deeds(self, at: Hex) -> list[tuple[float, Deed]]:
        return [(worth, deed) for deed in self._deeds if (worth := deed.worth(at.distance(deed.at))) > _TRIFLE]

    @cached_property
    def _scope(self) -> Scope:
        return Scope(self._game, self._fighter)

    @cached_property
    def _deeds(self) -> list[Deed]:
        return [deed for crew in self._crew for deed in self._scope.deeds(crew)]

    @cached_property
    def _errands(self) -> list[tuple[float, Deed]]:
        """For each aim, the deed that is worth most from close by."""
        best: dict[int, tuple[float, Deed]] = {}
        for deed in (deed for deed in self._deeds if deed.kind is not Patch):
            times = _PHASES_AHEAD if deed.kind in (Attack, Dogfight) else 1
            worth = min(times, stakes.phases_left(self._game)) * max(deed.worth(0), deed.worth(1))
            if worth > best.get(deed.aim.id, (0,))[0]:
                best[deed.aim.id] = worth, deed
        return list(best.values())

    @cached_property
    def _paths(self) -> dict[int, list[tuple[str, list[Hex], float]]]:
        found = {}
        for crew in self._ready:
            chances = {n: stakes.hope(checks.move(self._game, crew, n), crew) for n in (1, 2, 3)}
            paths = ((path, hexes, chances[len(hexes)]) for path, hexes in _PATHS.items())
            found[crew.id] = [each for each in paths if each[2] >= _LONG_SHOT]
        return found

    @cached_property
    def _beside_mines(self) -> set[Hex]:
        return {each for mine in self._mines for each in mine.within(1)}

    @cached_property
    def _mines(self) -> dict[Hex, float]:
        """What entering each mined hex is expected to cost."""
        game, pilot = self._game, pilots(self._game, self._fighter)[0]
        dodge = float(checks.dodge_mine(game, pilot).chance) * (game.settings["dodge_costs_action"] == "no")
        cost = _MINE_SHYNESS * (1 - dodge) * stakes.of_hit(game, self._fighter)
        return {mine.at: cost for mine in every(game, Mine) if mine.status == "armed"}
