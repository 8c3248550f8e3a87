"""What the computer does next: of the legal choices, the one that is expected to gain it most."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from bot.computer.foresight import endings
from bot.rules.core import Action, AnyChooser, AnyGame, AnyPlay, AnySystem, Chooser, Context, Party, Play, Step, Unit
from bot.rules.core.engine import judge
from bot.rules.core.legal import legal_actions
from bot.rules.core.phases import Done
from bot.rules.core.procedure import Prompt
from bot.rules.core.prompts import Answer
from bot.rules.core.tactics import AnyTactics, Level, Plan, Tactics
from bot.rules.registry import optional_part

MOST_WEIGHED = 1500  # actions and positions in one thought. Work is counted and not timed, so that a choice repeats.
_NEGLIGIBLE = 1e-6  # or rounding would have it act for no gain, again and again
_NO_REASON = "it is the best move that I can see"


class Thought(NamedTuple):
    """An action, and the reason for it in a line."""

    action: Action
    why: str


def think(system: AnySystem, game: AnyGame, context: Context, party: Party, level: Level | AnyTactics) -> Thought:
    """What a party that is awaited should do. The context's actor speaks for it."""
    search = _Search(level if isinstance(level, Tactics) else tactics_of(system, level), party.side)
    chooser = Chooser(system, system.known_to(game, party.side), context, counts=True)
    if prompt := next((each for each in game.prompts if each.ask.party.key == party.key), None):
        return search.answer(chooser, prompt)
    return search.act(chooser) or Thought(Done(), "Nothing else is worth doing in this phase.")


def tactics_of(system: AnySystem, level: Level) -> AnyTactics:
    levels: dict[Level, AnyTactics] = optional_part(system.key, "tactics") or {}
    return levels.get(level) or Tactics()


class _Search:
    def __init__(self, tactics: AnyTactics, side: int) -> None:
        self._tactics, self._side, self._work = tactics, side, 0
        self._valued: tuple[AnyGame, float] | None = None

    def answer(self, chooser: AnyChooser, prompt: Prompt) -> Thought:
        def gain(key: str) -> float:
            return self._played_out(chooser, None, *_begun(chooser, Answer(prompt=prompt.id, choice=key)))

        choices = {each.key: each for each in prompt.ask.choices}
        cautious_first = sorted(choices, key=lambda key: key != prompt.ask.cautious)
        choice = choices[self._tactics.answer(chooser.game, prompt) or max(cautious_first, key=gain)]
        return Thought(Answer(prompt=prompt.id, choice=choice.key), f"{choice.label}: {choice.risk}")

    def act(self, chooser: AnyChooser) -> Thought | None:
        game, tactics = chooser.game, self._tactics
        for unit in tactics.in_order(game, list(filter(chooser.commands, game.of_side(self._side)))):
            found = chain(self._planned(chooser, unit), self._weighed(chooser, unit))
            best = max(found, key=lambda each: each.gain, default=None)
            if best and (best.gain > _NEGLIGIBLE or (unit and tactics.obliged(game, unit))):
                why = best.why or tactics.why(best.action, *_begun(chooser, best.action)) or _NO_REASON
                return Thought(best.action, f"{why[0].upper()}{why[1:].removesuffix('.')}.")
        return None

    def _planned(self, chooser: AnyChooser, unit: Unit | None) -> Iterator[Plan]:
        """The best plan that the rules accept, if they accept any."""
        plans = sorted(self._tactics.plans(chooser, unit), key=lambda plan: -plan.gain)
        return islice(
            (each for each in plans if not judge(chooser.system, chooser.game, each.action, chooser.context)), 1
        )

    def _weighed(self, chooser: AnyChooser, unit: Unit | None, *, following: bool = False) -> Iterator[Plan]:
        """It looks one action ahead, and two where the first only prepares."""
        tactics = self._tactics
        for draft in tactics.drafts(chooser, unit):
            for action, _ in islice(legal_actions(draft), tactics.breadth):
                if self._work >= MOST_WEIGHED:
                    return
                if (prepares := tactics.prepares(action)) and following:
                    break
                self._work += 1
                play, steps = _begun(chooser, action)
                gain = tactics.gain(action, play, steps)
                if gain is None:
                    gain = self._played_out(chooser, unit if prepares else None, play, steps)
                yield Plan(gain, action)

    def _played_out(self, chooser: AnyChooser, goes_on: Unit | None, play: AnyPlay, steps: Sequence[Step]) -> float:
        """The expected change of position, with the best that the unit which `goes_on` can then do."""

        def worth(game: AnyGame) -> float:
            self._work += 1
            if goes_on is None or (unit := game.units.get(goes_on.id)) is None:
                return self._tactics.position(game, self._side)
            gains = [each.gain for each in self._weighed(replace(chooser, game=game), unit, following=True)]
            return self._position(game) + max(gains if self._tactics.obliged(game, unit) else [0, *gains], default=0)

        before = self._position(chooser.game)
        return sum(chance * worth(game) for game, chance in endings(play, steps, self._tactics)) - before

    def _position(self, game: AnyGame) -> float:
        """The same state is compared with many that follow from it."""
        if self._valued is None or self._valued[0] is not game:
            self._valued = game, self._tactics.position(game, self._side)
        return self._valued[1]


def _begun(chooser: AnyChooser, action: Action) -> tuple[AnyPlay, list[Step]]:
    play = Play(chooser.system, chooser.game, chooser.context)
    return play, action.start(play)
