"""What the commands that take files and fleets have in common."""

from collections.abc import Mapping

import discord

from bot.battle import Battle
from bot.fleets.enlisting import arrival_in
from bot.fleets.formats.limits import check_size
from bot.referee.move import no_battle
from bot.rules.core import Actor, AnySystem, Refusal, UnitClass
from bot.rules.core.manifest import Arrival
from bot.rules.registry import systems
from bot.slash.context import Interaction, battle_here, guild_of, is_gm, live_battle

SIDE = "The side that they join; by default, yours"
AT = "Where the bot keeps a map: where units with no position of their own start"
SYSTEM = "The game; by default, that of this channel's battle"
FORMAT = "The kind of file"


async def downloaded(file: discord.Attachment) -> bytes:
    check_size(file.size)
    try:
        return await file.read()
    except (discord.HTTPException, OSError):
        raise Refusal("Discord would not give me that file. Upload it again.") from None


async def own_classes(interaction: Interaction, system: AnySystem) -> Mapping[str, UnitClass]:
    return await interaction.client.store.servers.classes(guild_of(interaction), system)


async def arriving(interaction: Interaction, side: str | None, at: str | None) -> tuple[Battle, Arrival]:
    """The channel's battle, and where in it the caller's new units would go."""
    if (battle := await battle_here(interaction)).pickup:
        raise no_battle()
    actor = Actor(interaction.user.id, await is_gm(interaction), battle.seats)
    return battle, arrival_in(battle.system, battle.game, actor, side, at)


async def systems_meant(interaction: Interaction, key: str | None) -> list[AnySystem]:
    """The system chosen or, failing that, the one being played here; or else all of them."""
    if key and key in systems():
        return [systems()[key]]
    battle = await live_battle(interaction)
    return [battle.system] if battle else list(systems().values())


def the_one(meant: list[AnySystem]) -> AnySystem:
    if len(meant) != 1:
        raise Refusal("Say which game that is for, with the system option.")
    return meant[0]
