"""One command, two actions: one takes what the players measured, and the other measures for itself."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.rules.core.options import Option, options_of
from bot.rules.core.procedure import Action
from bot.rules.core.refusal import Refusal
from bot.rules.core.state import AnyGame
from bot.rules.core.words import listed


def joint_options(kinds: Sequence[type[Action]]) -> list[Option]:
    """The options of a command that stands for any of these. It demands only what all of them do."""
    found: dict[str, list[Option]] = {}
    for kind in kinds:
        for field, option in options_of(kind).items():
            found.setdefault(field, []).append(option)
    return [
        replace(
            alike[0],
            required=len(alike) == len(kinds) and all(option.required for option in alike),
            choices=tuple(dict.fromkeys(choice for option in alike for choice in option.choices)),
        )
        for alike in found.values()
    ]


def variant_for(kinds: Sequence[type[Action]], game: AnyGame | None) -> type[Action]:
    """The kind that a command means in this game, or with no battle."""
    return next((kind for kind in kinds if game and kind.suits(game)), kinds[0])


def require_own_options(kind: type[Action], given: Collection[tuple[str, object]]) -> None:
    """Refuse any option, or value, that belongs to the command's other action."""
    options = options_of(kind)
    foreign = [field for field, _ in given if field not in options]
    foreign += [
        f"{f}:{value}" for f, value in given if f in options and options[f].choices and not options[f].admits(value)
    ]
    if foreign and kind.where == "table":
        raise Refusal(f"I hold the table in this battle, and measure for myself. Leave out {listed(foreign)}.", "T14")
    if foreign:
        raise Refusal(f"Only a battle started with map:table has {listed(foreign)}. Leave that out.", "T14")
