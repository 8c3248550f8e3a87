"""What cogs are written with: making moves, answering, buttons, forms, pages and autocomplete."""

from bot.slash.acting import play, play_or_pickup, rule
from bot.slash.answering import announce, tell
from bot.slash.complete import Asking, Suggestion, classes, completer, matching, sides, units
from bot.slash.context import Interaction, battle_here, call_of, guild_of, player_of, reply_to
from bot.slash.options import Modifier, Name, Reason
from bot.slash.pages import Page, paged
from bot.slash.routes import Box, on_button, on_form, open_form

__all__ = [
    "Asking",
    "Box",
    "Interaction",
    "Modifier",
    "Name",
    "Page",
    "Reason",
    "Suggestion",
    "announce",
    "battle_here",
    "call_of",
    "classes",
    "completer",
    "guild_of",
    "matching",
    "on_button",
    "on_form",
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
