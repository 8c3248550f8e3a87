"""The bot: it puts the parts together, and takes them apart in order."""

import pkgutil
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.posting.boards import Boards
from bot.posting.driver import Driver
from bot.posting.permissions import PermissionWatch
from bot.posting.poster import Poster
from bot.posting.runner import MoveRunner
from bot.referee import Referee
from bot.referee.entries import DiceLoader
from bot.reminders.clock import ReminderClock
from bot.runtime.background import Background, Idle
from bot.runtime.gate import Gate
from bot.runtime.worker import Worker
from bot.slash.context import Interaction
from bot.slash.routes import dispatch
from bot.slash.tree import Tree
from bot.store import Store
from bot.store.database import Database

Subcommand = app_commands.Command[Any, ..., Any] | app_commands.Group
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it never joins voice


class Starmarshal(commands.Bot):
    """`load_dice` and `idle` are for the practice table alone; `idle` tells its simulator of long waits."""

    def __init__(self, database: Path, *, load_dice: DiceLoader | None = None, idle: Idle | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            tree_cls=Tree,
        )
        self.store = Store(Database(database, linger=0) if idle else Database(database))
        self.referee = Referee(self.store, load_dice)
        self.worker, self.gate = Worker(), Gate()
        self.background = Background(self.gate, idle)
        self.poster = Poster(self, self.referee, self.background, self.worker)
        self.boards = Boards(self, self.referee, self.background)
        self.driver = Driver(self.referee, self.poster, self.boards, self.worker, self.background, self.gate)
        self.moves = MoveRunner(self.referee, self.poster, self.boards, self.gate, self.driver)
        self.reminders = ReminderClock(self, self.referee, self.boards, self.background)
        self.permissions = PermissionWatch()
        self.clock_ahead = 0.0  # seconds by which this machine's clock has proved to be ahead of Discord's
        self._extensions_of: list[tuple[str, Subcommand]] = []

    def extend(self, group: str, *subcommands: Subcommand) -> None:
        """Add subcommands to a group that another cog owns, whichever of the two loads first."""
        self._extensions_of += [(group, subcommand) for subcommand in subcommands]

    async def load_cogs(self) -> None:
        """Load every module and package in `cogs`."""
        for module in pkgutil.iter_modules(cogs.__path__):
            await self.load_extension(f"cogs.{module.name}")
        for name, subcommand in self._extensions_of:
            if not isinstance(group := self.tree.get_command(name), app_commands.Group):
                raise LookupError(f"/{name} is not a group")
            group.add_command(subcommand)

    async def setup_hook(self) -> None:
        await self.store.database.open()
        await self.load_cogs()
        if isinstance(self.tree, Tree):
            await self.tree.sync_if_changed()
        await self.poster.recover()
        await self.boards.recover()
        await self.driver.recover()
        self.reminders.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await dispatch(interaction)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Once it is added to a private thread, the bot can post all that it had to hold back."""
        if thread.is_private() and (battle := await self.referee.battle(thread.id)):
            self.boards.refresh(battle.id, battle.channel)
            await self.referee.amend(battle.channel, battle.id, lambda now: now.but(failures=0, retry=0))
            await self.poster.resume(battle)

    async def close(self) -> None:
        self.worker.close()
        await self.gate.close(patience=3)
        await self.background.close()
        await self.store.database.close()
        await super().close()
