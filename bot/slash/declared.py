"""Slash commands, built from declared options."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, Literal

import discord
from discord import app_commands

from bot.rules.core import Command, Option, Player
from bot.slash.complete import Completer
from bot.slash.context import Interaction, player_of
from bot.slash.labels import DECLARED

Handler = Callable[[Interaction, dict[str, Any]], Awaitable[object]]
Subcommand = app_commands.Command[Any, ..., Any]


def slash_command(
    command: Command, options: Iterable[Option], handle: Handler, completer: Callable[[Option], Completer]
) -> Subcommand:
    """A command that hands over the options that were given, by field."""
    options = sorted(options, key=lambda option: not _is_demanded(option))

    async def callback(interaction: Interaction, **values: Any) -> None:
        given = {field: value for field, value in values.items() if value is not None}
        people = {
            each.field: player_of(given[each.field]) for each in options if each.kind is Player and each.field in given
        }
        await handle(interaction, given | people)

    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Interaction)
    callback.__signature__ = inspect.Signature([first, *map(_parameter, options)])  # type: ignore[attr-defined]
    app_commands.describe(**{option.field: option.about for option in options})(callback)
    app_commands.rename(**{option.field: option.name for option in options if option.name != option.field})(callback)
    app_commands.autocomplete(**{each.field: completer(each) for each in options if _completes(each)})(callback)
    name, declared = command.path.rpartition(" ")[2], {option.name: option for option in options}
    return app_commands.Command(name=name, description=command.about, callback=callback, extras={DECLARED: declared})


def add_to_tree(
    tree: app_commands.CommandTree[Any], commands: Mapping[str, Subcommand], groups: Mapping[str, str]
) -> None:
    """Add commands by their whole names. `groups` describes each group that those lie in, outermost first."""
    made: dict[str, app_commands.Group] = {}
    nodes: dict[str, Subcommand | app_commands.Group] = {}
    for path, about in groups.items():
        nodes[path] = made[path] = app_commands.Group(name=path.rpartition(" ")[2], description=about)
    for path, node in (nodes | dict(commands)).items():
        parent = path.rpartition(" ")[0]
        (made[parent] if parent else tree).add_command(node)


def _is_demanded(option: Option) -> bool:
    return option.required and not option.measured


def _completes(option: Option) -> bool:
    return option.kind is str and option.candidates is not None and not option.choices


def _parameter(option: Option) -> inspect.Parameter:
    default = inspect.Parameter.empty if _is_demanded(option) else None
    return inspect.Parameter(option.field, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=_type(option))


def _type(option: Option) -> object:
    ranged: Any = app_commands.Range
    if option.choices:
        return Literal[option.choices]
    if option.kind in (int, float):
        return ranged[option.kind, option.least, option.most]
    if option.kind is str:
        return ranged[str, 1, option.most]
    return discord.Member if option.kind is Player else option.kind
