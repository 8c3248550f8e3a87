"""What can be done now, and its chance. Each answer comes from judging the real action, with no dice."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from bot.rules.battlestations.acting import CrewAction
from bot.rules.battlestations.attempts import Attempt
from bot.rules.battlestations.bay import Board, Launch, Patch, Repair, Stow
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue
from bot.rules.battlestations.dogfight import Dogfight, Engage
from bot.rules.battlestations.flight import Move
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.places import fighter_of, pilots, ship_around
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Piece, Ship, every, has_acted
from bot.rules.core import Action, Actor, AnySystem, Context, Offer, Play, Refusal

MOST_TRIED = 4  # aims judged for each character while none has been named
MOST_OFFERS = 4


class Prospect(NamedTuple):
    """A legal action: who takes it, at what, and its chance without Luck, or None if it needs no roll."""

    action: CrewAction
    crew: Crew
    aim: Piece | None
    chance: Fraction | None


def _aboard(game: BayGame, crew: Crew) -> Iterable[Piece]:
    ship = ship_around(game, crew)
    return [fighter for fighter in every(game, Fighter) if fighter.ship == ship.id] if ship else ()


def _alongside(wanted: Callable[[Crew, Piece], bool]) -> Callable[[BayGame, Crew], Iterable[Piece]]:
    def aims(game: BayGame, crew: Crew) -> Iterable[Piece]:
        fighter = fighter_of(game, crew)
        if fighter is None or fighter.status != "flying":
            return ()
        found = (unit for unit in game.units.values() if wanted(crew, unit))
        return sorted(found, key=lambda unit: fighter.at.distance(unit.at))

    return aims


def _starship(crew: Crew, unit: Piece) -> bool:
    return isinstance(unit, Ship) and unit.status == "active"


def _bandit(crew: Crew, unit: Piece) -> bool:
    return unit.status == "flying" and unit.side != crew.side


# For each action that names a second unit: its option, and the units worth judging, likeliest first.
AIMS: Mapping[type[CrewAction], tuple[str, Callable[[BayGame, Crew], Iterable[Piece]]]] = {
    Board: ("craft", lambda game, crew: sorted(_aboard(game, crew), key=lambda unit: unit.status == "cargo")),
    Stow: ("craft", _aboard),
    Repair: ("craft", lambda game, crew: (f for f in _aboard(game, crew) if isinstance(f, Fighter) and f.damage)),
    Dogfight: ("target", _alongside(_bandit)),
    Attack: (
        "target",
        _alongside(lambda crew, unit: _bandit(crew, unit) or (_starship(crew, unit) and unit.side != crew.side)),
    ),
    Land: ("ship", _alongside(lambda crew, unit: _starship(crew, unit) and unit.side == crew.side)),
    Dock: ("ship", _alongside(_starship)),
    Assault: ("ship", _alongside(lambda crew, unit: _starship(crew, unit) and unit.side != crew.side)),
    Rescue: ("spacewalker", _alongside(lambda crew, unit: isinstance(unit, Crew) and unit.aboard is None)),
}


@dataclass(frozen=True, slots=True)
class Adviser:
    """Answers one person's questions about one game."""

    system: AnySystem
    game: BayGame
    actor: Actor

    def allows(self, action: Action) -> bool:
        return self._first_steps(action) is not None

    def prospect(self, kind: type[CrewAction], crew: Crew, aim: Piece | None = None, **more: Any) -> Prospect | None:
        """That action, if it is legal. `more` are its other options."""
        options = ({"path": "N"} if kind is Move else {}) | more | ({AIMS[kind][0]: aim.name} if aim else {})
        action = kind(crew=crew.name, **options)
        match self._first_steps(action):
            case None:
                return None
            case [Attempt(trial=trial)]:
                return Prospect(action, crew, aim, trial.chance)
            case [Engage(duel=duel)]:
                return Prospect(action, crew, aim, duel.odds(self.game).win)
        return Prospect(action, crew, aim, None)

    def ready(self) -> list[Crew]:
        """The characters that this person commands who still have their action, their own first."""
        able = (crew for crew in every(self.game, Crew) if crew.status == "active" and not has_acted(self.game, crew))
        mine = [(not self.actor.speaks_for(crew.party), crew) for crew in able]
        return [crew for other, crew in sorted(mine, key=lambda pair: pair[0]) if self.actor.gm or not other]

    def best(self, kind: type[CrewAction], crew: Crew, aim: Piece | None = None, **more: Any) -> Prospect | None:
        """A character's likeliest way to take an action, at that aim if one is named."""
        if aim is not None or kind not in AIMS:
            return self.prospect(kind, crew, aim, **more)
        return next(self.aims(kind, crew, MOST_TRIED, **more), None)

    def aims(self, kind: type[CrewAction], crew: Crew, most: int | None = None, **more: Any) -> Iterator[Prospect]:
        """All that a character could take this action at."""
        for aim in islice(AIMS[kind][1](self.game, crew), most):
            if found := self.prospect(kind, crew, aim, **more):
                yield found

    def _first_steps(self, action: Action) -> list[Any] | None:
        try:
            return list(action.begin(Play(self.system, self.game, Context(self.actor))) or ())
        except Refusal:
            return None


def offers(system: AnySystem, game: BayGame) -> Iterator[Offer]:
    """Buttons for what the crews of the first few manned fighters are likeliest to want."""
    adviser = Adviser(system, game, Actor(0, gm=True))
    ready = (
        (fighter, able)
        for fighter in every(game, Fighter)
        if (able := [crew for crew in pilots(game, fighter) if not has_acted(game, crew)])
    )
    for fighter, able in islice(ready, MOST_OFFERS):
        gunner, engineer = max(able, key=lambda crew: crew.combat), max(able, key=lambda crew: crew.engineering)
        usual: list[tuple[str, type[CrewAction], Crew]] = [("launch", Launch, able[0])]
        if fighter.status != "bay":
            usual = [("dogfight", Dogfight, able[0]), ("attack", Attack, gunner), ("rescue", Rescue, able[0])]
            usual += [("patch", Patch, engineer)] * bool(fighter.damage)
        for verb, kind, crew in usual:
            if found := adviser.best(kind, crew):
                aim = found.aim or fighter
                label = f"{crew.name}: {verb} {aim.name}"
                yield Offer(key=f"{verb}-{game.phase_id}-{crew.id}-{aim.id}", label=label, action=found.action)
