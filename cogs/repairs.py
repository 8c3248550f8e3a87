"""/fleet repair and /fleet grant: mending a saved fleet, and the points that pay for it."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import discord
from discord import app_commands

from bot.battle.fleet import Fleet
from bot.client import Starmarshal
from bot.fleets.jobs import amend_fleet
from bot.fleets.saved import amendable, find_fleet, price, repaired, repairs
from bot.referee.moves.fleets import holding
from bot.rules.core import Refusal, Ruling, plural
from bot.slash import (
    Interaction,
    Name,
    Reason,
    Suggestion,
    announce,
    guild_of,
    player_of,
)
from bot.slash.complete import Completer, filtered
from bot.slash.context import is_gm, require_gm
from bot.slash.fleets import WHICH, chosen_fleet, fleet_names, fleets_of, in_reach
from bot.slash.uploads import own_classes
from bot.slash.working import worked_out

MOST_POINTS = 1_000_000


def _within(suggest: Callable[[Fleet], Iterable[Suggestion]]) -> Completer:
    """Complete from the fleet that the `name` option has."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        fleets = await in_reach(interaction, getattr(interaction.namespace.player, "id", None))
        with suppress(Refusal):
            return filtered(typed, suggest(find_fleet(fleets, interaction.namespace.name or "")))
        return []

    return complete


async def _paid_for(interaction: Interaction, before: Fleet, after: Fleet) -> str:
    """Make a repair out of its owner's points, and say what it cost."""
    store, guild, owner = fleets_of(interaction), guild_of(interaction), before.owner
    cost = price(await own_classes(interaction, before.system), before, after)
    if cost > (points := await store.points(guild, owner.id)):
        raise Refusal(
            f"That costs {plural(cost, 'point')}, and {owner.name} has {points}. "
            "Repair less with the unit option, or ask a GM for points: /fleet grant.",
            "T21",
        )
    await store.set_points(guild, owner.id, points - cost, after)
    return f"It cost {plural(cost, 'point')}, which leaves {points - cost}."


@app_commands.command()
@app_commands.describe(
    name=WHICH,
    unit="Only this unit; a lost one is brought back",
    field="For a GM: change only this, such as hits_left",
    value="The field's new value; none clears damage",
    player="Whose fleet, where several have that name",
    pay="For a GM: take the price from its owner's points",
)
@app_commands.autocomplete(
    name=fleet_names,
    unit=_within(lambda fleet: (Suggestion(unit["name"], fleet.condition(unit)) for unit in fleet.units)),
    field=_within(lambda fleet: (Suggestion(c, fleet.manifest.column[c].about) for c in amendable(fleet.manifest))),
)
async def repair(
    interaction: Interaction,
    name: Name,
    unit: Name | None = None,
    field: Name | None = None,
    value: Reason | None = None,
    player: discord.User | None = None,
    pay: bool = False,
) -> None:
    """Repair a saved fleet's survivors, or one unit, with your points. A GM does it for nothing."""
    if field or value:
        await require_gm(interaction)
    before = await chosen_fleet(interaction, name, player)
    if field is None and value is None:
        after = repaired(before, unit)
    elif unit and field and value:
        own = await own_classes(interaction, before.system)
        after = await worked_out(interaction, amend_fleet, before, own, unit, field, value)
    else:
        raise Refusal("To change one thing, give the unit, the field and the value.")
    if after == before:
        raise Refusal(f"That would change nothing in {before.name}. To bring back a lost unit, name it.")
    async with holding(interaction.client.store, guild_of(interaction), before):
        if pay or not await is_gm(interaction):
            cost = await _paid_for(interaction, before, after)
        else:
            await fleets_of(interaction).put(guild_of(interaction), after)
            cost = f"{player_of(interaction.user).name} did this as GM, at no cost."
    lines = (*repairs(before, after), f"Now: {after.summary}.", cost)
    await announce(interaction, Ruling.saying(f"{after.title} is repaired", *lines))


@app_commands.command()
@app_commands.describe(player="Who gets them", points="How many; a negative number takes some back")
async def grant(
    interaction: Interaction, player: discord.User, points: app_commands.Range[int, -MOST_POINTS, MOST_POINTS]
) -> None:
    """For a GM: give a player points to spend on repairs."""
    await require_gm(interaction)
    store, guild, owner = fleets_of(interaction), guild_of(interaction), player_of(player)
    async with store.lock(guild):
        had = await store.points(guild, owner.id)
        if not 0 <= had + points <= MOST_POINTS:
            raise Refusal(f"{owner.name} has {plural(had, 'point')}. Leave them from 0 to {MOST_POINTS:,}.")
        await store.set_points(guild, owner.id, had + points)
    headline = f"{owner.name} has {plural(had + points, 'point')} for repairs"
    change = f"{player_of(interaction.user).name} {'took' if points < 0 else 'gave'} {abs(points)}, as GM."
    await announce(interaction, Ruling.saying(headline, change, "Spend them with /fleet repair."))


async def setup(bot: Starmarshal) -> None:
    bot.extend("fleet", repair, grant)
