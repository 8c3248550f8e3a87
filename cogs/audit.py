"""/audit: proof of the dice and the record, for the channel's live battle, its last, or an earlier one."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import TypeVar

from discord import app_commands
from discord.ext import commands

from bot.audit import proof
from bot.audit.edits import edits
from bot.audit.sheet import sheet
from bot.client import Starmarshal
from bot.display.rulings import ruling_message
from bot.display.style import clip
from bot.rules.core import Refusal, Ruling
from bot.slash import Interaction, Name, Page, announce, choosing, matching, paged, tell
from bot.slash.working import worked_out

T = TypeVar("T")
Pasted = app_commands.Range[str, 1, 300]  # room for a whole footer
SUGGESTED_FROM = 200
_SHARE = "Show the answer to the whole channel"
_WHICH = "An earlier battle; by default this channel's latest"


async def _audit(
    interaction: Interaction, which: str | None, job: Callable[..., T], *arguments: object
) -> tuple[str, T]:
    """The battle's name, and what a job in the worker makes of its log."""
    bot, battle = interaction.client, await choosing.chosen(interaction, which or None)
    return battle.name, await worked_out(interaction, job, await bot.store.log.lines(battle.id), *arguments)


async def _id_of(interaction: Interaction, typed: str | None) -> str:
    return str((await choosing.chosen(interaction, typed)).id)


async def _prove(
    interaction: Interaction,
    which: str | None,
    job: Callable[[Sequence[str], str | None], Ruling],
    typed: str | None,
    share: bool,
) -> None:
    name, ruling = await _audit(interaction, which, job, typed)
    await (announce if share else tell)(interaction, ruling_message(ruling, author=name))


@paged("audit-edits")
async def _edits(interaction: Interaction, argument: str, number: int) -> Page:
    name, lines = await _audit(interaction, argument, edits)
    return Page.of(f"Edits and undos in {name}", lines, number, "None: no GM's act, no undo and no edit by hand.")


@paged("audit-dice")
async def _dice(interaction: Interaction, argument: str, number: int) -> Page:
    name, found = await _audit(interaction, argument, sheet, number)
    return Page(ruling_message(found.ruling, author=name).show(found.chart), found.number, found.pages)


async def _entries(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    store = interaction.client.store
    try:
        stub = await choosing.chosen(interaction, interaction.namespace.battle or None)
    except Refusal:
        return []
    recent = await store.log.summaries(stub.id, stub.entries - SUGGESTED_FROM, stub.entries)
    offered = (app_commands.Choice(name=clip(f"{e.seq} · {e.headline}", 100), value=str(e.seq)) for e in recent)
    return list(islice(matching(typed, offered, lambda choice: choice.name), 25))


class Audit(commands.GroupCog, group_name="audit", group_description="Check this battle's dice and record"):
    """Anyone who can see the channel may audit its battle."""

    @app_commands.command()
    @app_commands.describe(
        receipt="A receipt from a ruling's footer, to see if it belongs", share=_SHARE, battle=_WHICH
    )
    @app_commands.autocomplete(battle=choosing.battles())
    async def check(
        self, interaction: Interaction, receipt: Pasted | None = None, share: bool = False, battle: Name | None = None
    ) -> None:
        """Check every die and link in this battle's log."""
        await _prove(interaction, battle, proof.check, receipt, share)

    @app_commands.command()
    @app_commands.describe(entry="Its number or receipt; by default the latest roll", share=_SHARE, battle=_WHICH)
    @app_commands.autocomplete(battle=choosing.battles(), entry=_entries)
    async def entry(
        self, interaction: Interaction, entry: Pasted | None = None, share: bool = False, battle: Name | None = None
    ) -> None:
        """Show how an entry's dice follow from its seed."""
        await _prove(interaction, battle, proof.explain, entry, share)

    @app_commands.command()
    @app_commands.describe(share=_SHARE, battle=_WHICH)
    @app_commands.autocomplete(battle=choosing.battles())
    async def edits(self, interaction: Interaction, share: bool = False, battle: Name | None = None) -> None:
        """List all that a GM did, every undo and every edit by hand."""
        await _edits.show(interaction, await _id_of(interaction, battle), public=share)

    @app_commands.command()
    @app_commands.describe(share=_SHARE, battle=_WHICH)
    @app_commands.autocomplete(battle=choosing.battles())
    async def dice(self, interaction: Interaction, share: bool = False, battle: Name | None = None) -> None:
        """Compare each player's dice with what fair dice would give."""
        await _dice.show(interaction, await _id_of(interaction, battle), public=share)


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(Audit())
