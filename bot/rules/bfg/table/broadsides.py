"""A whole side's Shooting phase in a tap or two."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from bot.rules.bfg.table.arms import can_shoot
from bot.rules.bfg.table.fire import FireAtWill
from bot.rules.bfg.table.launch import usual_launches
from bot.rules.bfg.table.tally import Tally
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, squadron_of
from bot.rules.core import Action, Offer, Refusal, Steps, plural
from bot.rules.core.indexes import per_state


class _Everything(Action):
    phases, where = ("shooting",), "table"
    label: ClassVar[str]

    @staticmethod
    def is_useful(game: GothicGame, ships: Sequence[Ship]) -> bool:
        raise NotImplementedError

    def ships(self, play: GothicPlay) -> list[Ship]:
        """Those that the actor commands, of the side whose turn it is or, in loose phases, of their own."""
        game = play.game
        side = play.side_named(game.sides[game.active] if game.strict and game.active is not None else None)
        play.require_phase(side, *self.phases)
        play.require_no_prompt()
        return [ship for ship in game.of_side(side) if play.actor.gm or play.actor.speaks_for(ship.party)]


class FireEverything(_Everything, tag="bfg.fire-everything"):
    """Every ship and squadron fires each weapon at its best target."""

    label = "Fire everything"

    @staticmethod
    def is_useful(game: GothicGame, ships: Sequence[Ship]) -> bool:
        return any(each.has_target(game) for each in _groups(game, ships))

    def begin(self, play: GothicPlay) -> Steps:
        if not self.is_useful(play.game, ships := self.ships(play)):
            raise Refusal("No gun of yours bears on an enemy. See why with /battle measure.", "G15")
        play.headline(f"{play.game.sides[ships[0].side]} fires everything")
        return [*_groups(play.game, ships), Tally.from_now(play, otherwise="no damage")]


def _groups(game: GothicGame, ships: Sequence[Ship]) -> Iterator[FireAtWill]:
    waiting = {ship.id for ship in ships}
    for ship in ships:
        if ship.id in waiting and can_shoot(game, ship):
            group = tuple(mate.id for mate in squadron_of(game, ship) if mate.id in waiting)
            waiting.difference_update(group)
            yield FireAtWill(ships=group)


class LaunchEverything(_Everything, tag="bfg.launch-everything"):
    """Every ship launches whatever has a good target."""

    label = "Launch everything"

    @staticmethod
    def is_useful(game: GothicGame, ships: Sequence[Ship]) -> bool:
        return any(any(usual_launches(game, ship)) for ship in ships)

    def begin(self, play: GothicPlay) -> None:
        launched = []
        for ship in (ships := self.ships(play)):
            for launch in list(usual_launches(play.game, ship)):
                play.tell(f"{launch.launch(play)[0]}.")
                launched.append(launch)
        if not launched:
            raise Refusal("Nothing of yours is loaded and has a good target. Aim one with /bfg launch.", "G28")
        play.headline(f"{play.game.sides[ships[0].side]} makes {plural(len(launched), 'launch', 'launches')}")


@per_state
def shooting_offers(game: GothicGame) -> list[Offer]:
    if game.strict and game.phase != "shooting":
        return []
    ships = [ship for ship in game.units.values() if ship.side == game.active or not game.strict]
    kinds: dict[str, type[_Everything]] = {"fire": FireEverything, "launch": LaunchEverything}
    return [
        Offer(key=key, label=kind.label, action=kind(), shown=kind.is_useful(game, ships))
        for key, kind in kinds.items()
    ]
