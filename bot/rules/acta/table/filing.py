"""Sealed orders: filed in secret and logged as hashes, until both sides have finished (AT3)."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Annotated

from bot.rules.acta.state import ATTACK, END, MOVEMENT, ActaGame, ActaPlay, Extra, by_sides
from bot.rules.acta.table.orders import Order
from bot.rules.acta.units import Craft
from bot.rules.core import Action, Candidate, Command, Draft, Option, Outlook, Party, Refusal, Step, Steps, fold, plural

MOST_ORDERS = 400


def is_filing(game: ActaGame) -> bool:
    """A GM's jump can reach the End phase with nothing revealed. It is then too late to file."""
    return by_sides(game) and not game.extra.revealed and game.phase != END


def require_filer(play: ActaPlay, side: int) -> None:
    """What a ship can still fire shows what it has filed, so a GM may file only for a side with no players."""
    if is_filing(play.game) and play.actor.seats[side] and side not in play.actor.sides:
        message = f"The orders of {play.game.sides[side]} are sealed, so only its own players can file them."
        raise Refusal(f"{message} To end the phase for them, use /gm next.", "AT3")


def hashed_text(order: Order) -> str:
    return f"{order.text} {order.salt}"


def hash_of(order: Order) -> str:
    return sha256(hashed_text(order).encode()).hexdigest()


def orders_of(game: ActaGame, side: int | None) -> list[Order]:
    return [each for each in game.extra.orders if each.craft in game.units and game.units[each.craft].side == side]


def file(play: ActaPlay, *orders: Order, unstated: int = 0) -> None:
    """Seal orders of one side. Any but a volley replaces the craft's last of its kind."""
    require_filer(play, side := play[orders[0].craft].party.side)
    if unstated:
        raise Refusal(
            "A sealed order takes no modifier, since the other side could not dispute it. Leave it out.", "AT3"
        )
    salts = (sha256(f"{play.context.salt} {number}".encode()).hexdigest()[:32] for number in range(len(orders)))
    sealed = [order.but(salt=salt) for order, salt in zip(orders, salts, strict=True)]
    replaced = {(order.craft, order.kind) for order in orders if order.kind != "fire"}
    kept = [each for each in play.game.extra.orders if (each.craft, each.kind) not in replaced]
    play.remember(orders=(*kept, *sealed))
    if len(orders_of(play.game, side)) > MOST_ORDERS:
        raise Refusal(f"A side can file {MOST_ORDERS} orders a turn. Take some back with /acta orders.", "AT3")
    play.conceal({"tag": Filed.tag, "hashes": list(map(hash_of, sealed))})
    play.headline(f"{play.game.sides[side]} files {plural(len(orders), 'sealed order')}")
    if not play.actor.is_computer:
        play.tell("Press Done with phase when you have no more. /acta orders lists your own, and takes one back.")
    for order in sealed:
        play.say(f"Hash: {hash_of(order)}")


def reveal(play: ActaPlay) -> None:
    play.remember(revealed=True)
    play.section("The sealed orders")
    for order in play.game.extra.orders:
        play.say(f"“{hashed_text(order)}” has the hash {hash_of(order)}.")


class Filed(Action, tag="acta.filed"):
    """What the log has in place of a sealed order, whose very kind is a secret."""

    phases = (ATTACK,)

    hashes: tuple[str, ...]


def _own_orders(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    """Only a side's own players see its list."""
    for side in draft.chooser.context.actor.sides if is_filing(draft.game) else ():
        for number, order in enumerate(orders_of(draft.game, side), 1):
            yield Candidate(hash_of(order)[:8], label=f"Order {number}")


class TakeBack(Action, tag="acta.take-back"):
    """Withdraw a sealed order, named by the start of its hash."""

    command = Command("acta orders", "On a table: see your sealed orders, and take one back.", "Sealed orders")
    phases, where, sealable = (MOVEMENT, ATTACK), "table", True

    withdraw: Annotated[str, Option("The order to take back; only you see this list", _own_orders)]

    def begin(self, play: ActaPlay) -> Steps:
        play.require_player()
        own = (order for side in play.actor.sides for order in orders_of(play.game, side) if is_filing(play.game))
        if (order := next((each for each in own if hash_of(each)[:8] == fold(self.withdraw)), None)) is None:
            raise Refusal("Your side has no such sealed order. Choose one from the list.", "AT3")
        play.speak_for(Party(side=(side := play[order.craft].party.side)))
        play.require_phase(side, *self.phases)
        play.headline(f"{play.game.sides[side]} takes back a sealed order")
        return [Unfile(order=order)]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        return Outlook(next(step.order.text for step in steps if isinstance(step, Unfile)))

    def belongs(self, game: ActaGame) -> bool:
        """A side that has filed is waited for, so that it can still change its list."""
        return game.phase == ATTACK


class Unfile(Step, tag="acta.unfile"):
    """Strike an order from the list."""

    order: Order

    def run(self, play: ActaPlay) -> None:
        play.remember(orders=tuple(each for each in play.game.extra.orders if each != self.order))
        play.say(f"Its hash was {hash_of(self.order)}.")
