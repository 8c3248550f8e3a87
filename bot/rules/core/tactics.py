"""What a game tells the computer: what is worth trying, and what it values. The search is in `bot/computer`."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Literal, NamedTuple

from bot.rules.core.drafts import Chooser, Draft
from bot.rules.core.legal import drafts_for
from bot.rules.core.play import Play
from bot.rules.core.procedure import Action, Prompt, Step
from bot.rules.core.state import SETUP, Game, U, X

Level = Literal["cadet", "captain"]


class Plan(NamedTuple):
    """A whole action that its game has weighed already, with the reason for it in a few words."""

    gain: float
    action: Action
    why: str = ""


class Tactics(Generic[U, X]):
    """One level of the computer in one game. As it stands, it does what each phase is for, by the best outlook.

    An action is worth its `gain` or, where that is None, how much better it is expected to leave the `position`.
    Passing is worth 0. `walks` ways for its dice to fall are weighed exactly, and `samples` stand for the rest.
    `breadth` is how many ways of finishing one draft are weighed.
    """

    walks: int = 4
    samples: int = 6
    breadth: int = 24

    def in_order(self, game: Game[U, X], own: Sequence[U]) -> Iterable[U | None]:
        """Whom to attend to, first to last; None is the side as a whole. The first with something to gain acts."""
        return (*own, None)

    def drafts(self, chooser: Chooser[U, X], unit: U | None) -> Iterable[Draft[U, X]]:
        """What is worth trying. The fields that are left empty are tried with each of their legal choices."""
        phase = chooser.game.phase
        return (draft for draft in drafts_for(chooser, unit) if phase != SETUP and phase in draft.kind.phases)

    def plans(self, chooser: Chooser[U, X], unit: U | None) -> Iterable[Plan]:
        """What is worth trying and cheaper to weigh all together, as paths are. Those that are illegal are dropped."""
        return ()

    def gain(self, action: Action, play: Play[U, X], steps: Sequence[Step]) -> float | None:
        """The worth of an action that has just begun, where its odds give that without playing it out."""
        return 1 + action.outlook(play, steps).worth if action.belongs(play.game) else 0

    def position(self, game: Game[U, X], side: int) -> float:
        """How well the side stands."""
        return 0

    def prepares(self, action: Action) -> bool:
        """Whether it is worth only what its unit can do next, as an order before a move is."""
        return False

    def obliged(self, game: Game[U, X], unit: U) -> bool:
        """Whether the unit takes its best action even at a loss, since passing would not leave it as it stands."""
        return False

    def answer(self, game: Game[U, X], prompt: Prompt) -> str | None:
        """The key of a choice, or None to play each one out."""
        return None

    def why(self, action: Action, play: Play[U, X], steps: Sequence[Step]) -> str:
        """A reason for the action that has just begun, in a few words."""
        return action.outlook(play, steps).text


AnyTactics = Tactics[Any, Any]
