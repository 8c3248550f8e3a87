"""The /battle commands that only read: status, log, map, measure, answers and export."""

import asyncio
from math import ceil

from discord import app_commands

from bot.client import Starmarshal
from bot.display.board import board_pages
from bot.display.entries import DETAILS, entry_message
from bot.display.message import Attachment, Menu, MenuChoice, Message
from bot.display.rulings import ruling_message
from bot.display.style import clip, escape, link
from bot.display.turns import MOST_ENTRIES
from bot.ledger.entry import receipt
from bot.ledger.export import export
from bot.posting.reply import upload_limit
from bot.referee.controls import of_standing
from bot.referee.layout import open_buttons
from bot.rules.core import AnyGame, Refusal, Ruling, plural
from bot.rules.core.standing import Standing
from bot.rules.core.table.measuring import caveats, close_up, measurement
from bot.slash import Interaction, Name, Page, announce, battle_here, choosing, guild_of, paged, reply_to, tell, units
from bot.slash.context import is_gm
from bot.slash.routes import on_button, on_menu
from bot.store.log import Summary

ENTRIES_A_PAGE = 10
_WHICH = "An earlier battle; by default this channel's latest"


@paged("status")
async def _status(interaction: Interaction, argument: str, number: int) -> Page:
    battle = await battle_here(interaction, or_last=True)
    pages = board_pages(battle, open_buttons(battle) if battle.live else ())
    number = min(number, len(pages) - 1)
    return Page(pages[number], number, len(pages))


@paged("log")
async def _log(interaction: Interaction, argument: str, number: int) -> Page:
    stub, store = await choosing.chosen(interaction, argument or None), interaction.client.store
    pages = ceil(stub.entries / ENTRIES_A_PAGE)
    number = min(number, pages - 1)
    newest = stub.entries - 1 - number * ENTRIES_A_PAGE
    await store.database.flush()
    entries = await store.log.summaries(stub.id, newest - ENTRIES_A_PAGE + 1, newest)
    page = Page.of(f"Log of {stub.name}", [], 0, "\n".join(_log_line(guild_of(interaction), each) for each in entries))
    page.message.embed.set_footer(text="Newest first. /battle log entry: shows one in full.")
    return Page(page.message, number, pages)


def _log_line(guild: int, entry: Summary) -> str:
    text = f"{clip(entry.headline, 90)} · {entry.by}{' · VOID' if entry.voided else ''}"
    return f"`{entry.seq}` " + (
        link(text, f"{guild}/{entry.channel}/{entry.message}") if entry.message else escape(text)
    )


@app_commands.command()
async def status(interaction: Interaction) -> None:
    """Show the board: the phase, who is due and every unit."""
    await _status.show(interaction)


@app_commands.command()
@app_commands.describe(page="The page, from 1 for the newest", entry="Show this entry in full", battle=_WHICH)
@app_commands.autocomplete(battle=choosing.battles())
async def log(
    interaction: Interaction,
    page: app_commands.Range[int, 1, 1_000_000] = 1,
    entry: app_commands.Range[int, 0, 1_000_000] | None = None,
    battle: Name | None = None,
) -> None:
    """Page through past rulings."""
    stub = await choosing.chosen(interaction, battle)
    if entry is None:
        await _log.show(interaction, str(stub.id), page - 1)
        return
    if (stored := await interaction.client.store.log.entry(stub.id, entry)) is None:
        raise Refusal(f"There is no entry {entry}. Choose one from 0 to {stub.entries - 1}.")
    message = entry_message(stub.name, stored)
    message.pings = ()
    await tell(interaction, message)


@app_commands.command(name="map")
@app_commands.describe(unit="On a table: show this one close up, with its arcs and where it can go, to you alone")
@app_commands.autocomplete(unit=units(None))
async def show_map(interaction: Interaction, unit: Name | None = None) -> None:
    """Draw the map, in a game that has one."""
    battle = await battle_here(interaction, or_last=True)
    if unit is not None:
        await tell(interaction, close_up(battle.system, battle.game, unit))
        return
    if (chart := battle.system.chart(battle.game)) is None:
        raise Refusal(f"{battle.system.title} is played on your own table, so I have no map. See /battle status.")
    ruling = Ruling.saying(battle.game.when, *caveats(battle.system, battle.game)).but(chart=chart)
    await announce(interaction, ruling_message(ruling, author=battle.name))


