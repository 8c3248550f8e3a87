"""Turns typed text into the commands, option values and forms that a Discord client would send."""

from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import ComponentType
from simcord import Env
from simcord.components import walk_components
from simcord.interactions import command_leaves

from bot.practice.script import Files, ScriptError, no_such, options
from bot.practice.server import Server
from bot.practice.steps import Json
from bot.rules.core.names import fold

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def no_files(name: str) -> bytes:
    raise ScriptError("A file cannot be typed here. Pick the command from the list, and choose the file there.")


def synced(env: Env) -> dict[str, Json]:
    """Each command that can be run, by its full name."""
    roots = (root for scope in env.backend.commands.values() for root in scope.values())
    return {" ".join(path): leaf for root in roots for path, leaf in command_leaves(root)}


def invocation(text: str, server: Server, files: Files = no_files) -> tuple[str, Json]:
    """The command that `text` names, and the values of its options."""
    commands = synced(server.env)
    name, rest = _split(text, commands)
    declared = {option["name"]: option for option in commands[name].get("options", [])}
    return name, {key: _value(declared[key], typed, server, files) for key, typed in options(rest, declared).items()}


def filled(form: Json, text: str) -> dict[str, str]:
    """A form's boxes, with what `text` puts in them. The others keep their defaults."""
    boxes = (part for part in walk_components(form["components"]) if part["type"] == ComponentType.text_input.value)
    defaults = {box["custom_id"]: box.get("value") or "" for box in boxes}
    return defaults | options(text, defaults, "box")


def _split(text: str, commands: Mapping[str, Json]) -> tuple[str, str]:
    for length in (1, 2, 3):
        words = text.split(maxsplit=length)
        if (name := " ".join(words[:length])) in commands:
            return name, "".join(words[length:])
    named = text.split(":")[0].split()[: -1 if ":" in text else None]
    raise no_such(f"/{' '.join(named)}", [f"/{name}" for name in commands], "command")


def _value(option: Json, typed: str, server: Server, files: Files) -> Any:
    if not typed:
        raise ScriptError(f"The option {option['name']} has no value.")
    if choices := option.get("choices"):
        return _choice(option["name"], choices, typed)
    converters: dict[Kind, Callable[[str], Any]] = {
        Kind.integer: int,
        Kind.number: float,
        Kind.boolean: lambda word: _TRUTH[word.lower()],
        Kind.user: lambda name: server.member(name.removeprefix("@")),
        Kind.mentionable: lambda name: server.guild.roles.get(key := name.removeprefix("@")) or server.member(key),
        Kind.role: lambda name: server.role(name.removeprefix("@")),
        Kind.channel: lambda name: server.channel(name.removeprefix("#")),
        Kind.attachment: lambda path: (PurePath(path).name, files(path)),
    }
    kind = Kind(option["type"])
    try:
        return converters.get(kind, str)(typed)
    except OSError as error:
        raise ScriptError(f"The file {typed} cannot be read: {error.strerror}.") from None
    except (KeyError, ValueError):
        wanted = {Kind.integer: "a whole number", Kind.boolean: "true or false"}.get(kind, f"a valid {kind.name}")
        raise ScriptError(f"The option {option['name']} takes {wanted}, not “{typed[:60]}”.") from None


def _choice(name: str, choices: list[Json], typed: str) -> Any:
    """A choice is typed as its value, or as the label that Discord shows."""
    for key in ("value", "name"):
        for choice in choices:
            if fold(str(choice[key])) == fold(typed):
                return choice["value"]
    raise no_such(typed, [str(choice["value"]) for choice in choices], name)
