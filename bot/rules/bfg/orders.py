"""Special orders."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.rules.bfg.brace import BraceTest
from bot.rules.bfg.gunnery import present_order
from bot.rules.bfg.leadership import LeadershipTest, Reroll, command_check, halt_orders
from bot.rules.bfg.table.space import held_fast, own_squadron
from bot.rules.bfg.tables import ORDERS
from bot.rules.bfg.thrust import move_sum, thrust_of
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, is_fighting, require_in_play, squadron_of
from bot.rules.core import (
    Action,
    AnyDraft,
    Candidate,
    Check,
    Command,
    Modifier,
    Option,
    Outlook,
    Refusal,
    Step,
    Steps,
    Units,
    bonus,
    fold,
    listed,
    spelt,
    stated,
    tidy,
)

ALL_AHEAD, BRACE, COLLISION = "all-ahead-full", "brace-for-impact", "collision"
LOCK_ON, NEW_HEADING, RELOAD = "lock-on", "come-to-new-heading", "reload-ordnance"
BURN_RETROS = "burn-retros"
GIVEN_ORDERS = tuple(order for order in ORDERS if order != COLLISION)  # a collision is declared with /ram
_SPELLINGS = {order.replace("-", ""): order for order in GIVEN_ORDERS} | {
    "aaf": ALL_AHEAD,
    "brace": BRACE,
    "reload": RELOAD,
}


def order_refusal(game: GothicGame, ship: Ship, order: str) -> Refusal | None:
    """Why a ship in the fight cannot take this order now, if it cannot. Brace has rules of its own."""
    rule = "C1" if order == COLLISION else "BFG3"
    if order in {ALL_AHEAD, COLLISION} and not ship.stats.can_thrust:
        return Refusal(f"{ship.name} cannot go All Ahead Full, so it cannot ram either. Choose another ship.", "C9")
    if ship.stats.is_fixed and order != RELOAD:
        return Refusal(f"{ship.name} is a fixed defence. It can only reload ordnance or brace.", "BFG11")
    if order in {BURN_RETROS, NEW_HEADING} and ship.has("eldar"):
        return Refusal(f"{ship.name} is Eldar, and cannot use {ORDERS[order].title} Choose another order.", "BFG3")
    if order == NEW_HEADING and ship.has("ponderous"):
        return Refusal(f"{ship.name} is too ponderous to Come To New Heading. Choose another order.", "BFG3")
    if given := game.this_turn(ship.ordered):
        return Refusal(f"{ship.name} has had its order for this turn. Try again next turn.", rule, entry=given.entry)
    if game.table and not ship.stats.is_fixed and (held := held_fast(game, ship)):
        return Refusal(f"An order comes before the move. {held.message}", held.rule, entry=held.entry)
    if order in {ALL_AHEAD, BURN_RETROS, NEW_HEADING} and game.this_turn(ship.last_fired):
        return Refusal(f"{ship.name} has fired this turn, and that order halves its guns. Try next turn.", rule)
    if ship.braced:
        return Refusal(f"{ship.name} is braced. It can take no other order until its next turn has ended.", "BFG5")
    if failed := game.this_turn(game.extra.failed_check.get(ship.side)):
        message = f"{game.sides[ship.side]} failed a command check this turn. Until the next, its ships can only brace."
        return Refusal(message, rule, entry=failed.entry)
    return None


def parse_order(typed: str) -> str:
    """Read an order's key, its title or its usual short name."""
    return _SPELLINGS.get(fold(typed).rstrip("!")) or spelt(typed, GIVEN_ORDERS, "order")


def require_order(game: GothicGame, ship: Ship, order: str) -> None:
    if refusal := order_refusal(game, ship, order):
        raise refusal


def followers(game: GothicGame, ship: Ship, order: str) -> list[Ship]:
    """The ship, and those of its squadron that are free to share this order. Collisions are ship by ship."""
    mates = [] if order == COLLISION else squadron_of(game, ship)[1:]
    return [ship, *(mate for mate in mates if not order_refusal(game, mate, order))]


def put_on_order(play: GothicPlay, ship: Ship, order: str) -> list[Ship]:
    ships = followers(play.game, ship, order)
    given = {"order": order, "ordered": play.stamp(), "shared_thrust": None, "thrust_rolled": 0}
    return [play.change(each, **given, emptied=() if order == RELOAD else each.emptied) for each in ships]


def is_thrusting(game: GothicGame, ship: Ship) -> bool:
    return present_order(game, ship) is not None and ship.order in (ALL_AHEAD, COLLISION)


def is_checked(ship: Ship, order: str) -> bool:
    return not (order in {ALL_AHEAD, COLLISION} and ship.has("ork"))


def needs_check(play: GothicPlay, ship: Ship, order: str) -> bool:
    if not (checked := is_checked(ship, order)):
        play.say("Orks need no command check to go All Ahead Full.")
    return checked


