"""What can be done now, and its chance. Each answer comes from judging the real action, with no dice."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from bot.rules.battlestations.acting import CrewAction
from bot.rules.battlestations.attempts import Attempt
from bot.rules.battlestations.bay import Board, Launch, Patch, Repair, Stow
from bot.rules.battlestations.checks import target_speed
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue
from bot.rules.battlestations.dogfight import Dogfight, Engage
from bot.rules.battlestations.flight import Move
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.places import carried, fighter_of, pilots, ship_around
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Piece, Ship, every, has_acted
from bot.rules.core import Action, Actor, AnySystem, Context, Offer, Play, Refusal, percent

MOST_TRIED = 4  # aims judged for each character while none has been named
MOST_OFFERS = 4  # fighters that get buttons
Aims = Callable[[BayGame, Crew], Iterable[Piece]]


class Prospect(NamedTuple):
    """A legal action: who takes it, at what, and its chance without Luck, or None if it needs no roll."""

    action: CrewAction
    crew: Crew
    aim: Piece | None
    chance: Fraction | None


def _aboard(game: BayGame, crew: Crew) -> Iterable[Piece]:
    ship = ship_around(game, crew)
    return sorted(carried(game, ship), key=lambda fighter: fighter.status == "cargo") if ship else ()


def _damaged(game: BayGame, crew: Crew) -> Iterable[Piece]:
    return (unit for unit in _aboard(game, crew) if isinstance(unit, Fighter) and unit.damage)


def _flying(game: BayGame, crew: Crew) -> Fighter | None:
    return fighter if (fighter := fighter_of(game, crew)) and fighter.status == "flying" else None


def _alongside(wanted: Callable[[Crew, Piece], bool]) -> Aims:
    """What is wanted in a flying character's own hex."""

    def aims(game: BayGame, crew: Crew) -> Iterable[Piece]:
        fighter = _flying(game, crew)
        return [unit for unit in game.units.values() if unit.at == fighter.at and wanted(crew, unit)] if fighter else ()

    return aims


def _starship(crew: Crew, unit: Piece) -> bool:
    return unit.kind == "ship" and unit.status == "active"


def _enemy(crew: Crew, unit: Piece) -> bool:
    return unit.side != crew.side and (unit.status == "flying" or _starship(crew, unit))


def _targets(game: BayGame, crew: Crew) -> Iterable[Piece]:
    """What a flying character might shoot at, easiest first."""
    if (fighter := _flying(game, crew)) is None:
        return ()
    enemies = (unit for unit in game.units.values() if _enemy(crew, unit) and isinstance(unit, Ship | Fighter))
    shootable = (unit for unit in enemies if unit.kind == "ship" or unit.at != fighter.at)
    return sorted(shootable, key=lambda unit: target_speed(unit) + 2 * fighter.at.distance(unit.at))


# For each action that names a second unit: its option, and the units worth judging, likeliest first.
AIMS: Mapping[type[CrewAction], tuple[str, Aims]] = {
    Board: ("craft", _aboard),
    Stow: ("craft", _aboard),
    Repair: ("craft", _damaged),
    Dogfight: ("target", _alongside(lambda crew, unit: unit.kind == "fighter" and _enemy(crew, unit))),
    Attack: ("target", _targets),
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
        likely = islice(AIMS[kind][1](self.game, crew), MOST_TRIED)
        return next(self.prospects(kind, crew, likely, **more), None)

    def prospects(self, kind: type[CrewAction], crew: Crew, aims: Iterable[Piece], **more: Any) -> Iterator[Prospect]:
        """That action at each of these aims where it is legal."""
        return filter(None, (self.prospect(kind, crew, aim, **more) for aim in aims))

    def _first_steps(self, action: Action) -> list[Any] | None:
        try:
            return list(action.begin(Play(self.system, self.game, Context(self.actor))) or ())
        except Refusal:
            return None


def offers(system: AnySystem, game: BayGame) -> Iterator[Offer]:
    """Buttons for what the crews of the first few fighters are likeliest to want, each with its chance."""
    adviser = Adviser(system, game, Actor(0, gm=True))
    ready = adviser.ready()
    waiting = {crew.aboard: crew for crew in sorted(ready, key=lambda crew: crew.piloting)}  # the best in each place
    wishes = ((fighter, usual) for fighter in every(game, Fighter) if (usual := _usual(game, fighter, waiting)))
    for fighter, usual in islice(wishes, MOST_OFFERS):
        for kind, crew in usual:
            if found := adviser.best(kind, crew, fighter if kind is Board else None):
                verb, aim = kind.tag.partition(".")[2], found.aim or fighter
                chance = "" if found.chance is None else f" ({percent(found.chance)})"
                label = f"{crew.name}: {verb} {'in ' * (kind is Land)}{aim.name}{chance}"
                yield Offer(key=f"{verb}-{game.phase_id}-{crew.id}-{aim.id}", label=label, action=found.action)


def _usual(game: BayGame, fighter: Fighter, waiting: Mapping[int | None, Crew]) -> list[tuple[type[CrewAction], Crew]]:
    if fighter.status == "bay" and not fighter.seats and fighter.ship in waiting:
        return [(Board, waiting[fighter.ship])]
    if not (able := [crew for crew in pilots(game, fighter) if not has_acted(game, crew)]):
        return []
    pilot, gunner = able[0], max(able, key=lambda crew: crew.combat)
    if fighter.status == "bay":
        return [(Launch, pilot)]
    engineer = max(able, key=lambda crew: crew.engineering)
    return [(Dogfight, pilot), (Attack, gunner), (Rescue, pilot), (Patch, engineer), (Land, pilot)]
