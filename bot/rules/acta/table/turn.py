"""What the bot does on the table as the phases pass."""

from itertools import chain, zip_longest

from bot.rules.acta import initiative, turn
from bot.rules.acta.crew import Mend, repairable
from bot.rules.acta.scouts import Scout
from bot.rules.acta.state import ActaGame, ActaPlay, by_sides
from bot.rules.acta.table.filing import orders_of, reveal
from bot.rules.acta.table.hangars import NONE, TakeOff, hangar, recover
from bot.rules.acta.table.limits import can_move, until_clear
from bot.rules.acta.table.move import Coast, coasts_off
from bot.rules.acta.table.orders import Order
from bot.rules.acta.table.scenarios import sits_out
from bot.rules.acta.table.sorties import Curtain, Fly, flights_attack, winner_first
from bot.rules.acta.table.space import afloat, inches, is_afloat
from bot.rules.acta.table.travel import Travel
from bot.rules.acta.table.volleys import Recount, Salvo, in_order
from bot.rules.acta.units import Craft, is_flying, is_hull
from bot.rules.core import Party, Refusal, Step, Steps, listed
from bot.rules.core.engine import begin_queued
from bot.rules.core.ruling import Tone
from bot.rules.core.table.paths import Route, length


def begin_movement(play: ActaPlay) -> None:
    initiative.begin_movement(play)
    for side in play.game.playing:
        if warning := coasting_off(play, Party(side=side)):
            play.tell(warning)


def coasting_off(play: ActaPlay, party: Party) -> str | None:
    """AT5: a ship that is merely forgotten should not be lost without a word."""
    game = play.game
    names = listed(ship.name for ship in game.of_side(party.side) if game.table and coasts_off(game, ship))
    return f"{names} will leave the table unless given a move." if names else None


def hand_on_movement(play: ActaPlay) -> Steps:
    """A side that has finished leaves no ship unmoved, and its moves are shown in one picture."""
    if not (game := play.game).table:
        return None
    play.shows_chart = True
    finished = (ship for ship in afloat(game) if is_hull(ship) and Party(side=ship.party.side).key in game.done)
    return [Coast(ship=ship.id) for ship in finished if can_move(game, ship)]


def end_movement(play: ActaPlay) -> Steps:
    if not (game := play.game).table:
        return turn.end_movement(play)
    play.shows_chart = True
    ships, flights = (winner_first(game, filter(fits, afloat(game))) for fits in (is_hull, is_flying))
    if game.extra.initiative.flights_last:
        flights.sort(key=lambda flight: flight.side == game.extra.initiative.winner)
    steps = [
        *(Coast(ship=ship.id) for ship in ships if can_move(game, ship)),
        *(Fly(flight=flight.id) for flight in flights),
        *(Curtain(ship=ship.id) for ship in ships if flights),
        *(turn.end_movement(play) or ()),
    ]
    return _summed_up(play, steps, "")


def begin_attack(play: ActaPlay) -> Steps:
    initiative.begin_attack(play)
    return _summed_up(play, flights_attack(play.game), "") if play.game.table and not by_sides(play.game) else None


def end_attack(play: ActaPlay) -> Steps:
    """AT3: Scouts, then flights, then ships alternately, the winner's first."""
    if not (by_sides(play.game) or play.game.extra.orders):
        return None
    reveal(play)
    game = play.game
    sides = sorted(game.playing, key=lambda side: (side - (game.extra.initiative.winner or 0)) % len(game.sides))
    scouting = (Scouting(order=each) for side in sides for each in orders_of(game, side) if each.kind == "scout")
    salvos = chain.from_iterable(zip_longest(*(_salvos(game, side) for side in sides)))
    play.shows_chart |= bool(game.extra.orders)
    steps = [*scouting, *flights_attack(game), *filter(None, salvos)]
    return _summed_up(play, steps, f"Turn {game.turn}'s fire is resolved" if game.extra.orders else "")


def _salvos(game: ActaGame, side: int) -> list[Salvo]:
    """A ship fires all its orders together, in the place of its first."""
    volleys = [each for each in orders_of(game, side) if each.shots and is_hull(game.units[each.craft])]
    return [
        Salvo(craft=ship, shots=in_order([shot for each in volleys if each.craft == ship for shot in each.shots]))
        for ship in dict.fromkeys(each.craft for each in volleys)
    ]


