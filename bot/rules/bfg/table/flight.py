"""The Ordnance phase: everything in flight moves, and fights whatever it touches."""

from collections.abc import Iterator
from functools import partial
from math import sqrt
from typing import Literal, NamedTuple

from bot.rules.bfg.ordnance import Ordnance
from bot.rules.bfg.table.markers import first_marker
from bot.rules.bfg.table.space import Target, afloat, free_name, put_ordnance, remove_ordnance, terrain
from bot.rules.bfg.table.strikes import Assault, attacks, clash, clashes, survives_markers
from bot.rules.bfg.table.tally import Tally
from bot.rules.bfg.table.travel import straight
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship
from bot.rules.core import Step, Steps
from bot.rules.core.table.geometry import (
    HAIR,
    TOUCH,
    Point,
    Pose,
    bearing,
    distance,
    off_the_bow,
    offset,
    run_to_contact,
)
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table.terrain import Feature

_BOARDERS_TURN = 45


def ordnance_flies(play: GothicPlay) -> Steps:
    """G28: the active side's first; salvoes before waves, and the oldest first."""
    game = play.game
    flying = sorted(
        game.extra.ordnance.values(), key=lambda each: (each.side != game.active, each.side, not each.torpedoes)
    )
    play.shows_chart |= bool(flying)
    return (
        [*(TakeOff(ordnance=each.id) for each in flying), Tally.from_now(play, cause="ordnance strikes")]
        if flying
        else None
    )


def quarry(game: GothicGame, ordnance: Ordnance) -> Target | None:
    """What it was sent after, while that is still there."""
    found = game.units.get(ordnance.target or 0) or game.extra.ordnance.get(ordnance.target or 0)
    if isinstance(found, Ship) and not (
        found.pose and (found.in_play if found.side == ordnance.side else found.on_table)
    ):
        return None
    return found


def is_waiting(game: GothicGame, wave: Ordnance) -> bool:
    """Whether a wave has no mission, or has lost its target."""
    return not wave.torpedoes and (wave.mission is None or (wave.target is not None and not quarry(game, wave)))


def waypoints(game: GothicGame, wave: Ordnance) -> list[Point]:
    """G33: where a wave is making for, in order."""
    if wave.torpedoes or is_waiting(game, wave) or wave.host is not None or wave.side in game.conceded:
        return []
    return [*wave.via, *([found.at.at] if (found := quarry(game, wave)) else [])]


def course(game: GothicGame, ordnance: Ordnance) -> list[Point]:
    """Where its next flight would take it, if it met nothing: each corner, and the end."""
    if ordnance.torpedoes:
        return [_steered(game, ordnance).at.ahead(ordnance.speed).at]
    at, left, corners = ordnance.at.at, float(ordnance.speed), []
    for point in waypoints(game, ordnance):
        if (run := min(distance(at, point), left)) > HAIR:
            corners.append(at := at.moved(bearing(at, point), run))
            left -= run
    return corners


def _steered(game: GothicGame, salvo: Ordnance) -> Ordnance:
    """After their first flight, boarding torpedoes turn towards their target."""
    if not (salvo.boarding and salvo.flown and (target := quarry(game, salvo))) or target.id in salvo.struck:
        return salvo
    return salvo.but(at=salvo.at.turned(min(max(off_the_bow(salvo.at, target.at), -_BOARDERS_TURN), _BOARDERS_TURN)))


class TakeOff(Step, tag="bfg.take-off"):
    """Begin one salvo's or wave's move."""

    ordnance: int

    def run(self, play: GothicPlay) -> Steps:
        if (ordnance := play.game.extra.ordnance.get(self.ordnance)) is None:
            return None
        if ordnance.host is not None and not is_waiting(play.game, ordnance):
            return None
        play.section(ordnance.name)
        put_ordnance(play, _steered(play.game, ordnance).but(tested=False, host=None))
        return [Fly(ordnance=ordnance.id, left=ordnance.speed)]


class _Contact(NamedTuple):
    along: float
    kind: Literal["markers", "terrain", "ordnance", "ship", "friend", "edge"]
    id: int = 0
    name: str = ""


