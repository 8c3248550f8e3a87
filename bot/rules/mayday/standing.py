"""Standing orders to return fire, so that nobody waits for that phase."""

from typing import Annotated, Literal

from bot.rules.core import Action, Command, Option, Party, Preset, Refusal, Side, Step, Steps, Units, usually
from bot.rules.core.phases import MoveOn
from bot.rules.core.prompts import leave_standing
from bot.rules.core.standing import standing_for
from bot.rules.mayday.beams import battery_of, shoot
from bot.rules.mayday.gunnery import RETURN_FIRE, Scope, loaded_batteries
from bot.rules.mayday.units import MaydayPlay, Ship, as_ship, other_side

FIRE, HOLD = "fire", "hold"
_PRESETS = {
    "always": Preset(choice=FIRE, label="Always return fire"),
    "never": Preset(choice=HOLD, label="Never return fire"),
    "ask": None,
}


class StandingOrder(Action, tag="mayday.standing"):
    """Say ahead of time whether a side, or one ship's group, returns fire."""

    command = Command(
        "mayday standing", "Leave a standing order for return fire, so that nobody waits for you", "When to return fire"
    )

    return_fire: Annotated[
        Literal["always", "never", "ask"],
        Option("always takes each group's best shot; ask takes the order back", step=True),
    ] = "always"
    side: Side = None
    chance: Annotated[
        int | None,
        Option(
            "With always: the least chance to hit, in percent", usually(10, 25, 50, unit="%"), most=100, units=("%",)
        ),
    ] = None
    ship: Annotated[
        str | None, Option("Only for this ship's group", Units("own", lambda unit: isinstance(unit, Ship)))
    ] = None

    @property
    def preset(self) -> Preset | None:
        if self.chance is None:
            return _PRESETS[self.return_fire]
        if self.return_fire != "always":
            raise Refusal("The chance option goes only with always. Leave it out.", "M23")
        label = f"Return fire at {self.chance}% or better"
        return Preset(choice=FIRE, label=label, threshold=self.chance / 100, otherwise=HOLD)

    def begin(self, play: MaydayPlay) -> Steps:
        ship = None if self.ship is None else as_ship(play.game.find(self.ship))
        if ship and self.side is not None and play.game.find_side(self.side) != ship.side:
            raise Refusal(f"{ship.name} is not on that side. Leave the side option out.", "M23")
        party = Party(side=ship.side if ship else play.side_named(self.side))
        steps = leave_standing(play, party, RETURN_FIRE, self.preset, ship)
        if self.preset is None or play.game.phase != RETURN_FIRE or party.side == play.game.active:
            return steps
        play.kind = "command"
        return [FollowOrders(), MoveOn()]


class FollowOrders(Step, tag="mayday.follow-orders"):
    """Play the return-fire phase for each battery that has an order. If all have, nobody waits for it."""

    def run(self, play: MaydayPlay) -> None:
        party = Party(side=other_side(play.game.active or 0))
        if any(left.topic == RETURN_FIRE and left.party.key == party.key for left in play.standing):
            gunners = [battery.gunner for battery in loaded_batteries(play.game, party.side)]
            settled = [_follow_order(play, party, gunner) for gunner in gunners]
            if all(settled):
                play.finish_for(party)


def _follow_order(play: MaydayPlay, party: Party, gunner: Ship) -> bool:
    """Says whether the battery has no choice left to make."""
    battery, scope = battery_of(play.game, gunner), Scope(play.game, party.side)
    if not (targets := battery.targets(scope)):
        return True
    orders = (standing_for(play.standing, party, RETURN_FIRE, ship.id) for ship in battery.ships)
    order = max(filter(None, orders), key=lambda order: order.unit is not None, default=None)
    chance = battery.task(targets[0], scope.screens).check.chance
    if order is None or (answer := order.answer(float(chance))) is None:
        return False
    play.say(f"{battery.name} has an order: {order.label}.{'' if answer == FIRE else ' It holds its fire.'}")
    if answer == FIRE:
        shoot(play, battery, targets[0])
    return True
