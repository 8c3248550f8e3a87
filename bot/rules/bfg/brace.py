"""Bracing for impact."""

from collections.abc import Iterable

from bot.rules.bfg.leadership import LeadershipTest, command_check, halt_orders
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, fighting, squadron_of
from bot.rules.core import Ask, Check, Choice, Modifier, Question, Steps, listed, percent


def brace(play: GothicPlay, ships: Iterable[Ship]) -> None:
    """Brace these ships until the end of their next turn, which may be later in this game turn."""
    game = play.game
    for ship in ships:
        has_had_turn = (game.active or 0) >= ship.side or game.this_turn(ship.ordered)
        play.change(ship, braced_until=game.turn + 1 if has_had_turn else game.turn)


def _in_own_turn(game: GothicGame, ship: Ship, moving: bool) -> bool:
    return moving or game.active == ship.side


class BraceTest(LeadershipTest, tag="bfg.brace-test"):
    """The command check to brace. A ship that is `moving` is in its own turn, whatever the phase."""

    title = "command check to brace"
    moving: bool = False
    modifiers: tuple[Modifier, ...] = ()

    def check(self, game: GothicGame) -> Check:
        return command_check(game, game.units[self.ship], self.modifiers)

    def passed(self, play: GothicPlay) -> None:
        if fighting(play, self.ship):
            ships = squadron_of(play.game, play[self.ship])
            brace(play, ships)
            play.headline(f"{ships[0].name} braces for impact", "success")
            play.say(
                f"Braced: {listed(ship.name for ship in ships)}. Each point of damage is saved on 4+. "
                "Guns are halved, and no other order can be given, until the end of its next turn."
            )

    def failed(self, play: GothicPlay) -> None:
        ship = play.change(play[self.ship], brace_failed=(play.game.phase_id, play.context.serial))
        play.headline(f"{ship.name} fails to brace", "failure")
        if _in_own_turn(play.game, ship, self.moving):
            halt_orders(play, ship.side)


class OfferBrace(Question, tag="bfg.offer-brace"):
    """Ask whether a ship braces against `threat`, unless it already has."""

    ship: int
    threat: str
    moving: bool = False

    def ask(self, play: GothicPlay) -> Ask | None:
        if not fighting(play, self.ship) or (ship := play[self.ship]).braced:
            return None
        who = "its whole squadron has" if len(squadron_of(play.game, ship)) > 1 else "it has"
        gain = (
            f"{percent(command_check(play.game, ship).chance)} to pass. It then saves each point on 4+, "
            f"but {who} half guns and no orders next turn."
        )
        if _in_own_turn(play.game, ship, self.moving):
            gain += " Failing ends the fleet's orders and collisions for this turn."
        return Ask(
            party=ship.party,
            text=f"{ship.name} ({ship.hits}/{ship.stats.hits} hits) faces {self.threat}.",
            choices=(
                Choice(key="brace", label="Brace", risk=gain),
                Choice(key="take", label="Take it", risk="No saves, and no cost to its guns or orders."),
            ),
            cautious="brace",
            topic="brace",
            units=(ship.id,),
        )

    def answered(self, play: GothicPlay, choice: str) -> Steps:
        if choice != "brace":
            play.headline(f"{play[self.ship].name} does not brace")
        elif not play[self.ship].braced:  # its squadron may have braced while it waited
            return [BraceTest(ship=self.ship, moving=self.moving)]
        return None
