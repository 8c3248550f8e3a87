"""/gm class: the server's own classes."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.client import Starmarshal
from bot.display.message import Attachment
from bot.display.rulings import ruling_message
from bot.fleets.classes import Catalogue, corrected, differences, replacements
from bot.fleets.export import Format, sheet
from bot.fleets.jobs import Upload, import_classes
from bot.fleets.shipyard import Shipyard
from bot.rules.core import AnySystem, Change, Refusal, Ruling, UnitClass, fold, listed, pick, plural
from bot.rules.core.names import unknown
from bot.rules.manifests import find_manifest
from bot.slash import Interaction, Name, Suggestion, announce, guild_of, tell
from bot.slash.complete import Completer, filtered
from bot.slash.options import system_choices
from bot.slash.uploads import FORMAT, SYSTEM, downloaded, own_classes, systems_meant, the_one
from bot.slash.working import worked_out

Choices = list[app_commands.Choice[str]]
_FROM_NOW_ON = "This holds for units added from now on. Those in battles and saved fleets keep their stats."


async def _yards(interaction: Interaction, key: str | None) -> list[Shipyard]:
    meant = await systems_meant(interaction, key)
    meant = [system for system in meant if len(meant) == 1 or find_manifest(system.key)]
    return [Shipyard(system, await own_classes(interaction, system)) for system in meant]


async def _yard_of(interaction: Interaction, key: str | None, name: str) -> Shipyard:
    """The system that has a class of that name."""
    yards = await _yards(interaction, key)
    if not (having := {yard.system: yard for yard in yards if yard.exactly(name)}):
        raise unknown(name, (known for yard in yards for known in yard.classes), "class")
    return having[the_one(list(having))]


def _classes(*, own_only: bool) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        yards = await _yards(interaction, interaction.namespace.system)
        found = ((yard, name) for yard in yards for name in (yard.own if own_only else yard.classes))
        return filtered(typed, (Suggestion(name, yard.system.title) for yard, name in found))

    return complete


async def _stats(interaction: Interaction, typed: str) -> Choices:
    name = dict(iter(interaction.namespace)).get("class", "")
    for yard in await _yards(interaction, interaction.namespace.system):
        if found := yard.exactly(name):
            cells = yard.manifest.class_cells(found)
            return filtered(typed, (Suggestion(stat, f"now {value}") for stat, value in cells.items()))
    return []


async def _read(interaction: Interaction, key: str | None, file: discord.Attachment) -> tuple[Shipyard, Catalogue]:
    """The file's classes. With no system to go by, it is for the one system that can read it."""
    data, yards = await downloaded(file), await _yards(interaction, key)
    read: dict[AnySystem, tuple[Shipyard, Catalogue]] = {}
    refusals: dict[str, Refusal] = {}
    for yard in yards:
        try:
            upload = Upload(file.filename, data, yard.system.key, yard.own)
            read[yard.system] = yard, await worked_out(interaction, import_classes, upload)
        except Refusal as refusal:
            refusals[refusal.message] = refusal
    if not read and len(refusals) == 1:  # the cause is the same whichever game was meant
        raise refusals.popitem()[1]
    return read[the_one(list(read))]


async def _change(
    interaction: Interaction, yard: Shipyard, put: Iterable[UnitClass] = (), drop: Iterable[str] = ()
) -> None:
    await interaction.client.store.servers.change_classes(guild_of(interaction), yard.system, put, drop)


def _counted(count: int, yard: Shipyard) -> str:
    return plural(count, f"{yard.system.title} class", f"{yard.system.title} classes")


