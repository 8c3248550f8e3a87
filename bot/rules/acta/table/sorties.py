"""Flights at work: flying their missions, Anti-Fighter, dogfights and strikes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.rules.acta.contact import lock
from bot.rules.acta.dance import Attempt, require_dancer, require_host
from bot.rules.acta.flights import FLAK_REACH, Duel, Flak, Pursuit, assign_escort, dogfight_modifiers
from bot.rules.acta.gunnery import dice_left, ready
from bot.rules.acta.state import ActaGame, ActaPlay
from bot.rules.acta.table.hangars import DECK_REACH
from bot.rules.acta.table.limits import can_move
from bot.rules.acta.table.orders import Mission, Shot
from bot.rules.acta.table.scenarios import sits_out
from bot.rules.acta.table.space import afloat, base, contact_reach, enemies, inches, is_afloat, put, range_of, rim
from bot.rules.acta.table.travel import Travel
from bot.rules.acta.table.volleys import Recount, Salvo, can_fire, fault_in
from bot.rules.acta.ties import host_of
from bot.rules.acta.units import Craft, is_flying
from bot.rules.core import Refusal, Step, Steps
from bot.rules.core.table.geometry import Place, Point, distance, off_the_bow, offset, touches
from bot.rules.core.table.paths import Leg, Path, Route, fitted, length, tidied


def flown(flight: Craft, via: Iterable[Point], goal: Place | None, reach: float) -> Route:
    """Straight by each point, and on until it is within `reach` of its goal, as far as its Speed allows."""
    path: Path = ()
    for place, short in (*((point, 0.0) for point in via), *([(goal, reach)] if goal else [])):
        end = Route(flight.at, path).end
        if distance(end, place) > short + 0.01:
            turn = off_the_bow(end, place)
            ahead, aside = offset(end.turned(turn), place)
            path = (*path, Leg(0, turn), Leg(ahead - max(short * short - aside * aside, 0) ** 0.5))
    return Route(flight.at, tidied(path) if length(path) <= flight.speed else fitted(path, flight.speed))


def quarry(game: ActaGame, flight: Craft) -> Craft | None:
    target = game.units.get(flight.mission.target or 0) if flight.mission else None
    return target if target and is_afloat(target) and target.can_be_attacked else None


def course(game: ActaGame, flight: Craft) -> Route:
    """Where its mission takes it next, as things stand."""
    mission, target = flight.mission, quarry(game, flight)
    if mission is None or (mission.target is not None and target is None):
        return Route(flight.at, ())
    if target is None:
        return flown(flight, mission.via, None, 0)
    if flight.escorting is not None and flight.escorting == (target.contact if mission.task == "engage" else target.id):
        return Route(flight.at, ())
    guns = min((weapon.range for weapon in flight.stats.weapons), default=0) + rim(flight) + rim(target)
    ranges = {"land": DECK_REACH + base(flight)} | ({} if host_of(game, target) else {"strike": guns})
    return flown(flight, mission.via, target.at, ranges.get(mission.task, contact_reach(game, flight, target)))


def winner_first(game: ActaGame, crafts: Iterable[Craft]) -> list[Craft]:
    winner = game.extra.initiative.winner or 0
    active = (each for each in crafts if each.side not in game.conceded)
    return sorted(active, key=lambda each: (each.party.side - winner) % len(game.sides))


class Fly(Step, tag="acta.fly"):
    """A flight flies its mission."""

    flight: int

    def run(self, play: ActaPlay) -> Steps:
        if (flight := play.game.units.get(self.flight)) is None or (mission := flight.mission) is None:
            return None
        arrival = Arrive(flight=flight.id, mission=mission)
        if not can_move(play.game, flight):  # an escort that has moved with its ship can still go in after a dancer
            return None if flight.escorting is None or sits_out(play.game, flight) else [arrival]
        if not (route := course(play.game, flight)).path:
            return [arrival]
        gone, here, left = 0.0, flight.at.at, []
        for point in mission.via:
            gone, here = gone + distance(here, point), point
            left += [point] if gone > flight.speed + 0.1 else []
        play.change(flight, mission=mission.but(via=tuple(left)), escorting=None)
        play.say(f"{flight.name} flies {inches(length(route.path))}, to {route.end.at}.")
        return [Travel(craft=flight.id, route=route), arrival]


class Arrive(Step, tag="acta.arrive"):
    """A flight does what it came for, and is pinned by any enemy flight that it touches."""

    flight: int
    mission: Mission | None = None

    def run(self, play: ActaPlay) -> Steps:
        game, flight = play.game, play.game.units.get(self.flight)
        if flight is None or not flight.in_play:
            return None
        task, target = self.mission.task if self.mission else None, quarry(game, flight) if self.mission else None
        if target and (steps := self._errand(play, flight, task, target)) is not None:
            return steps
        for enemy in filter(is_flying, enemies(game, flight)) if flight.escorting is None else ():
            sought = target is not None and target.id == enemy.id and task == "dogfight"
            reach = contact_reach(game, flight, enemy) if sought else base(flight) + base(enemy)
            if enemy.dance != "dancing" and touches(flight.at, enemy.at, reach):
                lock(play, flight, enemy)
                play.tell(f"{flight.name} and {enemy.name} touch, and are locked in a dogfight.")
        return None

    def _errand(self, play: ActaPlay, flight: Craft, task: str | None, target: Craft) -> list[Step] | None:
        game, host = play.game, host_of(play.game, target)
        there = touches(flight.at, target.at, contact_reach(game, flight, target))
        if host and task in ("engage", "dogfight", "strike") and (there or flight.escorting == host.id):
            if flight.turn.attempt_entry is not None or not can_fire(game, flight):
                return None
            play.section(f"{flight.name} goes in after {target.name}", flight.name)
            return [Pursuit(flight=flight.id, dancer=target.id, host=host.id), Recount()]
        try:
            if there and task == "dance":
                require_dancer(game, flight)
                require_host(game, target)
                return [GoIn(attempt=Attempt(dancers=(flight.id,), target=target.id)), Recount()]
            if there and task == "escort" and flight.escorting != target.id:
                assign_escort(play, flight, target)
                return []
        except Refusal as refusal:
            play.tell(refusal.message)
        return None


class GoIn(Step, tag="acta.go-in"):
    """AT27: a craft that the way in has not wrecked makes its attempt."""

    attempt: Attempt

    def run(self, play: ActaPlay) -> Steps:
        return [self.attempt, Settle(craft=self.attempt.dancers[0])]


class Settle(Step, tag="acta.settle"):
    """AT29: a dancer is inside whatever its host is."""

    craft: int

    def run(self, play: ActaPlay) -> None:
        if (craft := play[self.craft]).dance == "dancing":
            put(play, craft, craft.pose)


class Curtain(Step, tag="acta.curtain"):
    """AT16: a ship deals its Anti-Fighter dice round the flights in reach, nearest first."""

    ship: int

    def run(self, play: ActaPlay) -> Steps:
        ship = play.game.units.get(self.ship)
        if ship is None or not (dice := ship.anti_fighter_dice) or ship.dance == "dancing":
            return None
        exposed = (
            each for each in enemies(play.game, ship) if each.is_flight and not each.foes and each.dance != "dancing"
        )
        if not (near := [each for each in exposed if range_of(ship, each) <= FLAK_REACH]):
            return None
        play.section(f"{ship.name}'s Anti-Fighter", ship.name)
        dealt = Counter(near[die % len(near)].id for die in range(dice))
        return [
            step for each, count in dealt.items() for step in (Flak(ship=ship.id, flight=each, dice=count), Recount())
        ]


class Dogfights(Step, tag="acta.dogfights"):
    """AT15: locked flights pair off, oldest first, and those left over support."""

    def run(self, play: ActaPlay) -> Steps:
        game, paired = play.game, dict[int, int]()
        fresh = [
            each for each in afloat(game) if each.foes and each.turn.dogfight_entry is None and not each.turn.fought
        ]
        pairs, free = [], {each.id for each in fresh}
        for flight in fresh:
            if flight.id in free and (foe := next((each for each in flight.foes if each in free), None)):
                pairs.append((flight, play[foe]))
                free -= {flight.id, foe}
                paired |= {flight.id: foe, foe: flight.id}
        helped = (next((paired[foe] for foe in play[spare].foes if foe in paired), None) for spare in free)
        support = Counter(helped)
        play.section("Dogfights")
        duels = (
            Duel(
                flight=flight.id,
                enemy=foe.id,
                ours=dogfight_modifiers(game, flight, support[flight.id]),
                theirs=dogfight_modifiers(game, foe, support[foe.id]),
            )
            for flight, foe in pairs
        )
        return [step for duel in duels for step in (duel, Recount())]


class Strike(Step, tag="acta.strike"):
    """A flight fires as it was ordered to or, with no order, at its mission's target if that is in its sights."""

    flight: int
    shots: tuple[Shot, ...] = ()

    def run(self, play: ActaPlay) -> Steps:
        game, flight = play.game, play.game.units.get(self.flight)
        if flight is None or not can_fire(game, flight) or flight.turn.fought:
            return None
        shots: Sequence[Shot] = self.shots
        target = host_of(game, flight) or game.units.get(flight.turn.engaged or 0)
        if target is None and flight.mission and flight.mission.task in ("strike", "engage"):
            target = quarry(game, flight)
        if target and not shots:
            able = ready(game, flight, (w for w in flight.stats.weapons if not fault_in(play, flight, w, target)))
            shots = [Shot(weapon=w.label, dice=dice_left(game, flight, w), target=target.id) for w in able]
        return [Salvo(craft=flight.id, shots=tuple(shots))] if shots else None


def flights_attack(game: ActaGame) -> list[Step]:
    def filed(flight: Craft) -> tuple[Shot, ...]:
        return tuple(shot for order in game.extra.orders if order.craft == flight.id for shot in order.shots)

    flights = winner_first(game, filter(is_flying, afloat(game)))
    return [Dogfights(), *(Strike(flight=each.id, shots=filed(each)) for each in flights)]
