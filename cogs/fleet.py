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
from bot.fleets.saved import amendable, find_fleet, loadable, price, repaired, repairs
from bot.fleets.saving import Member, homecoming, merged, new_fleet, replaced, require_no_copy, share
from bot.referee.campaign import SAVE
from bot.referee.move import no_battle
from bot.referee.moves.fleets import LoadFleet, holding, require_absent, require_at_home, require_gm_for_fresh
from bot.rules.core import Actor, Context, Play, Player, Refusal, Ruling, fold, listed, plural, valid_name
from bot.slash import (
    Interaction,
    Name,
    Page,
    Reason,
    Suggestion,
    announce,
    choosing,
    guild_of,
    on_button,
    paged,
    player_of,
    rule,
    sides,
    tell,
)
from bot.slash.complete import Completer, filtered
from bot.slash.context import is_gm, require_gm
from bot.slash.uploads import AT, FORMAT, SIDE, arriving, own_classes
from bot.slash.working import worked_out
from bot.store.fleets import Fleets

_WHICH, _WHOSE = "A saved fleet", "For a GM: whose fleet"
MOST_POINTS = 1_000_000


def _store(interaction: Interaction) -> Fleets:
    return interaction.client.store.fleets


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
    actor = Actor(interaction.user.id, await is_gm(interaction), battle.seats)
    return Play(battle.system, battle.game, Context(actor)).side_named(typed)


async def _fought(interaction: Interaction, typed: str | None) -> Battle:
    battle = await interaction.client.store.battles.get((await choosing.chosen(interaction, typed)).id)
    if battle is None or battle.pickup:
        raise no_battle()
    return battle


async def _owner_of_side(interaction: Interaction, battle: Battle, side: int, player: discord.User | None) -> Player:
    """A GM who saves another's side saves it for its player."""
    seated = () if side in battle.computer_sides else battle.seats[side]
    if player or not seated or battle.side_of(interaction.user.id) == side:
        return await _owner(interaction, player)
    if len(seated) > 1:
        raise Refusal(f"{listed(p.name for p in seated)} share that side. Say whose to save, with the player option.")
    return seated[0]


async def _saved_into(interaction: Interaction, battle: Battle, old: Fleet | None) -> None:
    """Refuse unless this battle may be saved into a fleet that exists."""
    if old is None:
        return
    if old.system is not battle.system:
        raise Refusal(f"{old.title} is a fleet for {old.system.title}. Choose another name, or /fleet delete it.")
    await require_at_home(interaction.client.store, guild_of(interaction), old, battle)


def _why_it_takes_a_gm(
    fleet: Fleet, battle: Battle, units: list[Member], fleets: list[Fleet], *, fresh: bool
) -> Refusal | None:
    """Where damage carries over, a player's save neither mends a unit, nor copies one, nor turns one back."""
    if battle.carries_over:
        try:
            if fresh:
                require_gm_for_fresh(battle, gm=False)
            require_no_copy(fleet, battle, units, fleets)
            merged(fleet, battle, units, by_name=True)
        except Refusal as refusal:
            return refusal
    return None


async def _paid_for(interaction: Interaction, before: Fleet, after: Fleet) -> str:
    """Make a repair out of its owner's points, and say what it cost."""
    store, guild, owner = _store(interaction), guild_of(interaction), before.owner
    cost = price(await own_classes(interaction, before.system), before, after)
    if cost > (points := await store.points(guild, owner.id)):
        raise Refusal(
            f"That costs {plural(cost, 'point')}, and {owner.name} has {points}. "
            "Repair less with the unit option, or ask a GM for points: /fleet grant.",
            "T21",
        )
    await store.set_points(guild, owner.id, points - cost, after)
    return f"It cost {plural(cost, 'point')}, which leaves {points - cost}."


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def _shown(fleet: Fleet, headline: str, *lines: str) -> Message:
    about = f"{fleet.owner.name} · {fleet.system.title} · {fleet.summary}"
    return ruling_message(Ruling.saying(headline, about, *lines).adding(f"From {fleet.battle}", *fleet.lines()))


async def _with_sheet(interaction: Interaction, message: Message, fleet: Fleet, kind: Format = "csv") -> Message:
    file = await worked_out(interaction, sheet, fleet.system_key, fleet.name, loadable(fleet), kind)
    message.files.append(Attachment(*file))
    return message


@paged("fleets")
async def _listing(interaction: Interaction, owner: str, number: int) -> Page:
    lines = (
        f"**{escape(fleet.name)}** · {escape(fleet.owner.name)} · {fleet.system.title}\n"
        f"{fleet.summary}; saved {ago(fleet.saved)} from {escape(fleet.battle)}"
        for fleet in await _in_reach(interaction, int(owner) if owner else None)
    )
    page = Page.of("Saved fleets", lines, number, "None yet. Save your side of a battle with /fleet save.")
    whose = int(owner) if owner and await is_gm(interaction) else interaction.user.id
    if points := await _store(interaction).points(guild_of(interaction), whose):
        page.message.embed.set_footer(text=f"{plural(points, 'point')} to spend with /fleet repair.")
    return page


@on_button(SAVE)
async def save_from_summary(interaction: Interaction, battle_id: str) -> None:
    """Do for one player what `carry_over` does for all."""
    store, guild, user = interaction.client.store, guild_of(interaction), interaction.user.id
    battle = await store.battles.get(int(battle_id)) if battle_id.isdecimal() else None
    if battle is None or battle.guild != guild:
        raise Refusal("That battle has been deleted, so there is nothing to save.")
    async with store.fleets.lock(guild):
        saved = []
        for outcome in homecoming(battle, await store.fleets.of(guild), user):
            if isinstance(outcome, Refusal):
                raise outcome
            await require_at_home(store, guild, outcome, battle)
            saved.append(outcome.but(saved=_now()))
        if not saved:
            raise Refusal("None of that battle's units are yours to save. A GM can save any side with /fleet save.")
        await store.fleets.put(guild, *saved)
    ruling = Ruling.saying(f"Saved from {battle.name}")
    for fleet in saved:
        ruling = ruling.adding(f"{fleet.title}: {fleet.summary}", *fleet.lines())
    await announce(interaction, ruling)


