"""A ship's move."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from bot.rules.bfg.fire import together
from bot.rules.bfg.orders import is_thrusting, require_no_open_check
from bot.rules.bfg.table.chart import chart
from bot.rules.bfg.table.disengage import Disengage, disengage_test, leavers
from bot.rules.bfg.table.intents import intents, prospect
from bot.rules.bfg.table.limits import can_move, helm_of
from bot.rules.bfg.table.scenarios import goal_of, is_way_out
from bot.rules.bfg.table.space import cm, held_fast, require_afloat, ships_of_squadron, target_named
from bot.rules.bfg.table.tally import Tally
from bot.rules.bfg.table.travel import Travel, hazards, set_out
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, is_fighting, is_on_table, require_in_play, squadron_of
from bot.rules.core import Action, Command, Option, Outlook, Refusal, Step, Steps, Units, listed, percent
from bot.rules.core.table.geometry import distance
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.moves import as_nudges, leaving, way_given
from bot.rules.core.table.paths import Leg, Path, Route
from bot.rules.core.table.reading import LONGEST_TYPED, read_point, spoken, write_path
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table_chart import TableChart


def least_move(game: GothicGame, ship: Ship, helm: Helm) -> Path:
    """Straight ahead, and no further than it must. Standing in orbit has to be asked for."""
    return helm.straight() if is_thrusting(game, ship) else helm.mended((Leg(helm.least),))


class Coast(Step, tag="bfg.coast"):
    """G10: a ship that was given no move makes its least."""

    ship: int

    def run(self, play: GothicPlay) -> Steps:
        if (ship := play.game.units.get(self.ship)) is None or not can_move(play.game, ship):
            return None
        helm = helm_of(play.game, ship)
        path = least_move(play.game, ship, helm)
        play.tell(f"{set_out(play, ship).name} was given no move, and goes straight on: {spoken(path, 'cm')}.")
        return [Travel(ship=ship.id, route=helm.route(path))]


class MoveShip(Action, tag="bfg.move"):
    """Move a ship by a path, or towards something. Its squadron keeps formation by taking the same path."""

    command = Command("bfg move", "On a table: move a ship or a squadron, after any order.", odds="move")
    phases, where, shortcut = ("movement",), "table", True

    ship: Annotated[str, Option("Your ship, or a squadron's name", Units("own", is_fighting, ready=can_move))]
    path: Annotated[
        str | None,
        Option("Runs in cm and turns in degrees, such as 10 R45 10", intents, most=LONGEST_TYPED, step=True, open=True),
    ] = None
    to: Annotated[str | None, Option("A point to get as near as it can to, such as 50,20")] = None
    toward: Annotated[str | None, Option("A ship to go towards", Units("any", is_on_table), open=True)] = None
    disengage: Annotated[bool, Option("Try to leave the battle after the move")] = False
    squadron: Annotated[bool, Option("Does its squadron move with it, in formation?", together, step=True)] = False

    def begin(self, play: GothicPlay) -> Steps:
        lead, whole = self._lead(play)
        helm = helm_of(play.game, lead)
        path = self._path(play.game, lead, helm)
        mates = leavers(play.game, lead) if self.disengage else []
        mates += squadron_of(play.game, lead) if whole or self.squadron else []
        routes = {lead.id: helm.route(path)}
        routes |= {mate.id: self._beside(play, mate, path) for mate in mates if _follows(play.game, lead, mate)}
        for ship_id in routes:
            set_out(play, play[ship_id])
        who = lead.squadron_title if len(routes) > 1 else lead.name
        play.headline(f"{who} moves {spoken(path, 'cm')}")
        for ship_id, route in routes.items():
            if (own := spoken(route.path, "cm")) != spoken(path, "cm"):
                play.tell(f"{play[ship_id].name} cannot take that path, and moves {own}.")
        steps: list[Step] = [Travel(ship=ship_id, route=route) for ship_id, route in routes.items()]
        steps += [Tally.from_now(play), *([WarnOfStragglers(ship=lead.id)] if lead.squadron else [])]
        testing = [lead.id] if lead.stats.size == "escort" else routes
        return [*steps, *(Disengage(ship=ship_id) for ship_id in testing if self.disengage)]

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        game, (ship, route) = play.game, _first(play, steps)
        if (edge := route.leaves(table_of(game).box)) is not None:
            return leaving(escapes=is_way_out(game, ship, route.after(edge).end))
        found, met = prospect(game, ship, route), [hazard.name for hazard in hazards(game, ship, route)]
        there = _after_moving(game, steps) if self.disengage else None
        on_the_way = (
            f"{percent(disengage_test(there, there.units[ship.id]).chance)} to disengage" if there else "",
            f"meets {listed(met)}" if met else "",
        )
        to_go = distance(route.end, goal) / 20 if (goal := goal_of(game, ship)) else 0.03 * found.gap
        # Every move that stays on the table is worth more than an order, so that Move leads the Action menu.
        worth = 10 + found.best - len(met) - 0.1 * len(found.threats) - to_go
        return Outlook(found.words(on_the_way, f"about {found.best:.1f} hits", cm), worth)

    def picture(self, play: GothicPlay, steps: Sequence[Step]) -> TableChart:
        ship, route = _first(play, steps)
        return chart(play.game, ship.but(last_move=None)).but(preview=prospect(play.game, ship, route).preview)

    def nudges(self, play: GothicPlay, steps: Sequence[Step]) -> Iterator[tuple[str, dict[str, Any]]]:
        ship, route = _first(play, steps)
        return as_nudges(self, () if is_thrusting(play.game, ship) else helm_of(play.game, ship).nudges(route.path, 2))

    def _lead(self, play: GothicPlay) -> tuple[Ship, bool]:
        """The ship that the path is for, and whether it was its squadron that was named."""
        game, named = play.game, ships_of_squadron(play.game, self.ship)
        named.sort(key=lambda each: (not play.actor.speaks_for(each.party), not can_move(game, each)))
        ship = require_afloat(require_in_play(play.own(named[0].name if named else self.ship)))
        play.require_phase(ship.side, *self.phases)
        if refusal := held_fast(game, ship):
            raise refusal
        require_no_open_check(play, ship)
        return ship, bool(named)

    def _path(self, game: GothicGame, ship: Ship, helm: Helm) -> Path:
        if (given := way_given(self, "ship")) and is_thrusting(game, ship):
            whole = write_path(helm.straight())
            raise Refusal(f"{ship.name} is All Ahead Full, and goes {whole} cm straight on. Leave {given} out.", "G8")
        if self.path is not None:
            return helm.read(self.path)
        if self.to is not None:
            return helm.towards(read_point(self.to))
        if self.toward is not None:
            return helm.towards(target_named(game, self.toward, ship).at)
        return least_move(game, ship, helm)

    def _beside(self, play: GothicPlay, mate: Ship, path: Path) -> Route:
        play.command(play.involve(mate))
        helm = helm_of(play.game, mate)
        return helm.route(helm.straight() if is_thrusting(play.game, mate) else helm.mended(path))


def _follows(game: GothicGame, lead: Ship, mate: Ship) -> bool:
    return mate.id != lead.id and can_move(game, mate)


def _after_moving(game: GothicGame, steps: Sequence[Step]) -> GothicGame:
    ends = {step.ship: step.route.end for step in steps if isinstance(step, Travel)}
    return game.but(units=game.units | {ship: game.units[ship].but(pose=end) for ship, end in ends.items()})


def _first(play: GothicPlay, steps: Sequence[Step]) -> tuple[Ship, Route]:
    travel = next(step for step in steps if isinstance(step, Travel))
    return play[travel.ship], travel.route


class WarnOfStragglers(Step, tag="bfg.stragglers"):
    """G37: once a squadron has all moved, say who is out of formation."""

    ship: int

    def run(self, play: GothicPlay) -> None:
        game, ship = play.game, play.game.units.get(self.ship)
        mates = [each for each in game.units.values() if ship and each.is_mate_of(ship) and each.in_play and each.pose]
        apart = [mate.name for mate in mates if len(squadron_of(game, mate)) == 1]
        if apart and len(mates) > 1 and not any(can_move(game, mate) for mate in mates):
            play.tell(f"Out of formation, and sharing no orders until back within 15 cm: {listed(apart)}.")