class Classes(app_commands.Group, name="class", description="Import, correct and remove this server's classes"):
    """A server's own classes outrank the built-in ones."""

    @app_commands.command(name="import")
    @app_commands.describe(file="A catalogue, a ship design or a spreadsheet with stats", system=SYSTEM)
    @app_commands.choices(system=system_choices())
    async def import_file(self, interaction: Interaction, file: discord.Attachment, system: str | None = None) -> None:
        """Add the classes in a file to this server."""
        yard, catalogue = await _read(interaction, system, file)
        await _change(interaction, yard, put=catalogue.classes)
        ruling = Ruling.saying(f"{_counted(len(catalogue.classes), yard)} imported", _FROM_NOW_ON)
        ruling = ruling.adding("Read", *(found.name for found in catalogue.classes))
        ruling = ruling.adding("Changed", *replacements(yard, catalogue.classes))
        await announce(interaction, ruling.adding("Assumed", *catalogue.assumed))

    @app_commands.command(name="set")
    @app_commands.describe(name="The class", stat="The stat to correct", value="Its new value", system=SYSTEM)
    @app_commands.rename(name="class")
    @app_commands.autocomplete(name=_classes(own_only=False), stat=_stats)
    @app_commands.choices(system=system_choices())
    async def set_stat(
        self,
        interaction: Interaction,
        name: Name,
        stat: Name,
        value: app_commands.Range[str, 1, 1000],
        system: str | None = None,
    ) -> None:
        """Correct one stat of a class, on this server."""
        yard = await _yard_of(interaction, system, name)
        before, after = corrected(yard, name, stat, value)
        await _change(interaction, yard, put=[after])
        changes = tuple(
            Change(subject=after.name, field=column, before=old, after=new)
            for column, old, new in differences(yard, before, after)
        )
        await announce(interaction, Ruling.saying(f"{after.name} is corrected", _FROM_NOW_ON).but(changes=changes))

    @app_commands.command()
    @app_commands.describe(name="One of this server's classes, or all", system=SYSTEM)
    @app_commands.rename(name="class")
    @app_commands.autocomplete(name=_classes(own_only=True))
    @app_commands.choices(system=system_choices())
    async def remove(self, interaction: Interaction, name: Name, system: str | None = None) -> None:
        """Remove one of this server's classes, or take back a correction."""
        if fold(name) == "all":
            yard = await self._with_classes(interaction, system)
            names = [pick(name, {known: known for known in yard.own}, "class")] if yard.exactly(name) else [*yard.own]
        else:
            yard = await _yard_of(interaction, system, name)
            if not (names := [known for known in yard.own if fold(known) == fold(name)]):
                raise Refusal("That class is built in, and has not been corrected. Correct it with /gm class set.")
        await _change(interaction, yard, drop=names)
        printed = [known for known in names if known in yard.system.classes]
        lines = [f"{listed(names)}.", f"Back as printed: {listed(printed)}." if printed else "", _FROM_NOW_ON]
        await announce(interaction, Ruling.saying(f"{_counted(len(names), yard)} removed from this server", *lines))

    @app_commands.command(name="list")
    @app_commands.describe(system=SYSTEM, kind=FORMAT)
    @app_commands.rename(kind="format")
    @app_commands.choices(system=system_choices())
    async def list_own(self, interaction: Interaction, system: str | None = None, kind: Format = "csv") -> None:
        """List this server's classes, with a sheet of them to edit and import again."""
        yard = await self._with_classes(interaction, system)
        names = (f"{name} (corrected)" if name in yard.system.classes else name for name in yard.own)
        message = ruling_message(Ruling.saying(f"This server has {_counted(len(yard.own), yard)}", *names))
        rows = [{"name": name, **yard.manifest.class_cells(found)} for name, found in yard.own.items()]
        key = yard.system.key
        message.files.append(Attachment(*await worked_out(interaction, sheet, key, f"{key} classes", rows, kind)))
        await tell(interaction, message)

    async def _with_classes(self, interaction: Interaction, key: str | None) -> Shipyard:
        if not (having := {yard.system: yard for yard in await _yards(interaction, key) if yard.own}):
            raise Refusal("This server has no classes of its own for that game. Add some with /gm class import.")
        return having[the_one(list(having))]


async def setup(bot: Starmarshal) -> None:
    bot.extend("gm", Classes())
