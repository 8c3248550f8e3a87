"""Kinds of option that many commands share."""

from discord import app_commands

from bot.rules.registry import systems

Name = app_commands.Range[str, 1, 100]  # wider than a name may be, so that the refusal is ours and says why
Reason = app_commands.Range[str, 1, 200]
Modifier = app_commands.Range[int, -20, 20]
WHY = "Why; it is shown and logged"


def system_choices() -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=f"{key} · {system.title}", value=key) for key, system in systems().items()]