class SavedFleets(commands.GroupCog, group_name="fleet", group_description="Keep your fleets between battles"):
    """Each change holds the store's lock for the server, and is announced."""

    @app_commands.command()
    @app_commands.describe(
        name="What to call it; your fleet of that name is brought up to date",
        fresh="Leave out its damage and losses",
        side="The side to save; by default, yours",
        player="For a GM: who is to own it; by default, the side's player",
        battle="An earlier battle; by default this channel's latest",
        replace="Drop all that the fleet had, reserves and losses too",
    )
    @app_commands.autocomplete(name=_names, side=sides, battle=choosing.battles())
    async def save(
        self,
        interaction: Interaction,
        name: Name,
        fresh: bool = False,
        side: Name | None = None,
        player: discord.User | None = None,
        battle: Name | None = None,
        replace: bool = False,
    ) -> None:
        """Save your side of this channel's battle, or of its last one, with its damage and losses."""
        fought, guild, store = await _fought(interaction, battle), guild_of(interaction), _store(interaction)
        saved_side = await _side_to_save(interaction, fought, side)
        owner = await _owner_of_side(interaction, fought, saved_side, player)
        gm = await is_gm(interaction)
        async with store.lock(guild):
            fleets = await store.of(guild)
            old = next((each for each in fleets if each.key == (owner.id, fold(name))), None)
            await _saved_into(interaction, fought, old)
            fleet = old or new_fleet(fought, owner, valid_name(name), [f for f in fleets if f.owner.id == owner.id])
            if not (units := share(fought, saved_side, fleet, fleets)):
                raise Refusal(
                    f"{owner.name} has no units to save on {fought.sides[saved_side]}. Add some, or use /unit import."
                )
            if (takes_gm := _why_it_takes_a_gm(fleet, fought, units, fleets, fresh=fresh)) and not gm:
                raise takes_gm
            fleet = replaced(fleet, fought, units) if replace else merged(fleet, fought, units, by_name=True)
            fleet = fleet.but(saved=_now())
            await store.put(guild, fleet := fleet.fresh() if fresh else fleet)
        verb = "replaces" if replace else "updates"
        note = f"It {verb} the fleet saved from {old.battle} ({old.summary})." if old else ""
        by = f"{player_of(interaction.user).name} did this as GM." if takes_gm else ""
        await announce(interaction, _shown(fleet, f"{fleet.name} is saved{', fresh' if fresh else ''}", note, by))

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
        require_absent(fleet, battle)
        own, source = await own_classes(interaction, battle.system), f"the fleet {fleet.name}{', fresh' * fresh}"
        batch = await worked_out(interaction, load_fleet, fleet.fresh() if fresh else fleet, own, arrival, source)
        await rule(interaction, LoadFleet(fleet=fleet, batch=batch, fresh=fresh))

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
        fleet = await _chosen(interaction, name, player)
        message = _shown(fleet, f"{fleet.name} is deleted", "If that was a slip, /unit import reads this copy.")
        await _with_sheet(interaction, message, fleet)
        async with holding(interaction.client.store, guild_of(interaction), fleet):
            await _store(interaction).delete(guild_of(interaction), fleet)
        await (tell if fleet.owner.id == interaction.user.id else announce)(interaction, message)

    @app_commands.command()
    @app_commands.describe(
        name=_WHICH,
        unit="Only this unit; a lost one is brought back",
        field="For a GM: change only this, such as hits_left",
        value="The field's new value; none clears damage",
        player="Whose fleet, where several have that name",
        pay="For a GM: take the price from its owner's points",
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
        pay: bool = False,
    ) -> None:
        """Repair a saved fleet's survivors, or one unit, with your points. A GM does it for nothing."""
        if field or value:
            await require_gm(interaction)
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
        async with holding(interaction.client.store, guild_of(interaction), before):
            if pay or not await is_gm(interaction):
                cost = await _paid_for(interaction, before, after)
            else:
                await _store(interaction).put(guild_of(interaction), after)
                cost = f"{player_of(interaction.user).name} did this as GM, at no cost."
        lines = (*repairs(before, after), f"Now: {after.summary}.", cost)
        await announce(interaction, Ruling.saying(f"{after.title} is repaired", *lines))

    @app_commands.command()
    @app_commands.describe(player="Who gets them", points="How many; a negative number takes some back")
    async def grant(
        self, interaction: Interaction, player: discord.User, points: app_commands.Range[int, -MOST_POINTS, MOST_POINTS]
    ) -> None:
        """For a GM: give a player points to spend on repairs."""
        await require_gm(interaction)
        store, guild, owner = _store(interaction), guild_of(interaction), player_of(player)
        async with store.lock(guild):
            had = await store.points(guild, owner.id)
            if not 0 <= had + points <= MOST_POINTS:
                raise Refusal(f"{owner.name} has {plural(had, 'point')}. Leave them from 0 to {MOST_POINTS:,}.")
            await store.set_points(guild, owner.id, had + points)
        headline = f"{owner.name} has {plural(had + points, 'point')} for repairs"
        change = f"{player_of(interaction.user).name} {'took' if points < 0 else 'gave'} {abs(points)}, as GM."
        await announce(interaction, Ruling.saying(headline, change, "Spend them with /fleet repair."))


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(SavedFleets())
