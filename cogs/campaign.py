"""/campaign: standings, and past battles."""

from collections.abc import Iterator

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle import Card
from bot.client import Starmarshal
from bot.display.rulings import ruling_message
from bot.display.style import ago, clip, escape, link
from bot.fleets.campaign import POINTS_FOR_A_DRAW, POINTS_FOR_A_WIN, Record, by_player, by_side
from bot.rules.core import Refusal, Ruling, fold, listed, plural
from bot.slash import Interaction, Name, Page, guild_of, matching, paged, tell
from bot.slash.complete import MOST
from bot.slash.options import system_choices


async def _fought(interaction: Interaction, system: str | None) -> list[Card]:
    """The server's ended battles, the latest to end first. Pickup rulings are no part of a campaign."""
    cards = await interaction.client.store.battles.cards(guild_of(interaction), live=False)
    fought = (card for card in cards if not card.pickup and system in (None, "", card.system_key))
    return sorted(fought, key=_ended, reverse=True)


def _ended(card: Card) -> float:
    return card.result.at if card.result else card.started


def _verdict(card: Card) -> str:
    return "a draw" if card.result is None or card.result.winner is None else f"{card.sides[card.result.winner]} won"


def _sides(card: Card) -> str:
    players = (listed(player.name for player in seated) for seated in card.seats)
    return " v ".join(f"{side} ({who})" if who else side for side, who in zip(card.sides, players, strict=True))


def _table(title: str, places: list[tuple[int, Record]]) -> Iterator[str]:
    if places:
        yield f"**{title}**"
    for place, record in places:
        results = f"{record.won} won, {record.drawn} drawn, {record.lost} lost"
        yield f"`{place}` {escape(record.name)}: **{plural(record.points, 'point')}** · {results}"


async def _battle_line(interaction: Interaction, card: Card) -> str:
    """A battle, with a link to the post that ended it."""
    last = card.head.seq - 1
    posts = [end for end in await interaction.client.store.log.summaries(card.id, last, last) if end.message]
    path = f"{card.guild}/{posts[0].channel}/{posts[0].message}" if posts else f"{card.guild}/{card.channel}"
    return f"{link(f'{card.name}: {_verdict(card)}', path)} {ago(_ended(card))}\n{escape(_sides(card))}"


@paged("campaign")
async def _overview(interaction: Interaction, system: str, number: int) -> Page:
    if not (cards := await _fought(interaction, system)):
        return Page.of("Campaign", [], 0, "No battle has ended here yet. Standings begin with the first /battle end.")
    await interaction.client.store.database.flush()
    lines = [*_table("Players", by_player(cards)), "", *_table("Sides", by_side(cards)), "", "**Battles**"]
    lines += [await _battle_line(interaction, card) for card in cards]
    page = Page.of(f"Campaign: {plural(len(cards), 'battle')}", lines, number)
    scoring = f"A win is {POINTS_FOR_A_WIN} points and a draw {POINTS_FOR_A_DRAW}."
    page.message.embed.set_footer(text=f"{scoring} /campaign battle: gives a battle's report.")
    return page


async def _battles(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = list(matching(typed, await _fought(interaction, interaction.namespace.system), lambda card: card.name))
    return [app_commands.Choice(name=clip(_dated(card), 100), value=str(card.id)) for card in found[:MOST]]


def _dated(card: Card) -> str:
    return f"{card.name} · {_verdict(card)} · {discord.utils.snowflake_time(card.id):%d %b %Y}"


async def _report(interaction: Interaction, system: str | None, typed: str) -> None:
    found = [card for card in await _fought(interaction, system) if fold(typed) in (str(card.id), fold(card.name))]
    if len(found) != 1:
        cause = "Several past battles have" if found else "No past battle has"
        raise Refusal(f"{cause} that name. Pick one from the list as you type.")
    card = found[0]
    how = card.result.how if card.result else ""
    message = ruling_message(Ruling.saying(f"Report of {card.name}", card.system.title, how))
    message.embed.add_field(name="Result", value=clip(await _battle_line(interaction, card), 1024))
    report = await interaction.client.courier.report(card.id, card.name)
    if len(report.data) > interaction.filesize_limit:
        raise Refusal("That report is larger than this server lets me upload. Use /battle export in its channel.")
    message.files.append(report)
    await tell(interaction, message)


class Campaign(commands.Cog):
    """Standings are worked out afresh, so reopening or deleting a battle corrects them."""

    @app_commands.command()
    @app_commands.describe(system="Count only this game's battles", battle="Get this past battle's report")
    @app_commands.choices(system=system_choices())
    @app_commands.autocomplete(battle=_battles)
    async def campaign(self, interaction: Interaction, system: str | None = None, battle: Name | None = None) -> None:
        """Show standings by player and by side, and past battles."""
        if battle is None:
            await _overview.show(interaction, system or "", public=True)
        else:
            await _report(interaction, system, battle)


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(Campaign())
