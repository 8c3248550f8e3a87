"""/odds skindance, /odds fire acta and /odds dogfight acta."""

from discord import app_commands
from discord.app_commands import Range

from bot.rules.acta import SYSTEM
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import Dogfight
from bot.rules.acta.odds import DanceOdds, DogfightOdds, FireOdds
from bot.rules.acta.weapons import MAX_DICE, MAX_RANGE
from bot.slash import Interaction, Modifier, Name, Suggestion
from bot.slash.complete import Completer, asking, filtered
from cogs.odds.asking import MODIFIER, UNIT, Subcommands, opposed, show_odds, stats_named, units_then_classes

Flights = Range[int, 0, 20]
_dancers = units_then_classes(
    SYSTEM, lambda found, craft: craft.in_play and craft.stats.skin_dancer, lambda kind: kind.skin_dancer
)
_hosts = units_then_classes(
    SYSTEM,
    lambda found, craft: opposed("dancer")(found, craft) and not craft.is_flight,
    lambda kind: kind.kind != "flight",
)


def _flights(other: str) -> Completer:
    keep = opposed(other)
    return units_then_classes(
        SYSTEM, lambda found, craft: craft.is_flight and keep(found, craft), lambda kind: kind.kind == "flight"
    )


async def _weapons(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found, name = await asking(interaction, SYSTEM, typed), interaction.namespace.attacker or ""
    craft = found.game.named(name) if found else None
    stats = craft.stats if craft else await stats_named(interaction, SYSTEM, name)
    return filtered(typed, (Suggestion(weapon.label, weapon.profile) for weapon in (stats.weapons if stats else ())))


@app_commands.command()
@app_commands.describe(
    dancer=UNIT,
    target=UNIT,
    escorts="Close escorts that the battle does not track",
    modifier=MODIFIER,
    cq="The dancer's Crew Quality, instead of its own",
    anti_fighter="Whether the target fires on a crashing flight (default yes)",
)
@app_commands.autocomplete(dancer=_dancers, target=_hosts)
async def skindance(
    interaction: Interaction,
    dancer: Name,
    target: Name,
    escorts: Flights = 0,
    modifier: Modifier = 0,
    cq: Range[int, 1, 7] | None = None,
    anti_fighter: bool = True,
) -> None:
    """A Call to Arms: the odds of a skin dance, and of a crash."""
    action = SkinDance(dancer=dancer, target=target, escorts=escorts, modifier=modifier)
    await show_odds(interaction, SYSTEM, DanceOdds(dance=action, cq=cq, anti_fighter=anti_fighter))


@app_commands.command(name="acta", extras={"under": "fire"})
@app_commands.rename(distance="range")
@app_commands.describe(
    attacker=UNIT,
    target=UNIT,
    weapon="One of its weapons",
    dice="Attack Dice, instead of a weapon or to split one",
    traits="Weapon traits, with commas",
    distance="Range in inches",
    scout="Whether a Scout helps to lock on",
    modifier=MODIFIER,
)
@app_commands.autocomplete(
    attacker=units_then_classes(SYSTEM), target=units_then_classes(SYSTEM, opposed("attacker")), weapon=_weapons
)
async def fire(
    interaction: Interaction,
    attacker: Name,
    target: Name,
    weapon: Name | None = None,
    dice: Range[int, 1, MAX_DICE] | None = None,
    traits: Name | None = None,
    distance: Range[float, 0, MAX_RANGE] | None = None,
    scout: bool = False,
    modifier: Modifier = 0,
) -> None:
    """A Call to Arms: the odds of an attack."""
    action = Fire(
        attacker=attacker,
        target=target,
        weapon=weapon,
        dice=dice,
        traits=traits,
        range=distance,
        scout=scout,
        modifier=modifier,
    )
    await show_odds(interaction, SYSTEM, FireOdds(fire=action))


@app_commands.command(name="acta", extras={"under": "dogfight"})
@app_commands.describe(
    flight=UNIT, enemy=UNIT, support="Its friends in contact", enemy_support="The enemy's", modifier=MODIFIER
)
@app_commands.autocomplete(flight=_flights("enemy"), enemy=_flights("flight"))
async def dogfight(
    interaction: Interaction,
    flight: Name,
    enemy: Name,
    support: Flights = 0,
    enemy_support: Flights = 0,
    modifier: Modifier = 0,
) -> None:
    """A Call to Arms: the odds of a dogfight."""
    action = Dogfight(flight=flight, enemy=enemy, support=support, enemy_support=enemy_support, modifier=modifier)
    await show_odds(interaction, SYSTEM, DogfightOdds(dogfight=action))


COMMANDS: Subcommands = (skindance, fire, dogfight)
