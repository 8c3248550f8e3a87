"""/unit: showing and editing a unit of any system."""

from discord import app_commands
from discord.ext import commands

from bot.client import Starmarshal
from bot.rules.core import Ruling, shown
from bot.rules.core.edits import Remove, Rename, SetField
from bot.rules.core.table.deployment import is_secret, placing
from bot.rules.core.table.measuring import caveats
from bot.slash import Interaction, Name, Reason, battle_here, play, reply_to, tell, units
from bot.slash.complete import fields, values

_own = units(None, lambda asking, unit: asking.commands(unit))


class Units(commands.GroupCog, group_name="unit", group_description="Show, edit and import units"):
    """Adding a unit is each system's own command."""

    @app_commands.command()
    @app_commands.describe(unit="Any unit in the battle")
    @app_commands.autocomplete(unit=units(None))
    async def show(self, interaction: Interaction, unit: Name) -> None:
        """Show all about a unit."""
        battle = await battle_here(interaction, or_last=True)
        game, system, found = battle.game, battle.system, battle.game.find(unit)
        title = found.name if found.side is None else f"{found.name} · {game.name_of(found.party)}"
        facts = " · ".join(f"{name} {shown(value)}" for name, value in system.facts(game, found).items())
        lines = *system.sheet(game, found), *caveats(system, game)
        await tell(interaction, Ruling.saying(title, *lines).adding("Fields", facts))

    @app_commands.command(name="set")
    @app_commands.describe(unit="One of your units", field="What to change", value="Its new value")
    @app_commands.autocomplete(unit=_own, field=fields, value=values)
    async def set_field(self, interaction: Interaction, unit: Name, field: Name, value: Reason) -> None:
        """Record, in public and with no dice, what happened to your unit at the table."""
        await play(interaction, None, SetField(unit=unit, field=field, value=value))

    @app_commands.command()
    @app_commands.describe(
        unit="One of your units",
        at="How far east, and how far north, of the south-west corner, such as 50,20",
        heading="Degrees clockwise from north; by default it keeps its own",
    )
    @app_commands.autocomplete(unit=_own)
    async def place(
        self, interaction: Interaction, unit: Name, at: Name, heading: app_commands.Range[int, 0, 360] | None = None
    ) -> None:
        """On a table: deploy your unit, bring it on from reserve, or move it by hand."""
        battle = await battle_here(interaction)
        if (tabletop := battle.system.tabletop) and is_secret(tabletop, battle.game):
            await reply_to(interaction).defer()  # privately, since a public answer shows the command's options
        await play(interaction, None, placing(battle.game, unit, at, heading))

    @app_commands.command()
    @app_commands.describe(unit="One of your units", name="Its new name")
    @app_commands.autocomplete(unit=_own)
    async def rename(self, interaction: Interaction, unit: Name, name: Name) -> None:
        """Give your unit another name."""
        await play(interaction, None, Rename(unit=unit, name=name))

    @app_commands.command()
    @app_commands.describe(unit="One of your units")
    @app_commands.autocomplete(unit=_own)
    async def remove(self, interaction: Interaction, unit: Name) -> None:
        """Take your unit out of the battle altogether."""
        await play(interaction, None, Remove(unit=unit))


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(Units())