def begin_end(play: ActaPlay) -> Steps:
    if not (game := play.game).table:
        turn.begin_end(play)
        return None
    ships = [ship for ship in afloat(game) if is_hull(ship)]
    steps: list[Step] = [Drift(ship=ship.id) for ship in ships if ship.is_adrift]
    if not by_sides(game):
        return _summed_up(play, [*steps, Recover()], "")
    initiative.wait_for_nobody(play)
    ships = winner_first(game, ships)
    steps += [*(DamageControl(ship=ship.id) for ship in ships if ship.criticals), Recover()]
    launches = (step for ship in winner_first(game, game.units.values()) for step in _launches(game, ship))
    return _summed_up(play, [*steps, *launches], "")


def _launches(game: ActaGame, ship: Craft) -> list[TakeOff]:
    order = _order(game, ship.id, "launch")
    launches = order.choice != NONE if order else bool(hangar(ship))
    if not launches:
        return []
    launch = TakeOff(ship=ship.id, flight=order.choice if order else None, escorts=bool(order and order.target))
    return [launch.but(ordered=order is not None), *([launch] if ship.acts("scramble") else [])]


def _order(game: ActaGame, craft: int, kind: str) -> Order | None:
    return next((each for each in game.extra.orders if (each.craft, each.kind) == (craft, kind)), None)


def _summed_up(play: ActaPlay, steps: list[Step], headline: str) -> list[Step]:
    """Many steps each set a headline. The last word goes to this one, or else to the one that stood before."""
    standing = Retitle(text=play.title, tone=play.tone, tells=tuple(play.fates_told))
    return [*steps, Retitle(text=headline) if headline else standing]


class Retitle(Step, tag="acta.retitle"):
    """Put a headline back."""

    text: str
    tone: Tone = "plain"
    tells: tuple[int, ...] = ()

    def run(self, play: ActaPlay) -> None:
        if play.title != self.text:
            play.headline(self.text, self.tone, filter(None, map(play.game.units.get, self.tells)))


class Scouting(Step, tag="acta.scouting"):
    """A Scout's filed order, if it still can be carried out."""

    order: Order

    def run(self, play: ActaPlay) -> Steps:
        scout, target = play[self.order.craft], play.game.units.get(self.order.target or 0)
        if target is None:
            return None
        play.section(self.order.text, scout.name)
        action = Scout(ship=scout.name, target=target.name, aid="lock" if self.order.choice == "lock" else "re-roll")
        try:
            return [*begin_queued(play, action), Recount()]
        except Refusal as refusal:
            play.tell(refusal.message)
            return None


class Drift(Step, tag="acta.drift"):
    """Half its Speed straight ahead, and on until it is clear."""

    ship: int

    def run(self, play: ActaPlay) -> Steps:
        if (ship := play.game.units.get(self.ship)) is None:  # removed while a prompt held the queue
            return None
        if not (is_afloat(ship) and ship.is_adrift) or not (path := until_clear(play.game, ship, ship.speed / 2)):
            return None
        play.tell(f"{ship.name} drifts {inches(length(path))}.")
        return [Travel(craft=ship.id, route=Route(ship.at, path), drifts=True)]


class DamageControl(Step, tag="acta.damage-control"):
    """AT6: the critical that was named, or else the worst; with All Hands on Deck, each in turn."""

    ship: int

    def run(self, play: ActaPlay) -> Steps:
        ship, order = play.game.units.get(self.ship), _order(play.game, self.ship, "repair")
        if ship is None or sits_out(play.game, ship) or not (criticals := repairable(play.game, ship)):
            return None
        chosen = next((each for each in criticals if order and each.name == order.choice), criticals[0])
        play.section(f"{ship.name}'s damage control", ship.name)
        return [Mend(ship=ship.id, critical=ship.criticals.index(chosen)), Recount(), self]


class Recover(Step, tag="acta.recover"):
    """Flights land, ahead of any launch that would use the deck."""

    def run(self, play: ActaPlay) -> None:
        play.section("")
        recover(play)
