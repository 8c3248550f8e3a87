"""What both levels share: whom they attend to, and how an intention becomes an action."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from bot.rules.battlestations.acting import PHASES
from bot.rules.battlestations.aims import BayDraft
from bot.rules.battlestations.places import pilots
from bot.rules.battlestations.tactics import reasons
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Extra, Fighter, Piece, Ship, every, has_acted
from bot.rules.core import Action, Chooser, Step
from bot.rules.core.options import steps_of
from bot.rules.core.phases import Done
from bot.rules.core.tactics import Plan, Tactics

BayChooser: TypeAlias = Chooser[Piece, Extra]
_MOST_TRIED = 8


class Ranked(Tactics[Piece, Extra]):
    """A level that lists what a unit should do, the best first. It does the first that the rules allow."""

    def in_order(self, game: BayGame, own: Sequence[Piece]) -> Iterable[Piece | None]:
        """Starships come first, so that a gunner is aboard before the launch."""
        if game.phase not in PHASES:
            return ()
        ships = (unit for unit in own if unit.kind == "ship" and unit.status == "active")
        fighters = (unit for unit in own if unit.kind == "fighter" and unit.status in ("bay", "docked", "flying"))
        return (*ships, *fighters, None)

    def drafts(self, chooser: BayChooser, unit: Piece | None) -> Iterable[BayDraft]:
        return ()

    def plans(self, chooser: BayChooser, unit: Piece | None) -> Iterable[Plan]:
        if isinstance(unit, Ship | Fighter):
            return islice(self.ranked(chooser, unit), _MOST_TRIED)
        idle = Plan(1, Done(to=PHASES[0]), "nothing is left to fly or to mend in this round")
        return [idle] if _is_grounded(chooser) else []

    def ranked(self, chooser: BayChooser, unit: Ship | Fighter) -> Iterator[Plan]:
        raise NotImplementedError

    def why(self, action: Action, play: BayPlay, steps: Sequence[Step]) -> str:
        return reasons.why(action, play, steps)


def order(kind: type[Action], actor: Crew | Fighter, aim: str | None = None, why: str = "") -> Plan:
    """Of plans that gain alike, the first is taken."""
    fields = (option.field for option in steps_of(kind))
    return Plan(1, kind.model_validate(dict(zip(fields, (actor.name, aim), strict=False))), why)


def ready(chooser: BayChooser, crew: Iterable[Crew]) -> list[Crew]:
    """Those who take the chooser's orders, and still have their action."""
    own = (each for each in crew if each.status == "active" and chooser.commands(each))
    return [each for each in own if not has_acted(chooser.game, each)]


def at_orders(chooser: BayChooser, fighter: Fighter) -> list[Crew]:
    return [crew for crew in pilots(chooser.game, fighter) if chooser.commands(crew)]


def _is_grounded(chooser: BayChooser) -> bool:
    """Whether the round's other phases will be as idle as this one, so that one entry can pass them all."""
    game, sides = chooser.game, chooser.context.actor.sides
    if game.phase == PHASES[-1] or any(ship.ooc for ship in every(game, Ship) if ship.side in sides):
        return False
    crews = [crew for crew in every(game, Crew) if crew.side in sides and crew.status == "active"]
    flying = any(pilots(game, each) for each in every(game, Fighter) if each.side in sides and each.status != "bay")
    return not flying and ready(chooser, crews) == crews
