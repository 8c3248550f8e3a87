"""`starmarshal practice`. A hosted bot has no simulator, so nothing here imports one until it is needed."""

import asyncio
import io
import logging
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from bot.practice.script import ScriptError

_EXTRA = ("simcord", "markdown_it", "linkify_it", "regex")


class Unsendable(click.ClickException):
    """A step that could not be sent."""

    exit_code = 2


@click.command()
@click.option(
    "--script",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
    help="Play this script in the terminal, instead of opening a browser. - reads standard input.",
)
@click.option("--json", "as_json", is_flag=True, help="With --script, print one line of JSON for each step.")
@click.option("--system", help="Open the browser on a loose battle of this game, and not on the choice of games.")
@click.option("--scenario", help="Which of its scenarios to load; of bfg's, with no --system.  [default: its first]")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The port on 127.0.0.1.  [default: a free one]")
@click.option("--open/--no-open", "launch", default=True, help="Open a browser, if there is a display.")
def practice(
    script: Path | None, as_json: bool, system: str | None, scenario: str | None, port: int, launch: bool
) -> None:
    """Try the bot on a simulated server, with no Discord account."""
    if as_json and script is None:
        raise click.UsageError("--json needs --script.")
    if not all(map(find_spec, _EXTRA)):
        raise click.ClickException(
            'The practice table is not installed. Use scripts/run, or run pip install ".[practice]" in the project.'
        )
    _prepare_terminal()
    try:
        if script:
            _play(script, as_json=as_json)
        else:
            _serve("bfg" if system is None and scenario is not None else system, scenario, port, launch=launch)
    except ScriptError as error:
        raise Unsendable(str(error)) from None


def _play(script: Path, *, as_json: bool) -> None:
    from bot.practice.terminal import play_file

    if not asyncio.run(play_file(script, as_json=as_json)):
        raise click.ClickException("The bot failed during this script.")


def _serve(system: str | None, scenario: str | None, port: int, *, launch: bool) -> None:
    from simcord import SetupError

    from bot.practice.browser import serve

    try:
        asyncio.run(serve(system, scenario, port, launch=launch))
    except SetupError as error:
        advice = f"Port {port} cannot be used. Choose another with --port, or leave it out."
        raise click.ClickException(advice if isinstance(error.__cause__, OSError) else str(error)) from None


def _prepare_terminal() -> None:
    """Show the bot's faults and none of its chatter, and survive a terminal that lacks an arrow or a die."""
    logging.basicConfig(level=logging.ERROR, force=True)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
