"""Burning: the burns to choose from, and the move."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated

from bot.rules.core import Action, AnyChart, Candidate, Command, Draft, Hex, Option, Outlook, Refusal, Step, matching
from bot.rules.mayday.groups import Group, group_of, title
from bot.rules.mayday.helm import suggestions
from bot.rules.mayday.movement import free_to_move, may_boost, most_thrust, nearest_enemy
from bot.rules.mayday.space import (
    advance,
    burns,
    future,
    jump_barrier,
    keeps_momentum,
    on_hexes,
    read_vector,
    short_of_jump,
    span,
    vector,
    where,
)
from bot.rules.mayday.units import STILL, Extra, MaydayGame, MaydayPlay, OwnGroup, Piece, Ship, as_ship, ship_by_id


def _thrusts(draft: Draft[Piece, Extra]) -> Iterator[Candidate]:
    if not isinstance(ship := draft.subject, Ship) or not ship.on_map:
        return
    game, group = draft.game, group_of(draft.game, ship)
    most, purposes = most_thrust(game, group), suggestions(game, group)
    purposes.setdefault(STILL, "coast")
    # Hexes have more burns than a list can show, so the straight ones come first.
    others = sorted(burns(game, most), key=lambda burn: " " in vector(game, burn))
    listing = matching(draft.typed, [*purposes, *others], lambda burn: vector(game, burn))
    for burn in dict.fromkeys([*_typed_burns(game, ship, draft.typed), *listing]):
        yield Candidate(vector(game, burn), purposes.get(burn, ""))


def _typed_burns(game: MaydayGame, ship: Ship, typed: str) -> Iterator[Hex]:
    """What has been typed so far, read as a thrust or as the hex to end in."""
    with suppress(Refusal):
        yield from [read_vector(game, typed)] if typed else ()
    with suppress(Refusal):
        yield from [Hex.parse(typed).minus(future(game, ship))] if typed and on_hexes(game) else ()


class Burn(Action, tag="mayday.move"):
    """Burn, and move."""

    command = Command("mayday move", "Burn to change a group's velocity, and move it")
    phases = ("movement",)

    group: OwnGroup
    thrust: Annotated[
        str,
        Option(
            "Such as +2 or 2NE N; on hexes, type where to end and pick the burn",
            _thrusts,
            open=True,
            ranked=True,
            reads_typed=True,
        ),
    ]

    def begin(self, play: MaydayPlay) -> None:
        game, group = play.game, free_to_move(play, self.group)
        thrust = read_vector(game, self.thrust)
        if thrust.length > most_thrust(game, group):
            raise _too_much(game, group, thrust.length)
        play.section(title(group))
        for ship in group:
            advance(play, ship, thrust)
        moved = ship_by_id(play.game, group[0].id)
        deed = "coasts to" if thrust == STILL else f"burns {vector(game, thrust)} to"
        play.headline(f"{title(group)} {'holds at' if moved.at == moved.past else deed} {where(game, moved.at)}")
        if keeps_momentum(game) and moved.velocity != STILL:
            play.say(f"With no more thrust, it reaches {where(game, moved.at.plus(moved.velocity))} next turn.")
        if enemy := nearest_enemy(game, moved):
            play.say(f"Range to {enemy.name}, the nearest enemy: {moved.at.distance(enemy.at)}.")
        if any(ship.prize or ship.stance == "fleeing" for ship in group) and (body := jump_barrier(game, moved.at)):
            short = short_of_jump(body, moved.at)
            play.say(f"To jump, it must get {span(game, short)} further from {body.name}.")

    def outlook(self, play: MaydayPlay, steps: Sequence[Step]) -> Outlook:
        moved = as_ship(play.game.find(self.group))
        enemy = nearest_enemy(play.game, moved)
        apart = f" · {moved.at.distance(enemy.at)} from {enemy.name}" if enemy else ""
        return Outlook(f"ends at {where(play.game, moved.at)}{apart}", 0.5)

    def picture(self, play: MaydayPlay, steps: Sequence[Step]) -> AnyChart | None:
        return play.system.chart(play.game)


def _too_much(game: MaydayGame, group: Group, wanted: int) -> Refusal:
    if not (most := most_thrust(game, group)):
        stuck = next(ship for ship in group if not ship.g)
        return Refusal(f"{stuck.name} has no working drive, so it can only coast. Use a thrust of 0.", "M43")
    boost = ", or try /mayday boost for one more" if may_boost(game, group) else ""
    return Refusal(f"{title(group)} can burn {span(game, most)}, and that is {wanted}. Burn less{boost}.", "M4")