class Fly(Step, tag="bfg.fly"):
    """Fly straight, up to the next thing touched or the next waypoint. `rocks` says that asteroids have been risked."""

    ordnance: int
    left: float
    rocks: bool = False

    def run(self, play: GothicPlay) -> Steps:
        if (ordnance := play.game.extra.ordnance.get(self.ordnance)) is None:
            return None
        goal = next(iter(waypoints(play.game, ordnance)), None)
        run = self.left if ordnance.torpedoes else min(self.left, distance(ordnance.at, goal) if goal else 0)
        pose = Pose(*ordnance.at.at, bearing(ordnance.at, goal)) if goal and run else ordnance.at  # type: ignore[arg-type]  # not rounded
        contacts = (each for each in self._contacts(play.game, ordnance, pose, run) if each.along <= run + TOUCH)
        contact = min(contacts, key=lambda each: round(each.along, 2), default=None)
        run = min(contact.along, run) if contact else run
        ordnance = put_ordnance(play, ordnance.but(at=Pose(*pose.ahead(run).at.kept(), round(pose.heading) % 360)))
        onward = self.but(left=self.left - run)
        if contact:
            return onward.meet(play, ordnance, contact)
        if ordnance.via and distance(ordnance.at, ordnance.via[0]) <= TOUCH:
            arrived = ordnance.mission == "go" and len(ordnance.via) == 1
            put_ordnance(play, ordnance.but(via=ordnance.via[1:], mission="hold" if arrived else ordnance.mission))
            return [onward]
        put_ordnance(play, ordnance.but(flown=True, spares=(), tested=False))
        return None

    def meet(self, play: GothicPlay, ordnance: Ordnance, contact: _Contact) -> Steps:
        match contact.kind:
            case "ship":
                return [Assault(ordnance=ordnance.id, ship=contact.id), self]
            case "ordnance":
                return self._fight(play, ordnance, play.game.extra.ordnance[contact.id])
            case "markers":
                survives_markers(play, ordnance)
                return [self]
            case "friend":
                put_ordnance(play, ordnance.but(host=contact.id, at=play[contact.id].at, via=()))
                play.tell(f"{ordnance.name} takes up patrol on {play[contact.id].name}.")
                return None
            case "terrain" if ordnance.craft and play.total(f"{ordnance.name} in {contact.name}", 1) < 6:
                return [self.but(rocks=True)]
        remove_ordnance(play, ordnance)
        play.tell(f"{ordnance.name} {f'is lost on {contact.name}' if contact.name else 'leaves the table'}.")
        return None

    def _fight(self, play: GothicPlay, ordnance: Ordnance, enemy: Ordnance) -> Steps:
        """Thunderhawks that come through a fight stop there, and the rest of their wave flies on."""
        saved, left = clash(play, ordnance, enemy), play.game.extra.ordnance.get(ordnance.id)
        if left is None or saved >= len(left.craft) > 0:
            return None
        if saved:
            put_ordnance(play, left.less(saved).but(saves=None))
            name = free_name(play.game, "thunderhawks")
            put_ordnance(play, left.but(id=play.new_id(), name=name, craft=left.craft[:saved]))
        return [self]

    def _contacts(self, game: GothicGame, ordnance: Ordnance, pose: Pose, run: float) -> Iterator[_Contact]:
        """In the order in which things touched at the same moment are dealt with."""
        route, touch = straight(pose, run), partial(run_to_contact, pose, half_width=ordnance.half_width)
        found: list[tuple[float | None, _Contact]] = []
        if run and not ordnance.tested:
            found.append((first_marker(game, route, ordnance.radius, 0, ordnance.half_width), _Contact(0, "markers")))
        for feature in terrain(game, "asteroids", "planet") if not self.rocks else ():
            found.append((_run_to_terrain(feature, ordnance, pose, run), _Contact(0, "terrain", name=feature.name)))  # noqa: PERF401
        for other in filter(partial(clashes, ordnance), game.extra.ordnance.values()):
            found += [
                (touch(at, ordnance.radius + other.radius), _Contact(0, "ordnance", other.id)) for at in other.outline
            ]
        for ship in afloat(game):
            guards = ordnance.mission == "patrol" and ordnance.target == ship.id and ship.in_play and not ordnance.via
            if guards or attacks(ordnance, ship):
                found.append(
                    (touch(ship.at, ordnance.radius + ship.base), _Contact(0, "friend" if guards else "ship", ship.id))
                )
        found.append((route.leaves(table_of(game).box), _Contact(0, "edge")))
        return (contact._replace(along=along) for along, contact in found if along is not None)


def _run_to_terrain(feature: Feature, ordnance: Ordnance, pose: Pose, run: float) -> float | None:
    """Craft fly over planets. Torpedoes are lost at a planet's edge, from without or from within."""
    if feature.kind == "planet" and ordnance.craft:
        return None
    if feature.kind == "planet" and feature.holds(pose):
        ahead, aside = offset(pose, feature.at)
        return ahead + sqrt(max(feature.radius**2 - aside**2, 0))
    return feature.run_to(pose, run, ordnance.radius + ordnance.half_width)
