"""/odds beam and /odds missile."""

from discord import app_commands
from discord.app_commands import Range

from bot.rules.mayday import SYSTEM
from bot.rules.mayday.beams import Fire
from bot.rules.mayday.odds import BeamOdds, MissileOdds
from bot.rules.mayday.units import Ship
from bot.slash import Interaction, Modifier, Name
from cogs.odds.asking import MODIFIER, UNIT, Subcommands, enemies, show_odds, units_then_classes

_ENGINEER = "The target's Engineering target number, instead of its own"
_ships = units_then_classes(SYSTEM, lambda found, unit: isinstance(unit, Ship) and unit.on_map)
_targets = units_then_classes(SYSTEM, lambda found, unit: unit.on_map and enemies(found, unit, "group"))


@app_commands.command()
@app_commands.rename(distance="range")
@app_commands.describe(
    group=UNIT,
    target=UNIT,
    distance="Bands or hexes, instead of what the map shows; needed for a class",
    modifier=MODIFIER,
    gunner="The Gunner target number, instead of its own",
    engineer=_ENGINEER,
)
@app_commands.autocomplete(group=_ships, target=_targets)
async def beam(
    interaction: Interaction,
    group: Name,
    target: Name,
    distance: Range[int, 0, 99] | None = None,
    modifier: Modifier = 0,
    gunner: Name | None = None,
    engineer: Name | None = None,
) -> None:
    """Mayday: the odds of a beam attack."""
    action = Fire(group=group, target=target, modifier=modifier)
    await show_odds(interaction, SYSTEM, BeamOdds(fire=action, range=distance, gunner=gunner, engineer=engineer))


@app_commands.command()
@app_commands.describe(target=UNIT, ship="The launcher, to check that it can launch", engineer=_ENGINEER)
@app_commands.autocomplete(target=_ships, ship=_ships)
async def missile(
    interaction: Interaction, target: Name, ship: Name | None = None, engineer: Name | None = None
) -> None:
    """Mayday: the odds of a missile that reaches its target."""
    await show_odds(interaction, SYSTEM, MissileOdds(target=target, ship=ship, engineer=engineer))


COMMANDS: Subcommands = (beam, missile)
