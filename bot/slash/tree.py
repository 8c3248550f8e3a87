"""The command tree: one check before every command, one handler for every error, and syncing."""

import json
import logging
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.rules.core import Refusal
from bot.slash.answering import apologise
from bot.slash.context import Interaction, guild_of, reply_to, require_gm

log = logging.getLogger(__name__)
GM_GROUP = "gm"


class Tree(app_commands.CommandTree[Any]):
    """Everything under /gm is checked here, in code: Discord's own permissions do not reach subcommands."""

    async def interaction_check(self, interaction: Interaction) -> bool:
        typing = interaction.type is discord.InteractionType.autocomplete
        if not typing:
            reply_to(interaction)
        try:
            guild_of(interaction)
            data: Mapping[str, Any] = interaction.data or {}
            if data.get("name") == GM_GROUP:
                await require_gm(interaction)
        except Exception as error:  # noqa: BLE001 - discord.py would drop it without an answer
            await (interaction.response.autocomplete([]) if typing else apologise(interaction, error))
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            await apologise(interaction, error.original)
        elif interaction.type is not discord.InteractionType.autocomplete:
            log.warning("Could not read a command: %s", error)
            advice = "I could not read that command. Pick its options from the lists, or restart Discord."
            await apologise(interaction, Refusal(advice))

    async def sync_if_changed(self) -> None:
        """Syncing is rate-limited, so do it only when our commands, or those that Discord holds, have changed."""
        ours = sorted((command.to_dict(self) for command in self.get_commands()), key=lambda command: command["name"])
        fingerprint, servers = sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest(), self.client.store.servers
        key = f"commands of {self.client.application_id}"
        unchanged = await servers.recall(key) == fingerprint
        if unchanged and {held.name for held in await self.fetch_commands()} == {command["name"] for command in ours}:
            return
        await self.sync()
        await servers.remember(key, fingerprint)
        log.info("Synced %d commands", len(ours))
