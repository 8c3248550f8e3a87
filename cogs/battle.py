"""/battle: starting, joining, phases, undo and ending, and the buttons that do the same."""

from collections.abc import Iterator
from typing import Any, Literal

from discord import app_commands
from discord.ext import commands

from bot.client import Starmarshal
from bot.referee.controls import Press
from bot.referee.move import Overtaken
from bot.referee.moves.computer import GiveToComputer
from bot.referee.moves.ending import Concede, End
from bot.referee.moves.pickup import EditPickup, form_values, unrolled
from bot.referee.moves.seats import Join, Leave
from bot.referee.moves.start import Start
from bot.referee.moves.undo import Undo
from bot.referee.powers import AsGm
from bot.rules.core import Refusal, matching
from bot.rules.core.phases import Done
from bot.rules.core.tactics import Level
from bot.rules.registry import systems
from bot.slash import (
    Asking,
    Box,
    Interaction,
    Name,
    Suggestion,
    completer,
    guild_of,
    on_button,
    on_form,
    open_form,
    play,
    rule,
    sides,
)
from bot.slash.complete import choices, filtered
from bot.slash.context import live_battle
from bot.slash.options import system_choices

_MAPS = dict.fromkeys(kind for system in systems().values() for kind in system.map_choices)


async def _scenarios(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    chosen = interaction.namespace.system
    offered = [system for key, system in systems().items() if chosen in (None, key)]
    named = [Suggestion(key, scenario.title) for system in offered for key, scenario in system.scenarios.items()]
    return choices(matching(typed, named, " ".join))


async def _sides_to_be(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """The sides of the battle that the options given so far would start."""
    given = interaction.namespace
    if given.system not in systems():
        return []
    try:
        names = Start(system=given.system, sides=given.sides, scenario=given.scenario).side_names()
    except Refusal:
        return []
    return filtered(typed, map(Suggestion, names))


def _phases(asking: Asking[Any, Any]) -> Iterator[Suggestion]:
    return (Suggestion(phase.name, phase.about) for phase in asking.system.phases)


class Battles(commands.GroupCog, group_name="battle", group_description="Start, join and run this channel's battle"):
    """The commands that change a battle. Those that only read it are in `records`."""

    @app_commands.command()
    @app_commands.describe(
        system="The game",
        name="What to call the battle",
        sides="Names separated by commas, in order of play",
        scenario="A ready-made game, with its fleets",
        phases="strict refuses actions out of their phase; loose does not",
        pace="post pings and reminds; live, for a group on voice, does neither",
        turns="A turn limit",
        grid="The kind of map, in a game that has a choice; with table, I hold the table and measure",
        computer="A side for the computer to play",
    )
    @app_commands.rename(grid="map")
    @app_commands.choices(system=system_choices(), grid=[app_commands.Choice(name=kind, value=kind) for kind in _MAPS])
    @app_commands.autocomplete(scenario=_scenarios, computer=_sides_to_be)
    async def start(
        self,
        interaction: Interaction,
        system: str,
        name: Name | None = None,
        sides: app_commands.Range[str, 1, 400] | None = None,
        scenario: Name | None = None,
        phases: Literal["strict", "loose"] | None = None,
        pace: Literal["post", "live"] | None = None,
        turns: app_commands.Range[int, 1, 999] | None = None,
        grid: str | None = None,
        computer: Name | None = None,
    ) -> None:
        """Start a battle in this channel."""
        strict = None if phases is None else phases == "strict"
        start = Start(system=system, name=name, sides=sides, scenario=scenario, strict=strict, pace=pace, turns=turns)
        await rule(interaction, start.but(map=grid, computer=computer))

    @app_commands.command()
    @app_commands.describe(
        side="An empty side or your own; a GM may choose any",
        level="A cadet closes and fires at the nearest; a captain, the default, plans",
    )
    @app_commands.autocomplete(side=sides)
    async def computer(self, interaction: Interaction, side: Name, level: Level = "captain") -> None:
        """Have the computer play a side. /battle join takes it back."""
        await rule(interaction, GiveToComputer(side=side, level=level))

    @app_commands.command()
    @app_commands.describe(side="An empty side, or the computer's, is free to take; otherwise its players are asked")
    @app_commands.autocomplete(side=sides)
    async def join(self, interaction: Interaction, side: Name) -> None:
        """Take a side."""
        await rule(interaction, Join(side=side))

    @app_commands.command()
    async def leave(self, interaction: Interaction) -> None:
        """Give up your seat. Your side's units stay."""
        await rule(interaction, Leave())

    @app_commands.command()
    @app_commands.describe(to="Also pass all your phases before the next one with this name")
    @app_commands.autocomplete(to=completer(None, _phases))
    async def next(self, interaction: Interaction, to: Name | None = None) -> None:
        """Say that your side is done with this phase."""
        await play(interaction, None, Done(to=to))

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Void the latest game command. If dice were rolled or others have acted, they are asked."""
        await rule(interaction, Undo())

    @app_commands.command()
    async def concede(self, interaction: Interaction) -> None:
        """Give up the battle for your side."""
        await rule(interaction, Concede())

    @app_commands.command()
    @app_commands.describe(winner="Propose this side as the winner", draw="Propose a draw, whatever the score")
    @app_commands.autocomplete(winner=sides)
    async def end(self, interaction: Interaction, winner: Name | None = None, draw: bool = False) -> None:
        """End the battle, once every side agrees."""
        await rule(interaction, End(winner=winner, draw=draw))


@on_button("b")
async def press(interaction: Interaction, argument: str) -> None:
    await rule(interaction, Press(id=f"b:{argument}"))


@on_button("as-gm")
async def use_gm_power(interaction: Interaction, key: str) -> None:
    if (kept := await interaction.client.store.drafts.get(guild_of(interaction), key)) is None:
        raise Overtaken
    await rule(interaction, AsGm.model_validate_json(kept))


@on_button("ships")
async def edit_ships(interaction: Interaction, battle_id: str) -> None:
    battle = await live_battle(interaction)
    battle = battle if battle and battle.id == int(battle_id) else None
    values = form_values(battle)
    boxes = [Box(box.key, box.label, values[box.key]) for box in unrolled(battle).staged.form]
    await open_form(interaction, f"ships:{battle_id}", "Edit ships", boxes)


@on_form("ships")
async def ships_edited(interaction: Interaction, battle_id: str, values: dict[str, str]) -> None:
    await rule(interaction, EditPickup(battle=int(battle_id), values=values))


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(Battles())
