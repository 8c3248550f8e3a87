"""/fleet: a player's named fleets, kept between battles. Mending them is in `repairs`."""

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
from bot.fleets.jobs import load_fleet
from bot.fleets.saved import loadable
from bot.fleets.saving import Member, homecoming, merged, new_fleet, replaced, require_no_copy, share
from bot.referee.campaign import SAVE
from bot.referee.move import no_battle
from bot.referee.moves.fleets import LoadFleet, holding, require_absent, require_at_home, require_gm_for_fresh
from bot.rules.core import Actor, Context, Play, Player, Refusal, Ruling, fold, listed, plural, valid_name
from bot.slash import (
    Interaction,
    Name,
    Page,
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
from bot.slash.context import is_gm
from bot.slash.fleets import WHICH, WHOSE, chosen_fleet, fleet_names, fleets_of, in_reach, owner_of
from bot.slash.uploads import AT, FORMAT, SIDE, arriving, own_classes
from bot.slash.working import worked_out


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
        return await owner_of(interaction, player)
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
        for fleet in await in_reach(interaction, int(owner) if owner else None)
    )
    page = Page.of("Saved fleets", lines, number, "None yet. Save your side of a battle with /fleet save.")
    whose = int(owner) if owner and await is_gm(interaction) else interaction.user.id
    if points := await fleets_of(interaction).points(guild_of(interaction), whose):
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
    @app_commands.autocomplete(name=fleet_names, side=sides, battle=choosing.battles())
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
        fought, guild, store = await _fought(interaction, battle), guild_of(interaction), fleets_of(interaction)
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
    @app_commands.describe(name=WHICH, side=SIDE, fresh="Bring it with no damage or losses", at=AT, player=WHOSE)
    @app_commands.autocomplete(name=fleet_names, side=sides)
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
        fleet = await chosen_fleet(interaction, name, player)
        if fleet.system is not battle.system:
            raise Refusal(f"{fleet.name} is for {fleet.system.title}, and this is {battle.system.title}. Load another.")
        require_absent(fleet, battle)
        own, source = await own_classes(interaction, battle.system), f"the fleet {fleet.name}{', fresh' * fresh}"
        batch = await worked_out(interaction, load_fleet, fleet.fresh() if fresh else fleet, own, arrival, source)
        await rule(interaction, LoadFleet(fleet=fleet, batch=batch, fresh=fresh))

    @app_commands.command(name="list")
    @app_commands.describe(name="Show this fleet's units", player=WHOSE)
    @app_commands.autocomplete(name=fleet_names)
    async def list_saved(
        self, interaction: Interaction, name: Name | None = None, player: discord.User | None = None
    ) -> None:
        """List your saved fleets, or the units in one."""
        if name is None:
            await _listing.show(interaction, str((await owner_of(interaction, player)).id) if player else "")
        else:
            fleet = await chosen_fleet(interaction, name, player)
            await tell(interaction, _shown(fleet, fleet.name))

    @app_commands.command()
    @app_commands.describe(name=WHICH, kind=FORMAT, player=WHOSE)
    @app_commands.rename(kind="format")
    @app_commands.autocomplete(name=fleet_names)
    async def export(
        self, interaction: Interaction, name: Name, kind: Format = "csv", player: discord.User | None = None
    ) -> None:
        """Get a saved fleet as a spreadsheet, which /unit import reads again."""
        fleet = await chosen_fleet(interaction, name, player)
        await tell(interaction, await _with_sheet(interaction, _shown(fleet, fleet.name), fleet, kind))

    @app_commands.command()
    @app_commands.describe(name=WHICH, player=WHOSE)
    @app_commands.autocomplete(name=fleet_names)
    async def delete(self, interaction: Interaction, name: Name, player: discord.User | None = None) -> None:
        """Delete a saved fleet. You get a last copy of it."""
        fleet = await chosen_fleet(interaction, name, player)
        message = _shown(fleet, f"{fleet.name} is deleted", "If that was a slip, /unit import reads this copy.")
        await _with_sheet(interaction, message, fleet)
        async with holding(interaction.client.store, guild_of(interaction), fleet):
            await fleets_of(interaction).delete(guild_of(interaction), fleet)
        await (tell if fleet.owner.id == interaction.user.id else announce)(interaction, message)


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(SavedFleets())
