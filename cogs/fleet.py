"""/fleet: a player's named fleets, kept between battles."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle import Battle
from bot.battle.fleet import Fleet
from bot.client import Starmarshal
from bot.display.message import Attachment, Message
from bot.display.rulings import ruling_message
from bot.display.style import ago, escape
from bot.fleets.export import Format, sheet
from bot.fleets.jobs import amend_fleet, load_fleet
from bot.fleets.saved import MAX_FLEETS, amendable, find_fleet, repaired, repairs, units_of
from bot.referee.move import no_battle
from bot.rules.core import Actor, Context, Play, Player, Refusal, Ruling, fold, valid_name
from bot.runtime.locks import KeyedLock
from bot.slash import (
    Interaction,
    Name,
    Page,
    Reason,
    Suggestion,
    announce,
    battle_here,
    guild_of,
    paged,
    play,
    player_of,
    sides,
    tell,
)
from bot.slash.complete import Completer, filtered
from bot.slash.context import is_gm, require_gm
from bot.slash.uploads import AT, FORMAT, SIDE, arriving, own_classes
from bot.slash.working import worked_out
from bot.store.fleets import Fleets

_WHICH, _WHOSE = "A saved fleet", "For a GM: whose fleet"


def _store(interaction: Interaction) -> Fleets:
    return Fleets(interaction.client.store.database)


async def _owner(interaction: Interaction, player: discord.User | None) -> Player:
    if player and player.id != interaction.user.id and not await is_gm(interaction):
        raise Refusal("Only its owner or a GM can use a fleet. Leave out the player option.", "T1")
    return player_of(player or interaction.user)


async def _in_reach(interaction: Interaction, owner: int | None) -> list[Fleet]:
    """A player's own fleets. A GM's reach is one player's, or else everyone's."""
    return await _store(interaction).of(
        guild_of(interaction), owner if await is_gm(interaction) else interaction.user.id
    )


async def _chosen(interaction: Interaction, name: str, player: discord.User | None) -> Fleet:
    owner = await _owner(interaction, player)
    fleets = await _in_reach(interaction, owner.id if player else None)
    own = [fleet for fleet in fleets if fleet.owner.id == owner.id and fold(fleet.name) == fold(name)]
    return find_fleet(own or fleets, name)


async def _names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    fleets = await _in_reach(interaction, getattr(interaction.namespace.player, "id", None))
    return filtered(typed, (Suggestion(f.name, f"{f.owner.name} · {f.system.title} · {f.summary}") for f in fleets))


def _within(suggest: Callable[[Fleet], Iterable[Suggestion]]) -> Completer:
    """Complete from the fleet that the `name` option has."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        fleets = await _in_reach(interaction, getattr(interaction.namespace.player, "id", None))
        with suppress(Refusal):
            return filtered(typed, suggest(find_fleet(fleets, interaction.namespace.name or "")))
        return []

    return complete


async def _side_to_save(interaction: Interaction, battle: Battle, typed: str | None) -> int:
    if battle.pickup:
        raise no_battle()
    actor = Actor(interaction.user.id, await is_gm(interaction), battle.seats)
    return Play(battle.system, battle.game, Context(actor)).side_named(typed)


def _shown(fleet: Fleet, headline: str, *lines: str) -> Message:
    about = f"{fleet.owner.name} · {fleet.system.title} · {fleet.summary}"
    return ruling_message(Ruling.saying(headline, about, *lines).adding(f"From {fleet.battle}", *fleet.lines()))


async def _with_sheet(interaction: Interaction, message: Message, fleet: Fleet, kind: Format = "csv") -> Message:
    file = await worked_out(interaction, sheet, fleet.system_key, fleet.name, fleet.units, kind)
    message.files.append(Attachment(*file))
    return message


@paged("fleets")
async def _listing(interaction: Interaction, owner: str, number: int) -> Page:
    lines = (
        f"**{escape(fleet.name)}** · {escape(fleet.owner.name)} · {fleet.system.title}\n"
        f"{fleet.summary}; saved {ago(fleet.saved)} from {escape(fleet.battle)}"
        for fleet in await _in_reach(interaction, int(owner) if owner else None)
    )
    return Page.of("Saved fleets", lines, number, "None yet. Save your side of a battle with /fleet save.")


