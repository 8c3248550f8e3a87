"""Skin Dancing on a table: the move into contact, and then the same roll as ever."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from bot.rules.acta.contact import require_enemy
from bot.rules.acta.dance import Attempt, SkinDance, Tally, require_dancer, require_host
from bot.rules.acta.initiative import end_activation
from bot.rules.acta.state import MOVEMENT, ActaGame, ActaPlay
from bot.rules.acta.table.approach import approach
from bot.rules.acta.table.chart import preview
from bot.rules.acta.table.limits import can_move, helm_for
from bot.rules.acta.table.missions import assign
from bot.rules.acta.table.move import planned, require_able, typed_path
from bot.rules.acta.table.orders import Mission
from bot.rules.acta.table.sights import ARCS
from bot.rules.acta.table.sorties import GoIn, flown
from bot.rules.acta.table.space import base, inches, is_afloat, obstacles, require_afloat
from bot.rules.acta.table.travel import Travel
from bot.rules.acta.units import Craft, Ease, is_hull
from bot.rules.core import Action, Command, Option, Outlook, Reason, Refusal, Step, Steps, TableChart, Units, stated
from bot.rules.core.table.geometry import Box, Place, Pose, distance, overlaps, touches
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Path, Route
from bot.rules.core.table.reading import LONGEST_TYPED, spoken, write_path
from bot.rules.core.table.tabletop import table_of

Quarter = Literal["fore", "aft", "port", "starboard"]


def way_in(game: ActaGame, dancer: Craft, host: Craft, side: Quarter | None = None) -> Path | None:
    """The shortest legal move into contact, on that side of the host if one is named."""
    radii = base(dancer) + base(host)
    if dancer.is_flight and side is None:
        route = flown(dancer, (), host.at, radii)
        return route.path if touches(route.end, host.at, radii) else None
    near = (each for each in obstacles(game, dancer) if each.id != host.id and distance(each.at, host.at) < 3 * radii)
    others = tuple((each.at, base(dancer) + base(each)) for each in near)
    return _solved(helm_for(dancer), host.at, radii, others, table_of(game).box, side)


@lru_cache(maxsize=256)
def _solved(
    helm: Helm, host: Pose, radii: float, others: tuple[tuple[Pose, float], ...], box: Box, side: Quarter | None
) -> Path | None:
    """The panel asks the same of each tap."""

    def is_free(place: Place) -> bool:
        if side and side not in ARCS.holding(host, place):
            return False
        return box.holds(place) and not any(overlaps(place, *other) for other in others)

    return approach(helm, host, radii, is_free, lambda path: helm.route(path).leaves(box) is None)


class TableDance(Action, tag="acta.table-dance"):
    """Fly into contact and try to skin dance. With strict phases a flight does so when the flights fly."""

    command: ClassVar[Command | None] = SkinDance.command
    phases, where, shortcut = (MOVEMENT,), "table", True

    dancer: Annotated[str, Option("Your craft", Units("own", lambda craft: craft.stats.skin_dancer, ready=can_move))]
    target: Annotated[str, Option("An enemy ship", Units("enemy", lambda craft: is_hull(craft) and is_afloat(craft)))]
    path: Annotated[str | None, Option("On a table: its way in; the shortest by default", most=LONGEST_TYPED)] = None
    flank: Annotated[Quarter | None, Option("On a table: the side of the target to end on")] = None
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: ActaPlay) -> Steps:
        if "," in self.dancer and play.game.named(self.dancer) is None:
            raise Refusal("On a table each dancer flies its own path. Name one at a time.", "AT26")
        game, dancer = play.game, play.own(self.dancer)
        play.require_phase(dancer.side, *self.phases)
        require_dancer(game, dancer)
        require_able(play, dancer)
        require_enemy(dancer, host := play.other(self.target), "S6")
        require_host(game, host)
        route = Route(dancer.at, self._path(game, dancer, require_afloat(host)))
        if dancer.is_flight and game.strict:
            if self.path or self.flank or self.modifier:
                raise Refusal(f"{dancer.name} goes in once the ships have moved. Name only its target.", "AT12")
            assign(play, dancer, Mission(task="dance", target=host.id))
            return None
        if not dancer.is_flight:
            end_activation(play, dancer.party.side)
        play.headline(f"{dancer.name} goes in on {host.name}")
        play.tell(f"{dancer.name} flies {spoken(route.path, 'in')}, to touch {host.name} at {route.end.at}.")
        attempt = Attempt(dancers=(dancer.id,), target=host.id, extra=stated(self.modifier, self.reason))
        tally = Tally(dancers=(dancer.id,), target=host.id)
        return [Travel(craft=dancer.id, route=route), GoIn(attempt=attempt), tally]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        dancer, host = play.game.find(self.dancer), play.game.find(self.target)
        attempt = Attempt(dancers=(dancer.id,), target=host.id, extra=stated(self.modifier, self.reason))
        text, worth, _ = attempt.outlook(play, warn=True)
        return Outlook(text, worth + 100 * (worth > 0))

    def belongs(self, game: ActaGame) -> bool:
        return super().belongs(game) and not game.find(self.dancer).is_flight

    def picture(self, play: ActaPlay, steps: Sequence[Step]) -> TableChart | None:
        """As it will be if the dance succeeds."""
        if not steps:
            return None
        dancer, route = planned(play, steps)
        dancing = dancer.but(dance="dancing", contact=play.game.find(self.target).id)
        return preview(play.game, dancing, route).but(reach=())

    def _path(self, game: ActaGame, dancer: Craft, host: Craft) -> Path:
        if self.path is not None:
            if self.flank:
                raise Refusal("A path decides the side that it ends on. Give only one of path and flank.", "AT26")
            return self._typed(game, dancer, host, self.path)
        if (path := way_in(game, dancer, host, self.flank)) is None:
            gap, where = (
                distance(dancer.at, host.at) - base(dancer) - base(host),
                f" to {self.flank}" * bool(self.flank),
            )
            raise Refusal(
                f"No legal move of {dancer.name} ends touching {host.name}{where}: their bases are "
                f"{inches(max(gap, 0))} apart, and its Speed is {inches(dancer.speed)}. Move it instead.",
                "AT26",
            )
        return path

    def _typed(self, game: ActaGame, dancer: Craft, host: Craft, typed: str) -> Path:
        route, radii = Route(dancer.at, typed_path(game, dancer, typed)), base(dancer) + base(host)
        if route.leaves(table_of(game).box) is not None:
            fault = "That path leaves the table."
        elif not touches(route.end, host.at, radii):
            fault = f"That path ends {inches(distance(route.end, host.at) - radii)} short of touching {host.name}."
        elif route.path and route.path[-1].turn and not dancer.is_flight:
            fault = "A dancer cannot pivot on arrival."
        else:
            return route.path
        way = way_in(game, dancer, host)
        raise Refusal(f"{fault} {'There is no way in.' if way is None else f'A way in is: {write_path(way)}'}", "AT26")
