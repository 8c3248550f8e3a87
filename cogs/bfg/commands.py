"""The commands, each of which turns its options into an action."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.blast import ResolveBlast
from bot.rules.bfg.damage import MAX_POINTS, TakeDamage
from bot.rules.bfg.fire import Fire, Selection
from bot.rules.bfg.leadership import MAX_REROLLS, SetCommander
from bot.rules.bfg.muster import AddShips
from bot.rules.bfg.orders import GiveOrder
from bot.rules.bfg.ram import Manoeuvre, Ram
from bot.rules.bfg.stats import Facing, Size
from bot.rules.bfg.units import MAX_DISTANCE, MAX_LEADERSHIP
from bot.rules.bfg.weapons import Arc
from bot.slash import Interaction, Modifier, Name, Reason, play, play_or_pickup, sides
from bot.slash.options import Count
from cogs.bfg import complete

Distance = Range[float, 0, MAX_DISTANCE]
Stat = Range[int, 0, 360]  # the rules know each stat's own bounds, and say them
_SIDE = "Whose; your own side by default"


class Ramming(commands.Cog):
    """The one Gothic command that needs no battle."""

    @app_commands.command()
    @app_commands.describe(
        rammer="Your ship or, with no battle here, its class",
        target="The enemy dead ahead or, with no battle here, its class",
        distance="Centimetres to base contact",
        facing="Where the target is struck; front is head-on",
        blast_markers="Does the rammer pass through blast markers? They cost 5 cm",
        manoeuvre="collision (the default), or normal for the rulebook's ram",
        modifier="Added to Leadership for the test to collide or ram",
        reason="Why the modifier applies",
        opponent="With no battle here: who answers for the target",
    )
    @app_commands.autocomplete(rammer=complete.rammers, target=complete.ram_targets)
    async def ram(
        self,
        interaction: Interaction,
        rammer: Name,
        target: Name,
        distance: Distance,
        facing: Facing,
        blast_markers: bool = False,
        manoeuvre: Manoeuvre = "collision",
        modifier: Modifier = 0,
        reason: Reason | None = None,
        opponent: discord.Member | None = None,
    ) -> None:
        """Battlefleet Gothic: collide with an enemy ship, or ram it."""
        action = Ram(
            rammer=rammer,
            target=target,
            distance=distance,
            facing=facing,
            blast_markers=blast_markers,
            manoeuvre=manoeuvre,
            modifier=modifier,
            reason=reason,
        )
        await play_or_pickup(interaction, SYSTEM, action, opponent)


class Gothic(commands.GroupCog, group_name="bfg", group_description="Battlefleet Gothic"):
    """Everything but /ram."""

    @app_commands.command()
    @app_commands.rename(ship_class="class")
    @app_commands.describe(
        name="The ship's name; several are numbered",
        ship_class="Its class; with none, give size, hits, speed and armour",
        side=_SIDE,
        leadership="Rolled if left out",
        count="How many to add",
        squadron="A squadron to form or join; it shares Leadership and orders",
        size="Its size, for ramming and gunnery",
        hits="Starting hits",
        speed="Speed in cm",
        armour="5, or front/side/rear such as 6/5/4",
        shields="Shield rating",
        turrets="Turret rating",
        turn="Turn in degrees",
        thrust="How many D6 it adds on All Ahead Full; 0 if it cannot",
        ram_dice="Dice when it rams, if not its starting hits",
        weapons="Such as: side battery 6@30; dorsal lance 2@60; prow torpedoes 6",
        traits="Such as: holofields, eldar, ork, marines, power-ram",
    )
    @app_commands.autocomplete(ship_class=complete.ship_classes, side=sides, squadron=complete.squadrons)
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        ship_class: Name | None = None,
        side: Name | None = None,
        leadership: Range[int, 1, MAX_LEADERSHIP] | None = None,
        count: Count = 1,
        squadron: Name | None = None,
        size: Size | None = None,
        hits: Stat | None = None,
        speed: Stat | None = None,
        armour: Name | None = None,
        shields: Stat | None = None,
        turrets: Stat | None = None,
        turn: Stat | None = None,
        thrust: Stat | None = None,
        ram_dice: Stat | None = None,
        weapons: Range[str, 1, 500] | None = None,
        traits: Reason | None = None,
    ) -> None:
        """Add a ship, or several, from a class or from stats."""
        stats = {
            "size": size,
            "hits": hits,
            "speed": speed,
            "armour": armour,
            "shields": shields,
            "turrets": turrets,
            "turn": turn,
            "thrust": thrust,
            "ram_dice": ram_dice,
            "weapons": weapons,
            "traits": traits,
        }
        action = AddShips(
            name=name,
            ship_class=ship_class,
            side=side,
            leadership=leadership,
            count=count,
            squadron=squadron,
            stats={stat: str(value) for stat, value in stats.items() if value is not None},
        )
        await play(interaction, SYSTEM, action)

    @app_commands.command()
    @app_commands.describe(
        rerolls="How many re-rolls the fleet has", flagship="The ship whose loss, or bridge, ends them", side=_SIDE
    )
    @app_commands.autocomplete(flagship=complete.own_ships, side=sides)
    async def commander(
        self,
        interaction: Interaction,
        rerolls: Range[int, 0, MAX_REROLLS],
        flagship: Name | None = None,
        side: Name | None = None,
    ) -> None:
        """Give a fleet its commander's re-rolls."""
        await play(interaction, SYSTEM, SetCommander(rerolls=rerolls, flagship=flagship, side=side))

    @app_commands.command()
    @app_commands.describe(
        ship="Your ship; its squadron follows",
        order="The special order; to ram, use /ram instead, which gives its own",
        modifier="Added to Leadership for the command check",
        reason="Why the modifier applies, or what the ship is bracing against",
    )
    @app_commands.autocomplete(ship=complete.awaiting_orders, order=complete.orders)
    async def order(
        self, interaction: Interaction, ship: Name, order: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Take the command check for a special order."""
        await play(interaction, SYSTEM, GiveOrder(ship=ship, order=order, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(
        ship="Your ship",
        target="An enemy ship or hulk",
        distance="Range in cm, stem to stem",
        arc="Which of your ship's arcs the target is in",
        facing="What the target shows you: front (closing), side (abeam) or rear (moving away)",
        weapons="All that bear, by default",
        squadron="Does the whole squadron combine its fire?",
        blast_markers="Are there blast markers in the line of fire?",
        stationary="Did the target move less than 5 cm?",
        nearest="False if a nearer enemy is passed over, which takes a Leadership test",
        modifier="Further column shifts: 1 is one to the left, -1 one to the right",
        reason="Why the modifier applies",
    )
    @app_commands.autocomplete(ship=complete.firers, target=complete.fire_targets)
    async def fire(
        self,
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
        nearest: bool = True,
        modifier: Modifier = 0,
        reason: Reason | None = None,
    ) -> None:
        """Fire batteries and lances."""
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
            nearest=nearest,
            modifier=modifier,
            reason=reason,
        )
        await play(interaction, SYSTEM, action)

    @app_commands.command()
    @app_commands.describe(
        ship="Your ship or hulk",
        points="Points of hull damage, before any Brace saves",
        reason="What caused it",
        saves="False if Brace is no help, as in boarding",
    )
    @app_commands.autocomplete(ship=complete.own_hulls)
    async def damage(
        self,
        interaction: Interaction,
        ship: Name,
        points: Range[int, 1, MAX_POINTS],
        reason: Reason | None = None,
        saves: bool = True,
    ) -> None:
        """Record hull damage from the table, and roll for criticals and catastrophe."""
        await play(interaction, SYSTEM, TakeDamage(ship=ship, points=points, reason=reason, saves=saves))

    @app_commands.command()
    @app_commands.describe(source="The ship that exploded", target="A ship inside the radius")
    @app_commands.autocomplete(source=complete.explosions, target=complete.bystanders)
    async def blast(self, interaction: Interaction, source: Name, target: Name) -> None:
        """Resolve an explosion against a bystander."""
        await play(interaction, SYSTEM, ResolveBlast(source=source, target=target))
