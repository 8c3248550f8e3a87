"""/odds ram and /odds fire bfg."""

from discord import app_commands
from discord.app_commands import Range

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.fire import Fire, Selection
from bot.rules.bfg.odds import Bracing, FireOdds, RamOdds
from bot.rules.bfg.ram import Manoeuvre, Ram
from bot.rules.bfg.stats import Facing
from bot.rules.bfg.units import MAX_DISTANCE, MAX_LEADERSHIP
from bot.rules.bfg.weapons import Arc
from bot.slash import Interaction, Modifier, Name
from cogs.odds.asking import MODIFIER, UNIT, Subcommands, opposed, show_odds, units_then_classes

Distance = Range[float, 0, MAX_DISTANCE]
_FACING = "The part of the target that faces you"


@app_commands.command()
@app_commands.describe(
    rammer=UNIT,
    target=UNIT,
    distance="Centimetres to base contact",
    facing=_FACING,
    blast_markers="Whether it moves through any",
    manoeuvre="The house rule's collision (default), or the rulebook's ram",
    modifier=MODIFIER,
    brace="Who tries to brace (default nobody)",
    leadership="The rammer's, instead of its own (8 for a class)",
)
@app_commands.autocomplete(rammer=units_then_classes(SYSTEM), target=units_then_classes(SYSTEM, opposed("rammer")))
async def ram(
    interaction: Interaction,
    rammer: Name,
    target: Name,
    distance: Distance,
    facing: Facing,
    blast_markers: bool = False,
    manoeuvre: Manoeuvre = "collision",
    modifier: Modifier = 0,
    brace: Bracing = "nobody",
    leadership: Range[int, 1, MAX_LEADERSHIP] | None = None,
) -> None:
    """Battlefleet Gothic: the odds of a collision or a ram."""
    action = Ram(
        rammer=rammer,
        target=target,
        distance=distance,
        facing=facing,
        blast_markers=blast_markers,
        manoeuvre=manoeuvre,
        modifier=modifier,
    )
    await show_odds(interaction, SYSTEM, RamOdds(ram=action, brace=brace, leadership=leadership))


@app_commands.command(name="bfg", extras={"under": "fire"})
@app_commands.describe(
    ship=UNIT,
    target=UNIT,
    distance="Range in centimetres",
    arc="The arc that the target is in",
    facing=_FACING,
    weapons="Which guns (default all that bear)",
    squadron="Combine the whole squadron's fire",
    blast_markers="Whether any lie between them",
    stationary="Whether the target counts as stationary",
    modifier="Column shifts to the left",
    brace="Whether the target tries to brace",
)
@app_commands.autocomplete(ship=units_then_classes(SYSTEM), target=units_then_classes(SYSTEM, opposed("ship")))
async def fire(
    interaction: Interaction,
    ship: Name,
    target: Name,
    distance: Distance,
    arc: Arc,
    facing: Facing,
    weapons: Selection = "all",
    squadron: bool = False,
    blast_markers: bool = False,
    stationary: bool = False,
    modifier: Modifier = 0,
    brace: bool = False,
) -> None:
    """Battlefleet Gothic: the odds of a volley."""
    action = Fire(
        ship=ship,
        target=target,
        distance=distance,
        arc=arc,
        facing=facing,
        weapons=weapons,
        squadron=squadron,
        blast_markers=blast_markers,
        stationary=stationary,
        modifier=modifier,
    )
    await show_odds(interaction, SYSTEM, FireOdds(fire=action, brace=brace))


COMMANDS: Subcommands = (ram, fire)
