"""What the practice table itself says. Each of its controls has an id of `guide:<what>:<argument>`."""

import discord

from bot.display.message import Menu, MenuChoice, Message
from bot.display.style import BOARD
from bot.ledger.entry import Button
from bot.panel.screen import PAGE
from bot.practice.games import Featured, featured, first_command
from bot.practice.server import MANAGER, PLAYERS
from bot.rules.core import AnyChart, Scenario
from bot.rules.registry import systems

ROUTE = "guide"


def choice_of_games(*, replacing: bool) -> Message:
    about = "Play the computer, on a pretend Discord server. **Play** lists your moves, and **Suggest** picks one."
    embed = discord.Embed(title="Choose a game", description=about, colour=BOARD)
    for game in featured():
        embed.add_field(name=f"{game.title} · {systems()[game.system].title}", value=game.pitch, inline=False)
    if replacing:
        embed.set_footer(text="Choosing one throws away the battle under way.")
    buttons = [
        Button(id=f"{ROUTE}:game:{number}", label=game.title, style="secondary" if number else "primary")
        for number, game in enumerate(featured())
    ]
    scenarios = [
        MenuChoice(f"{key}/{scenario.id}", scenario.title, system.title)
        for key, system in sorted(systems().items(), key=lambda each: each[0] != featured()[0].system)
        for scenario in system.scenarios.values()
    ]
    return Message(embed, buttons, menus=[Menu(f"{ROUTE}:loose:", "Or play both sides", scenarios[:PAGE])])


def briefing(game: Featured, chart: AnyChart | None) -> Message:
    embed = discord.Embed(title=game.title, description=game.briefing, colour=BOARD)
    opener = Button(id=f"{ROUTE}:opener:{featured().index(game)}", label=game.opener, style="primary")
    return Message(embed, [opener], chart=chart)


def welcome(scenario: Scenario) -> str:
    """For a loose battle."""
    return (
        f"You are **{PLAYERS[0]}**, on a pretend server with the real bot. Nothing here is kept. Press **Play** above, "
        f"or paste this below and press Enter:\n```\n{first_command(scenario)}\n```\nOr type `/` and pick a command. "
        f"**Viewing as**, at the top, lets you answer as {PLAYERS[1]} or rule as {MANAGER}. "
        "`/help` says what to do next."
    )
