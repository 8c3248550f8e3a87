"""Clearing blast markers away in the End phase (G22)."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.bfg.table.space import MARKER, afloat, markers_touching, recount
from bot.rules.bfg.units import Fleets, GothicGame, GothicPlay, Ship
from bot.rules.core import Action, Candidate, Command, Draft, Option, Refusal, Step, plural
from bot.rules.core.table.geometry import Point, distance
from bot.rules.core.table.reading import read_point

_MOST_NAMED = 6  # all that a D6 can remove


def free_markers(game: GothicGame) -> list[int]:
    """Those that touch no base, by their places in the list: any that were named, and then the oldest."""
    markers, named = game.extra.markers, game.extra.to_clear
    held = {number for ship in afloat(game) for number in markers_touching(game, ship)}
    free = (number for number in range(len(markers)) if number not in held)
    return sorted(free, key=lambda number: named.index(markers[number]) if markers[number] in named else len(named))


def _unnamed(game: GothicGame) -> list[Point]:
    return [at for number in free_markers(game) if (at := game.extra.markers[number]) not in game.extra.to_clear]


def _markers(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    return (Candidate(str(at)) for at in _unnamed(draft.game))


class NameMarker(Action, tag="bfg.clear"):
    """Have a marker removed ahead of older ones, as this turn ends."""

    command = Command("bfg clear", "On a table: name a blast marker to be cleared first.", "Clear a marker first")
    phases, where = ("movement", "shooting", "ordnance", "end"), "table"

    at: Annotated[str, Option("Where it is, such as 50,20", _markers, open=True, ranked=True)]

    def begin(self, play: GothicPlay) -> None:
        game = play.game
        play.require_phase(play.side_named(None if game.active is None else game.sides[game.active]), *self.phases)
        if len(game.extra.to_clear) >= _MOST_NAMED:
            raise Refusal(f"{_MOST_NAMED} markers are named already, and a D6 removes no more. Wait a turn.", "G22")
        point = read_point(self.at)
        marker = min(_unnamed(game), key=lambda at: distance(at, point), default=None)
        if marker is None or distance(marker, point) > 2 * MARKER:
            advice = f"The nearest is at {marker}." if marker else "See /battle map."
            raise Refusal(f"No marker at {point} is clear of every base, and yet to be named. {advice}", "G22")
        play.remember(to_clear=(*game.extra.to_clear, marker))
        play.headline(f"The blast marker at {marker} will be cleared first")

    def belongs(self, game: GothicGame) -> bool:
        return False


class ClearMarkers(Step, tag="bfg.clear-markers"):
    """A D6 of those that touch no base, and then each fixed defence's own."""

    def run(self, play: GothicPlay) -> None:
        if not play.game.extra.markers:
            return
        play.section("Blast markers")
        _remove(play, "Blast markers cleared", free_markers(play.game))
        play.remember(to_clear=())
        for ship in afloat(play.game):
            if ship.stats.is_fixed and ship.in_play:
                _remove(play, f"Markers shed by {ship.name}", list(markers_touching(play.game, ship)))


def _remove(play: GothicPlay, label: str, numbers: list[int]) -> None:
    if numbers:
        markers, gone = play.game.extra.markers, numbers[: play.total(label, 1)]
        play.result(plural(len(gone), "marker"))
        play.remember(markers=tuple(marker for number, marker in enumerate(markers) if number not in gone))
        recount(play, [markers[number] for number in gone])