class SavedFleets(commands.GroupCog, group_name="fleet", group_description="Keep your fleets between battles"):
    """A change reads a fleet and writes it back, so a server's changes take turns."""

    def __init__(self) -> None:
        self._locks = KeyedLock()

    @app_commands.command()
    @app_commands.describe(
        name="What to call it; it replaces your fleet of that name",
        fresh="Leave out its damage and losses",
        side="The side to save; by default, yours",
        player="For a GM: who is to own it",
    )
    @app_commands.autocomplete(name=_names, side=sides)
    async def save(
        self,
        interaction: Interaction,
        name: Name,
        fresh: bool = False,
        side: Name | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Save your side of this channel's battle, or of its last one, with its damage and losses."""
        battle, owner = await battle_here(interaction, or_last=True), await _owner(interaction, player)
        units = units_of(battle.system, battle.game, await _side_to_save(interaction, battle, side))
        now, guild = discord.utils.utcnow().timestamp(), guild_of(interaction)
        fleet = Fleet(
            name=valid_name(name), owner=owner, system_key=battle.system_key, battle=battle.name, saved=now, units=units
        )
        fleet = fleet.fresh() if fresh else fleet
        async with self._locks(guild):
            kept = {fold(each.name): each for each in await _store(interaction).of(guild, owner.id)}
            if (old := kept.get(fold(fleet.name))) is None and len(kept) >= MAX_FLEETS:
                raise Refusal(f"A player can keep {MAX_FLEETS} fleets. Delete one with /fleet delete.", "T8")
            await _store(interaction).put(guild, fleet)
        replaced = f"It replaces the fleet saved from {old.battle} ({old.summary})." if old else ""
        await announce(interaction, _shown(fleet, f"{fleet.name} is saved{', fresh' if fresh else ''}", replaced))

    @app_commands.command()
    @app_commands.describe(name=_WHICH, side=SIDE, fresh="Bring it with no damage or losses", at=AT, player=_WHOSE)
    @app_commands.autocomplete(name=_names, side=sides)
    async def load(
        self,
        interaction: Interaction,
        name: Name,
        side: Name | None = None,
        fresh: bool = False,
        at: Name | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Bring a saved fleet into this battle. /battle undo takes it all back."""
        battle, arrival = await arriving(interaction, side, at)
        fleet = await _chosen(interaction, name, player)
        if fleet.system is not battle.system:
            raise Refusal(f"{fleet.name} is for {fleet.system.title}, and this is {battle.system.title}. Load another.")
        own, source = await own_classes(interaction, battle.system), f"the fleet {fleet.name}{', fresh' * fresh}"
        batch = await worked_out(interaction, load_fleet, fleet.fresh() if fresh else fleet, own, arrival, source)
        await play(interaction, battle.system, batch)

    @app_commands.command(name="list")
    @app_commands.describe(name="Show this fleet's units", player=_WHOSE)
    @app_commands.autocomplete(name=_names)
    async def list_saved(
        self, interaction: Interaction, name: Name | None = None, player: discord.User | None = None
    ) -> None:
        """List your saved fleets, or the units in one."""
        if name is None:
            await _listing.show(interaction, str((await _owner(interaction, player)).id) if player else "")
        else:
            fleet = await _chosen(interaction, name, player)
            await tell(interaction, _shown(fleet, fleet.name))

    @app_commands.command()
    @app_commands.describe(name=_WHICH, kind=FORMAT, player=_WHOSE)
    @app_commands.rename(kind="format")
    @app_commands.autocomplete(name=_names)
    async def export(
        self, interaction: Interaction, name: Name, kind: Format = "csv", player: discord.User | None = None
    ) -> None:
        """Get a saved fleet as a spreadsheet, which /unit import reads again."""
        fleet = await _chosen(interaction, name, player)
        await tell(interaction, await _with_sheet(interaction, _shown(fleet, fleet.name), fleet, kind))

    @app_commands.command()
    @app_commands.describe(name=_WHICH, player=_WHOSE)
    @app_commands.autocomplete(name=_names)
    async def delete(self, interaction: Interaction, name: Name, player: discord.User | None = None) -> None:
        """Delete a saved fleet. You get a last copy of it."""
        async with self._locks(guild_of(interaction)):
            fleet = await _chosen(interaction, name, player)
            message = _shown(fleet, f"{fleet.name} is deleted", "If that was a slip, /unit import reads this copy.")
            await _with_sheet(interaction, message, fleet)
            await _store(interaction).delete(guild_of(interaction), fleet)
        await (tell if fleet.owner.id == interaction.user.id else announce)(interaction, message)

    @app_commands.command()
    @app_commands.describe(
        name=_WHICH,
        unit="Only this unit; a lost one is brought back",
        field="Change only this, such as hits_left",
        value="The field's new value; none clears damage",
        player="Whose fleet, where several have that name",
    )
    @app_commands.autocomplete(
        name=_names,
        unit=_within(lambda fleet: (Suggestion(unit["name"], fleet.condition(unit)) for unit in fleet.units)),
        field=_within(lambda fleet: (Suggestion(c, fleet.manifest.column[c].about) for c in amendable(fleet.manifest))),
    )
    async def repair(
        self,
        interaction: Interaction,
        name: Name,
        unit: Name | None = None,
        field: Name | None = None,
        value: Reason | None = None,
        player: discord.User | None = None,
    ) -> None:
        """For a GM: repair a saved fleet's survivors, or one unit, or one thing about it."""
        await require_gm(interaction)
        async with self._locks(guild_of(interaction)):
            before = await _chosen(interaction, name, player)
            if field is None and value is None:
                after = repaired(before, unit)
            elif unit and field and value:
                own = await own_classes(interaction, before.system)
                after = await worked_out(interaction, amend_fleet, before, own, unit, field, value)
            else:
                raise Refusal("To change one thing, give the unit, the field and the value.")
            if after == before:
                raise Refusal(f"That would change nothing in {before.name}. To bring back a lost unit, name it.")
            await _store(interaction).put(guild_of(interaction), after)
        headline = f"{after.owner.name}'s {after.name} is repaired"
        await announce(interaction, Ruling.saying(headline, *repairs(before, after), f"Now: {after.summary}."))


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(SavedFleets())
