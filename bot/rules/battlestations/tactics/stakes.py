"""What things are worth, in points of hull damage."""

from math import ceil, isqrt

from bot.rules.battlestations import checks, dogfight
from bot.rules.battlestations.acting import PHASES
from bot.rules.battlestations.checks import D6, Trial
from bot.rules.battlestations.fields import falls_at
from bot.rules.battlestations.gunnery import damage_dice
from bot.rules.battlestations.harm import destroyed_at
from bot.rules.battlestations.places import fighter_of, pilots
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Ship, get
from bot.rules.core import Modifier

MISSION = 60.0
FIGHTER = 20.0  # with a crew, and time to use it
FIGHTER_A_PHASE = 3.0
STARSHIP = 20.0  # for the shot that destroys it
COMRADE = 6.0
_SPARE_FIGHTER = 1.5
_LEVELS_SURVIVED = 2  # about, where a survival check decides
_WOUND = sum(D6) / len(D6)
_NO_END = 99


def phases_left(game: BayGame) -> int:
    """After this one. Those who play on past the last round have no end in sight."""
    if game.turn_limit is None or game.out_of_time or game.phase not in PHASES:
        return _NO_END
    return (game.turn_limit - game.turn + 1) * len(PHASES) - PHASES.index(game.phase) - 1


def castaway(game: BayGame) -> Crew | None:
    """Whom a rescue is for, while it is undecided."""
    return None if game.extra.castaway is None or game.verdict else get(game, game.extra.castaway, Crew)


def carries_castaway(game: BayGame, fighter: Fighter) -> bool:
    return (crew := castaway(game)) is not None and crew.aboard == fighter.id


def hits_left(game: BayGame, fighter: Fighter) -> int:
    """About how many more will put it out of the fight, by breaking it up or by knocking out its crew."""
    levels = (destroyed_at(game) or _LEVELS_SURVIVED) - fighter.damage
    wounds = max((ceil(crew.hp / _WOUND) for crew in pilots(game, fighter)), default=levels)
    return max(1, min(levels, wounds))


def of_fighter(game: BayGame, fighter: Fighter) -> float:
    if carries_castaway(game, fighter):
        return MISSION
    if not pilots(game, fighter) or _has_nothing_to_lose(game, fighter):
        return _SPARE_FIGHTER
    return min(FIGHTER, FIGHTER_A_PHASE * (phases_left(game) + 1))


def _has_nothing_to_lose(game: BayGame, fighter: Fighter) -> bool:
    """Whether an enemy is on the way home with the castaway."""
    carrier = fighter_of(game, crew) if (crew := castaway(game)) else None
    return carrier is not None and carrier.side != fighter.side


def of_hit(game: BayGame, fighter: Fighter) -> float:
    return of_fighter(game, fighter) / hits_left(game, fighter)


def of_hull_hit(game: BayGame, ship: Ship, distance: int) -> float:
    at_least = {face: ((len(D6) + 1 - face) / len(D6)) ** damage_dice(ship, distance) for face in D6}
    limit = falls_at(game, ship)
    return sum(at_least.values()) + (STARSHIP * at_least.get(limit - ship.hull_damage, 0) if limit else 0)


def of_dogfight(game: BayGame, crew: Crew, own: Fighter, enemy: Fighter) -> float:
    """What starting one is expected to gain; below 0 against a better pilot."""
    if not (defenders := pilots(game, enemy)):
        return of_hit(game, enemy)
    odds = dogfight.odds(game, _with_luck(game, crew), _with_luck(game, defenders[0]))
    return float(odds.win) * of_hit(game, enemy) - float(odds.lose) * of_hit(game, own)


def _with_luck(game: BayGame, crew: Crew) -> Trial:
    """Re-rolls help about as much as this bonus, whose odds are far quicker to find."""
    return checks.dogfight(game, crew).plus(Modifier(isqrt(crew.luck), "Luck"))


def hope(trial: Trial, crew: Crew) -> float:
    """The chance of a check, for one who will spend a point of Luck on it."""
    return float(trial.chance_with(min(crew.luck, 1)))
