"""The panel where there is no battle: game, scenario, side, and who plays the other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.battle.computer import LEVELS, computer_for
from bot.display.message import MenuChoice
from bot.panel.screen import Key, Screen, Verb, not_offered
from bot.referee.move import Move
from bot.referee.moves.start import Start
from bot.rules.core import Player
from bot.rules.core.table.state import TABLE
from bot.rules.registry import systems

_OPEN, _SELF = "open", "self"
_COMPUTERS = (
    MenuChoice("captain", "The computer", "As captain: it plans ahead"),
    MenuChoice("cadet", "The computer, as cadet", "An easier game: it closes and fires at the nearest"),
)
_OPPONENTS = (
    MenuChoice(_OPEN, "Anyone who joins", "The other side is left free"),
    MenuChoice(_SELF, "I play both sides", "To learn the game, or to try something out"),
)


@dataclass(frozen=True, slots=True)
class Setup:
    """A place is the values picked so far. `member` is whoever has just been picked from the server's members."""

    user: Player
    member: Player | None = None

    def tap(self, verb: Verb, picks: Any, value: str | None = None) -> Screen | Move:
        if not _is_valid(picks):
            return replace(self.show([]), refusal=not_offered())
        if verb == "confirm" and _next_menu(picks) is None:
            return self._start(picks)
        if verb == "back":
            return self.show(picks[:-1] if len(_menu_after(picks[:-1])) > 1 else picks[:-2])
        after = [*picks, self.member.model_dump() if self.member else value]
        return (
            self.show(after)
            if verb in ("pick", "side") and _is_valid(after)
            else replace(self.show(picks), refusal=not_offered())
        )

    def show(self, picks: list[Any]) -> Screen:
        while len(_menu_after(picks)) == 1:
            picks = [*picks, _menu_after(picks)[0].value]
        screen = Screen("Set up a battle", list(self._so_far(picks)))
        if (title := _next_menu(picks)) is None:
            screen.keys.append(Key("confirm", picks, "Confirm", "success"))
        else:
            screen.keys.append(Key("pick", picks, title, choices=_menu_after(picks)))
        if title == "Opponent":
            screen.keys.append(Key("side", picks, "Player", choices=()))
        screen.keys.append(Key("back", picks, "Back"))
        return screen

    def _so_far(self, picks: list[Any]) -> Iterator[str]:
        if not picks:
            yield "No battle is being fought here. Choose a game; /battle start takes your own fleets instead."
            return
        yield (system := systems()[picks[0]]).title
        if picks[1:]:
            yield f"{(scenario := system.scenarios[picks[1]]).title}. {scenario.briefing}"
        if picks[3:]:
            for side, seated in zip(scenario.sides, self._seats(picks), strict=True):
                yield f"{side}: {seated[0].name if seated else 'anyone who joins'}"
        elif picks[2:]:
            yield f"You play {scenario.sides[int(picks[2])]}. Who plays against you?"

    def _seats(self, picks: list[Any]) -> tuple[tuple[Player, ...], ...]:
        key, scenario, side, opponent = picks
        sides = range(len(systems()[key].scenarios[scenario].sides))
        if opponent in LEVELS.values():
            return tuple((self.user if each == int(side) else computer_for(each, opponent),) for each in sides)
        other = () if opponent == _OPEN else (self.user if opponent == _SELF else Player(**opponent),)
        return tuple((self.user,) if each == int(side) else other for each in sides)

    def _start(self, picks: list[Any]) -> Start:
        return Start(
            system=picks[0], scenario=picks[1], strict=True, settings={"idle_phases": "skip"}, seats=self._seats(picks)
        )


def _next_menu(picks: list[Any]) -> str | None:
    return next(iter(("Game", "Scenario", "Side", "Opponent")[len(picks) :]), None)


def _menu_after(picks: list[Any]) -> Sequence[MenuChoice]:
    match picks:
        case []:
            return [MenuChoice(key, system.title) for key, system in systems().items()]
        case [key]:
            online_first = sorted(systems()[key].scenarios.values(), key=lambda each: each.map != TABLE)
            return [MenuChoice(each.id, each.title, each.briefing) for each in online_first]
        case [key, scenario]:
            return [MenuChoice(str(side), name) for side, name in enumerate(systems()[key].scenarios[scenario].sides)]
        case [key, scenario, _]:
            system = systems()[key]
            seen = not system.tabletop or system.scenarios[scenario].map == TABLE
            return (*_COMPUTERS, *_OPPONENTS) if seen else _OPPONENTS
    return ()


def _is_valid(picks: Any) -> bool:
    if not isinstance(picks, list):
        return False
    for place, pick in enumerate(picks):
        is_member = _next_menu(picks[:place]) == "Opponent" and _is_player(pick)
        if not is_member and pick not in [choice.value for choice in _menu_after(picks[:place])]:
            return False
    return True


def _is_player(pick: Any) -> bool:
    try:
        return 0 < Player.model_validate(pick).id < 2**63
    except ValueError:
        return False
