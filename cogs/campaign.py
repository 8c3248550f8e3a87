"""/campaign: standings, and past battles."""

from collections.abc import Iterator

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle import BattleInfo
from bot.client import Starmarshal
from bot.display.rulings import ruling_message
from bot.display.style import ago, clip, escape, link
from bot.fleets.campaign import POINTS_FOR_A_DRAW, POINTS_FOR_A_WIN, Record, by_player, by_side, counts
from bot.posting.reply import upload_limit
from bot.rules.core import Refusal, Ruling, fold, listed, plural
from bot.rules.core.words import score_line
from bot.slash import Interaction, Name, Page, guild_of, matching, paged, tell
from bot.slash.complete import MOST
from bot.slash.options import system_choices


async def _fought(interaction: Interaction, system: str | None) -> list[BattleInfo]:
    """The server's ended battles, the latest to end first. Pickup rulings are no part of a campaign."""
    infos = await interaction.client.store.battles.infos(guild_of(interaction), live=False)
    fought = (info for info in infos if not info.pickup and system in (None, "", info.system_key))
    return sorted(fought, key=_ended, reverse=True)


async def _computer_counts(interaction: Interaction) -> bool:
    return (await interaction.client.store.servers.get(guild_of(interaction))).computer_counts


def _ended(info: BattleInfo) -> float:
    return info.result.at if info.result else info.started


def _verdict(info: BattleInfo) -> str:
    return "a draw" if info.result is None or info.result.winner is None else f"{info.sides[info.result.winner]} won"


def _sides(info: BattleInfo) -> str:
    players = (listed(player.name for player in seated) for seated in info.seats)
    return " v ".join(f"{side} ({who})" if who else side for side, who in zip(info.sides, players, strict=True))


def _table(title: str, places: list[tuple[int, Record]]) -> Iterator[str]:
    if places:
        yield f"**{title}**"
    for place, record in places:
        results = f"{record.won} won, {record.drawn} drawn, {record.lost} lost"
        yield f"`{place}` {escape(record.name)}: **{plural(record.points, 'point')}** · {results}"


async def _battle_line(interaction: Interaction, info: BattleInfo, *, computer: bool) -> str:
    """A battle, with a link to the post that ended it."""
    last = info.head.seq - 1
    posts = [end for end in await interaction.client.store.log.summaries(info.id, last, last) if end.message]
    path = f"{info.guild}/{posts[0].channel}/{posts[0].message}" if posts else f"{info.guild}/{info.channel}"
    score = score_line(info.sides, info.result.score) if info.result else ""
    why = "Against the computer" if info.computer_sides else "Unopposed"
    left_out = "" if counts(info, computer=computer) else f"{why}, so not counted."
    notes = " · ".join(filter(None, (_sides(info), score, left_out)))
    return f"{link(f'{info.name}: {_verdict(info)}', path)} {ago(_ended(info))}\n{escape(notes)}"


@paged("campaign")
async def _overview(interaction: Interaction, system: str, number: int) -> Page:
    if not (infos := await _fought(interaction, system)):
        return Page.of("Campaign", [], 0, "No battle has ended here yet. Standings begin with the first /battle end.")
    await interaction.client.store.database.flush()
    computer = await _computer_counts(interaction)
    counted = [info for info in infos if counts(info, computer=computer)]
    players = by_player(counted, computer=computer)
    lines = [*_table("Players", players), "", *_table("Sides", by_side(counted)), "", "**Battles**"]
    lines += [await _battle_line(interaction, info, computer=computer) for info in infos]
    page = Page.of(f"Campaign: {plural(len(infos), 'battle')}", lines, number)
    scoring = f"A win is {POINTS_FOR_A_WIN} points and a draw {POINTS_FOR_A_DRAW}."
    page.message.embed.set_footer(text=f"{scoring} /campaign battle: gives a battle's report.")
    return page


async def _battles(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = list(matching(typed, await _fought(interaction, interaction.namespace.system), lambda info: info.name))
    return [app_commands.Choice(name=clip(_dated(info), 100), value=str(info.id)) for info in found[:MOST]]


def _dated(info: BattleInfo) -> str:
    return f"{info.name} · {_verdict(info)} · {discord.utils.snowflake_time(info.id):%d %b %Y}"


async def _report(interaction: Interaction, system: str | None, typed: str) -> None:
    found = [info for info in await _fought(interaction, system) if fold(typed) in (str(info.id), fold(info.name))]
    if len(found) != 1:
        cause = "Several past battles have" if found else "No past battle has"
        raise Refusal(f"{cause} that name. Pick one from the list as you type.")
    info = found[0]
    how = info.result.how if info.result else ""
    message = ruling_message(Ruling.saying(f"Report of {info.name}", info.system.title, how))
    result = await _battle_line(interaction, info, computer=await _computer_counts(interaction))
    message.embed.add_field(name="Result", value=clip(result, 1024))
    report = await interaction.client.poster.report(info.id, info.name)
    if len(report.data) > upload_limit(interaction):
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
