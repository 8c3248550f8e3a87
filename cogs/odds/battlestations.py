"""/odds fighter and /odds dogfight battlestations."""

from discord import app_commands
from discord.app_commands import Range

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.odds import Deed, DogfightOdds, FighterOdds
from bot.rules.battlestations.units import Crew, Fighter, Mine, Profession
from bot.slash import Interaction, Modifier, Name, units
from cogs.odds.asking import MODIFIER, Subcommands, enemies, show_odds

Number = Range[int, 0, 30]
Skill = Range[int, 0, 20]
_FLIER = {
    "crew": "A character of this battle; leave it out to make one up",
    "skill": "The skill that is used, instead of their own",
    "luck": "Luck that they will spend, instead of all they have",
    "profession": "Instead of their own",
    "modifier": MODIFIER,
}
_crew = units(SYSTEM, lambda found, unit: isinstance(unit, Crew) and unit.status == "active")
_aims = units(SYSTEM, lambda found, unit: not isinstance(unit, Mine) and not (isinstance(unit, Crew) and unit.aboard))
_bandits = units(
    SYSTEM, lambda found, unit: isinstance(unit, Fighter) and unit.status == "flying" and enemies(found, unit, "crew")
)


@app_commands.command()
@app_commands.describe(
    check="What is tried",
    target="The starship, fighter or spacewalker that it is tried on",
    path="For a move, such as 2NE N",
    speed="A made-up starship's speed",
    distance="Hexes to a made-up starship, for an attack",
    shields="A made-up starship's Shields",
    success="For a dodge: how far the shot passed by",
    **_FLIER,
)
@app_commands.autocomplete(crew=_crew, target=_aims)
async def fighter(
    interaction: Interaction,
    check: Deed,
    crew: Name | None = None,
    target: Name | None = None,
    path: Name = "N",
    skill: Skill | None = None,
    luck: Number | None = None,
    profession: Profession | None = None,
    speed: Number = 0,
    distance: Number = 0,
    shields: Number = 0,
    success: Number = 0,
    modifier: Modifier = 0,
) -> None:
    """Battlestations: the odds of a fighter's check."""
    query = FighterOdds(
        check=check,
        crew=crew,
        target=target,
        path=path,
        skill=skill,
        luck=luck,
        profession=profession,
        speed=speed,
        distance=distance,
        shields=shields,
        success=success,
        modifier=modifier,
    )
    await show_odds(interaction, SYSTEM, query)


@app_commands.command(name="battlestations", extras={"under": "dogfight"})
@app_commands.describe(target="The enemy fighter", enemy_skill="A made-up enemy's Piloting", **_FLIER)
@app_commands.autocomplete(crew=_crew, target=_bandits)
async def dogfight(
    interaction: Interaction,
    crew: Name | None = None,
    target: Name | None = None,
    skill: Skill | None = None,
    luck: Number | None = None,
    profession: Profession | None = None,
    enemy_skill: Skill = 0,
    modifier: Modifier = 0,
) -> None:
    """Battlestations: the odds of a dogfight."""
    query = DogfightOdds(
        crew=crew,
        target=target,
        skill=skill,
        luck=luck,
        profession=profession,
        enemy_skill=enemy_skill,
        modifier=modifier,
    )
    await show_odds(interaction, SYSTEM, query)


COMMANDS: Subcommands = (fighter, dogfight)
