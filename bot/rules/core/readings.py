"""Setting every ruling on a house rule at once: to the letter, or back to the usual reading."""

from collections.abc import Mapping

from bot.rules.core.names import fold, spelt
from bot.rules.core.play import AnyPlay
from bot.rules.core.system import AnySystem

READING = "reading"  # given where a setting's name is, but no battle stores it
AS_WRITTEN, USUAL = READINGS = ("as-written", "usual")
_SPELLINGS = {"aswritten": AS_WRITTEN, "default": USUAL}


def read_reading(typed: str) -> str:
    return _SPELLINGS.get(fold(typed)) or spelt(typed, READINGS, "value")


def with_reading(system: AnySystem, chosen: Mapping[str, str], reading: str) -> dict[str, str]:
    """A server's defaults for one system, under that reading."""
    others = {name: value for name, value in chosen.items() if name not in system.as_written}
    stretched = {name: value for name, value in system.as_written.items() if value != system.defaults[name]}
    return others | stretched if reading == AS_WRITTEN else others


def set_reading(play: AnyPlay, reading: str) -> None:
    """Change a battle's settings, and tell of each. The usual reading is its scenario's, or else the default."""
    system, before = play.system, play.game.settings
    scenario = system.scenarios.get(play.game.scenario or "")
    usual = {**system.defaults, **(scenario.settings if scenario else {})}
    wanted = system.as_written if reading == AS_WRITTEN else {name: usual[name] for name in system.as_written}
    changed = {name: value for name, value in wanted.items() if value != before[name]}
    play.update(settings=before | changed)
    play.headline(f"Ruling: {READING} is {reading}")
    for name, value in changed.items():
        topic = system.settings[name]
        play.tell(f"{topic.title} ({topic.id}): {name} is {value}, and was {before[name]}.")
    if not changed:
        play.tell("Every setting was that way already.")
