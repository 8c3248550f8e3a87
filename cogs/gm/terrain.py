"""/gm terrain."""

from collections.abc import Iterator
from typing import Any

from discord import app_commands

from bot.referee.moves.play import GmAction
from bot.rules.core.table.scenery import AddTerrain, RemoveTerrain
from bot.rules.core.table_chart import TerrainKind
from bot.slash import Asking, Interaction, Name, Reason, Suggestion, completer, rule
from bot.slash.options import WHY


def _features(asking: Asking[Any, Any]) -> Iterator[Suggestion]:
    terrain = asking.game.table.terrain if asking.game.table else ()
    return (Suggestion(feature.name, f"at {feature.at}") for feature in terrain)


class Terrain(app_commands.Group, name="terrain", description="Add and remove terrain, on a table"):
    """Part of /gm."""

    @app_commands.command()
    @app_commands.describe(
        kind="What it is",
        at="Its middle: how far east, and how far north, such as 90,60",
        width="From west to east; for a planet, across",
        depth="From south to north; by default, its width",
        reason=WHY,
    )
    async def add(
        self,
        interaction: Interaction,
        kind: TerrainKind,
        at: Name,
        width: app_commands.Range[float, 1, 240] = 15,
        depth: app_commands.Range[float, 1, 240] | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Put asteroids, a cloud or a planet on the table."""
        await rule(interaction, GmAction(action=AddTerrain(kind=kind, at=at, width=width, depth=depth), reason=reason))

    @app_commands.command()
    @app_commands.describe(name="Which piece", reason=WHY)
    @app_commands.autocomplete(name=completer(None, _features))
    async def remove(self, interaction: Interaction, name: Name, reason: Reason | None = None) -> None:
        """Take a piece of terrain off the table."""
        await rule(interaction, GmAction(action=RemoveTerrain(name=name), reason=reason))
