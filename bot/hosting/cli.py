"""The commands that a host uses: run, backup, restore and doctor."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from bot import settings
from bot.hosting import logs
from bot.hosting.checkup import findings
from bot.hosting.serve import serve
from bot.store import backups, upkeep
from bot.store.errors import StoreError


@contextmanager
def _configured() -> Iterator[settings.Settings]:
    """The settings. A fault in them, or in the database, ends the program with one line."""
    try:
        yield settings.load()
    except (settings.SettingsError, StoreError) as error:
        raise click.ClickException(str(error)) from None


@click.command()
def run() -> None:
    """Connect to Discord and referee."""
    with _configured() as chosen:
        if chosen.discord_token is None:
            raise click.ClickException("There is no DISCORD_TOKEN. Put the bot's token in .env, as in .env.example.")
        token = chosen.discord_token.get_secret_value()
        logs.configure(chosen.log_level, token)
        with upkeep.claimed(chosen.database_path):
            asyncio.run(serve(chosen, token))


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=Path))
def backup(target: Path | None) -> None:
    """Copy the database, even while the bot runs, to TARGET or else to the backup folder."""
    with _configured() as chosen:
        if target is None or target.is_dir():
            target = backups.new_name(chosen.database_path, target or chosen.backups, "manual")
        if target.exists():
            raise click.ClickException(f"{target} already exists. Choose another name.")
        click.echo(backups.copy(chosen.database_path, target))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def restore(file: Path) -> None:
    """Replace the database with a backup. Stop the bot first; the present database is kept."""
    with _configured() as chosen:
        kept, damage = upkeep.restore(file, database := chosen.database_path.absolute())
    click.echo(f"Restored {database} from {file}.{f' The one before is now {kept}.' if kept else ''}")
    click.echo("Rulings made since that backup are gone, and their receipts no longer match. Tell the players.")
    click.echo("The seeds that those rulings showed give nothing away: a new secret is now mixed into each roll.")
    for line in damage:
        click.echo(f"In this backup: {line}", err=True)


@click.command()
@click.option("--offline", is_flag=True, help="Do not contact Discord.")
def doctor(offline: bool) -> None:
    """Check the settings, the database, every log, and how Discord sees the bot. Exit 1 if there is a problem."""
    levels = set()
    with _configured() as chosen:
        for level, text in findings(chosen, offline):
            click.echo(f"{level:8}{text}")
            levels.add(level)
    if "problem" in levels:
        raise SystemExit(1)
