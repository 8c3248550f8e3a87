"""The GM commands for settings: this battle's, or the server's defaults for new ones."""

from collections.abc import Callable, Iterator
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle import Server
from bot.posting.probe import probe
from bot.referee.moves.pace import SetInterval, every
from bot.referee.moves.play import GmAction
from bot.reminders import typed
from bot.rules.core import AnySystem, Refusal, Ruling, fold, pick, tidy
from bot.rules.core.edits import SetSetting
from bot.rules.core.readings import AS_WRITTEN, READING, USUAL, read_reading, with_reading
from bot.rules.registry import systems
from bot.slash import Interaction, Name, Reason, Suggestion, announce, guild_of, player_of, rule
from bot.slash.complete import filtered
from bot.slash.context import live_battle, manages_server, reply_to
from bot.slash.options import WHY

_DEFAULT = "Change the server's default for new battles, and leave running ones alone"


async def _in_scope(interaction: Interaction) -> list[AnySystem]:
    battle = None if interaction.namespace.default else await live_battle(interaction)
    return [battle.system] if battle else list(systems().values())


async def _settings(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    topics = {name: topic for system in await _in_scope(interaction) for name, topic in system.settings.items()}
    everything = Suggestion(READING, "Every ruling on the house rules at once")
    return filtered(text, (everything, *(Suggestion(name, topic.title) for name, topic in topics.items())))


async def _setting_values(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    if fold(interaction.namespace.name or "") == READING:
        return filtered(text, (Suggestion(AS_WRITTEN, "to the letter"), Suggestion(USUAL, "the default")))
    topics = {fold(name): topic for system in systems().values() for name, topic in system.settings.items()}
    values = topic.values if (topic := topics.get(fold(interaction.namespace.name or ""))) else ()
    return filtered(text, (Suggestion(value, "the default" if value == values[0] else "") for value in values))


async def _intervals(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return filtered(text, map(Suggestion, ("90m", "12h", "24h", "2 days", "1 week", "off")))


async def _change_default(
    interaction: Interaction, change: Callable[[Server], Server], headline: str, reason: str | None
) -> None:
    await interaction.client.store.servers.change(guild_of(interaction), change)
    ruling = Ruling.saying(headline, "It applies to battles started from now on. Running ones keep their own.")
    await announce(interaction, _signed(interaction, ruling, reason))


async def _default_reading(interaction: Interaction, reading: str, reason: str | None) -> None:
    def change(server: Server) -> Server:
        rulings = {key: with_reading(each, server.rulings.get(key, {}), reading) for key, each in systems().items()}
        return server.but(rulings=rulings)

    await _change_default(interaction, change, f"Server default: {READING} is {reading}", reason)


def _signed(interaction: Interaction, ruling: Ruling, reason: str | None) -> Ruling:
    by = f"Done by {player_of(interaction.user).name}, as GM."
    return ruling.adding("For the record", by, f"Reason: {tidy(reason)}" if reason else "")


class GmServer(commands.GroupCog):
    """Part of /gm."""

    @app_commands.command()
    @app_commands.describe(name="The setting", value="Its new value", default=_DEFAULT, reason=WHY)
    @app_commands.autocomplete(name=_settings, value=_setting_values)
    async def ruling(
        self, interaction: Interaction, name: Name, value: Name, default: bool = False, reason: Reason | None = None
    ) -> None:
        """Settle a point on which tables differ."""
        if not default:
            await _require_battle(interaction)
            await rule(interaction, GmAction(action=SetSetting(name=name, value=value), reason=reason))
            return
        if fold(name) == READING:
            await _default_reading(interaction, read_reading(value), reason)
            return
        topic = pick(name, {name: t for system in systems().values() for name, t in system.settings.items()}, "setting")
        chosen = {topic.setting or name: pick(value, {each: each for each in topic.values}, "value")}
        keys = [key for key, system in systems().items() if topic.setting in system.settings]

        def change(server: Server) -> Server:
            return server.but(rulings=server.rulings | {key: server.rulings.get(key, {}) | chosen for key in keys})

        await _change_default(
            interaction, change, f"Server default: {topic.setting} is {''.join(chosen.values())}", reason
        )

    @app_commands.command()
    @app_commands.rename(interval="every")
    @app_commands.describe(interval="Such as 90m, 24h or 2 days; or off", default=_DEFAULT, reason=WHY)
    @app_commands.autocomplete(interval=_intervals)
    async def reminders(
        self, interaction: Interaction, interval: Name, default: bool = False, reason: Reason | None = None
    ) -> None:
        """Set how long a side may do nothing before it is reminded."""
        seconds = typed.interval(interval)
        if default:
            headline = f"Server default: reminders {every(seconds)}"
            await _change_default(interaction, lambda server: server.but(interval=seconds), headline, reason)
        else:
            await _require_battle(interaction)
            await rule(interaction, SetInterval(interval=seconds, reason=reason))

    @app_commands.command()
    @app_commands.describe(
        role="The GM role; @everyone clears it",
        reminders="The default time between reminders, such as 24h; or off",
        phases="The default for new battles",
        pace="The default for new battles",
        suggest="Whether the panel has Suggest, in running battles too",
        computer_counts="Whether battles against the computer, past ones too, count in the standings",
        reason="Why; it is shown",
    )
    @app_commands.autocomplete(reminders=_intervals)
    async def setup(
        self,
        interaction: Interaction,
        role: discord.Role | None = None,
        reminders: Name | None = None,
        phases: Literal["strict", "loose"] | None = None,
        pace: Literal["post", "live"] | None = None,
        suggest: bool | None = None,
        computer_counts: bool | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Set the GM role and the server's defaults, and check my permissions in this channel."""
        if role and not manages_server(interaction):
            raise Refusal("Only someone with Manage Server can change the GM role. Ask them.", "T1")
        changes = {
            **({"gm_role": None if role.is_default() else role.id} if role else {}),
            **({"interval": typed.interval(reminders)} if reminders else {}),
            **({"strict": phases == "strict"} if phases else {}),
            **({"live_pace": pace == "live"} if pace else {}),
            **({} if suggest is None else {"suggest": suggest}),
            **({} if computer_counts is None else {"computer_counts": computer_counts}),
        }
        server = await interaction.client.store.servers.change(guild_of(interaction), lambda old: old.but(**changes))
        suggesting = f"The panel's Suggest is {'on' if server.suggest else 'off'}, in every battle."
        counting = (
            f"Battles against the computer are {'in' if server.computer_counts else 'left out of'} the standings."
        )
        ruling = Ruling.saying("Server set-up", *_gm_role(interaction, server), suggesting, counting)
        ruling = ruling.adding("New battles", *_defaults(server))
        reply_to(interaction).public = True
        worked = "I tried a post, an embed, a file and a pin. I have all that I need."
        ruling = ruling.adding("My permissions here", *await probe(interaction) or [worked])
        await announce(interaction, _signed(interaction, ruling, reason))


async def _require_battle(interaction: Interaction) -> None:
    if await live_battle(interaction) is None:
        raise Refusal("There is no battle in this channel. To change the server's default, add default:True.")


def _gm_role(interaction: Interaction, server: Server) -> Iterator[str]:
    role = interaction.guild.get_role(server.gm_role) if interaction.guild and server.gm_role else None
    yield f"GMs: anyone with Manage Server{f', and the role {role.name}' if role else '. There is no GM role'}."
    if role and not role.mentionable and not interaction.app_permissions.mention_everyone:
        yield "To be pinged about a stalled battle, that role needs “Allow anyone to @mention this role”."


def _defaults(server: Server) -> Iterator[str]:
    yield f"Phases: {'strict' if server.strict else 'loose'}. Pace: {'live' if server.live_pace else 'post'}."
    yield f"Reminders: {every(server.interval)}."
    yield from {f"{name}: {value}": None for rulings in server.rulings.values() for name, value in rulings.items()}
