"""What cogs are written with: commands from declared actions, making moves, answering, buttons, forms and pages."""

from bot.rules.core import matching
from bot.slash.acting import play, play_or_pickup, rule
from bot.slash.actions import add_actions
from bot.slash.answering import announce, tell
from bot.slash.complete import Asking, Suggestion, classes, completer, sides, units
from bot.slash.context import Interaction, battle_here, call_of, guild_of, player_of, reply_to
from bot.slash.options import Modifier, Name, Reason
from bot.slash.pages import Page, paged
from bot.slash.routes import Box, on_button, on_form, on_menu, open_form

__all__ = [
    "Asking",
    "Box",
    "Interaction",
    "Modifier",
    "Name",
    "Page",
    "Reason",
    "Suggestion",
    "add_actions",
    "announce",
    "battle_here",
    "call_of",
    "classes",
    "completer",
    "guild_of",
    "matching",
    "on_button",
    "on_form",
    "on_menu",
    "open_form",
    "paged",
    "play",
    "play_or_pickup",
    "player_of",
    "reply_to",
    "rule",
    "sides",
    "tell",
    "units",
]
