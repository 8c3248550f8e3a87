"""What can be done now, and its chance. Each answer comes from judging the real action, with no dice."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from bot.rules.battlestations.acting import CrewAction
from bot.rules.battlestations.attempts import Attempt
from bot.rules.battlestations.bay import Board, Repair, Stow
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue
from bot.rules.battlestations.dogfight import Dogfight, Engage
from bot.rules.battlestations.flight import Move
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.survey import Survey
from bot.rules.battlestations.units import SEATS, BayGame, Crew, Fighter, Piece, get
from bot.rules.core import Action, Actor, AnySystem, Context, Hex, Play, Refusal
from bot.rules.core.engine import judge
from bot.rules.core.indexes import per_state

MOST_TRIED = 4  # aims judged for each character while none has been named
ANYONE = Actor(0, gm=True)
_DOUBLE_SIX = 12
_Options = tuple[tuple[str, Any], ...]


class Prospect(NamedTuple):
    """A legal action: who takes it, at what, and its chance without Luck, or None if it needs no roll."""

    action: CrewAction
    crew: Crew
    aim: Piece | None
    chance: Fraction | None


class Aim(NamedTuple):
    """The option with which an action names a second unit, and the units worth judging, given a stated modifier."""

    option: str
    likely: Callable[[Survey, Crew, int], Iterable[Piece]]


def _at_hand(wanted: Callable[[Fighter], bool]) -> Aim:
    return Aim("craft", lambda survey, crew, modifier: filter(wanted, survey.at_hand(crew)))


def _here(survey: Survey, crew: Crew) -> Hex:
    return get(survey.game, crew.aboard, Fighter).at


def _starships(wanted: Callable[[Crew, Piece], bool]) -> Aim:
    return Aim("ship", lambda survey, crew, _: (s for s in survey.ships.at(_here(survey, crew)) if wanted(crew, s)))


def _targets(survey: Survey, crew: Crew, modifier: int) -> Iterable[Piece]:
    return survey.targets(get(survey.game, crew.aboard, Fighter), _DOUBLE_SIX + crew.combat + modifier)


AIMS: Mapping[type[CrewAction], Aim] = {
    Board: _at_hand(lambda fighter: fighter.status != "cargo" and len(fighter.seats) < SEATS),
    Stow: _at_hand(lambda fighter: fighter.status != "docked" and not fighter.seats),
    Repair: _at_hand(lambda fighter: fighter.status == "bay" and fighter.damage > 0),
    Dogfight: Aim("target", lambda survey, crew, _: survey.enemy_fighters[crew.side].at(_here(survey, crew))),
    Attack: Aim("target", _targets),
    Land: _starships(lambda crew, ship: ship.side == crew.side),
    Dock: _starships(lambda crew, ship: True),
    Assault: _starships(lambda crew, ship: ship.side != crew.side),
    Rescue: Aim("spacewalker", lambda survey, crew, _: survey.spacewalkers.at(_here(survey, crew))),
}


class _Judged(Survey):
    """A survey that remembers its verdicts, since autocomplete asks the same again at every keystroke."""

    def __init__(self, game: BayGame) -> None:
        super().__init__(game)
        self.prospect = lru_cache(maxsize=512)(self._prospect)

    def _prospect(
        self, system: AnySystem, kind: type[CrewAction], crew_id: int, aim_id: int | None, more: _Options
    ) -> Prospect | None:
        units: Any = self.game.units
        crew, aim = units[crew_id], units.get(aim_id)
        options = ({"path": "N"} if kind is Move else {}) | dict(more) | ({AIMS[kind].option: aim.name} if aim else {})
        action = kind(crew=crew.name, **options)
        try:
            steps = list(action.begin(Play(system, self.game, Context(ANYONE))) or ())
        except Refusal:
            return None
        match steps:
            case [Attempt(trial=trial)]:
                return Prospect(action, crew, aim, trial.chance)
            case [Engage(duel=duel)]:
                return Prospect(action, crew, aim, duel.odds(self.game).win)
        return Prospect(action, crew, aim, None)


_judged = per_state(_Judged)


class Adviser:
    """Answers one person's questions about one game."""

    def __init__(self, system: AnySystem, game: BayGame, actor: Actor = ANYONE) -> None:
        self.system, self.game, self.actor, self.survey = system, game, actor, _judged(game)
        self._own: dict[tuple[int | None, int | None], bool] = {}

    def allows(self, action: Action) -> bool:
        return judge(self.system, self.game, action, Context(self.actor)) is None

    def prospect(self, kind: type[CrewAction], crew: Crew, aim: Piece | None = None, **more: Any) -> Prospect | None:
        """That action, if it is legal. `more` are its other options."""
        if not (self.actor.gm or self._owns(crew)) or not self.survey.placed(kind, crew):
            return None
        return self.survey.prospect(self.system, kind, crew.id, aim.id if aim else None, tuple(more.items()))

    def ready(self) -> list[Crew]:
        """The characters that this person commands who still have their action, their own first."""
        if self.actor.gm:
            return sorted(self.survey.ready, key=lambda crew: not self._owns(crew))
        return list(filter(self._owns, self.survey.ready))

    def best(self, kind: type[CrewAction], crew: Crew, aim: Piece | None = None, **more: Any) -> Prospect | None:
        """A character's likeliest way to take an action, at that aim if one is named."""
        if kind not in AIMS:
            return self.prospect(kind, crew, **more)
        if not (aims := self.aims(kind, crew, more.get("modifier", 0))):
            return None
        likely = (each for each in aims if each is aim) if aim else islice(aims, MOST_TRIED)
        return next(self.prospects(kind, crew, likely, **more), None)

    def aims(self, kind: type[CrewAction], crew: Crew, modifier: int = 0) -> Iterable[Piece]:
        """The units worth judging as the aim of that action, likeliest first."""
        return AIMS[kind].likely(self.survey, crew, modifier) if self.survey.placed(kind, crew) else ()

    def prospects(self, kind: type[CrewAction], crew: Crew, aims: Iterable[Piece], **more: Any) -> Iterator[Prospect]:
        """That action at each of these aims where it is legal."""
        return filter(None, (self.prospect(kind, crew, aim, **more) for aim in aims))

    def _owns(self, crew: Crew) -> bool:
        if (key := (crew.side, crew.player.id if crew.player else None)) not in self._own:
            self._own[key] = self.actor.speaks_for(crew.party)
        return self._own[key]
