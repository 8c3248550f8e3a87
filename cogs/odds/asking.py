"""What every /odds command does: ask the worker, answer privately, and share on request."""

import time
from collections.abc import Callable
from typing import Any

from cachetools import TTLCache
from discord import app_commands

from bot.display.message import Attachment, Message
from bot.display.rulings import ruling_message
from bot.ledger.entry import Button
from bot.odds.answer import Answer, Request, answer
from bot.referee.controls import outdated
from bot.rules.core import AnySystem, Unit, fold
from bot.rules.core.engine import new_game
from bot.rules.core.odds import Query
from bot.slash import Asking, Interaction, announce, classes, guild_of, on_button, player_of, tell, units
from bot.slash.complete import MOST, Completer
from bot.slash.context import live_battle
from bot.slash.working import worked_out

Subcommands = tuple[app_commands.Command[Any, ..., Any], ...]
UNIT = "A unit of this battle, or a class"
MODIFIER = "A modifier from the table"
_SHARE = "share-odds"
# Discord does not hand back the file behind an embed's picture, so recent answers are kept for Share.
_RECENT: TTLCache[str, Answer] = TTLCache(maxsize=200, ttl=3600)


async def show_odds(interaction: Interaction, system: AnySystem, query: Query) -> None:
    """Answer from the channel's battle, if it is of that system, or else under the server's settings."""
    asked, bot, guild = time.perf_counter(), interaction.client, guild_of(interaction)
    if (battle := await live_battle(interaction)) and battle.system is system:
        game = battle.game
    else:
        game = new_game(system, system.default_sides, (await bot.store.servers.get(guild)).rulings.get(system.key))
    own = dict(await bot.store.servers.classes(guild, system))
    odds = await worked_out(interaction, answer, Request(system.key, game.model_dump_json(), query, own, asked))
    _RECENT[str(interaction.id)] = odds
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
        raise outdated()


def units_then_classes(
    system: AnySystem,
    keep: Callable[[Asking[Any, Any], Any], bool] = lambda asking, unit: asking.system.in_play(unit),
    suits: Callable[[Any], bool] = lambda kind: True,
) -> Completer:
    """Complete with the battle's units that `keep` accepts, then the classes that `suits` does."""
    of_battle, of_classes = units(system, keep), classes(system, lambda kind: "class" if suits(kind) else None)

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = await of_battle(interaction, typed)
        taken = {choice.value for choice in found}
        return [*found, *(each for each in await of_classes(interaction, typed) if each.value not in taken)][:MOST]

    return complete


def enemies(asking: Asking[Any, Any], unit: Unit, option: str) -> bool:
    """Whether a unit could be an enemy of the one that is named in that option."""
    other = asking.unit(option)
    return unit.side not in (None, other.side if other else None)


def opposed(option: str) -> Callable[[Asking[Any, Any], Any], bool]:
    return lambda asking, unit: asking.system.in_play(unit) and enemies(asking, unit, option)


async def stats_named(interaction: Interaction, system: AnySystem, typed: str) -> Any:
    """The class with that name, the server's own first; or None."""
    known = system.classes_with(await interaction.client.store.servers.classes(guild_of(interaction), system))
    return next((kind for name, kind in known.items() if fold(name) == fold(typed)), None)


def _message(interaction: Interaction, odds: Answer) -> Message:
    footer = f"No dice of any battle were rolled · asked by {player_of(interaction.user).name}"
    return ruling_message(odds.ruling, footer=footer).show(Attachment("odds.png", odds.chart, odds.alt_text))