@app_commands.command()
@app_commands.describe(unit="Any unit on the table", target="Another unit, or a point such as 50,20")
@app_commands.autocomplete(unit=units(None), target=units(None))
async def measure(interaction: Interaction, unit: Name, target: Name) -> None:
    """On a table: range, arc, aspect and what would bear. Only you see it."""
    battle = await battle_here(interaction, or_last=True)
    await tell(interaction, measurement(battle.system, battle.game, unit, target))


def _standing_line(game: AnyGame, left: Standing) -> str:
    unit = game.units.get(left.unit or 0)
    return f"{unit.name if unit else game.name_of(left.party)}, on {left.topic.replace('-', ' ')}: {left.label}"


@app_commands.command()
async def answers(interaction: Interaction) -> None:
    """Show your side's standing answers, and clear them."""
    battle, gm = await battle_here(interaction), await is_gm(interaction)
    side = battle.side_of(interaction.user.id)
    shown = battle.but(standing=tuple(each for each in battle.standing if each.party.side == side or gm)[:25])
    lines = [_standing_line(battle.game, left) for left in shown.standing]
    message = ruling_message(
        Ruling.saying("Standing answers", *lines or ["None. Leave one with the buttons beside a question."])
    )
    message.buttons = [control.button for control in of_standing(shown)]
    await tell(interaction, message)


@app_commands.command(name="export")
@app_commands.describe(battle=_WHICH)
@app_commands.autocomplete(battle=choosing.battles())
async def export_log(interaction: Interaction, battle: Name | None = None) -> None:
    """Post the log, and a report that checks every die in your own browser."""
    bot, stub = interaction.client, await choosing.chosen(interaction, battle)
    reply_to(interaction).public = True
    await reply_to(interaction).defer()
    lines = await bot.store.log.lines(stub.id)
    name, data = await asyncio.to_thread(export, lines, upload_limit(interaction))
    facts = f"{plural(len(lines), 'entry', 'entries')}; the last has receipt {receipt(lines[-1])}."
    message = ruling_message(
        Ruling.saying(
            f"Log of {stub.name}", facts, "Open the report in a browser, or check the log with starmarshal verify."
        )
    )
    message.files.append(Attachment(name, data))
    try:
        if len((report := await bot.poster.report(stub.id, stub.name)).data) <= upload_limit(interaction):
            message.files.append(report)
        else:
            message.embed.set_footer(text="The report is larger than this server lets me upload.")
    except Refusal as busy:
        message.embed.set_footer(text=f"There is no report this time. {busy.message}")
    await announce(interaction, message)


@on_button(DETAILS)
async def details(interaction: Interaction, argument: str) -> None:
    """The whole of a ruling, for whoever can see the channel that it was posted in."""
    await tell(interaction, await _in_full(interaction, argument))


@on_menu(DETAILS)
async def other_details(interaction: Interaction, argument: str, seq: str) -> None:
    await reply_to(interaction).replace(await _in_full(interaction, argument, seq))


async def _in_full(interaction: Interaction, argument: str, seq: str = "") -> Message:
    """`argument` is a battle and an entry, or its first and last of several. A menu leads to the others."""
    store, numbers = interaction.client.store, argument.split(":")
    await store.database.flush()  # where it was posted is noted lazily
    battle, *span = map(int, numbers) if numbers[1:] and all(map(str.isdecimal, numbers)) else (0, 0)
    stub = await store.battles.stub(battle)
    group = await store.log.between(battle, span[0], min(span[-1], span[0] + MOST_ENTRIES - 1))
    if stub is None or not group or interaction.channel_id not in (stub.channel, group[0].channel):
        raise Refusal("That ruling's battle has been deleted, so there is no more to show.")
    shown = max(group, key=lambda each: (str(each.entry.seq) == seq, bool(each.entry.dice)))
    message = entry_message(stub.name, shown)
    message.buttons, message.pings, message.chart = (), (), None
    if group[1:]:
        others = [
            MenuChoice(str(each.entry.seq), each.entry.ruling.headline, f"Entry {each.entry.seq}") for each in group
        ]
        message.menus = [Menu(f"{DETAILS}:{argument}", "Another ruling", others)]
    return message


async def setup(bot: Starmarshal) -> None:
    bot.extend("battle", status, log, show_map, measure, answers, export_log)