class CommandTest(LeadershipTest):
    """The command check for any order but Brace. Failure ends the fleet's orders for the turn."""

    title = "command check"
    modifiers: tuple[Modifier, ...] = ()

    def check(self, game: GothicGame) -> Check:
        return command_check(game, game.units[self.ship], self.modifiers)

    def failed(self, play: GothicPlay) -> None:
        ship = play[self.ship]
        play.headline(f"{ship.name} fails its command check", "failure")
        play.say(f"{ship.name} moves and fires as normal, on no special order.")
        halt_orders(play, ship.side)


class OrderTest(CommandTest, tag="bfg.order-test"):
    """Try for an order given with /bfg order."""

    order: str

    def run(self, play: GothicPlay) -> Steps:
        if needs_check(play, play[self.ship], self.order):
            return super().run(play)
        self.passed(play)
        return None

    def passed(self, play: GothicPlay) -> None:
        ships, order = put_on_order(play, play[self.ship], self.order), ORDERS[self.order]
        play.headline(f"{ships[0].squadron_title if len(ships) > 1 else ships[0].name}: {order.title}", "success")
        play.say(f"{listed(ship.name for ship in ships)}: {order.effect}")
        if self.order == ALL_AHEAD:
            thrust = thrust_of(ships).roll(play)
            for ship in ships:
                if ship.pose:
                    play.change(ship, thrust_rolled=thrust)
                lead = f"{ship.name} must move" if ship.pose else f"Move {ship.name}"
                play.tell(f"{lead} straight ahead: {move_sum(ship, thrust)}.")


def _orders(draft: AnyDraft) -> Iterator[Candidate]:
    for key in sorted(GIVEN_ORDERS, key=lambda key: (key != LOCK_ON, key == BRACE)):
        yield Candidate(key, ORDERS[key].effect, ORDERS[key].title)


class GiveOrder(Action, tag="bfg.order"):
    """Try to put a ship, or its squadron, on a special order."""

    command = Command("bfg order", "Take the command check for a special order.", "Special order", odds="order")
    phases, shortcut = ("movement",), True

    ship: Annotated[str, Option("Your ship; its squadron follows", Units("own", is_fighting))]
    order: Annotated[str, Option("The special order; to ram, use /ram instead, which gives its own", _orders)]
    modifier: Annotated[int, bonus("Added to Leadership for the command check")] = 0
    reason: Annotated[
        str | None, Option("Why the modifier applies, or what the ship is bracing against", most=200, in_odds=False)
    ] = None

    def begin(self, play: GothicPlay) -> Steps:
        ship = require_in_play(play.own(self._lead(play)))
        order = parse_order(self.order)
        modifiers = stated(self.modifier, self.reason)
        if order == BRACE:
            self._allow_brace(play, ship)
            return [BraceTest(ship=ship.id, modifiers=modifiers)]
        play.require_phase(ship.side, *self.phases)
        require_order(play.game, ship, order)
        require_no_open_check(play, ship)
        play.say(f"{ship.name} tries for {ORDERS[order].title}")
        return [OrderTest(ship=ship.id, order=order, modifiers=modifiers)]

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        (test,) = steps
        if isinstance(test, LeadershipTest) and is_checked(play[test.ship], parse_order(self.order)):
            return Outlook.of(test.check(play.game).chance, "to pass")
        return Outlook("no check", 1)

    def belongs(self, game: GothicGame) -> bool:
        return super().belongs(game) and parse_order(self.order) != BRACE

    def _lead(self, play: GothicPlay) -> str:
        """A squadron's name stands for a ship of its main body."""
        ships = own_squadron(play, self.ship)
        able = (ship for ship in ships if ship.side == ships[0].side and ship.in_play)
        return (
            max(able, key=lambda ship: len(squadron_of(play.game, ship)), default=ships[0]).name if ships else self.ship
        )

    def _allow_brace(self, play: GothicPlay, ship: Ship) -> None:
        threat = tidy(self.reason or "")
        if ship.braced:
            raise Refusal(f"{ship.name} is already braced. Record any damage with /bfg damage.", "BFG5")
        game = play.game
        to_move = play.system.may_act(game, ship.side, *self.phases) and not held_fast(game, ship)
        if game.table and game.strict and not to_move and not threat:
            advice = "Choose when with /bfg standing, or name some other threat in reason."
            raise Refusal(f"On a table, each attack brings its own chance to brace. {advice}", "G5")
        for mate in squadron_of(play.game, ship):
            play.involve(mate)  # the check is the squadron's, so an open one must be settled first
            if mate.brace_failed and mate.brace_failed[0] == play.game.phase_id and not threat:
                message = f"{mate.name} has just failed to brace. If this is a new attack, name it in reason."
                raise Refusal(message, "BFG5", entry=mate.brace_failed[1])
        if threat and not self.modifier:
            play.tell(f"Stated: bracing against {threat}.")


def require_no_open_check(play: GothicPlay, ship: Ship) -> None:
    """Refuse while the fleet's last command check hangs on a re-roll, since its failure would bar this order."""
    for prompt in play.game.prompts:
        hangs = isinstance(prompt.question, Reroll) and isinstance(prompt.question.test, CommandTest)
        if hangs and prompt.ask.party.side == ship.side:
            raise Refusal(f"First answer: “{prompt.ask.text}” If that check stays failed, orders are over.", "BFG3")
