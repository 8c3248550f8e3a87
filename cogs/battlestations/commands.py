"""/fighter: each action of the Fighter Bay."""

from discord import app_commands
from discord.ext import commands

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.bay import Board, Disembark, Launch, Patch, Repair, RepairBay, Stow
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue, Undock
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import Fly, Move
from bot.rules.battlestations.gunnery import Attack, Facing, Incoming, Weapon
from bot.rules.battlestations.reports import UpdateShip
from bot.rules.battlestations.turn import Wait
from bot.rules.battlestations.units import MOST_BAYS, BayState
from bot.slash import Interaction, Modifier, Name, Reason, play
from cogs.battlestations.complete import aims, crews, directions, exposed, free_to_fly, own_ships, paths
from cogs.battlestations.muster import AT, OOC, Add, Level

_WHO = "Who does it"
_CHECK = {"modifier": "A bonus or penalty from the table, such as an assist", "reason": "What the modifier is for"}


class Fighters(commands.GroupCog, group_name="fighter", group_description="Battlestations: the Fighter Bay"):
    """A command builds an action, and the rules do the rest."""

    add = Add()

    @app_commands.command()
    @app_commands.describe(crew=_WHO, craft="A fighter in the bay, or docked")
    @app_commands.autocomplete(crew=crews(Board), craft=aims(Board))
    async def board(self, interaction: Interaction, crew: Name, craft: Name) -> None:
        """Get into a fighter. Automatic, but it takes the action."""
        await play(interaction, SYSTEM, Board(crew=crew, craft=craft))

    @app_commands.command()
    @app_commands.describe(crew=_WHO)
    @app_commands.autocomplete(crew=crews(Disembark))
    async def disembark(self, interaction: Interaction, crew: Name) -> None:
        """Get out of a fighter that is in a bay or docked. Automatic."""
        await play(interaction, SYSTEM, Disembark(crew=crew))

    @app_commands.command()
    @app_commands.describe(crew=_WHO, **_CHECK)
    @app_commands.autocomplete(crew=crews(Launch))
    async def launch(
        self, interaction: Interaction, crew: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Launch from the bay: Piloting 11, for 2 Guns power, once a round."""
        await play(interaction, SYSTEM, Launch(crew=crew, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(craft="A fighter in flight", direction="N, NE, SE, S, SW or NW")
    @app_commands.autocomplete(craft=free_to_fly, direction=directions)
    async def fly(self, interaction: Interaction, craft: Name, direction: Name) -> None:
        """Take a fighter's free hex of the phase. No roll, and no action."""
        await play(interaction, SYSTEM, Fly(craft=craft, direction=direction))

    @app_commands.command()
    @app_commands.describe(crew=_WHO, path="Directions in order, such as 2NE N", **_CHECK)
    @app_commands.autocomplete(crew=crews(Move), path=paths)
    async def move(
        self, interaction: Interaction, crew: Name, path: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Fly beyond the free hex: Piloting 11, +3 for each hex after the first."""
        await play(interaction, SYSTEM, Move(crew=crew, path=path, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(crew=_WHO, target="An enemy fighter in the same hex", **_CHECK)
    @app_commands.autocomplete(crew=crews(Dogfight), target=aims(Dogfight))
    async def dogfight(
        self, interaction: Interaction, crew: Name, target: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Outfly a fighter: Piloting against Piloting. The loser is hit."""
        await play(interaction, SYSTEM, Dogfight(crew=crew, target=target, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(
        crew=_WHO,
        target="An enemy starship, or a fighter in another hex",
        direction="The side to strike, in a starship's own hex",
        **_CHECK,
    )
    @app_commands.autocomplete(crew=crews(Attack), target=aims(Attack))
    async def attack(
        self,
        interaction: Interaction,
        crew: Name,
        target: Name,
        direction: Facing | None = None,
        modifier: Modifier = 0,
        reason: Reason | None = None,
    ) -> None:
        """Fire the guns: Combat against the target's speed + 2 × distance."""
        await play(
            interaction, SYSTEM, Attack(crew=crew, target=target, direction=direction, modifier=modifier, reason=reason)
        )

    @app_commands.command()
    @app_commands.describe(crew=_WHO, ship="A starship in the same hex", **_CHECK)
    @app_commands.autocomplete(crew=crews(Land), ship=aims(Land))
    async def land(
        self, interaction: Interaction, crew: Name, ship: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Land in a friendly bay: Piloting against the starship's speed + OOC."""
        await play(interaction, SYSTEM, Land(crew=crew, ship=ship, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(crew=_WHO, ship="A starship in the same hex", **_CHECK)
    @app_commands.autocomplete(crew=crews(Dock), ship=aims(Dock))
    async def dock(
        self, interaction: Interaction, crew: Name, ship: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Dock with a starship: Piloting against its speed + OOC + 3. An enemy may dodge."""
        await play(interaction, SYSTEM, Dock(crew=crew, ship=ship, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(crew=_WHO)
    @app_commands.autocomplete(crew=crews(Undock))
    async def undock(self, interaction: Interaction, crew: Name) -> None:
        """Cast off from a starship. Automatic."""
        await play(interaction, SYSTEM, Undock(crew=crew))

    @app_commands.command()
    @app_commands.describe(crew=_WHO, spacewalker="Someone adrift in the same hex", **_CHECK)
    @app_commands.autocomplete(crew=crews(Rescue), spacewalker=aims(Rescue))
    async def rescue(
        self,
        interaction: Interaction,
        crew: Name,
        spacewalker: Name,
        modifier: Modifier = 0,
        reason: Reason | None = None,
    ) -> None:
        """Pick up a spacewalker: Piloting 8."""
        await play(interaction, SYSTEM, Rescue(crew=crew, spacewalker=spacewalker, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(crew=_WHO, ship="A starship in the same hex", **_CHECK)
    @app_commands.autocomplete(crew=crews(Assault), ship=aims(Assault))
    async def assault(
        self, interaction: Interaction, crew: Name, ship: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Spend the fighter as a boarding missile: Piloting against the starship's speed."""
        await play(interaction, SYSTEM, Assault(crew=crew, ship=ship, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(crew=_WHO, **_CHECK)
    @app_commands.autocomplete(crew=crews(Patch))
    async def patch(
        self, interaction: Interaction, crew: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Remove one damage level in flight: Engineering 11."""
        await play(interaction, SYSTEM, Patch(crew=crew, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(crew=_WHO, craft="A damaged fighter in the bay", **_CHECK)
    @app_commands.autocomplete(crew=crews(Repair), craft=aims(Repair))
    async def repair(
        self, interaction: Interaction, crew: Name, craft: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Remove all of a fighter's damage: Engineering 11."""
        await play(interaction, SYSTEM, Repair(crew=crew, craft=craft, modifier=modifier, reason=reason))

    @app_commands.command(name="repair-bay")
    @app_commands.describe(crew=_WHO, **_CHECK)
    @app_commands.autocomplete(crew=crews(RepairBay))
    async def repair_bay(
        self, interaction: Interaction, crew: Name, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        """Mend a broken Fighter Bay: Engineering 11."""
        await play(interaction, SYSTEM, RepairBay(crew=crew, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(crew=_WHO, craft="An empty fighter", remote="Done from another module, at −3", **_CHECK)
    @app_commands.autocomplete(crew=crews(Stow), craft=aims(Stow))
    async def stow(
        self,
        interaction: Interaction,
        crew: Name,
        craft: Name,
        remote: bool = False,
        modifier: Modifier = 0,
        reason: Reason | None = None,
    ) -> None:
        """Move a fighter from bay to cargo, or back: Engineering 11, once a round."""
        await play(interaction, SYSTEM, Stow(crew=crew, craft=craft, remote=remote, modifier=modifier, reason=reason))

    @app_commands.command()
    @app_commands.describe(
        craft="The fighter that was hit",
        weapon="What hit it",
        success="How far the to-hit roll beat its difficulty; 0 if it just hit",
        modifier="A bonus or penalty to the dodge",
        reason=_CHECK["reason"],
    )
    @app_commands.autocomplete(craft=exposed)
    async def incoming(
        self,
        interaction: Interaction,
        craft: Name,
        weapon: Weapon,
        success: Level,
        modifier: Modifier = 0,
        reason: Reason | None = None,
    ) -> None:
        """Record a hit rolled at the table. The pilot dodges at 11 + its success."""
        action = Incoming(craft=craft, weapon=weapon, success=success, modifier=modifier, reason=reason)
        await play(interaction, SYSTEM, action)

    @app_commands.command()
    @app_commands.describe(
        ship="One of your starships",
        at=AT,
        speed="Its speed now",
        ooc=OOC,
        guns="Its Guns power now",
        shields="Its Shields power now",
        bay="Breaking a bay also damages the fighter in it",
        bay_number="Which bay, if it has several",
    )
    @app_commands.autocomplete(ship=own_ships)
    async def ship(
        self,
        interaction: Interaction,
        ship: Name,
        at: Name | None = None,
        speed: Level | None = None,
        ooc: Level | None = None,
        guns: Level | None = None,
        shields: Level | None = None,
        bay: BayState | None = None,
        bay_number: app_commands.Range[int, 1, MOST_BAYS] = 1,
    ) -> None:
        """Record what changed for a starship at the table."""
        action = UpdateShip(
            ship=ship, at=at, speed=speed, ooc=ooc, guns=guns, shields=shields, bay=bay, bay_number=bay_number
        )
        await play(interaction, SYSTEM, action)

    @app_commands.command()
    @app_commands.describe(wanted="False to stop asking")
    async def wait(self, interaction: Interaction, wanted: bool = True) -> None:
        """Ask that each phase wait for you, though your character is not in a fighter."""
        await play(interaction, SYSTEM, Wait(wanted=wanted))
