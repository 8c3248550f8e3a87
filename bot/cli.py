"""The `starmarshal` command."""

import asyncio
import logging
from importlib import import_module

import click

from bot import settings

# Imported when asked for, so that `verify` starts at once and a hosted bot needs no simulator.
_ELSEWHERE = {"practice": "bot.practice.cli", "verify": "bot.ledger.cli", "check": "bot.fleets.cli"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*super().list_commands(ctx), *_ELSEWHERE]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _ELSEWHERE:
            return super().get_command(ctx, cmd_name)
        command: click.Command = getattr(import_module(_ELSEWHERE[cmd_name]), cmd_name)
        return command


def configured() -> settings.Settings:
    try:
        return settings.load()
    except settings.SettingsError as error:
        raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """A Discord referee for space-combat tabletop games.

    With no command it runs the bot if there is a token, and otherwise opens the practice table.
    """
    if context.invoked_subcommand is None:
        name = "run" if configured().discord_token else "practice"
        if name == "practice":
            click.echo("There is no DISCORD_TOKEN in .env, so this is the practice table.", err=True)
        context.invoke(main.get_command(context, name) or run)


@main.command()
def run() -> None:
    """Connect to Discord and referee."""
    from bot.run import serve
    from bot.store.errors import StoreError

    chosen = configured()
    if chosen.discord_token is None:
        raise click.ClickException(
            "There is no DISCORD_TOKEN. Copy .env.example to .env, and put the bot's token in it."
        )
    logging.basicConfig(level=chosen.log_level.upper(), format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    try:
        asyncio.run(serve(chosen, chosen.discord_token.get_secret_value()))
    except StoreError as error:
        raise click.ClickException(str(error)) from None
