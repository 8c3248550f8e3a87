"""A roll in words, so that a player can follow every number."""

from collections.abc import Callable
from typing import NamedTuple

from bot.display.style import escape
from bot.rules.core import Roll, percent, signed


class Markup(NamedTuple):
    """How to write plain text, stress, and faces."""

    text: Callable[[str], str]
    bold: Callable[[str], str]
    faces: Callable[[str], str]


MARKDOWN = Markup(escape, "**{}**".format, "`{}`".format)
PLAIN = Markup(str, str, "[{}]".format)
MOST_FACES_SHOWN = 200


def roll_text(roll: Roll, markup: Markup = MARKDOWN) -> str:
    """The dice and their sum; then, for a check, what was needed and how it went."""
    thrown = f"{markup.text(roll.label)}: {_faces(roll, markup)}{_sum(roll, markup)}"
    result = f" → {markup.bold(markup.text(roll.result))}" if roll.result else ""
    return f"{thrown}{result}" if roll.need is None else f"{thrown}\n↳ {markup.text(_need(roll))}{result}"


def roll_line(roll: Roll) -> str:
    """A roll at a glance: its dice, the number that they needed, and the result."""
    thrown = f"{escape(roll.label)} {_faces(roll, MARKDOWN, counted=False)}"
    if roll.need is None:
        worked = roll.total is not None and (len(roll.faces) > 1 or roll.modifiers)
        bonus = sum(modifier.amount for modifier in roll.modifiers)
        thrown += f"{f' {signed(bonus)}' if bonus else ''} = {roll.total}" if worked else ""
    elif roll.kind == "under":
        thrown += f" needs ≤{roll.need}"
    else:  # on the bare dice, so that the line adds up without its modifiers
        thrown += f" needs {roll.need - sum(each.amount for each in roll.modifiers if roll.kind == 'over')}+"
    return f"{thrown}: **{escape(roll.result)}**" if roll.result else thrown


def _faces(roll: Roll, markup: Markup, *, counted: bool = True) -> str:
    dice = f"{len(roll.faces)}D{roll.sides}"
    if not roll.faces:
        return "no dice"
    if markup is MARKDOWN and len(roll.faces) > MOST_FACES_SHOWN:
        return f"{dice} (attached)"
    faces = markup.faces(" ".join(map(str, roll.faces)))
    return f"{dice} {faces}" if counted or roll.sides != 6 else faces


def _sum(roll: Roll, markup: Markup) -> str:
    if roll.total is None or roll.kind == "each":
        return ""
    total = markup.bold(str(roll.total))
    if roll.kind == "under" or not roll.modifiers:
        return f" = {total}" if len(roll.faces) > 1 else ""
    bare = f" = {sum(roll.faces)}," if len(roll.faces) > 1 else ""
    return f"{bare} {markup.text(', '.join(_modifiers(roll)))} = {total}"


def _need(roll: Roll) -> str:
    wanted = {"under": f"needs {roll.need} or less", "each": f"each needs {roll.need}+"}
    why = [roll.basis] if roll.basis else []
    why += _modifiers(roll) if roll.kind != "over" else []
    chance = "" if roll.chance is None else f", {percent(roll.chance)} chance"
    reasons = f" ({', '.join(why)})" if why else ""
    return wanted.get(roll.kind, f"needs {roll.need} or more") + reasons + chance


def _modifiers(roll: Roll) -> list[str]:
    return [f"{signed(amount)} {reason}".strip() for amount, reason in roll.modifiers]
