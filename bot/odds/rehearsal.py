"""Plays an action with no ruling written, taking each roll's result from whoever is steering."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Protocol, TypeVar, cast

from bot.odds.forks import Fork, faces_given, scores, sums, verdicts
from bot.rules.core import AnyPlay, Check, Checked, Faces, Modifier, Play, Roll
from bot.rules.core.engine import run_steps
from bot.rules.core.odds import Ending, Reading, Study
from bot.rules.core.prompts import Answer

T = TypeVar("T")


class Steering(Protocol):
    """Decides which way each roll goes."""

    def __call__(self, fork: Fork[T]) -> T: ...


@dataclass(slots=True)
class SeenRolls:
    """The checks, the pools of dice and the settings that have come up, in order."""

    rolls: dict[tuple[str, int, str], Check | None] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)

    def chances(self, lists: Collection[str] | Callable[[str], bool]) -> Iterator[tuple[str, str, Fraction]]:
        """Each one's label, what it needs, and its exact chance, if the study `lists` it."""
        for (label, need, basis), check in self.rolls.items():
            if not (lists(label) if callable(lists) else check and check.tag in lists):
                continue
            if check is None:
                yield label, f"{need}+ on each die{basis and f' ({basis})'}", Check(1, need).chance
            else:
                yield label, f"{need}{' or less' if check.under else '+'} on {check.count}D6", check.chance


class Rehearsals:
    """Plays one study again and again from where its action was begun."""

    def __init__(self, begun: AnyPlay, study: Study) -> None:
        self._system, self._game, self._read = begun.system, begun.game, study.read
        self._steps = tuple(study.steps or ())
        self._context = replace(begun.context, answers=study.answers)
        self.seen = SeenRolls(settings=dict(begun.settings_used))

    def __call__(self, steer: Steering) -> Reading:
        play = _Rehearsal(self._system, self._game, self._context)
        play.steer, play.seen, play.stages, play.passes = steer, self.seen, [], []
        play.dice, play.settings_used = play, self.seen.settings
        run_steps(play, self._steps)
        while play.game.prompts:
            prompt = play.game.prompts[0]
            run_steps(play, Answer(prompt=prompt.id, choice=prompt.ask.cautious).begin(play) or ())
        return self._read(Ending(play.game, play.stages, play.passes, play.events, play.title))


class _Rehearsal(Play[Any, Any]):
    """It forks on totals, counts and verdicts rather than on faces, which leaves far fewer ways to go."""

    steer: Steering
    seen: SeenRolls
    stages: list[str]
    passes: list[bool]

    def section(self, title: str, subject: str = "") -> None:
        self.stages.append(title)

    def say(self, line: Roll | str) -> None:
        pass

    def result(self, text: str) -> None:
        pass

    def roll(self, count: int, sides: int) -> Faces:
        die = sums(1, sides)
        return tuple([self.steer(die) for _ in range(count)])

    def faces(self, label: str, count: int, sides: int = 6) -> Faces:
        return self.roll(count, sides)

    def total(self, label: str, count: int, modifiers: Iterable[Modifier] = (), sides: int = 6) -> int:
        return self.steer(sums(count, sides)) + sum(modifier.amount for modifier in modifiers)

    def check(self, label: str, check: Check) -> Checked:
        self.seen.rolls[label, check.on_dice, ""] = check
        self.passes.append(passed := self.steer(verdicts(check)))
        return cast("Checked", _Verdict(passed, check, self.steer))

    def pool(
        self, label: str, count: int, need: int, noun: str = "hit", basis: str = "", modifiers: Iterable[Modifier] = ()
    ) -> int:
        if count <= 0:
            return 0
        self.seen.rolls[label, need, basis] = None
        return self.steer(scores(count, need))


class _Verdict:
    """Stands in for `Checked`. Most rules ask only whether it passed, so the faces are settled only if wanted."""

    def __init__(self, passed: bool, check: Check, steer: Steering) -> None:
        self.passed, self._check, self._steer = passed, check, steer

    @cached_property
    def _in_full(self) -> Checked:
        faces = self._steer(faces_given(self._check, self.passed))
        over = sum(faces) - self._check.on_dice
        return Checked(self.passed, -over if self._check.under else over, faces)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._in_full, name)

    def __iter__(self) -> Iterator[object]:
        return iter(self._in_full)
