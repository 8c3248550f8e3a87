"""Initiative, and whose go it is within a phase."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.rules.acta.state import ATTACK, END, INITIATIVE, MOVEMENT, ActaGame, ActaPlay, by_sides
from bot.rules.acta.tables import TABLES
from bot.rules.acta.traits import Trait
from bot.rules.core import Action, Candidate, Command, Modifier, Option, Party, Refusal, Side, Step, fold, signed, whole
from bot.rules.core.parties import whole_side
from bot.rules.core.phases import EndPhase

MAX_TIES = 20  # a tie is rolled again, so nothing else bounds it


def _record(play: ActaPlay, **changes: object) -> None:
    play.remember(initiative=play.game.extra.initiative.but(**changes))


def _unfinished(game: ActaGame) -> list[int]:
    return [side for side in game.playing if whole_side(side).key not in game.done]


def _first_from(sides: Sequence[int], start: int) -> int:
    """The first of these sides in order of play, starting at `start` and going round."""
    return next((side for side in sides if side >= start), sides[0])


def choosing(game: ActaGame) -> int | None:
    """The side that has won the initiative and has yet to say who moves first."""
    initiative = game.extra.initiative
    undecided = game.phase == INITIATIVE and initiative.first is None and initiative.winner in game.playing
    return initiative.winner if undecided else None


def alternating(game: ActaGame) -> bool:
    """Whether two or more sides are taking it in turns to act."""
    return game.phase in (MOVEMENT, ATTACK) and len(_unfinished(game)) > 1 and not _must_act(game)


def _must_act(game: ActaGame) -> bool:
    """On a table a go cannot be handed on, but for the rest of one ship's fire."""
    return by_sides(game) or (game.table is not None and game.phase == MOVEMENT)


def whose_go(game: ActaGame) -> int | None:
    """The one side that the others are waiting for, if there is one."""
    if (winner := choosing(game)) in _unfinished(game):
        return winner
    up = game.extra.initiative.up
    return _first_from(_unfinished(game), up) if up is not None and alternating(game) else None


def fleet_bonus(game: ActaGame, side: int) -> int:
    """The bonus that was stated, or else the worst among the fleets of its ships, or else that of the side's name."""
    if side in (stated := game.extra.initiative.bonuses) or game.settings["initiative_bonus"] == "stated":
        return stated.get(side, 0)
    classes = {craft.stats.name for craft in game.of_side(side)}
    navies = [navy for navy in TABLES.navy if classes.intersection(navy.classes)]
    navies = navies or [navy for navy in TABLES.navy if fold(game.sides[side]) in map(fold, navy.names)]
    return min((navy.initiative for navy in navies), default=0)


def initiative_modifiers(game: ActaGame, side: int) -> tuple[Modifier, ...]:
    command = max((ship.score(Trait.COMMAND) for ship in game.of_side(side) if ship.in_play), default=0)
    modifiers = Modifier(fleet_bonus(game, side), "fleet"), Modifier(command, "Command")
    return tuple(modifier for modifier in modifiers if modifier.amount)


def roll_initiative(play: ActaPlay) -> None:
    game = play.game
    _record(play, winner=None, first=None, up=None)
    if not game.table and not play.upkeep:
        play.say("Roll initiative at the table.")
        return
    _record(play, winner=(winner := roll_for_initiative(play)))
    if by_sides(game):
        _record(play, first=side_after(game, winner))
        play.tell(f"The initiative goes to {game.sides[winner]}, to move last and fire first.")
        play.setting("activation")
        wait_for_nobody(play)
    else:
        play.tell(f"The initiative goes to {game.sides[winner]}, to choose who moves first and to fire first.")


def wait_for_nobody(play: ActaPlay) -> None:
    for side in play.game.playing:
        play.finish_for(Party(side=side))


def side_after(game: ActaGame, side: int) -> int:
    return _first_from(game.playing, side + 1)


def in_turn(game: ActaGame) -> int | None:
    """On a table, the one side that may deploy, move or fire now, if the sides are taking turns at it."""
    up, left = game.extra.initiative.up, _unfinished(game)
    if not (game.table and game.strict and left) or up is None or game.phase in (INITIATIVE, END):
        return None
    return None if game.extra.revealed else _first_from(left, up)


