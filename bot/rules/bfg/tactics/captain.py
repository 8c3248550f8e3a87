"""The captain: what it attends to in each phase, and how it answers."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from bot.rules.bfg.brace import BRACE_TOPIC, BraceStanding, OfferBrace
from bot.rules.bfg.gunnery import working
from bot.rules.bfg.leadership import Reroll
from bot.rules.bfg.ram import Manoeuvre
from bot.rules.bfg.table.fire import Priority
from bot.rules.bfg.table.limits import can_move
from bot.rules.bfg.table.space import enemies
from bot.rules.bfg.tactics.cadet import Cadet, GothicChooser
from bot.rules.bfg.tactics.deploying import deployments
from bot.rules.bfg.tactics.launching import launches, missions
from bot.rules.bfg.tactics.moving import moves
from bot.rules.bfg.tactics.shooting import attacks
from bot.rules.bfg.tactics.stakes import plays_again
from bot.rules.bfg.units import GothicGame, Ship
from bot.rules.core import SETUP, Party
from bot.rules.core.procedure import Prompt
from bot.rules.core.standing import standing_for
from bot.rules.core.table.geometry import distance
from bot.rules.core.tactics import Plan


class Captain(Cadet):
    """`manoeuvres` are the kinds of ram that it considers."""

    def __init__(self, manoeuvres: Sequence[Manoeuvre] = ("collision", "normal")) -> None:
        self._manoeuvres = manoeuvres

    def in_order(self, game: GothicGame, own: Sequence[Ship]) -> Iterable[Ship | None]:
        """A failed check ends all orders, so the urgent come first. So do batteries, which blast markers hinder."""

        def urgency(ship: Ship) -> float:
            if game.phase == "shooting":
                return sum(gun.weapon.strength for gun in working(ship, "battery"))
            nearest = enemies(game, ship.side, ship.at)[:1] if game.phase != SETUP and can_move(game, ship) else []
            return -distance(ship.at, nearest[0].at) + 30 * ("bays" in ship.emptied) if nearest else inf

        return super().in_order(game, sorted(own, key=urgency, reverse=True))

    def for_ship(self, chooser: GothicChooser, ship: Ship) -> Iterator[Plan]:
        game = chooser.game
        if game.phase == SETUP:
            yield from deployments(game, ship)
        elif game.phase == "shooting":
            yield from attacks(chooser, ship)
            yield from launches(game, ship)
        elif game.phase == "movement" and can_move(game, ship):
            yield from moves(chooser, ship, self._manoeuvres)
        else:
            yield from super().for_ship(chooser, ship)

    def for_the_side(self, chooser: GothicChooser) -> Iterator[Plan]:
        game = chooser.game
        if game.active is None or game.phase not in ("shooting", "ordnance"):
            return
        yield from missions(game, game.active)
        last_stand = not plays_again(game, game.active) and any(plays_again(game, side) for side in game.playing)
        if last_stand and not standing_for(chooser.context.standing, Party(side=game.active), BRACE_TOPIC):
            always = BraceStanding(brace="always", side=game.sides[game.active])
            yield Plan(1e-3, always, "this is the fleet's last turn, so bracing costs nothing")

    def answer(self, game: GothicGame, prompt: Prompt) -> str:
        question, stake = prompt.question, prompt.ask.stake or 0
        if isinstance(question, OfferBrace):
            ship = game.units[question.ship]
            free = not question.moving and not plays_again(game, ship.side)
            return "brace" if free else question.usual(ship)
        if isinstance(question, Reroll) and stake >= 0.5 and not isinstance(question.test, Priority):
            return "reroll"
        return prompt.ask.cautious
