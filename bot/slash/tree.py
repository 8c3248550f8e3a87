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
from bot.slash.labels import read_labels

log = logging.getLogger(__name__)
GM_GROUP = "gm"
_SHAPE = (  # what we set of a command, an option or a choice; Discord adds more
    *("name", "description", "type", "value", "required", "autocomplete", "channel_types", "contexts"),
    *("integration_types", "min_value", "max_value", "min_length", "max_length"),
)


class SyncRefused(Exception):
    """Discord will not take the commands, and holds none from before. The message is one line for the host."""


class Tree(app_commands.CommandTree[Any]):
    """Everything under /gm is checked here, in code: Discord's own permissions do not reach subcommands."""

    async def interaction_check(self, interaction: Interaction) -> bool:
        typing = interaction.type is discord.InteractionType.autocomplete
        if not typing:
            reply_to(interaction)
        try:
            guild_of(interaction)
            if interaction.is_user_integration() and not interaction.is_guild_integration():
                raise Refusal("I am not in this server, so I cannot post here. Ask an admin to invite me.")
            data: Mapping[str, Any] = interaction.data or {}
            if data.get("name") == GM_GROUP:
                await require_gm(interaction)
            await read_labels(interaction)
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

    async def out_of_step(self) -> list[str]:
        """The names of the commands that Discord lacks, holds in another form, or holds though we do not."""
        ours = {command.name: _shape(command.to_dict(self)) for command in self.get_commands()}
        # `fetch_commands` loses the 0, for a server, from a command's contexts and installs.
        fetched = await self.client.http.get_global_commands(self.client.application_id)
        held = {command["name"]: _shape(command) for command in fetched}
        return sorted(name for name in ours | held if ours.get(name) != held.get(name))

    async def sync_if_changed(self) -> None:
        """Syncing is rate-limited, so do it only when our commands, or those that Discord holds, have changed."""
        ours = sorted((command.to_dict(self) for command in self.get_commands()), key=lambda command: command["name"])
        fingerprint, servers = sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest(), self.client.store.servers
        key = f"commands of {self.client.application_id}"
        if await servers.recall(key) == fingerprint and not await self.out_of_step():
            return
        try:
            await self.sync()
        except discord.HTTPException as error:
            await self._go_on_unsynced(error)
            return
        await servers.remember(key, fingerprint)
        log.info("Synced %d commands", len(ours))

    async def _go_on_unsynced(self, error: discord.HTTPException) -> None:
        """Released commands stay valid, so battles can go on with those that Discord holds."""
        advice = (
            "Try again later."
            if error.status == 429 or error.status >= 500
            else "Check in the developer portal that Guild Install is on and Activities are off, or upgrade the bot."
        )
        refused = f"Discord refused to sync the slash commands ({' '.join(str(error).split())}). {advice}"
        if not await self.fetch_commands():
            raise SyncRefused(refused) from error
        log.error("%s Until then, the commands from before stay in use.", refused)


def _shape(part: Mapping[str, Any]) -> dict[str, Any]:
    """Discord leaves out what is empty or false, where discord.py spells it out. A limit of 0 counts."""
    own = {key: part[key] for key in _SHAPE if part.get(key) not in (None, []) and part[key] is not False}
    return own | {key: [_shape(inner) for inner in part.get(key) or ()] for key in ("options", "choices")}
