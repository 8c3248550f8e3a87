"""/unit import, paste and template, and /gm reinforce."""

import discord
from discord import app_commands

from bot.client import Starmarshal
from bot.display.message import Attachment
from bot.display.rulings import ruling_message
from bot.fleets.export import Format, sheet
from bot.fleets.jobs import Upload, import_fleet
from bot.referee.moves.play import GmAction
from bot.rules.core import Batch, Ruling
from bot.rules.manifests import manifest_of
from bot.slash import Box, Interaction, Name, Reason, on_form, open_form, play, rule, sides, tell
from bot.slash.options import WHY, system_choices
from bot.slash.uploads import AT, FORMAT, SIDE, SYSTEM, arriving, downloaded, own_classes, systems_meant, the_one
from bot.slash.working import worked_out


async def _listed(interaction: Interaction, text: str, side: str | None, at: str | None) -> Batch:
    battle, arrival = await arriving(interaction, side, at)
    upload = Upload(
        "list.txt", text.encode(errors="replace"), battle.system_key, await own_classes(interaction, battle.system)
    )
    return await worked_out(interaction, import_fleet, upload, arrival, "a list")


@app_commands.command(name="import")
@app_commands.describe(file="A roster, a ship design, a spreadsheet or a list", side=SIDE, at=AT)
@app_commands.autocomplete(side=sides)
async def import_file(
    interaction: Interaction, file: discord.Attachment, side: Name | None = None, at: Name | None = None
) -> None:
    """Add a whole fleet from a file. /battle undo takes it all back."""
    battle, arrival = await arriving(interaction, side, at)
    own = await own_classes(interaction, battle.system)
    upload = Upload(file.filename, await downloaded(file), battle.system_key, own)
    batch = await worked_out(interaction, import_fleet, upload, arrival, file.filename[:60])
    await play(interaction, battle.system, batch)


@app_commands.command()
@app_commands.describe(side=SIDE)
@app_commands.autocomplete(side=sides)
async def paste(interaction: Interaction, side: Name | None = None) -> None:
    """Add a whole fleet by pasting a list into a form."""
    battle, arrival = await arriving(interaction, side, None)
    manifest = manifest_of(battle.system)
    boxes = [Box("list", "One ship, or several of a class, on each line", None, manifest.pasted, True, True)]
    if "at" in manifest.column:
        boxes.append(Box("at", "Where they start, unless a line says"))
    await open_form(interaction, f"paste:{arrival.side}", f"Ships for {arrival.side}", boxes)


@on_form("paste")
async def _pasted(interaction: Interaction, side: str, values: dict[str, str]) -> None:
    await play(interaction, None, await _listed(interaction, values["list"], side, values.get("at", "").strip()))


@app_commands.command()
@app_commands.describe(system=SYSTEM, kind=FORMAT)
@app_commands.rename(kind="format")
@app_commands.choices(system=system_choices())
async def template(interaction: Interaction, system: str | None = None, kind: Format = "csv") -> None:
    """Get a spreadsheet to fill in with your fleet."""
    chosen = the_one(await systems_meant(interaction, system))
    manifest = manifest_of(chosen)
    advice = "Replace the examples with your own, and send it to /unit import. Delete any column that you do not need."
    columns = (f"{column.name}: {column.about}" for column in manifest.columns if column.role != "damage")
    message = ruling_message(Ruling.saying(f"A fleet sheet for {chosen.title}", advice).adding("Columns", *columns))
    file = await worked_out(interaction, sheet, chosen.key, f"{chosen.key} fleet", manifest.examples, kind, True)
    message.files.append(Attachment(*file))
    await tell(interaction, message)


@app_commands.command()
@app_commands.describe(side="The side that they join", text="Such as: 2x Lunar; Agrippa, Mars, Ld 8", at=AT, reason=WHY)
@app_commands.rename(text="list")
@app_commands.autocomplete(side=sides)
async def reinforce(
    interaction: Interaction,
    side: Name,
    text: app_commands.Range[str, 1, 2000],
    at: Name | None = None,
    reason: Reason | None = None,
) -> None:
    """Bring more units into the battle. Separate them with semicolons."""
    batch = await _listed(interaction, text.replace(";", "\n"), side, at)
    await rule(interaction, GmAction(action=batch, reason=reason))


async def setup(bot: Starmarshal) -> None:
    bot.extend("unit", import_file, paste, template)
    bot.extend("gm", reinforce)
