"""/roll."""

import secrets

from discord import app_commands

from bot.client import Starmarshal
from bot.display.rulings import ruling_message
from bot.ledger.dice import LedgerDice
from bot.referee.moves.play import RollDice
from bot.rules.core import tidy
from bot.rules.core.notation import Expression
from bot.slash import Interaction, Name, Reason, announce, player_of, rule
from bot.slash.context import live_battle


@app_commands.command()
@app_commands.describe(
    dice="Such as 4d6+3, 8d6>=5, 3d6<=8, 4d6kh3, 2D+2, flux or d66; then any comment", reason="What it is for"
)
async def roll(interaction: Interaction, dice: Name, reason: Reason | None = None) -> None:
    """Roll dice. During a battle they are verifiable, and go in its log."""
    if await live_battle(interaction):
        await rule(interaction, RollDice(dice=dice, reason=reason))
        return
    plain = interaction.client.referee.load_dice(LedgerDice(secrets.token_bytes(32), str(interaction.id)))
    ruling = Expression.parse(dice).roll(plain, tidy(reason or ""))
    footer = f"Unrecorded: with no battle here, this roll cannot be verified · by {player_of(interaction.user).name}"
    await announce(interaction, ruling_message(ruling, footer=footer))


async def setup(bot: Starmarshal) -> None:
    bot.tree.add_command(roll)