def give_go(play: ActaPlay, side: int) -> None:
    _record(play, up=side, handed=play.context.serial)


def end_activation(play: ActaPlay, side: int) -> None:
    """Where ships take turns one by one, the go passes on."""
    if in_turn(play.game) == side and not by_sides(play.game):
        give_go(play, _first_from(_unfinished(play.game), side + 1))


def roll_for_initiative(play: ActaPlay) -> int:
    game = play.game
    leaders = game.playing
    for _ in range(MAX_TIES):
        totals = {side: play.total(game.sides[side], 2, initiative_modifiers(game, side)) for side in leaders}
        if len(leaders := [side for side in leaders if totals[side] == max(totals.values())]) == 1:
            break
        play.say("A tie, so they roll again.")
    return leaders[0]


def begin_movement(play: ActaPlay) -> None:
    initiative, game = play.game.extra.initiative, play.game
    if (first := initiative.first) is None and initiative.winner is not None:
        first = _first_from(game.playing, initiative.winner + 1)
        play.tell(f"{game.sides[initiative.winner]} made no choice, so {game.sides[first]} must move first.")
    _record(play, first=first, up=first)


def begin_attack(play: ActaPlay) -> None:
    _record(play, up=play.game.extra.initiative.winner)


def initiative_lines(game: ActaGame) -> Iterator[str]:
    """For the board."""
    initiative = game.extra.initiative
    if initiative.winner is not None:
        first = "" if initiative.first is None else f"; {game.sides[initiative.first]} to move first"
        yield f"Initiative: {game.sides[initiative.winner]}{first}"
    if bonuses := [f"{game.sides[s]} {signed(bonus)}" for s in game.playing if (bonus := fleet_bonus(game, s))]:
        yield f"Initiative bonuses: {', '.join(bonuses)}"


class SetBonus(Action, tag="acta.initiative"):
    """Set a fleet's initiative bonus."""

    command = Command("acta initiative", "Set a fleet's initiative bonus.")
    edit = "record"

    bonus: Annotated[int, Option("The fleet's modifier, without Command", least=-9, most=9)]
    side: Side = None

    def begin(self, play: ActaPlay) -> None:
        side, bonus = play.side_named(self.side), whole(-9, 9).read(str(self.bonus))
        before = fleet_bonus(play.game, side)
        _record(play, bonuses=play.game.extra.initiative.bonuses | {side: bonus})
        play.headline(f"{signed(bonus)} to initiative for {play.game.sides[side]}")
        play.say(f"It was {signed(before)}. The fleet's best Command score is added by itself.")


class ChooseFirst(Action, tag="acta.choose-first"):
    """The winner of the initiative says who moves first, which leaves nothing more to do in that phase."""

    phases = (INITIATIVE,)

    side: Annotated[int, Option("Who moves first", lambda draft: map(Candidate, draft.game.playing))]

    def begin(self, play: ActaPlay) -> list[Step]:
        game = play.game
        if (winner := choosing(game)) is None or self.side not in game.playing:
            raise Refusal("That choice is not open now. See /battle status for who is due.", "ACTA1")
        play.speak_for(Party(side=winner), "That choice")
        _record(play, first=self.side)
        play.headline(f"{game.sides[self.side]} to move first")
        play.say(f"That was the choice of {game.sides[winner]}.")
        return [] if game.prompts else [EndPhase()]


class OverToYou(Action, tag="acta.over"):
    """Hand on to the next side within a phase. It changes who is pinged, and bars nothing."""

    def begin(self, play: ActaPlay) -> None:
        game = play.game
        if not alternating(game):
            raise Refusal("Nobody else is left to act in this phase. Finish it with /battle next.", "ACTA1")
        if (side := whose_go(game)) is None:
            side = next(iter(play.actor.sides), game.playing[0])
        play.speak_for(Party(side=side), "This go")
        up = _first_from(_unfinished(game), side + 1)
        _record(play, up=up, handed=play.context.serial)
        play.headline(f"Over to {game.sides[up]}")
        advice = " Act with one ship, then hand back; Done with phase says that you have no more."
        play.say(f"{game.when}.{advice if game.turn == 1 else ''}")
