"""What any game's move on a table shares: the ways of asking for one, and what the panel says and shows of it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from bot.rules.core.procedure import Action, Outlook
from bot.rules.core.refusal import Refusal
from bot.rules.core.table.geometry import distance
from bot.rules.core.table.paths import Path, Route
from bot.rules.core.table.reading import write_path
from bot.rules.core.table.tabletop import Placed
from bot.rules.core.table_chart import Preview
from bot.rules.core.words import listed

MOST_NAMED = 6  # enemies in a prospect; a line of a menu has room for no more
MOST_STEERED_BY = 3  # enemies that get intents of their own, each of which costs a search of the paths


class Prospect(NamedTuple):
    """From the end of a route: whom a unit could fire on, with what to expect, and who could fire on it."""

    route: Route
    targets: dict[str, float]
    threats: list[str]
    nearest: Placed | None

    @property
    def best(self) -> float:
        return max(self.targets.values(), default=0)

    @property
    def gap(self) -> float:
        """To the nearest enemy."""
        return distance(self.route.end, self.nearest.at) if self.nearest else 0

    @property
    def preview(self) -> Preview:
        end = self.route.end
        path = (*self.route.corners[1:], end.at)
        return Preview(path=path, heading=end.heading, targets=tuple(self.targets), threats=tuple(self.threats))

    def words(self, on_the_way: Iterable[str], best: str, length: Callable[[float], str]) -> str:
        """`best` is the game's own wording of that figure, and `length` its way of writing one."""
        parts = (
            *on_the_way,
            f"fires on {listed(self.targets)}{f' ({best})' if self.best else ''}" if self.targets else "",
            f"under the guns of {listed(self.threats)}" if self.threats else "",
            f"{length(self.gap)} from {self.nearest.name}" if self.nearest else f"ends at {self.route.end.at}",
        )
        return " · ".join(filter(None, parts))


def leaving(*, escapes: bool) -> Outlook:
    """A way out of a blockade comes before any other move, and any other way off the table after them all."""
    return Outlook("escapes, and scores", 99) if escapes else Outlook("leaves the table, and so the battle", -10)


def way_given(move: Action, noun: str) -> str | None:
    """Which one of `path`, `to` and `toward` a move has been given, if any."""
    given = [field for field in ("path", "to", "toward") if getattr(move, field) is not None]
    if len(given) > 1:
        raise Refusal(f"A move takes a path, a point or a {noun} to go towards. Give only one of {listed(given)}.")
    return next(iter(given), None)


def as_nudges(move: Action, paths: Iterable[tuple[str, Path]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each path takes the place of whatever the move was steering by."""
    unsaid = {field: None for field in ("to", "toward", "aim") if getattr(move, field, None)}
    return ((label, {"path": write_path(path)} | unsaid) for label, path in paths)
