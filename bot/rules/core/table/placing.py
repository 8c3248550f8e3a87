"""Putting units down: in a line as they arrive, and by hand."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from bot.rules.core.fields import Field, Value, whole
from bot.rules.core.names import fold
from bot.rules.core.play import AnyPlay
from bot.rules.core.procedure import Action
from bot.rules.core.refusal import Refusal
from bot.rules.core.state import AnyGame
from bot.rules.core.table.geometry import Box, Point, Pose, distance
from bot.rules.core.table.reading import read_point
from bot.rules.core.table.state import Zone
from bot.rules.core.table.tabletop import Placed, is_deploying, table_of, tabletop_of


def _slots(zone: Zone, spacing: float) -> Iterator[Pose]:
    """Places in a zone, line abreast: the front rank first, and each rank from its middle outwards."""
    box, middle = zone.box, Pose(*zone.box.centre, zone.heading)
    wide, deep = box.east - box.west, box.north - box.south
    wide, deep = (deep, wide) if zone.heading % 180 else (wide, deep)
    front = max(deep / 2 - spacing / 2, 0)
    for rank in range(int((front + deep / 2) // spacing) + 1):
        for file in range(2 * int(wide / 2 // spacing) + 1):
            aside = (file + 1) // 2 * spacing * (1 if file % 2 else -1)
            yield Pose(*middle.ahead(front - rank * spacing).at.moved(zone.heading + 90, aside).kept(), zone.heading)


def line_up(play: AnyPlay, units: Iterable[Placed], zone: Zone | None = None) -> None:
    """Put units in the first free places of a zone, or of their own. One that a scenario gives none is in reserve."""
    tabletop, units = tabletop_of(play), list(units)
    for unit in units:
        if unit.pose:
            tabletop.put(play, unit, None)
    taken = {unit.pose.at for unit in play.game.units.values() if unit.pose}
    for unit in (play[each.id] for each in units):
        if home := zone or _home(play, unit):
            beside = [each.pose for each in tabletop.companions(play.game, unit) if each.pose]
            free = (free_slots(play.game, home, tabletop.spacing / gaps, taken, beside) for gaps in (1, 2))
            pose = next(chain.from_iterable(free), Pose(*home.box.centre, home.heading))
            taken.add(pose.at)
            tabletop.put(play, unit, pose)


def free_slots(game: AnyGame, zone: Zone, spacing: float, taken: set[Point], beside: list[Pose]) -> list[Pose]:
    """In their usual order, but with those near a companion first, and those in terrain last."""

    def drawbacks(pose: Pose) -> tuple[bool, int]:
        in_terrain = any(distance(pose, each.at) < each.radius + spacing / 3 for each in table_of(game).terrain)
        return in_terrain and not beside, min((round(distance(pose, other)) for other in beside), default=0)

    return sorted((pose for pose in _slots(zone, spacing) if pose.at not in taken), key=drawbacks)


def _home(play: AnyPlay, unit: Placed) -> Zone | None:
    if is_deploying(play.game):
        return next(iter(tabletop_of(play).zones(play.game, unit)), None)
    return _own_edge(play.game, unit)


def _own_edge(game: AnyGame, unit: Placed) -> Zone:
    """With no scenario, the sides come from the south, north, west and east in turn."""
    _, _, east, north = table_of(game).box
    deep, side = north / 4, unit.side or 0
    box, heading = (
        (Box(0, 0, east, deep), 0),
        (Box(0, north - deep, east, north), 180),
        (Box(0, deep, deep, north - deep), 90),
        (Box(east - deep, deep, east, north - deep), 270),
    )[side % 4]
    return Zone(side=side, box=box, heading=heading)


def point_on_table(game: AnyGame, typed: str) -> Point:
    return _on_table(game, read_point(typed))


def _on_table(game: AnyGame, point: Point) -> Point:
    if not (box := table_of(game).box).holds(point):
        raise Refusal(f"{point} is off the table, which is {box}. Give a point on it.")
    return point


def require_present(play: AnyPlay, unit: Placed) -> None:
    if not tabletop_of(play).is_present(unit):
        raise Refusal(f"{unit.name} has left the battle, so it has no place on the table. Set its status first.")


class PlaceUnit(Action, tag="place"):
    """Move a unit by hand."""

    edit, where = "record", "table"

    unit: str
    at: str
    heading: int | None = None

    def begin(self, play: AnyPlay) -> None:
        unit = play.own(self.unit)
        kept = unit.pose.heading if unit.pose else 0
        pose = Pose(*read_point(self.at), kept if self.heading is None else self.heading % 360)
        _by_hand(play, unit, pose)
        play.headline(f"{unit.name} is placed at {pose.at}, heading {pose.heading}°")


def _by_hand(play: AnyPlay, unit: Placed, pose: Pose) -> None:
    if is_deploying(play.game):
        raise Refusal("In a scenario's set-up, deploy with /unit place.", tabletop_of(play).rule)
    require_present(play, unit)
    _on_table(play.game, pose.at)
    tabletop_of(play).put(play, play.change(unit, trail=()), pose)


def _coordinate(typed: str) -> float:
    if not (number := re.fullmatch(r"(-?[0-9]{1,4}(?:[.,][0-9]+)?)(?:cm|in|\")?", fold(typed))):
        raise Refusal(f"“{typed[:40]}” will not do. Type a distance from the south-west corner, such as 50.")
    return round(float(number[1].replace(",", ".")), 2)


def _set(part: str, play: AnyPlay, unit: Placed, value: Any) -> None:
    _by_hand(play, unit, unit.at._replace(**{part: value}))


_FIELDS = (
    *(Field(axis, Value(_coordinate, ("50",)), partial(_set, axis)) for axis in "xy"),
    Field("heading", whole(0, 359), partial(_set, "heading")),
)


def pose_fields(unit: Placed) -> tuple[Field, ...]:
    return _FIELDS if unit.pose else ()


def pose_facts(unit: Placed) -> dict[str, float | None]:
    if unit.pose is None:
        return dict.fromkeys(Pose._fields)
    return {name: int(value) if value == int(value) else value for name, value in unit.pose._asdict().items()}
