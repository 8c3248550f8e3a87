"""The Engineering task, and the damage table."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.mayday.classes import CONFIGS, Config
from bot.rules.mayday.condition import settle, take_off_map
from bot.rules.mayday.tasks import attempt, engineering_task
from bot.rules.mayday.units import MaydayPlay, Ship

DEGRADES_TO: dict[Config, Config] = {"L": "A", "A": "S", "S": "U", "U": "B", "P": "B", "B": "C", "C": "C"}


class Result(NamedTuple):
    """A line of the table: it sets `flag` to `harmed`, on a ship that `has` the part."""

    words: str
    flag: str
    harmed: bool
    has: Callable[[Ship], bool] = lambda ship: True


TABLE = {
    1: Result("hull decompressed", "decompressed", harmed=True),
    2: Result("hull degraded", "degraded", harmed=True),
    3: Result("maneuver drive disabled", "maneuver", harmed=False, has=lambda ship: ship.design.g > 0),
    4: Result("jump drive disabled", "jump", harmed=False, has=lambda ship: ship.design.jumps),
    5: Result("weapons disabled", "weapons", harmed=False, has=lambda ship: ship.design.armed),
}


def inflict(play: MaydayPlay, ship: Ship) -> str:
    """Resolve one hit on a ship, and give the outcome in a few words."""
    if attempt(play, engineering_task(play.game.settings, ship), "damage prevented", "not prevented"):
        return "damage prevented"
    (face,) = play.faces("Damage", 1)
    result = TABLE.get(face)
    play.result(result.words if result else "no effect")
    if result is None:
        return "no effect"
    if not result.has(ship):
        play.say(f"{ship.name} has none to lose.")
        return "no effect"
    return _repeat(play, ship, result) if getattr(ship, result.flag) == result.harmed else _harm(play, ship, result)


def wrecked(play: MaydayPlay, ship: Ship) -> list[Ship]:
    """The ship, if a hit has destroyed it: the words for that hit say so."""
    return [ship] if play[ship.id].status == "destroyed" else []


def _repeat(play: MaydayPlay, ship: Ship, result: Result) -> str:
    if play.setting("repeat_damage") == "destroys":
        play.say(f"That is the same damage a second time, so {ship.name} is destroyed.")
        take_off_map(play, ship, "destroyed")
        return "destroyed"
    can_fall = result.flag == "degraded" and DEGRADES_TO[ship.config] != ship.config
    if can_fall and play.setting("hull_degrades") == "each-time":
        return _harm(play, ship, result)
    play.say(f"{ship.name} has that damage already.")
    return "no further effect"


def _harm(play: MaydayPlay, ship: Ship, result: Result) -> str:
    harmed = play.change(ship, **{result.flag: result.harmed})
    if result.flag == "degraded":
        harmed = play.change(ship, config=DEGRADES_TO[ship.config])
        slowed = f", and can bear only {harmed.g}G" if harmed.g < ship.g else ""
        play.say(f"The hull is now {CONFIGS[harmed.config]}{slowed}.")
    settle(play, harmed)
    return result.words
