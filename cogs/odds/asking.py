"""What every /odds command does: ask the worker, answer privately, and share on request."""

import time

from cachetools import TTLCache

from bot.display.message import Attachment, Message
from bot.display.rulings import ruling_message
from bot.ledger.entry import Button
from bot.odds.answer import Answer, Request, answer
from bot.referee.move import Overtaken
from bot.rules.core import AnySystem
from bot.rules.core.odds import Query
from bot.slash import Interaction, announce, on_button, player_of, tell
from bot.slash.complete import battle_of, chooser_in
from bot.slash.working import worked_out

_SHARE = "share-odds"
# Discord does not hand back the file behind an embed's picture, so recent answers are kept for Share.
_RECENT: TTLCache[str, Answer] = TTLCache(maxsize=200, ttl=3600)


async def show_odds(interaction: Interaction, system: AnySystem, query: Query) -> None:
    """Answer from the channel's battle, if it is of that system, or else under the server's settings."""
    asked = time.perf_counter()
    chooser = await chooser_in(interaction, system, await battle_of(interaction, system))
    request = Request(system.key, chooser.game.model_dump_json(), query, dict(chooser.context.classes), asked)
    odds = _RECENT[str(interaction.id)] = await worked_out(interaction, answer, request)
    message = _message(interaction, odds)
    message.buttons = [Button(id=f"{_SHARE}:{interaction.id}", label="Share")]
    await tell(interaction, message)


@on_button(_SHARE)
async def share(interaction: Interaction, key: str) -> None:
    """Post the very figures that were shown; without their chart, if it is no longer kept."""
    if odds := _RECENT.get(key):
        await announce(interaction, _message(interaction, odds))
    elif interaction.message and interaction.message.embeds:
        await announce(interaction, Message(interaction.message.embeds[0].set_image(url=None)))
    else:
        raise Overtaken


def _message(interaction: Interaction, odds: Answer) -> Message:
    footer = f"No dice of any battle were rolled · asked by {player_of(interaction.user).name}"
    return ruling_message(odds.ruling, footer=footer).show(Attachment("odds.png", odds.chart, odds.alt_text))
