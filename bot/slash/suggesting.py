"""The panel's Suggest, which asks the worker."""

import logging

from bot.computer.advice import advise
from bot.computer.search import Thought
from bot.panel.panel import Panel
from bot.panel.screen import Screen, Verb
from bot.panel.suggesting import ending_screen, followed, suggestion_screen
from bot.referee.move import Move
from bot.rules.core import Party, Refusal
from bot.slash.context import Interaction
from bot.slash.working import worked_out

log = logging.getLogger(__name__)


async def suggest(interaction: Interaction, panel: Panel, verb: Verb, place: object) -> Screen | Move:
    """What Suggest comes to, or the Confirm of a suggestion that has no place of its own."""
    if not panel.suggests:
        raise Refusal("A GM has turned Suggest off on this server. Choose for yourself.")
    if not (parties := panel.advised()):
        raise Refusal("I have no move to suggest: nothing here waits for you that the computer could play.")
    if ending := ending_screen(panel):
        return ending
    action, why = await _thought(interaction, panel, parties)
    return followed(panel, action, place) if verb == "follow" else suggestion_screen(panel, action, why)


async def _thought(interaction: Interaction, panel: Panel, parties: list[Party]) -> Thought:
    system, game, context = panel.chooser.system, panel.chooser.game, panel.chooser.context
    try:
        return await worked_out(
            interaction, advise, system.key, game, context.actor, parties, dict(context.classes), context.standing
        )
    except Refusal:  # the worker's own words are about files and odds
        raise Refusal("I am too busy to suggest a move. Try again in a few seconds, or choose for yourself.") from None
    except Exception:
        log.exception("A suggestion failed")
        raise Refusal("I could not work out a move here. Choose for yourself, and tell the bot's host.") from None
