"""Reads a suggestion's label as its value.

After a channel switch, a paste or an edit, Discord's clients send what they showed. The option's own autocomplete is
asked what that stands for, so no option needs code of its own, and a label outlives the process that suggested it.
"""

import re
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.rules.core import Option, Refusal, fold
from bot.rules.core.names import items
from bot.slash.complete import BESIDE, Completer, Suggestion, battle_of, choices
from bot.slash.context import Interaction

DECLARED = "options"  # in a command's extras: its declared options, by name
_CLIPPED = "…"
_MOST_PARTS = 12  # each costs a call of the autocomplete
_FIGURES = re.compile(r"\d+")
Offered = Sequence[app_commands.Choice[str]]


async def read_labels(interaction: Interaction) -> None:
    """Put values in place of labels, before discord.py reads the options."""
    sent = {option["name"]: option for option in _options(interaction.data or {})}
    labelled = [name for name, option in sent.items() if _may_be_label(option.get("value"))]
    if not labelled or not isinstance(command := interaction.command, app_commands.Command):
        return
    completers = dict(_completers(command))
    waiting = [name for name in completers if name in labelled and not sent[name].get("focused")]
    waiting += [name for name in completers if sent.get(name, {}).get("focused")]
    for name in waiting:  # an autocomplete goes by the other options, so it must see none that is still a label
        delattr(interaction.namespace, name)
    for name in waiting:
        option, declared = sent[name], command.extras.get(DECLARED, {}).get(name)
        read = partial(_value_of, interaction, completers[name], declared, option["value"])
        if interaction.type is not discord.InteractionType.autocomplete:
            option["value"] = await read()
        elif name in labelled:
            with suppress(Refusal):
                option["value"] = _to_type_on(option["value"], await read()) if option.get("focused") else await read()
        setattr(interaction.namespace, name, option["value"])


def _options(part: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for option in part.get("options", ()):
        yield from [option] if "value" in option else _options(option)


def _completers(command: app_commands.Command[Any, ..., Any]) -> Iterator[tuple[str, Completer]]:
    for parameter in command._params.values():  # noqa: SLF001 - the public `Parameter` does not give it
        if complete := parameter.autocomplete:
            bound = getattr(complete, "pass_command_binding", False)
            yield parameter.display_name, partial(complete, command.binding) if bound else complete


def _may_be_label(value: object) -> bool:
    return isinstance(value, str) and (BESIDE in value or value.endswith(_CLIPPED))


def _to_type_on(text: str, value: str) -> str:
    """A battle is suggested by its name, not by the id that is its value."""
    return value if text.startswith(value.partition(",")[0]) else _heads(text)[0]


def _heads(text: str) -> list[str]:
    """Where the value may end, since a name can itself hold the separator. The shortest is first."""
    parts = text.removesuffix(_CLIPPED).split(BESIDE, _MOST_PARTS)
    return [BESIDE.join(parts[:count]) for count in range(1, len(parts) + 1)]


async def _value_of(interaction: Interaction, complete: Completer, declared: Option | None, text: str) -> str:
    many, offered = bool(declared and declared.many), list[app_commands.Choice[str]]()
    async for more in _suggested(interaction, complete, text, stale_units=declared is not None):
        offered = sorted([*offered, *more], key=lambda choice: -len(choice.value))  # the longest reading wins
        if (value := _exactly(text, offered)) is not None:
            return value
        if many and (shorter := _list_typed_on(text, offered)):
            return await _value_of(interaction, complete, declared, shorter) if _may_be_label(shorter) else shorter
    if (value := _out_of_date(text, offered, many)) is not None:
        return value
    # The rules no longer allow it, so it is not suggested. Given the bare value, they can say why.
    head, _, note = text.partition(BESIDE)
    noted = {fold(choice.value) for choice in offered if choice.name != choice.value}
    unknown = declared and not (many and "," in note) and fold(head) not in noted
    return head if unknown else text


async def _suggested(
    interaction: Interaction, complete: Completer, text: str, *, stale_units: bool
) -> AsyncIterator[Offered]:
    """What is suggested for each way of reading the text; last, the units that it may name, even if they cannot act.

    An option that is not declared may take a new name, such as a fleet's, so there only a unit's present label counts.
    """
    for head in _heads(text):
        yield await complete(interaction, head)
    if battle := await battle_of(interaction, None):
        game = battle.game
        named = ((head, game.named(head) or game.named((items(head) or [""])[-1])) for head in _heads(text))
        units = choices(Suggestion(head, battle.system.glance(game, unit)) for head, unit in named if unit)
        yield [unit for unit in units if stale_units or unit.name == text]


def _exactly(text: str, offered: Offered) -> str | None:
    key = fold(text)
    if any(fold(choice.value) == key for choice in offered):
        return text
    values = {choice.value for choice in offered if fold(choice.name) == key}
    if len(values) > 1:
        raise Refusal(f"Several suggestions read “{text}”. Pick yours from the list again, and send it unedited.")
    return next(iter(values), None)


def _list_typed_on(text: str, offered: Offered) -> str | None:
    """A list that was picked and then added to starts with a label. Notes hold commas, so find it by its end."""
    for choice in offered:
        if text.startswith(choice.value + BESIDE):
            ending = _FIGURES.sub(r"\\d+", re.escape(choice.name.rpartition(BESIDE)[2]))
            if end := re.search(f"(?:{ending}|{_CLIPPED})(?=,)", note := text.removeprefix(choice.value)):
                return choice.value + note[end.end() :]
    return None


def _out_of_date(text: str, offered: Offered, many: bool) -> str | None:
    """The value whose label the text could once have been. A list's later items are never cut off."""
    for choice in offered:
        if choice.name != choice.value and text.startswith(start := choice.value + BESIDE):
            then, now = text.removeprefix(start), choice.name[len(start) :]
            if _alike(then, now) and not (many and then.count(",") > now.count(",")):
                return choice.value
    return None


def _alike(then: str, now: str) -> bool:
    """Figures change, but some part of a long note stays. So a new fleet called `Home · Guard` is not `Home`."""
    old, new = (_FIGURES.sub("", note).split(BESIDE) for note in (then, now))
    return len(old) == len(new) == 1 or not set(old).isdisjoint(new)
