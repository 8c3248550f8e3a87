"""The commands, each of which turns its options into an action."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from bot.referee.moves.standing import LeaveStanding
from bot.rules.mayday import SYSTEM
from bot.rules.mayday.beams import ALWAYS_FIRE, HOLD_FIRE, Fire
from bot.rules.mayday.classes import MAX_ARMOUR
from bot.rules.mayday.craft import LaunchCraft, Recover
from bot.rules.mayday.crew import MAX_SKILL
from bot.rules.mayday.groups import Join, Split
from bot.rules.mayday.gunnery import RETURN_FIRE
from bot.rules.mayday.missiles import LaunchMissile
from bot.rules.mayday.movement import Boost, Move
from bot.rules.mayday.muster import MAX_JUMP_LIMIT, AddBody, AddShip
from bot.rules.mayday.orders import Jump, OrderStance, Surrender
from bot.slash import Interaction, Modifier, Name, Reason, play, rule, sides
from bot.slash.options import Count
from cogs.mayday import complete

Character = Range[str, 1, 300]
_AT = "A band such as 3, or a hex such as 5,3"
_VELOCITY = "Bands a turn such as +2, or a path such as 2NE N; default 0"
_GROUP = "Any ship of the group"
_CREW = "Target number (default 10), or a UPP with skills such as 998C7B {}-2"
_STATED = {"modifier": "Added to the target number", "reason": "Why the modifier applies"}
_STANDING = {
    "always": (ALWAYS_FIRE, "Always return fire"),
    "never": (HOLD_FIRE, "Never return fire"),
    "ask": (None, ""),
}


class MaydayCommands(
    commands.GroupCog, group_name="mayday", group_description="Traveller5 ship combat, played on a drawn map"
):
    """Each command builds one action."""

    @app_commands.command(description="Add a ship or small craft, from a class or just a QSP")
    @app_commands.rename(class_name="class")
    @describe(
        name="What to call it",
        at=_AT,
        class_name="A standard ship, or one of this server's",
        qsp="A Quick Ship Profile, such as A2-BS12",
        side="Default: your own",
        velocity=_VELOCITY,
        armour="Layers of armour",
        beams="Whether it has beams",
        missiles="Whether it has missiles",
        escort="Whether it may screen other ships",
        pilot=_CREW.format("Pilot"),
        gunner=_CREW.format("Gunner"),
        engineer=_CREW.format("Engineer"),
        astrogator=_CREW.format("Astrogator"),
        tactics="Fleet Tactics: how many ships its group can hold",
        carrier="The ship that this craft starts aboard",
        crew="One target number, or one UPP with skills, for every post not given its own",
        prize="The other side wins by crippling most of your prizes",
        count="How many alike, numbered from 1",
    )
    @autocomplete(class_name=complete.ship_classes, side=sides, carrier=complete.starships)
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        at: Name,
        class_name: Name | None = None,
        qsp: Name | None = None,
        side: Name | None = None,
        velocity: Name = "0",
        armour: Range[int, 1, MAX_ARMOUR] | None = None,
        beams: bool | None = None,
        missiles: bool | None = None,
        escort: bool | None = None,
        pilot: Character | None = None,
        gunner: Character | None = None,
        engineer: Character | None = None,
        astrogator: Character | None = None,
        tactics: Range[int, 0, MAX_SKILL] | None = None,
        carrier: Name | None = None,
        crew: Character | None = None,
        prize: bool = False,
        count: Count = 1,
    ) -> None:
        action = AddShip(
            name=name,
            at=at,
            class_name=class_name,
            qsp=qsp,
            side=side,
            velocity=velocity,
            armour=armour,
            beams=beams,
            missiles=missiles,
            escort=escort,
            pilot=pilot,
            gunner=gunner,
            engineer=engineer,
            astrogator=astrogator,
            tactics=tactics,
            carrier=carrier,
            crew=crew,
            prize=prize,
            count=count,
        )
        await play(interaction, SYSTEM, action)

    @app_commands.command(description="Add an asteroid, a planet or a derelict")
    @describe(
        name="What to call it",
        kind="What it is",
        at=_AT,
        velocity=_VELOCITY,
        jump_limit="No ship can jump from this distance or nearer",
    )
    async def body(
        self,
        interaction: Interaction,
        name: Name,
        kind: Literal["asteroid", "planet", "derelict"],
        at: Name,
        velocity: Name = "0",
        jump_limit: Range[int, 0, MAX_JUMP_LIMIT] | None = None,
    ) -> None:
        await play(interaction, SYSTEM, AddBody(name=name, kind=kind, at=at, velocity=velocity, jump_limit=jump_limit))

    @app_commands.command(description="Before moving, roll Pilot for one more band or hex of thrust")
    @describe(group=_GROUP, **_STATED)
    @autocomplete(group=complete.boosters)
    async def boost(
        self, interaction: Interaction, group: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        await play(interaction, SYSTEM, Boost(group=group, modifier=modifier, reason=reason))

    @app_commands.command(description="Burn to change a group's velocity, and move it")
    @describe(group=_GROUP, thrust="Such as +2 or 2NE N; on hexes, type where to end and pick the burn")
    @autocomplete(group=complete.movers, thrust=complete.thrusts)
    async def move(self, interaction: Interaction, group: Name, thrust: Name) -> None:
        await play(interaction, SYSTEM, Move(group=group, thrust=thrust))

    @app_commands.command(description="Attack with beams, or return fire")
    @describe(group=_GROUP, target="An enemy ship, craft or missile", **_STATED)
    @autocomplete(group=complete.gunners, target=complete.beam_targets)
    async def fire(
        self, interaction: Interaction, group: Name, target: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        await play(interaction, SYSTEM, Fire(group=group, target=target, modifier=modifier, reason=reason))

    @app_commands.command(description="Leave a standing order for return fire, so that nobody waits for you")
    @describe(return_fire="always takes each group's best shot; ask takes the order back", side="Default: your own")
    @autocomplete(side=sides)
    async def standing(
        self,
        interaction: Interaction,
        return_fire: Literal["always", "never", "ask"] = "always",
        side: Name | None = None,
    ) -> None:
        choice, label = _STANDING[return_fire]
        await rule(
            interaction, LeaveStanding(system=SYSTEM.key, topic=RETURN_FIRE, choice=choice, label=label, side=side)
        )

    @app_commands.command(description="Bring a ship into a group with the same position and velocity")
    @describe(ship="The ship that joins", group=_GROUP)
    @autocomplete(ship=complete.joiners, group=complete.hosts)
    async def join(self, interaction: Interaction, ship: Name, group: Name) -> None:
        await play(interaction, SYSTEM, Join(ship=ship, group=group))

    @app_commands.command(description="Take a ship out of its group")
    @describe(ship="The ship that leaves")
    @autocomplete(ship=complete.members)
    async def split(self, interaction: Interaction, ship: Name) -> None:
        await play(interaction, SYSTEM, Split(ship=ship))

    @app_commands.command(description="Launch a small craft from its carrier")
    @describe(craft="A craft that is aboard")
    @autocomplete(craft=complete.aboard)
    async def launch(self, interaction: Interaction, craft: Name) -> None:
        await play(interaction, SYSTEM, LaunchCraft(craft=craft))

    @app_commands.command(description="Take a small craft aboard a ship with the same position and velocity")
    @describe(craft="A craft in flight", carrier="The ship that takes it")
    @autocomplete(craft=complete.craft_in_flight, carrier=complete.carriers)
    async def recover(self, interaction: Interaction, craft: Name, carrier: Name) -> None:
        await play(interaction, SYSTEM, Recover(craft=craft, carrier=carrier))

    @app_commands.command(description="Launch a homing missile, which can attack from your next turn")
    @describe(ship="The ship that launches it", target="An enemy ship or craft")
    @autocomplete(ship=complete.launchers, target=complete.missile_targets)
    async def missile(self, interaction: Interaction, ship: Name, target: Name) -> None:
        await play(interaction, SYSTEM, LaunchMissile(ship=ship, target=target))

    @app_commands.command(description="Order a group's stance, which lasts until you change it")
    @describe(
        group=_GROUP,
        stance="aggressive hits more; evading is hit less; screening shields a ship; fleeing may jump",
        screen="The ship to screen, in the same band or hex",
    )
    @autocomplete(group=complete.commanders, screen=complete.to_screen)
    async def stance(
        self,
        interaction: Interaction,
        group: Name,
        stance: Literal["aggressive", "evading", "screening", "fleeing", "none"],
        screen: Name | None = None,
    ) -> None:
        await play(interaction, SYSTEM, OrderStance(group=group, stance=stance, screen=screen))

    @app_commands.command(description="Roll Astrogation to jump away, if fleeing or screened")
    @describe(ship="The ship that jumps", **_STATED)
    @autocomplete(ship=complete.jumpers)
    async def jump(
        self, interaction: Interaction, ship: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        await play(interaction, SYSTEM, Jump(ship=ship, modifier=modifier, reason=reason))

    @app_commands.command(description="Give up one ship, at any time")
    @describe(ship="The ship that surrenders")
    @autocomplete(ship=complete.any_ship)
    async def surrender(self, interaction: Interaction, ship: Name) -> None:
        await play(interaction, SYSTEM, Surrender(ship=ship))
