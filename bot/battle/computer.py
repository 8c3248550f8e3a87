"""The computer in a battle: its seat, where it can play, and when it is due.

It sits in `seats` as a player does, and always alone, so the rules need know nothing of it.
"""

from typing import get_args

from bot.battle.model import Battle, Wait
from bot.rules.core import SETUP, Player, Refusal
from bot.rules.core.tactics import Level

LEVELS: dict[str, Level] = {f"Computer {level}": level for level in get_args(Level)}  # by the name on its seat


def computer_for(side: int, level: Level) -> Player:
    """It is another player on each side, so that it never speaks for one with what it knows of another."""
    return Player(id=-1 - side, name=f"Computer {level}")


def level_of(player: Player) -> Level | None:
    return LEVELS[player.name] if player.is_computer else None


def cannot_play(battle: Battle) -> Refusal | None:
    """Why the computer could not play in this battle."""
    if battle.pickup:
        return Refusal("The computer takes no part in a pickup ruling. Set up a battle with /play.", "T22")
    if battle.system.tabletop and not battle.game.table:
        return Refusal(
            "The computer cannot see your own table. Start a battle with map:table, or choose a scenario in /play "
            "that is played on one.",
            "T22",
        )
    if not battle.game.strict:
        return Refusal("With loose phases the computer cannot tell when it is its go. Use phases:strict.", "T22")
    return None


def awaiting_computer(battle: Battle) -> Wait | None:
    """The wait that is the computer's to end: a prompt of its own or, if no prompt is open, its phase."""
    if not battle.computer_sides or cannot_play(battle):
        return None
    waits = [wait for wait in battle.waits if wait.prompt] or battle.waits
    own = (wait for wait in waits if wait.party.side in battle.computer_sides)
    return next((wait for wait in own if wait.prompt or not _still_mustering(battle, wait.party.side)), None)


def computer_due(battle: Battle) -> Wait | None:
    """What it should act on now. If it is awaited and not due, it is waiting for Next turn."""
    return awaiting_computer(battle) if battle.game.turn <= battle.computer_until else None


def last_turn_unprompted(before: Battle | None, battle: Battle, *, by_computer: bool, undone: bool) -> int:
    """`computer_until` after an entry. It never runs more than a turn ahead of the people, nor on past a result."""
    game, sides = battle.game, battle.computer_sides
    if not sides or (before is not None and game.verdict and not before.game.verdict):
        return 0
    if by_computer:
        return battle.computer_until
    if not game.verdict and not set(game.playing) <= set(sides):
        return game.turn + 1
    same_seats = before is not None and (before.computer_sides, before.game.conceded) == (sides, game.conceded)
    return battle.computer_until if same_seats and not undone else 0


def _still_mustering(battle: Battle, side: int) -> bool:
    """It sets up last if a side is still free, or if there is no scenario, when its fleet comes a unit at a time."""
    game = battle.game
    if game.phase != SETUP:
        return False
    people_busy = any(wait.party.side not in battle.computer_sides for wait in battle.waits)
    return not any(game.of_side(side)) or (people_busy and not (game.scenario and all(battle.seats)))
