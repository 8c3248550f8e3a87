"""The captain plans each fighter's phase as a whole, by the odds and by the mission's goal."""

from collections.abc import Iterator

from bot.rules.battlestations.attempts import ACCEPT, SPEND
from bot.rules.battlestations.tactics import hangar, luck
from bot.rules.battlestations.tactics.orders import BayChooser, Ranked, at_orders
from bot.rules.battlestations.tactics.sortie import Sortie
from bot.rules.battlestations.units import BayGame, Fighter, Ship
from bot.rules.core.procedure import Prompt
from bot.rules.core.tactics import Plan


class Captain(Ranked):
    """It hunts worse pilots and keeps away from better ones."""

    def ranked(self, chooser: BayChooser, unit: Ship | Fighter) -> Iterator[Plan]:
        if isinstance(unit, Ship):
            yield from hangar.deck_work(chooser, unit)
        elif unit.status != "flying":
            yield from hangar.turn_round(chooser, unit)
        elif crew := at_orders(chooser, unit):
            yield from Sortie(chooser.game, unit, crew).plans()

    def answer(self, game: BayGame, prompt: Prompt) -> str:
        if prompt.ask.topic != "luck":
            return prompt.ask.cautious
        return SPEND if luck.pays(game, prompt) else ACCEPT
