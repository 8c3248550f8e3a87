"""The yardstick: a discord.py bot whose one command does nothing."""

import os

import discord
from discord.ext import commands


class Nothing(commands.Bot):
    async def setup_hook(self):
        await self.tree.sync()


bot = Nothing(commands.when_mentioned, intents=discord.Intents(guilds=True))


@bot.tree.command()
async def nothing(interaction: discord.Interaction):
    """Do nothing."""
    await interaction.response.send_message("Done.")


if __name__ == "__main__":
    bot.run(os.environ["DISCORD_TOKEN"])
