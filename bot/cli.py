"""The `starmarshal` command."""

from importlib import import_module

import click

from bot import settings

# Each is imported when asked for, so that `verify` starts at once and a hosted bot needs no simulator.
_MODULES = {
    "run": "bot.hosting.cli",
    "practice": "bot.practice.cli",
    "verify": "bot.ledger.cli",
    "check": "bot.fleets.cli",
    "backup": "bot.hosting.cli",
    "restore": "bot.hosting.cli",
    "doctor": "bot.hosting.cli",
}


def _command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(_MODULES[name]), name)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _MODULES else None


@click.group(cls=_Commands, invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """A Discord referee for space-combat tabletop games.

    With no command it runs the bot if there is a token, and otherwise opens the practice table.
    """
    if context.invoked_subcommand is not None:
        return
    try:
        token = settings.load().discord_token
    except settings.SettingsError as error:
        raise click.ClickException(str(error)) from None
    if token is None:
        click.echo("There is no DISCORD_TOKEN in .env, so this is the practice table.", err=True)
    context.invoke(_command("run" if token else "practice"))
