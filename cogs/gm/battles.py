"""The GM commands about whole battles: listing, reopening, moving and deleting them."""

from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle import BattleInfo
from bot.display.board import wait_line
from bot.display.rulings import ruling_message
from bot.display.style import escape
from bot.ledger.entry import Button
from bot.referee.move import Overtaken
from bot.referee.moves.ending import MoveBattle, Reopen
from bot.rules.core import Refusal, Ruling, plural, tidy
from bot.slash import (
    Interaction,
    Name,
    Page,
    Reason,
    announce,
    choosing,
    guild_of,
    on_button,
    paged,
    player_of,
    reply_to,
    rule,
    tell,
)
from bot.slash.context import require_gm
from bot.slash.options import WHY

CONFIRM_SECONDS = 5 * 60


@paged("battles")
async def _overview(interaction: Interaction, argument: str, number: int) -> Page:
    battles, guild = interaction.client.store.battles, guild_of(interaction)
    infos = [info for info in await battles.infos(guild, live=True) if not info.pickup or info.waits]
    infos.sort(key=lambda info: min((wait.since for wait in info.waits), default=float("inf")))
    lines = ["\n".join(_overview_lines(info)) for info in infos]
    return Page.of(f"{plural(len(infos), 'live battle')}, longest wait first", lines, number, "None is being fought.")


def _overview_lines(info: BattleInfo) -> Iterator[str]:
    notes = [info.system.title, "paused" if info.paused else "", "I cannot post there" if info.retry is None else ""]
    yield f"**{escape(info.name)}** <#{info.channel}> · {escape(' · '.join(filter(None, notes)))}"
    for wait in info.waits[:8]:
        sent = max((nudge.sent for nudge in wait.nudges), default=0)
        yield f"↳ {wait_line(info, wait)}{' · ' + plural(sent, 'reminder') if sent else ''}"


class GmBattles(commands.GroupCog):
    """Part of /gm."""

    @app_commands.command()
    async def battles(self, interaction: Interaction) -> None:
        """List the server's live battles, and who is holding each up."""
        await _overview.show(interaction, public=True)

    @app_commands.command()
    @app_commands.describe(battle="An ended battle; by default this channel's last", reason=WHY)
    @app_commands.autocomplete(battle=choosing.battles(live=False))
    async def reopen(self, interaction: Interaction, battle: Name | None = None, reason: Reason | None = None) -> None:
        """Take up an ended battle again, in this channel."""
        await rule(interaction, Reopen(reason=reason), await choosing.chosen(interaction, battle, live_first=False))

    @app_commands.command()
    @app_commands.describe(channel="Where it goes", battle="A live battle; by default this channel's", reason=WHY)
    @app_commands.autocomplete(battle=choosing.battles(live=True))
    async def move(
        self,
        interaction: Interaction,
        channel: app_commands.AppCommandChannel | app_commands.AppCommandThread,
        battle: Name | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Move a battle to another channel or thread."""
        if channel.type in (discord.ChannelType.category, discord.ChannelType.forum, discord.ChannelType.media):
            raise Refusal(
                "A battle needs somewhere that messages can be sent. Choose a text channel, a thread or a post."
            )
        move = MoveBattle(channel=channel.id, channel_name=channel.name, reason=reason)
        await rule(interaction, move, await choosing.chosen(interaction, battle), into=channel.id)


class Deleting(app_commands.Group, name="delete", description="Delete a battle, or all of this server's data"):
    """Each asks first, since it cannot be undone."""

    @app_commands.command()
    @app_commands.describe(battle="Any battle; by default this channel's latest", reason="Why; it is shown")
    @app_commands.autocomplete(battle=choosing.battles(live=None))
    async def battle(self, interaction: Interaction, battle: Name | None = None, reason: Reason | None = None) -> None:
        """Delete a battle and its log for good, after a confirmation."""
        stub = await choosing.chosen(interaction, battle)
        what = f"{choosing.described(stub)}, with its log of {plural(stub.entries, 'entry', 'entries')}."
        await _confirm(interaction, str(stub.id), f"Delete {stub.name}?", what, reason)

    @app_commands.command()
    @app_commands.describe(reason="Why; it is shown")
    async def server(self, interaction: Interaction, reason: Reason | None = None) -> None:
        """Delete all that I keep for this server for good, after a confirmation."""
        battles = plural(len(await interaction.client.store.battles.stubs(guild_of(interaction))), "battle")
        what = f"{battles} with their logs, and all fleets, classes, defaults and reminder preferences."
        await _confirm(interaction, "server", "Delete all of this server's data?", what, reason)


async def _confirm(interaction: Interaction, target: str, question: str, what: str, reason: str | None) -> None:
    warning = "It cannot be undone. To keep a log, use /battle export first. To back out, just dismiss this."
    message = ruling_message(Ruling.saying(question, what, warning, tone="disaster"), footer=tidy(reason or ""))
    message.buttons = [Button(id=f"delete:{target}:{interaction.id}", label="Delete", style="danger")]
    await tell(interaction, message)


@on_button("delete")
async def _delete(interaction: Interaction, argument: str) -> None:
    await require_gm(interaction)
    target, _, asked = argument.partition(":")
    bot, guild = interaction.client, guild_of(interaction)
    age = (interaction.created_at - discord.utils.snowflake_time(int(asked))).total_seconds()
    stubs = [stub for stub in await bot.store.battles.stubs(guild) if target in ("server", str(stub.id))]
    if age > CONFIRM_SECONDS or not (stubs or target == "server") or any(stub.id > int(asked) for stub in stubs):
        raise Overtaken
    boards = [await bot.store.outbox.board(stub.id) for stub in stubs if stub.live]
    await (bot.referee.erase(guild) if target == "server" else bot.referee.delete(stubs[0]))
    what = "This server's data" if target == "server" else stubs[0].name
    notice = Ruling.saying(f"{what} has been deleted", *_signature(interaction))
    await reply_to(interaction).replace(ruling_message(Ruling(headline="Deleted")))  # and its button with it
    await announce(interaction, notice)
    for board in boards:
        await bot.boards.remove(board)


def _signature(interaction: Interaction) -> list[str]:
    """Who confirmed, and the reason, which rides in the confirmation's footer."""
    embeds: list[Any] = interaction.message.embeds if interaction.message else []
    reasons = [f"Reason: {embed.footer.text}" for embed in embeds if embed.footer.text]
    return [f"Done by {player_of(interaction.user).name}, as GM.", *reasons]
