"""A bare discord.py client in the test's own process, for testing the loopback Discord itself."""

import asyncio
from contextlib import asynccontextmanager

import discord
import yarl

from tests.loopback.fake_discord import FakeDiscord

COMMAND = {
    "name": "go",
    "description": "Go",
    "options": [{"name": "ship", "description": "A ship", "type": 3, "autocomplete": True}],
}


class Puppet(discord.Client):
    """It answers each interaction as the test tells it to."""

    def __init__(self, d):
        super().__init__(intents=discord.Intents(guilds=True))
        self.d, self.ann, self.bob, self.table = d, d.user("ann"), d.user("bob"), d.channel("table")
        self._heard = asyncio.Queue()

    @classmethod
    @asynccontextmanager
    async def open(cls, monkeypatch):
        async with FakeDiscord(settle=0) as d:
            monkeypatch.setattr(discord.http.Route, "BASE", f"{d.url}/api")
            gateway = yarl.URL(d.url.replace("http", "ws") + "/ws")
            monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
            async with cls(d) as puppet:
                await puppet.login("fake.token")
                await puppet.http.bulk_upsert_global_commands(puppet.application_id, [COMMAND])
                connection = asyncio.create_task(puppet.connect())
                await d.connected()
                yield puppet
            await connection

    async def on_interaction(self, interaction):
        self._heard.put_nowait(interaction)

    def at(self, channel):
        return self.get_partial_messageable(channel.id)

    async def answer(self, action, *responses):
        """Have a user act, and call a response on each interaction. Gives the reply and the last interaction."""
        acting = asyncio.create_task(action)
        try:
            for respond in responses:
                await respond(interaction := await asyncio.wait_for(self._heard.get(), self.d.timeout))
            return await acting, interaction
        finally:
            acting.cancel()

    async def show(self, *items, ephemeral=True):
        """A message for ann that holds these controls."""
        reply, _ = await self.answer(
            self.d.slash(self.ann, self.table, "go"),
            lambda interaction: interaction.response.send_message("Panel", view=view(*items), ephemeral=ephemeral),
        )
        return reply.message


def view(*items):
    made = discord.ui.View(timeout=None)
    for item in items:
        made.add_item(item)
    made.stop()
    return made
