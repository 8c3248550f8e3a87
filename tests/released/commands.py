"""Writes `docs/commands.md` from the command tree, and adds what is new to the snapshot in `commands.json`.

python -m tests.released.commands
"""

import asyncio
import json
from pathlib import Path

from discord import AppCommandOptionType as Kind

from bot.client import Starmarshal

SNAPSHOT, PAGE = Path(__file__).with_name("commands.json"), Path(__file__).parents[2] / "docs" / "commands.md"
_NESTING = (Kind.subcommand.value, Kind.subcommand_group.value)
_BOUNDS = ("min_value", "max_value", "min_length", "max_length")
_KINDS = {"integer": "whole number", "boolean": "True or False", "string": "text", "attachment": "file"}


def leaves(nodes, path=()):
    """Each command that can be run, as (its full name, its payload)."""
    for node in nodes:
        if any(option["type"] in _NESTING for option in node.get("options", [])):
            yield from leaves(node["options"], (*path, node["name"]))
        else:
            yield " ".join((*path, node["name"])), node


async def tree():
    bot = Starmarshal(Path("never opened"))
    await bot.load_cogs()
    return dict(sorted(leaves(command.to_dict(bot.tree) for command in bot.tree.get_commands())))


def contract(commands):
    """What a user's habits depend on, as {"command option": shape}; a command itself has an empty shape."""
    shapes = {}
    for name, command in commands.items():
        shapes[name] = {}
        for option in command.get("options", []):
            shapes[f"{name} {option['name']}:"] = {
                "type": option["type"],
                **({"required": True} if option.get("required") else {}),
                **({"choices": [choice["value"] for choice in option["choices"]]} if option.get("choices") else {}),
                **{bound: option[bound] for bound in _BOUNDS if bound in option},
            }
    return shapes


def breaks(released, now):
    """The ways in which something that a user could send before can no longer be sent."""
    for key, old in released.items():
        if (new := now.get(key)) is None:
            yield f"/{key} is gone"
        elif new.get("type") != old.get("type") or new.get("required", False) > old.get("required", False):
            yield f"/{key} has changed its type, or is now required"
        elif _narrower(old, new):
            yield f"/{key} takes fewer values"
    for key, new in now.items():
        if key not in released and new.get("required") and key.rpartition(" ")[0] in released:
            yield f"/{key} is a new required option"


def _narrower(old, new):
    if "choices" in new and not set(old.get("choices", [None])) <= set(new["choices"]):
        return True
    widest = {bound: float("-inf" if bound.startswith("min") else "inf") for bound in _BOUNDS}
    was, now = widest | old, widest | new
    return any(now[bound] > was[bound] if bound.startswith("min") else now[bound] < was[bound] for bound in _BOUNDS)


def page(commands):
    lines = ["# Commands", "", "Generated from the command tree by `python -m tests.released.commands`."]
    lines += ["Options in bold are required. Everything under `/gm` is for GMs alone."]
    group = None
    for name, command in commands.items():
        if group != (group := name.split()[0]):
            lines += ["", f"## /{group}"]
        lines += ["", f"`/{name}`: {command['description']}"]
        if options := command.get("options"):
            lines += ["", "| Option | Takes | Means |", "|---|---|---|", *map(_row, options)]
    return "\n".join(lines) + "\n"


def _row(option):
    takes = _KINDS.get(kind := Kind(option["type"]).name, kind)
    if "min_value" in option and "max_value" in option:
        takes = f"{option['min_value']:g} to {option['max_value']:,.0f}"
    takes = ", ".join(f"`{choice['value']}`" for choice in option.get("choices", [])) or takes
    name = f"**{option['name']}**" if option.get("required") else option["name"]
    return f"| {name} | {takes} | {option['description'].replace('|', '/')} |"


if __name__ == "__main__":
    commands = asyncio.run(tree())
    shapes = contract(commands)
    if faults := list(breaks(json.loads(SNAPSHOT.read_text()) if SNAPSHOT.exists() else {}, shapes)):
        raise SystemExit("\n".join(faults))
    SNAPSHOT.write_text("{\n" + ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in shapes.items()) + "\n}\n")
    PAGE.write_text(page(commands), encoding="utf-8")
