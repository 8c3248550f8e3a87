"""The captain's choice for a ship: a move, a Special Action before it, or a skin dance."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.rules.acta.crash import impact_of
from bot.rules.acta.crew import CloseBlastDoors, repair_check, repairable
from bot.rules.acta.dance import crash_chance, dance_check
from bot.rules.acta.records import Special
from bot.rules.acta.specials import SPECIALS, TakeAction, special_check
from bot.rules.acta.state import ActaPlay, special_action_taken
from bot.rules.acta.table.dancing import TableDance
from bot.rules.acta.table.hangars import hangar
from bot.rules.acta.table.limits import helm_for, helms_of, in_the_way
from bot.rules.acta.table.move import Move
from bot.rules.acta.table.sorties import flown
from bot.rules.acta.table.space import base
from bot.rules.acta.tactics.appraisal import Appraisal, Stance
from bot.rules.acta.tactics.courses import courses, taking
from bot.rules.acta.tactics.goals import turns_left
from bot.rules.acta.tactics.harm import harm, stake
from bot.rules.acta.ties import escorts_against
from bot.rules.acta.units import Craft
from bot.rules.core import percent
from bot.rules.core.table.geometry import touches
from bot.rules.core.table.paths import Route
from bot.rules.core.table.reading import write_path
from bot.rules.core.tactics import Plan

_SHORTLIST, _SHORTER_LIST, _MOST_MARKS = 10, 3, 2
_FUSS = 0.015  # of a ship's stake: a Special Action that gains less is not worth a line in the log
_PER_FLIGHT = 0.3  # for each that is launched a turn sooner
_PER_CRITICAL = 0.1  # of a ship's stake
_REASONS: dict[Special, str] = {
    "all-power": "it needs speed more than a turn",
    "all-stop": "it is better placed here than further on",
    "pivot": "it needs to turn more than to move",
    "come-about": "a tighter turn would leave it better placed",
    "all-hands": "its repairs matter more than the fire that it gives up",
    "concentrate": "{target} is the one target that it needs, so its misses can be re-rolled",
    "intensify": "its Interceptors can save more than the fire that it gives up",
    "run-silent": "hiding saves more than the fire that it gives up",
    "scramble": "it has flights waiting, and no better use for its action",
    "track": "its boresights cannot count on lining up on {target}",
}


class Manoeuvres:
    """Each plan is worth the whole of what the ship would then do, so that they can be compared."""

    def __init__(self, play: ActaPlay, ship: Craft) -> None:
        self._play, self._ship, self._appraisal = play, ship, Appraisal(play, ship)
        self._stance, way_out = Stance(self._appraisal, ship), self._appraisal.goals.way_out
        self._marks = [way_out] if way_out else [foe.likely.at for foe in self._appraisal.foes[:_MOST_MARKS]]
        self._routes = self._stance.likeliest(self._routes_of(ship))
        self._shortlist = sorted(self._clear(ship, self._routes, _SHORTLIST), key=self._stance.worth, reverse=True)
        self._plain = self._stance.worth(self._shortlist[0]) if self._shortlist else -stake(ship)
        self._exchange = self._stance.exchange(self._shortlist[0].end if self._shortlist else ship.at)
        self._is_free = not (ship.barred or special_action_taken(play.game, ship))
        self._launch = _PER_FLIGHT * min(len(hangar(ship)), turns_left(play))

    def moves(self) -> Iterator[Plan]:
        for route in self._shortlist[:_SHORTER_LIST]:
            move = Move(craft=self._ship.name, path=write_path(route.path))
            yield Plan(self._stance.worth(route), move, self._why(route))
        yield Plan(self._plain - stake(self._ship), Move(craft=self._ship.name), "it has no room for a better move")

    def special_actions(self) -> Iterator[Plan]:
        if not self._is_free:
            return
        ship, fuss = self._ship, _FUSS * stake(self._ship)
        if self._exchange.taken:
            worth = self._best(ship.but(turn=ship.turn.but(blast_doors=True)), self._shortlist) - self._launch
            yield Plan(
                worth - fuss, CloseBlastDoors(ship=ship.name), "the doors save more than the fire that it gives up"
            )
        for action, target, routes in self._worth_trying():
            name, check = target.name if target else None, special_check(self._play.game, ship, action)
            acting = taking(ship, action, target)
            passed = self._best(acting, routes or self._routes_of(acting)) + self._besides(acting)
            failing = acting.but(turn=acting.turn.but(action_failed=True))
            failed = self._best(failing, self._routes_of(failing)) if action == "run-silent" else self._plain
            chance = float(check.chance) if check else 1
            order = TakeAction(ship=ship.name, action=SPECIALS[action].title, target=name)
            yield Plan(chance * passed + (1 - chance) * failed - fuss, order, _REASONS[action].format(target=name))

    def dances(self) -> Iterator[Plan]:
        """Each is weighed as if it flew straight in. The rules then say whether there is a way."""
        ship, game = self._ship, self._play.game
        for host in (foe.craft for foe in self._appraisal.foes if ship.stats.skin_dancer and self._is_free):
            route = flown(ship, (), host.at, radii := base(ship) + base(host))
            if host.is_flight or not touches(route.end, host.at, radii):
                continue
            check = dance_check(ship, host, len(escorts_against(game, ship, host)), self._play.setting)
            passes, crashes = float(check.chance), float(crash_chance(check))
            dancing, failed = (
                Stance(self._appraisal, ship.but(dance=how, contact=host.id)).worth(route)
                for how in ("dancing", "failed")
            )
            impact = impact_of(ship)
            crashed = harm(impact, host, impact.dice, intercepted=False) - self._appraisal.goals.loss()
            worth = passes * dancing + crashes * crashed + (1 - passes - crashes) * failed - self._launch
            why = f"{percent(check.chance)} to get under {host.name}'s guns, which is worth the risk of a crash"
            yield Plan(worth, TableDance(dancer=ship.name, target=host.name), why)

    def _worth_trying(self) -> Iterator[tuple[Special, Craft | None, Sequence[Route]]]:
        """Each with its target and, unless it changes how the ship moves, the routes to weigh."""
        ship, (given, taken, target) = self._ship, self._exchange
        tried: dict[Special, object] = {
            "all-power": True,
            "all-stop": not ship.dodge,
            "pivot": ship.halted and not ship.dodge,
            "come-about": not given and helm_for(ship).turns * helm_for(ship).angle <= 90,
            "run-silent": taken and not given,
        }
        yield from ((action, None, ()) for action, useful in tried.items() if useful)
        tried = {
            "all-hands": repairable(self._play.game, ship),
            "intensify": taken > given and ship.interceptors,
            "scramble": hangar(ship)[1:],
        }
        yield from ((action, None, self._shortlist[:1]) for action, useful in tried.items() if useful)
        if target:
            yield "concentrate", target, self._shortlist[:1]
        if any("boresight" in weapon.arc for weapon in ship.stats.weapons):
            yield from (("track", foe.craft, self._routes) for foe in self._appraisal.foes[:_SHORTER_LIST])

    def _besides(self, acting: Craft) -> float:
        """What an action does for repairs and launches. Any but Scramble closes the deck."""
        if acting.acts("scramble"):
            return self._launch / 2
        criticals = len(repairable(self._play.game, acting)) if acting.acts("all-hands") else 0
        mended = criticals * repair_check(acting).chance - bool(criticals) * repair_check(self._ship).chance
        return float(mended) * _PER_CRITICAL * stake(acting) * bool(turns_left(self._play)) - self._launch

    def _routes_of(self, ship: Craft) -> list[Route]:
        marks = self._marks if helms_of(ship)[0].turns else ()
        return [Route(ship.at, path) for path in courses(ship, marks)]

    def _clear(self, ship: Craft, routes: Sequence[Route], most: int) -> list[Route]:
        helm = helm_for(ship)
        return list(islice((each for each in routes if not in_the_way(self._play.game, ship, helm, each.path)), most))

    def _best(self, ship: Craft, routes: Sequence[Route]) -> float:
        stance = Stance(self._appraisal, ship)
        likeliest = self._clear(ship, stance.likeliest(routes), _SHORTER_LIST)
        return max(map(stance.worth, likeliest), default=self._plain - stake(ship))

    def _why(self, route: Route) -> str:
        goals, (_, taken, target) = self._appraisal.goals, self._stance.exchange(route.end)
        if goals.way_out:
            return (
                "it is beaten, and worth more withdrawn than lost" if goals.beaten else "it scores by getting through"
            )
        if self._appraisal.exit_of(route):
            return "it cannot keep to the table"
        if target:
            return f"it expects {target.name} under its guns once all have moved{'' if taken else ', and no reply'}"
        if goals.staying(route.end) > 0:
            return "it makes for ground that scores"
        return f"it {'gets' if taken else 'keeps clear of enemy ships, and gets'} into place for next turn"
