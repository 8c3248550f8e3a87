"""/fighter add: putting units on the map."""

import discord
from discord import app_commands

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.muster import AddCraft, AddCrew, AddMine, AddShip
from bot.rules.battlestations.units import MOST_BAYS, MOST_HP, MOST_LEVEL, MOST_SKILL, Profession
from bot.slash import Interaction, Name, classes, play, player_of, sides
from cogs.battlestations.complete import own_ships, places

Level = app_commands.Range[int, 0, MOST_LEVEL]
Skill = app_commands.Range[int, 0, MOST_SKILL]
AT = "Its hex, as column,row, such as 5,3"
OOC = "How far out of control it is"


class Add(app_commands.Group, name="add", description="Add a starship, fighter, character or mine"):
    """Set-up."""

    @app_commands.command()
    @app_commands.rename(ship_class="class")
    @app_commands.describe(
        name="What to call it",
        at=AT,
        side="Your own side if left out",
        size="5 if left out",
        speed="0 if left out",
        ooc=OOC,
        guns="Its Guns power; a launch takes 2",
        shields="Its Shields power",
        bays="How many Fighter Bays; 1 if left out",
        helm="The Piloting skill with which it dodges a docking",
        ship_class="A class to take size, bays and helm from",
    )
    @app_commands.autocomplete(side=sides, ship_class=classes(SYSTEM, lambda kind: f"size {kind.size}"))
    async def ship(
        self,
        interaction: Interaction,
        name: Name,
        at: Name,
        side: Name | None = None,
        size: app_commands.Range[int, 1, MOST_LEVEL] | None = None,
        speed: Level = 0,
        ooc: Level = 0,
        guns: Level = 0,
        shields: Level = 0,
        bays: app_commands.Range[int, 0, MOST_BAYS] | None = None,
        helm: Skill | None = None,
        ship_class: Name | None = None,
    ) -> None:
        """Add a starship."""
        built = AddShip(name=name, at=at, side=side, ship_class=ship_class, size=size, bays=bays, helm=helm)
        await play(interaction, SYSTEM, built.but(speed=speed, ooc=ooc, guns=guns, shields=shields))

    @app_commands.command()
    @app_commands.describe(name="What to call it", ship="The starship that carries it")
    @app_commands.autocomplete(ship=own_ships)
    async def craft(self, interaction: Interaction, name: Name, ship: Name) -> None:
        """Add a fighter, in a free bay or else in cargo."""
        await play(interaction, SYSTEM, AddCraft(name=name, ship=ship))

    @app_commands.command()
    @app_commands.describe(
        name="What to call them",
        ship="Their starship, or a fighter to start seated in",
        piloting="For flying, dogfights and dodges",
        combat="For a fighter's guns",
        engineering="For repairs and stowing",
        athletics="For escaping capture in space",
        hp="Hit points; 8 if left out",
        luck="Each point re-rolls one die",
        profession="Gives a free re-roll in its skill",
        power_armour="Takes both seats, and −3 on checks",
        player="The one person who plays them; otherwise the whole side does",
    )
    @app_commands.autocomplete(ship=places)
    async def crew(
        self,
        interaction: Interaction,
        name: Name,
        ship: Name,
        piloting: Skill = 0,
        combat: Skill = 0,
        engineering: Skill = 0,
        athletics: Skill = 0,
        hp: app_commands.Range[int, 1, MOST_HP] = 8,
        luck: Level = 0,
        profession: Profession | None = None,
        power_armour: bool = False,
        player: discord.Member | None = None,
    ) -> None:
        """Add a character."""
        action = AddCrew(
            name=name,
            ship=ship,
            piloting=piloting,
            combat=combat,
            engineering=engineering,
            athletics=athletics,
            hp=hp,
            luck=luck,
            profession=profession,
            power_armour=power_armour,
            player=player_of(player) if player else None,
        )
        await play(interaction, SYSTEM, action)

    @app_commands.command()
    @app_commands.describe(name="What to call it", at=AT)
    async def mine(self, interaction: Interaction, name: Name, at: Name) -> None:
        """Lay a mine, which attacks any fighter that enters its hex."""
        await play(interaction, SYSTEM, AddMine(name=name, at=at))
