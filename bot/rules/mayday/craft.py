"""Launching and recovering small craft."""

from typing import Annotated

from bot.rules.core import Action, Command, Option, Refusal, Units
from bot.rules.mayday.condition import put_on_map, take_off_map
from bot.rules.mayday.groups import ALONGSIDE, matched, mismatch
from bot.rules.mayday.space import where
from bot.rules.mayday.units import MaydayPlay, Piece, Ship, as_ship, own_ship, own_ships, require_friend

RECOVERY = "recovery"


def carrier_for(craft: Ship, unit: Piece) -> Ship:
    """That unit, if it can carry this craft."""
    if not craft.design.small:
        raise Refusal(f"{craft.name} is too big to be carried. Only craft under 100 tons can be.", "M39")
    carrier = require_friend(craft, unit)
    if carrier.design.small:
        raise Refusal(f"{carrier.name} is a small craft itself. Name a ship of 100 tons or more.", "M39")
    return carrier


def stow(play: MaydayPlay, craft: Ship, carrier: Ship) -> None:
    take_off_map(play, craft, "carried")
    play.change(craft, carrier=carrier.id)


class LaunchCraft(Action, tag="mayday.launch"):
    """Launch a small craft on its carrier's vector."""

    command = Command("mayday launch", "Launch a small craft from its carrier")
    phases = ("launch",)

    craft: Annotated[str, Option("A craft that is aboard", Units("own", lambda unit: unit.status == "carried"))]

    def begin(self, play: MaydayPlay) -> None:
        craft = as_ship(play.own(self.craft))
        play.require_phase(craft.side, *self.phases)
        if craft.status != "carried" or craft.carrier is None:
            raise Refusal(f"{craft.name} is not waiting aboard a carrier. Name a craft that is.", "M39")
        if taken := play.game.spent(craft, RECOVERY):  # which would shake off any missile for nothing
            raise Refusal(f"{craft.name} has only just come aboard. Launch it next turn.", "M39", entry=taken.entry)
        put_on_map(play, craft)
        launched = play.change(craft, launched=play.game.turn)
        play.headline(f"{play[craft.carrier].name} launches {craft.name}")
        play.say(f"{craft.name} is at {where(play.game, launched.at)}.")
        play.say("It acts from your next turn. Until then it can be shot at, and can return fire.")


class Recover(Action, tag="mayday.recover"):
    """Take a small craft aboard."""

    command = Command("mayday recover", "Take a small craft aboard a ship with the same position and velocity")
    phases = ("launch",)

    craft: Annotated[str, Option("A craft in flight", own_ships(lambda ship: ship.design.small))]
    carrier: Annotated[str, Option("The ship that takes it", ALONGSIDE)]

    def begin(self, play: MaydayPlay) -> None:
        craft = own_ship(play, self.craft, *self.phases)
        carrier = carrier_for(craft, play.other(self.carrier))
        if not matched(play.game, craft, carrier):
            raise mismatch(play.game, craft, carrier, "M39")
        stow(play, play.spend(craft, RECOVERY), carrier)
        play.headline(f"{carrier.name} recovers {craft.name}")
        play.say("Aboard, it cannot be shot at, and it jumps with its carrier.")
