"""A suggested action on the panel, as near as can be to how it would stand had the player picked it."""

import json
from dataclasses import replace
from zlib import crc32

from bot.panel.panel import Panel
from bot.panel.place import Place
from bot.panel.screen import Key, Screen, not_offered
from bot.referee.move import Move
from bot.referee.moves.ending import End
from bot.referee.moves.play import PlayAction
from bot.rules.core import Action, Refusal
from bot.rules.core.options import options_of
from bot.rules.core.prompts import Answer


def suggestion_screen(panel: Panel, action: Action, why: str) -> Screen:
    """The last screen of an action, with the reason for it."""
    if place := _as_steps(panel, action) or _as_button(panel, action):
        screen = panel.show(place)
    else:
        # No id may carry a whole action, or any could be forged. The same state gives the same thought again.
        keys = [Key("follow", _checksum(action), "Confirm", "success"), Key("back", [], "Back")]
        screen = replace(panel.preview(action), keys=keys)
    prompts = panel.chooser.game.prompts
    asked = [each.ask.text for each in prompts if isinstance(action, Answer) and each.id == action.prompt]
    reason, rest = f"Suggested. {why}", [line for line in screen.lines if line not in why]
    return (
        replace(screen, lines=rest, caption=reason) if screen.chart else replace(screen, lines=[*asked, reason, *rest])
    )


def ending_screen(panel: Panel) -> Screen | None:
    """Once the result stands and no prompt is open, all that is left to suggest is to end the battle."""
    game = panel.chooser.game
    key = next((key for key, each in panel.buttons().items() if isinstance(each.move, End)), None)
    if key is None or game.prompts:
        return None
    screen = panel.show(Place(button=key))
    screen.lines.insert(0, f"Suggested. {game.verdict}")
    return screen


def followed(panel: Panel, action: Action, checksum: object) -> Move:
    """The move for a suggestion that has been thought out again, if it is the one that was shown."""
    if checksum != _checksum(action):
        raise not_offered()
    return panel.confirmed(PlayAction(action=action))


def _as_steps(panel: Panel, action: Action) -> Place | None:
    """Its place among the panel's steps, if that holds all of it and can be read back from an id."""
    kind = type(action)
    if kind.command is None:
        return None
    given = ((option, getattr(action, option.field)) for option in options_of(kind).values())
    place = Place(kind=kind, values={each.field: value for each, value in given if each.step or value != each.default})
    try:
        read = Place.unpack(panel.chooser.system, place.packed())
    except Refusal:
        return None
    return place if read == place and kind(**place.values).pack() == action.pack() else None


def _as_button(panel: Panel, action: Action) -> Place | None:
    for key, (_, move, _) in panel.buttons().items():
        if isinstance(move, PlayAction) and move.action.pack() == action.pack():
            return Place(button=key)
    return None


def _checksum(action: Action) -> int:
    return crc32(json.dumps(action.pack(), sort_keys=True).encode())
