"""/odds. Each module here that is named for a system lists that system's subcommands in `COMMANDS`.

Where two systems need the same word, a command names the word in `extras={"under": …}` and is called by its system.
"""

import importlib
import pkgutil

from discord import app_commands

from bot.client import Starmarshal
from bot.rules.registry import systems


async def setup(bot: Starmarshal) -> None:
    odds = app_commands.Group(name="odds", description="The odds before you roll, shown only to you")
    words: dict[str, app_commands.Group] = {}
    for key in (module.name for module in pkgutil.iter_modules(__path__) if module.name in systems()):
        for command in importlib.import_module(f"{__name__}.{key}").COMMANDS:
            if (word := command.extras.get("under")) and word not in words:
                words[word] = app_commands.Group(name=word, description=f"{word.capitalize()}, by game", parent=odds)
            words.get(word, odds).add_command(command)
    bot.tree.add_command(odds)
