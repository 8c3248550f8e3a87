"""The GM commands that steer or mend the channel's game."""

from collections.abc import Iterator
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.referee.moves.ending import GmEnd
from bot.referee.moves.pace import Pause, Resume
from bot.referee.moves.play import GmAction, GmAnswer
from bot.referee.moves.undo import GmUndo
from bot.rules.core.edits import SetField
from bot.rules.core.phases import ForceNext, JumpToPhase
from bot.slash import Asking, Interaction, Name, Reason, Suggestion, completer, rule, sides, units
from bot.slash.complete import fields, values
from bot.slash.options import WHY


def _phases(asking: Asking[Any, Any]) -> Iterator[Suggestion]:
    return (Suggestion(name, phase.about) for name, phase in asking.system.phase_named.items())


def _answers(asking: Asking[Any, Any]) -> Iterator[Suggestion]:
    unit = asking.unit("unit")
    prompts = [prompt for prompt in asking.game.prompts if unit is None or unit.id in prompt.units]
    risks = {choice.label: choice.risk for prompt in prompts for choice in prompt.ask.choices}
    return (Suggestion(label, risk) for label, risk in risks.items())


class GmPlay(commands.GroupCog):
    """Part of /gm."""

    @app_commands.command(name="set")
    @app_commands.describe(unit="Any unit", field="What to change", value="Its new value", reason=WHY)
    @app_commands.autocomplete(unit=units(None), field=fields, value=values)
    async def set_field(
        self, interaction: Interaction, unit: Name, field: Name, value: Reason, reason: Reason | None = None
    ) -> None:
        """Set any field of any unit."""
        await rule(interaction, GmAction(action=SetField(unit=unit, field=field, value=value), reason=reason))

    @app_commands.command()
    @app_commands.describe(reason=WHY)
    async def next(self, interaction: Interaction, reason: Reason | None = None) -> None:
        """End the phase for whoever is due, with all that follows from it."""
        await rule(interaction, GmAction(action=ForceNext(), reason=reason))

    @app_commands.command()
    @app_commands.describe(to="The phase", reason=WHY)
    @app_commands.autocomplete(to=completer(None, _phases))
    async def phase(self, interaction: Interaction, to: Name, reason: Reason | None = None) -> None:
        """Jump to a phase of the present turn, running nothing on the way."""
        await rule(interaction, GmAction(action=JumpToPhase(to=to), reason=reason))

    @app_commands.command()
    @app_commands.describe(choice="The answer", unit="If several prompts are open, a unit in this one", reason=WHY)
    @app_commands.autocomplete(
        choice=completer(None, _answers), unit=units(None, lambda asking, unit: not asking.free(unit))
    )
    async def answer(
        self, interaction: Interaction, choice: Name, unit: Name | None = None, reason: Reason | None = None
    ) -> None:
        """Answer an open prompt for whoever was asked."""
        await rule(interaction, GmAnswer(choice=choice, unit=unit, reason=reason))

    @app_commands.command()
    @app_commands.describe(steps="How many game commands to void", reason=WHY)
    async def undo(
        self, interaction: Interaction, steps: app_commands.Range[int, 1, 50] = 1, reason: Reason | None = None
    ) -> None:
        """Void the latest game commands, without asking anyone."""
        await rule(interaction, GmUndo(steps=steps, reason=reason))

    @app_commands.command()
    @app_commands.describe(winner="Who won, if that was decided at the table", draw="Call it a draw", reason=WHY)
    @app_commands.autocomplete(winner=sides)
    async def end(
        self, interaction: Interaction, winner: Name | None = None, draw: bool = False, reason: Reason | None = None
    ) -> None:
        """End the battle."""
        await rule(interaction, GmEnd(winner=winner, draw=draw, reason=reason))

    @app_commands.command()
    @app_commands.describe(reason=WHY)
    async def pause(self, interaction: Interaction, reason: Reason | None = None) -> None:
        """Stop this battle's reminders."""
        await rule(interaction, Pause(reason=reason))

    @app_commands.command()
    @app_commands.describe(reason=WHY)
    async def resume(self, interaction: Interaction, reason: Reason | None = None) -> None:
        """Start this battle's reminders again."""
        await rule(interaction, Resume(reason=reason))
