"""Buttons for the usual next moves."""

from collections.abc import Iterator
from itertools import islice
from zlib import crc32

from bot.rules.acta.crew import Repair, repairable
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import Dogfight
from bot.rules.acta.gunnery import ready
from bot.rules.acta.initiative import ChooseFirst, OverToYou, alternating, choosing, whose_go
from bot.rules.acta.state import ATTACK, END, MOVEMENT, ActaGame
from bot.rules.acta.ties import host_of
from bot.rules.acta.units import Craft
from bot.rules.core import Action, Offer

AHEAD_OF_HANDING_ON = 10  # a message shows only so many offers, and Over to you must be among them


# The fields that go into a key. Buttons that are already posted have these, so a new field must stay out.
_KEYED: dict[type[Action], str] = {
    ChooseFirst: "side",
    Repair: "ship critical modifier reason",
    Dogfight: "flight enemy support enemy_support modifier reason",
    Fire: "attacker target weapon dice traits range scout modifier reason",
}


def offers(game: ActaGame) -> Iterator[Offer]:
    if choosing(game) is not None:
        for side in game.playing:
            yield _offer(game, f"{game.sides[side]} moves first", ChooseFirst(side=side))
    attacks = (offer for craft in ([] if game.table else _poised(game)) for offer in _attacks(game, craft))
    yield from islice(attacks, AHEAD_OF_HANDING_ON)
    if alternating(game):
        yield Offer(key=f"over:{game.phase_id}:{game.extra.initiative.handed}", label="Over to you", action=OverToYou())
    yield from attacks
    if game.phase == END:
        for ship in game.units.values():
            if ship.criticals and ship.side not in game.conceded and repairable(game, ship):
                yield _offer(game, f"Repair {ship.name}", Repair(ship=ship.name))


def _poised(game: ActaGame) -> list[Craft]:
    """The craft with an obvious attack to make. The latest to go in is first, so that a success shows its button."""
    anyone = not game.strict or game.phase == ATTACK
    if not anyone and game.phase != MOVEMENT:
        return []
    busy = (
        craft
        for craft in game.units.values()
        if craft.dance == "dancing" or (anyone and (craft.foes or craft.turn.engaged))
    )
    free = (craft for craft in busy if craft.in_play and craft.side not in game.conceded and not game.holding(craft))
    return sorted(free, key=lambda craft: -(craft.turn.attempt_entry or 0))


def _attacks(game: ActaGame, craft: Craft) -> Iterator[Offer]:
    if craft.turn.dogfight_entry is not None:
        return
    if craft.foes:
        if foe := next((game.units[foe] for foe in craft.foes if foe not in craft.turn.fought), None):
            yield _offer(game, f"{craft.name}: dogfight {foe.name}", Dogfight(flight=craft.name, enemy=foe.name)).but(
                shown=_leads(game, craft, foe)
            )
        return
    target = host_of(game, craft) or game.units.get(craft.turn.engaged or 0)
    if target is None or not target.can_be_attacked or craft.dance == "failed" or craft.turn.attack_lost:
        return
    if ready(game, craft, craft.stats.weapons):
        fire = Fire(attacker=craft.name, target=target.name)
        yield _offer(game, f"{craft.name}: fire at {target.name}", fire).but(lasts=True)


def _leads(game: ActaGame, flight: Craft, foe: Craft) -> bool:
    """Either flight may begin their one dogfight. The button goes to the side whose go it is."""
    if foe.turn.dogfight_entry is not None or flight.id in foe.turn.fought:
        return True
    due = whose_go(game)
    return flight.side == due if due in (flight.side, foe.side) else flight.id < foe.id


def _offer(game: ActaGame, label: str, action: Action) -> Offer:
    """Names are too long for a key, so it holds their checksum."""
    spelling = action.model_dump_json(include=set(_KEYED[type(action)].split()))
    return Offer(key=f"{action.tag}:{game.turn}:{crc32(spelling.encode()):x}", label=label, action=action)
