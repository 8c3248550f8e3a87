"""The Battlestations Fighter Bay: /fighter."""

from bot.client import Starmarshal
from bot.rules.battlestations import SYSTEM
from bot.slash import add_actions


async def setup(bot: Starmarshal) -> None:
    add_actions(
        bot,
        SYSTEM,
        {"fighter": "Battlestations: the Fighter Bay", "fighter add": "Add a starship, fighter, character or mine"},
    )
