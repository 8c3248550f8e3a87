"""The commands, each of which turns its options into an action."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.rules.acta import SYSTEM
from bot.rules.acta.classes import MAX_TRACK, Kind
from bot.rules.acta.crew import CloseBlastDoors, Repair
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.explosions import Blast
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import AntiFighter, Dogfight, Engage, Escort
from bot.rules.acta.initiative import SetBonus
from bot.rules.acta.muster import Add
from bot.rules.acta.reports import Damage, Moved
from bot.rules.acta.weapons import MAX_DICE, MAX_RANGE
from bot.slash import Interaction, Modifier, Name, Reason, play, play_or_pickup, sides
from bot.slash.options import Count
from cogs.acta import complete

Names = Range[str, 1, 1000]
Dice = Range[int, 1, MAX_DICE]
Points = Range[int, 0, MAX_TRACK]
Flights = Range[int, 0, 20]
_STATED = {"modifier": "Added to the roll; plus makes it easier", "reason": "Why there is a modifier"}


class SkinDancing(commands.Cog):
    """/skindance stands alone, since it also works with no battle."""

    @app_commands.command()
    @app_commands.describe(
        dancer="Your craft, or several with commas; a class if there is no battle here",
        target="The enemy ship that it has touched; a class if there is no battle here",
        escorts="Flights on close escort that the bot is not tracking",
        opponent="With no battle: who answers for the target",
        **_STATED,
    )
    @app_commands.autocomplete(dancer=complete.dancers, target=complete.hosts)
    async def skindance(
        self,
        interaction: Interaction,
        dancer: Names,
        target: Name,
        escorts: Flights = 0,
        modifier: Modifier = 0,
        reason: Reason | None = None,
        opponent: discord.Member | None = None,
    ) -> None:
        """A Call to Arms: try to skin dance on an enemy ship."""
        action = SkinDance(dancer=dancer, target=target, escorts=escorts, modifier=modifier, reason=reason)
        await play_or_pickup(interaction, SYSTEM, action, opponent)


class Acta(commands.GroupCog, group_name="acta", group_description="A Call to Arms"):
    """All but the dance itself."""

    @app_commands.command()
    @app_commands.rename(ship_class="class")
    @app_commands.describe(
        name="What to call it",
        ship_class="Its class; leave out to describe your own",
        side="Whose it is; yours by default",
        cq="Crew Quality, bonuses included; 4 by default, and 5 for the three Stars",
        count="How many; they are numbered",
        kind="Ship, station or flight",
        hull="The roll needed to hit it",
        damage="Starting Damage and threshold, such as 48/10",
        crew="Starting Crew and threshold, such as 62/14",
        speed="In inches",
        turns="Such as 2/45, or SM",
        troops="Troops aboard",
        dogfight="A flight's Dogfight score",
        traits="Traits to add, rescore or drop, such as: Dodge 4+, Interceptors 2, no Agile",
        weapons="Name, arc, range, AD, traits; such as: Laser, fore, 18, 4, Beam; Pulse, port, 10, 8",
        skin_dancer="Whether it may skin dance",
    )
    @app_commands.autocomplete(ship_class=complete.any_class, side=sides)
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        ship_class: Name | None = None,
        side: Name | None = None,
        cq: Range[int, 1, 7] | None = None,
        count: Count = 1,
        kind: Kind | None = None,
        hull: Range[int, 1, 6] | None = None,
        damage: Name | None = None,
        crew: Name | None = None,
        speed: Range[int, 0, 99] | None = None,
        turns: Name | None = None,
        troops: Range[int, 0, 99] | None = None,
        dogfight: Range[int, -9, 9] | None = None,
        traits: Names | None = None,
        weapons: Range[str, 1, 2000] | None = None,
        skin_dancer: bool | None = None,
    ) -> None:
        """Add ships, stations or flights."""
        action = Add(
            name=name,
            ship_class=ship_class,
            side=side,
            cq=cq,
            count=count,
            kind=kind,
            hull=hull,
            damage=damage,
            crew=crew,
            speed=speed,
            turns=turns,
            troops=troops,
            dogfight=dogfight,
            traits=traits,
            weapons=weapons,
            skin_dancer=skin_dancer,
        )
        await play(interaction, SYSTEM, action)

    @app_commands.command()
    @app_commands.rename(distance="range")
    @app_commands.describe(
        attacker="Your craft",
        target="An enemy; for an Energy Mine, everything caught, with commas",
        weapon="One or more, with commas; a dancer or flight fires everything by default",
        dice="Attack Dice, instead of a weapon or to split one",
        traits="Weapon traits, with commas, such as: AP, Double Damage",
        distance="In inches; it matters against Stealth",
        scout="A Scout is helping you lock on",
        **_STATED | {"modifier": "Added to each Attack Die"},
    )
    @app_commands.autocomplete(
        attacker=complete.attackers, target=complete.targets, weapon=complete.weapons, traits=complete.weapon_traits
    )
    async def fire(
        self,
        interaction: Interaction,
        attacker: Name,
        target: Names,
        weapon: Names | None = None,
        dice: Dice | None = None,
        traits: Names | None = None,
        distance: Range[float, 0, MAX_RANGE] | None = None,
        scout: bool = False,
        modifier: Modifier = 0,
        reason: Reason | None = None,
    ) -> None:
        """Fire weapons, and resolve the whole attack."""
        action = Fire(
            attacker=attacker,
            target=target,
            weapon=weapon,
            dice=dice,
            traits=traits,
            range=distance,
            scout=scout,
            modifier=modifier,
            reason=reason,
        )
        await play(interaction, SYSTEM, action)

    @app_commands.command()
    @app_commands.describe(flight="Your flight", ship="The ship to escort; leave out to take the flight off")
    @app_commands.autocomplete(flight=complete.escorts, ship=complete.escorted)
    async def escort(self, interaction: Interaction, flight: Name, ship: Name | None = None) -> None:
        """Put a flight on close escort, or take it off."""
        await play(interaction, SYSTEM, Escort(flight=flight, ship=ship))

    @app_commands.command()
    @app_commands.describe(
        ship="Your ship", flight="An enemy flight within 2″", dice="All that are left by default", **_STATED
    )
    @app_commands.autocomplete(ship=complete.gunners, flight=complete.gunned)
    async def antifighter(
        self,
        interaction: Interaction,
        ship: Name,
        flight: Name,
        dice: Dice | None = None,
        modifier: Modifier = 0,
        reason: Reason | None = None,
    ) -> None:
        """Fire Anti-Fighter dice at a flight."""
        await play(
            interaction, SYSTEM, AntiFighter(ship=ship, flight=flight, dice=dice, modifier=modifier, reason=reason)
        )

    @app_commands.command()
    @app_commands.describe(
        flight="Your flight",
        enemy="The enemy flight that it touches",
        support="Your other flights in contact",
        enemy_support="The enemy's other flights in contact",
        **_STATED,
    )
    @app_commands.autocomplete(flight=complete.fighters, enemy=complete.foes)
    async def dogfight(
        self,
        interaction: Interaction,
        flight: Name,
        enemy: Name,
        support: Flights = 0,
        enemy_support: Flights = 0,
        modifier: Modifier = 0,
        reason: Reason | None = None,
    ) -> None:
        """Fight an enemy flight. The loser is destroyed."""
        action = Dogfight(
            flight=flight, enemy=enemy, support=support, enemy_support=enemy_support, modifier=modifier, reason=reason
        )
        await play(interaction, SYSTEM, action)

    @app_commands.command()
    @app_commands.describe(flight="Your flight", dancer="An enemy that is skin dancing", **_STATED)
    @app_commands.autocomplete(flight=complete.pursuers, dancer=complete.pursued)
    async def engage(
        self, interaction: Interaction, flight: Name, dancer: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Send a flight in after a dancer. It needs 5+, and a 1 crashes it into the host."""
        await play(interaction, SYSTEM, Engage(flight=flight, dancer=dancer, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(
        ship="Your ship", terrain="Any terrain that it entered, such as asteroids", away="It jumped or left the table"
    )
    @app_commands.autocomplete(ship=complete.movers)
    async def moved(
        self, interaction: Interaction, ship: Name, terrain: Name | None = None, away: bool = False
    ) -> None:
        """Say that a ship has moved, and see who is carried along."""
        await play(interaction, SYSTEM, Moved(ship=ship, terrain=terrain, away=away))

    @app_commands.command()
    @app_commands.describe(ship="Your craft", damage="Damage lost, after any armour", crew="Crew lost")
    @app_commands.autocomplete(ship=complete.damageable)
    async def damage(self, interaction: Interaction, ship: Name, damage: Points, crew: Points = 0) -> None:
        """Take damage that was worked out at the table."""
        await play(interaction, SYSTEM, Damage(ship=ship, damage=damage, crew=crew))

    @app_commands.command()
    @app_commands.describe(source="The ship that exploded", target="A craft within 4″ of it")
    @app_commands.autocomplete(source=complete.exploded, target=complete.bystanders)
    async def blast(self, interaction: Interaction, source: Name, target: Name) -> None:
        """Resolve an explosion against a bystander."""
        await play(interaction, SYSTEM, Blast(source=source, target=target))

    @app_commands.command()
    @app_commands.describe(ship="Your ship", critical="Which to repair; the worst by default", **_STATED)
    @app_commands.autocomplete(ship=complete.menders, critical=complete.criticals)
    async def repair(
        self,
        interaction: Interaction,
        ship: Name,
        critical: Name | None = None,
        modifier: Modifier = 0,
        reason: Reason | None = None,
    ) -> None:
        """Try damage control on one critical."""
        await play(interaction, SYSTEM, Repair(ship=ship, critical=critical, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(ship="Your ship")
    @app_commands.autocomplete(ship=complete.door_closers)
    async def doors(self, interaction: Interaction, ship: Name) -> None:
        """Close blast doors, as the ship's Special Action for the turn."""
        await play(interaction, SYSTEM, CloseBlastDoors(ship=ship))

    @app_commands.command()
    @app_commands.describe(bonus="The fleet's modifier, without Command", side="Yours by default")
    @app_commands.autocomplete(side=sides)
    async def initiative(self, interaction: Interaction, bonus: Range[int, -9, 9], side: Name | None = None) -> None:
        """Set a fleet's initiative bonus."""
        await play(interaction, SYSTEM, SetBonus(bonus=bonus, side=side))
