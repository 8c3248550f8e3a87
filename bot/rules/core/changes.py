"""What an action changed, in words, and whom it cost."""

from collections.abc import Iterable, Iterator, Mapping

from bot.rules.core.play import AnyPlay
from bot.rules.core.ruling import Change
from bot.rules.core.state import AnyGame
from bot.rules.core.system import AnySystem, Fact
from bot.rules.core.words import listed, shown

_MOST_NAMED = 3  # of one fate, in a headline


def changes_between(system: AnySystem, before: AnyGame, after: AnyGame, units: Iterable[int]) -> Iterator[Change]:
    """How these units' facts differ between two states."""
    for unit_id in units:
        if unit_id in before.units and unit_id in after.units:
            old, unit = system.facts(before, before.units[unit_id]), after.units[unit_id]
            for name, value in system.facts(after, unit).items():
                if old.get(name, value) != value and name not in system.quiet_facts:
                    words = _words(system.phrases, name, old[name], value)
                    yield Change(
                        subject=unit.name, field=name, before=shown(old[name]), after=shown(value), words=words
                    )


def with_casualties(headline: str, play: AnyPlay, before: AnyGame) -> str:
    """A headline that also names each unit lost or crippled, unless it has told of that already."""
    system, fallen = play.system, dict[str, list[str]]()
    for unit in filter(None, map(play.game.units.get, play.touched)):
        known = play.fates_told.get(unit.id), system.fate(before.units.get(unit.id, unit))
        if (fate := system.fate(unit)) and fate not in known:
            fallen.setdefault(fate, []).append(unit.name)
    return "; ".join([headline, *(_fallen(names, fate) for fate, names in fallen.items())])


def _fallen(names: list[str], fate: str) -> str:
    if len(names) == 1:
        return f"{names[0]} is {fate}"
    who = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} units"
    return f"{who} are {f'{fate[2:]}s' if fate.startswith('a ') else fate}"


def _words(phrases: Mapping[str, str], field: str, before: Fact, after: Fact) -> str:
    if (phrase := phrases.get(f"{field}={shown(after)}", phrases.get(field))) is not None:
        return phrase.format(before=shown(before), after=shown(after))
    name = field.replace("_", " ")
    if isinstance(after, bool):
        return name if after else f"no longer {name}"
    if field == "status":
        return f"now {shown(after).replace('-', ' ')}"
    if after in (None, ""):
        return f"no {name}"
    return f"{name}: {shown(after)}" if before in (None, "") else f"{name} {shown(before)} → {shown(after)}"
