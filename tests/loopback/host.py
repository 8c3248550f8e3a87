"""The real `python -m bot run`, on the loopback Discord, with a table and three users."""

import asyncio
import os
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from bot.display.style import REFUSED
from tests.loopback.fake_discord import FakeDiscord
from tests.loopback.fake_world import ACK_SECONDS, NoAnswer
from tests.loopback.paced import PacedBot
from tests.support.processes import LEEWAY

ROOT = Path(__file__).parents[2]
TOKEN = "loopback.secret.token"
CALLBACK, SEND, EDIT = "POST /interactions", r"POST /channels/\d+/messages$", "PATCH /channels"


class Host:
    def __init__(self, discord, folder):
        self.d, self.folder, self.database = discord, folder, folder / "starmarshal.db"
        self.gm, self.ann, self.bob = discord.user("gm", manage_guild=True), discord.user("ann"), discord.user("bob")
        self.paced = None
        self.table = discord.channel("table")
        self.env = {
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_PATH": str(self.database),
            "BACKUP_PATH": str(folder / "backups"),
            "LOG_LEVEL": "debug",
            "PYTHONPATH": str(ROOT),
        }

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, **options):
        async with FakeDiscord(timeout=60, **options) as discord:
            yield cls(discord, Path(folder))

    def pace(self, starter=PacedBot):
        """From now on, launch the bot as `paced.py` has it."""
        self.paced = starter
        self.d.ack_seconds, self.d.awaits_handling, self.d.settle = ACK_SECONDS * LEEWAY, True, 0

    def delay(self, seconds):
        """Have commands arrive as if they had spent so much of Discord's three seconds on their way."""
        self.d.transit = seconds * self.d.ack_seconds / ACK_SECONDS

    async def launch(self, module="bot", **env):
        await self.d.launch(self.paced or [sys.executable, "-m", module, "run"], self.env | env)

    async def cli(self, *arguments, **env):
        """Run a command to its end: (exit code, all that it printed)."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *map(str, arguments)),
            env=os.environ | self.env | self.d.redirect(str(ROOT)) | env,
            cwd=self.folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await process.communicate()
        return process.returncode, output.decode()

    async def ok(self, user, command, channel=None, /, **options):
        reply = await self.d.slash(user, channel or self.table, command, **options)
        assert not refused(reply), text_of(reply.message)
        return reply

    async def battle(self, channel=None, *, ships=1, leadership=10):
        """A loose Gothic battle: ann's Lunars are `Navy 1`, …, and bob's Murders `Chaos 1`, …."""
        await self.ok(self.gm, "battle start", channel, system="bfg", sides="Navy, Chaos", phases="loose")
        for user, side, kind in ((self.ann, "Navy", "Lunar"), (self.bob, "Chaos", "Murder")):
            await self.ok(user, "battle join", channel, side=side)
            fleet = {"name": side if ships > 1 else f"{side} 1", "class": kind, "count": ships}
            await self.ok(user, "bfg add", channel, leadership=leadership, **fleet)

    async def scenario(self, system, scenario, channel=None):
        """A scenario, with ann on its first side and bob on its second."""
        await self.ok(self.gm, "battle start", channel, system=system, scenario=scenario)
        sides = await self.d.autocomplete(self.ann, channel or self.table, "battle join", "side", "")
        for user, side in zip((self.ann, self.bob), sides, strict=False):
            await self.ok(user, "battle join", channel, side=side["value"])

    async def ram(self, channel=None, ship=1):
        options = {"rammer": f"Navy {ship}", "target": f"Chaos {ship}", "distance": 10, "facing": "side"}
        return await self.d.slash(self.ann, channel or self.table, "ram", **options)

    async def ram_to_contact(self):
        """With real dice the test may fail, so undo until it passes."""
        while "Brace" not in labels(message := (await self.ram()).message):
            await self.ok(self.gm, "gm undo")
        return message

    async def unanswered(self, user, command, channel=None, /, **options):
        """A command whose reply Discord refuses, so that its ruling has to be posted in the channel."""
        self.d.fail(CALLBACK, 404, 10062)
        with suppress(NoAnswer):
            await self.d.slash(user, channel or self.table, command, **options)

    async def board_is_current(self, channel=None):
        words = f"up to entry {len(self.lines(channel)) - 1}"
        await self.d.until(lambda: (board := self.board(channel)) and words in text_of(board), "update the board")

    async def restart(self):
        await self.d.kill()
        await self.launch()

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query, values).fetchall()

    def lines(self, channel=None):
        query = "SELECT line FROM entries JOIN battles ON id = battle WHERE battles.channel = ? ORDER BY entries.seq"
        return [line for (line,) in self.sql(query, (channel or self.table).id)]

    def said(self, words, channel=None):
        """The public messages that hold these words."""
        return [message for message in self.d.messages(channel or self.table) if words in text_of(message)]

    def board(self, channel=None):
        return next(reversed(self.said("up to entry", channel)), None)


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.get("title", ""), embed.get("description", ""), embed.get("footer", {}).get("text", "")]
        parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", [])]
    return "\n".join(parts)


def labels(message):
    return [button["label"] for button in message.buttons]


def refused(reply):
    return any(embed.get("color") == REFUSED for message in reply.messages for embed in message.embeds)
