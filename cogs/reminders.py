"""/todo, /reminders and the Snooze button."""

from collections.abc import Iterator
from typing import Any

from discord import app_commands

from bot.battle import Battle, BattleInfo, Preferences, Wait
from bot.client import Starmarshal
from bot.display.rulings import ruling_message
from bot.display.style import ago, clip, escape, link
from bot.ledger.entry import Button
from bot.referee.controls import Press, of_wait
from bot.referee.move import Overtaken
from bot.reminders import typed, zones
from bot.reminders.clock import now
from bot.reminders.schedule import can_snooze, reconsidered, snoozed
from bot.rules.core import Refusal, Ruling
from bot.rules.core.words import duration
from bot.slash import Interaction, Name, Page, Suggestion, call_of, guild_of, on_button, paged, tell
from bot.slash.acting import rule_as
from bot.slash.complete import filtered

MOST_PASSES = 10  # buttons under /todo; each battle's board has its own


def _awaiting(info: BattleInfo, user: int) -> list[Wait]:
    return [wait for wait in info.waits if any(nudge.player == user for nudge in wait.nudges)]


def _late(info: BattleInfo, user: int) -> list[Wait]:
    """The waits that a user may pass for someone else."""
    if not info.may_pass(user):
        return []
    return [wait for wait in info.waits if wait.passable and wait not in _awaiting(info, user)]


def _passes(battle: Battle, user: int, *, named: bool) -> Iterator[Button]:
    """/todo can be used in any channel, so these work from afar."""
    late = _late(battle, user)
    for wait in late:
        whom = f": {wait.who}, {battle.name}" if named or late[1:] else ""
        for button, _ in of_wait(battle, wait):
            yield button.but(id=f"dm:{battle.channel}:{button.id}", label=clip(button.label + whom, 80))


def _todo_lines(info: BattleInfo, user: int) -> Iterator[str]:
    for wait in _awaiting(info, user):
        yield f"↳ {'Answer: ' if wait.prompt else 'Play '}{escape(wait.about)} · {ago(wait.since)}"
    for wait in _late(info, user):
        yield f"↳ {escape(f'{wait.who} is late, so you may pass for them: {wait.about}')}"
    for request in info.requests:
        if set(info.sides_of(user)) & set(request.needs):
            yield f"↳ {escape(f'Agree or refuse: {request.by.name} asks to {request.text}')}"


@paged("todo")
async def _todo(interaction: Interaction, argument: str, number: int) -> Page:
    infos = await interaction.client.store.battles.infos(guild_of(interaction), live=True)
    lines = [
        "\n".join([link(info.name + " (paused)" * info.paused, f"{info.guild}/{info.channel}"), *waiting])
        for info in reversed(infos)
        if (waiting := list(_todo_lines(info, interaction.user.id)))
    ]
    page = Page.of("Waiting for you", lines, number, "Nothing is waiting for you on this server.")
    held_up = [info for info in reversed(infos) if _late(info, interaction.user.id)][:MOST_PASSES]
    battles = filter(None, [await interaction.client.referee.battle(info.channel) for info in held_up])
    passes = [button for battle in battles for button in _passes(battle, interaction.user.id, named=len(held_up) > 1)]
    page.message.buttons = passes[:MOST_PASSES]
    return page


@app_commands.command()
async def todo(interaction: Interaction) -> None:
    """List every battle on this server that is waiting for you."""
    await _todo.show(interaction)


async def _zones(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    if meant := zones.abbreviated(text):
        return filtered("", (Suggestion(zones.zone_name(zone)) for zone in meant))
    return filtered(text.replace("_", " "), map(Suggestion, zones.places()))


@app_commands.command()
@app_commands.describe(
    timezone="Your time zone, such as Europe/London, EST or UTC+5:30",
    quiet="Hours in which not to remind you, such as 22:00-08:00; or off",
    dm="Send your reminders by direct message",
    away="A holiday: how long, such as 10 days, or its last day as YYYY-MM-DD; or off",
)
@app_commands.autocomplete(timezone=_zones)
async def reminders(
    interaction: Interaction,
    timezone: Name | None = None,
    quiet: Name | None = None,
    dm: bool | None = None,
    away: Name | None = None,
) -> None:
    """Show or set when and how you are reminded on this server."""
    bot, guild, user = interaction.client, guild_of(interaction), interaction.user.id
    old = await bot.store.servers.preferences(guild, user)
    changes: dict[str, Any] = {"timezone": zones.read_zone(timezone) if timezone else old.timezone}
    changes |= {"quiet": typed.quiet_hours(quiet)} if quiet else {}
    changes |= {"dm": dm} if dm is not None else {}
    changes |= {"away": typed.holiday(away, changes["timezone"], now())} if away else {}
    if (new := old.but(**changes)) != old:
        await bot.store.servers.set_preferences(guild, user, new)
        for info in await bot.store.battles.infos(guild, live=True):
            if any(nudge.held and nudge.player == user for wait in info.waits for nudge in wait.nudges):
                await bot.referee.amend(info.channel, info.id, lambda battle: reconsidered(battle, user))
    message = ruling_message(Ruling(headline="Your reminders on this server"))
    message.embed.description = "\n".join(_described(new))
    await tell(interaction, message)


def _described(preferences: Preferences) -> Iterator[str]:
    quiet, away = preferences.quiet, preferences.away
    yield f"Time zone: {escape(zones.zone_name(preferences.timezone))}"
    yield f"Quiet hours: {f'{quiet[0]:%H:%M}-{quiet[1]:%H:%M}' if quiet else 'none'}"
    yield f"Sent: {'by DM, or in the channel if your DMs are closed' if preferences.dm else 'in the channel'}"
    yield f"Holiday: {f'until <t:{int(away)}:f>' if away and away > now() else 'none'}"
    yield "A reminder that falls in quiet hours or a holiday waits until they end."


@on_button("snooze")
async def _snooze(interaction: Interaction, argument: str) -> None:
    """It also works in a DM, so its id names the channel."""
    channel, battle_id, epoch, key = argument.split(":", 3)
    referee, user = interaction.client.referee, interaction.user.id
    battle = await referee.battle(int(channel))
    if not battle or (battle.id, battle.epoch) != (int(battle_id), int(epoch)) or not battle.interval:
        raise Overtaken
    if all(wait.key != key or wait.stopped for wait in battle.waits):
        raise Overtaken
    own = [nudge for wait in battle.waits if wait.key == key for nudge in wait.nudges if nudge.player == user]
    if not own:
        raise Refusal("That reminder is someone else's, so only they can snooze it. /todo lists yours.", "T7")
    if not own[0].sent:
        raise Overtaken
    if not can_snooze(own[0]):
        raise Refusal("You have snoozed this reminder already. For longer, use /reminders away.", "T7")
    await referee.amend(battle.channel, battle.id, lambda latest: snoozed(latest, key, user))
    later = f"You have {duration(battle.interval)} more before I follow this up. For longer, use /reminders away."
    await tell(interaction, Ruling.saying("Snoozed", later))


@on_button("dm")
async def _press_from_afar(interaction: Interaction, argument: str) -> None:
    """One of a battle's buttons, on /todo or on a reminder sent by DM. The ruling goes to the battle's channel."""
    channel, _, button = argument.partition(":")
    battle = await interaction.client.referee.battle(int(channel)) if channel.isdecimal() else None
    if battle is None:
        raise Overtaken
    await rule_as(interaction, await call_of(interaction, battle), Press(id=button))


async def setup(bot: Starmarshal) -> None:
    bot.tree.add_command(todo)
    bot.tree.add_command(reminders)
