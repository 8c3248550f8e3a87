"""When a point of Luck is worth more now than it is likely to be later."""

from bot.rules.battlestations.attempts import OfferLuck, Result
from bot.rules.battlestations.bay import Launched, Repaired
from bot.rules.battlestations.docking import Closed, Evaded, Landed, Rammed, Reached
from bot.rules.battlestations.flight import Moved
from bot.rules.battlestations.gunnery import Shot
from bot.rules.battlestations.harm import Dodged, Survives
from bot.rules.battlestations.places import fighter_of, pilots
from bot.rules.battlestations.tactics import deeds, stakes
from bot.rules.battlestations.tactics.sortie import Sortie
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Ship, get
from bot.rules.core.procedure import Prompt

_PRICE = 0.6
_PILOTS_PRICE = 1.6  # while there are dogfights and dodges to come
_CHORE = 2.0


def pays(game: BayGame, prompt: Prompt) -> bool:
    crew, question = get(game, prompt.ask.subject, Crew), prompt.question
    fighter = fighter_of(game, crew)
    price = _price(game, crew, fighter)
    if not isinstance(question, OfferLuck):  # a dogfight, in which the enemy may be hit instead
        return fighter is not None and (prompt.ask.stake or 0) * 2 * stakes.of_hit(game, fighter) > price
    stake, trial = _at_stake(game, question.attempt.then), question.attempt.trial
    return any(trial.rescue(question.faces, points) * stake > price * points for points in range(1, crew.luck + 1))


def _price(game: BayGame, crew: Crew, fighter: Fighter | None) -> float:
    """It falls as the phases in which to spend it run out."""
    defends = fighter and crew in pilots(game, fighter)[:1] and deeds.Scope(game, fighter).has_rivals
    vital = fighter and stakes.carries_castaway(game, fighter)
    price = (_PILOTS_PRICE if defends else _PRICE) * (stakes.MISSION / stakes.FIGHTER if vital else 1)
    return price * min(1, stakes.phases_left(game) / max(crew.luck, 1))


def _at_stake(game: BayGame, result: Result) -> float:
    match result:
        case Launched() | Survives() | Landed() | Closed() | Rammed():
            return stakes.of_fighter(game, get(game, result.fighter, Fighter))
        case Dodged() | Repaired():
            return stakes.of_hit(game, get(game, result.fighter, Fighter))
        case Reached(spacewalker=walker) | Evaded(target=walker):
            return deeds.of_pick_up(game, get(game, walker, Crew))
        case Moved():
            fighter = get(game, result.fighter, Fighter)
            return Sortie(game, fighter, pilots(game, fighter)).gain_at(result.route[-1].at)
        case Shot() if isinstance(ship := game.units[result.target], Ship):
            return stakes.of_hull_hit(game, ship, game.units[result.fighter].at.distance(ship.at))
        case Shot():
            return deeds.of_shot_at(game, get(game, result.target, Fighter))
    return _CHORE
