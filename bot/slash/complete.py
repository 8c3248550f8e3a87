"""Autocomplete: what is legal now, with each unit's state. It only suggests; the rules judge whatever is sent."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from discord import app_commands

from bot.battle import Battle
from bot.display.style import clip
from bot.rules.core import Action, Actor, AnySystem, Context, Game, System, Unit, fold, shown
from bot.rules.core.engine import judge
from bot.rules.core.state import U, X
from bot.slash.context import Interaction, guild_of, is_gm, live_battle
from bot.store.errors import StoreError

T = TypeVar("T")
MOST = 25
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


class Suggestion(NamedTuple):
    """A value, and a note that is shown beside it."""

    value: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Asking(Generic[U, X]):
    """Someone part-way through typing a command in a live battle. `options` has whatever else they have filled in."""

    battle: Battle
    system: System[U, X]
    game: Game[U, X]
    actor: Actor
    typed: str
    options: Mapping[str, Any]

    def commands(self, unit: Unit) -> bool:
        """Whether they command the unit, and no prompt is holding it."""
        if unit.side is None or not self.free(unit):
            return unit.side is None
        if self.actor.gm or unit.player:
            return self.actor.gm or self.actor.speaks_for(unit.party)
        return any(player.id == self.actor.id for player in self.actor.seats[unit.side])

    def free(self, unit: Unit) -> bool:
        return not self.game.prompts or self.game.holding(unit) is None

    def may_act(self, side: int | None, *phases: str) -> bool:
        """Whether the phase gate would let this side through, for what is done in these phases or, with none, any."""
        return not phases or self.system.may_act(self.game, side, *phases)

    def may_use(self, unit: Unit, *phases: str) -> bool:
        """Whether they command the unit, and its side may act now."""
        return self.may_act(unit.side, *phases) and self.commands(unit)

    def allows(self, action: Action) -> bool:
        """Whether the rules would accept this action from them."""
        return judge(self.system, self.game, action, Context(self.actor)) is None

    def unit(self, option: str) -> U | None:
        """The unit that another option names, if it does."""
        typed = self.options.get(option)
        return self.game.named(typed) if isinstance(typed, str) else None


def matching(typed: str, things: Iterable[T], name: Callable[[T], str]) -> Iterator[T]:
    """Those whose name starts with what was typed, an exact match first; then those that merely contain it."""
    if not (key := fold(typed)):
        return iter(things)
    found = [
        (folded != key, not folded.startswith(key), thing) for thing in things if key in (folded := fold(name(thing)))
    ]
    return (thing for _, _, thing in sorted(found, key=lambda match: match[:2]))


def choices(suggestions: Iterable[Suggestion]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=clip(f"{value} · {note}" if note else value, 100), value=value[:100])
        for value, note in islice(suggestions, MOST)
    ]


def filtered(typed: str, suggestions: Iterable[Suggestion]) -> list[app_commands.Choice[str]]:
    return choices(matching(typed, suggestions, lambda suggestion: suggestion.value))


async def asking(interaction: Interaction, system: AnySystem | None, typed: str) -> Asking[Any, Any] | None:
    """None where the channel has no live battle of that system."""
    try:
        battle = await live_battle(interaction)
    except StoreError:
        return None
    if battle is None or system not in (None, battle.system):
        return None
    actor = Actor(interaction.user.id, await is_gm(interaction), battle.seats)
    return Asking(battle, battle.system, battle.game, actor, typed, dict(iter(interaction.namespace)))


def completer(
    system: System[U, X] | None, suggest: Callable[[Asking[U, X]], Iterable[Suggestion]], *, as_is: bool = False
) -> Completer:
    """Complete from the live battle. Suggestions are filtered by what was typed, unless `as_is`."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = await asking(interaction, system, typed)
        suggestions = suggest(found) if found else ()
        return choices(suggestions) if as_is else filtered(typed, suggestions)

    return complete


def units(
    system: System[U, X] | None,
    keep: Callable[[Asking[U, X], U], bool] = lambda asking, unit: True,
    note: Callable[[Asking[U, X], U], str] | None = None,
    *,
    otherwise: Completer | None = None,
) -> Completer:
    """Complete with the units that `keep` accepts, each with its `note` or else its state at a glance.

    Both are asked lazily, of no more units than it takes to fill the list. `otherwise` completes where no battle has
    been started, as for a pickup ruling.
    """

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = await asking(interaction, system, typed)
        if otherwise and (found is None or found.battle.pickup):
            return await otherwise(interaction, typed)
        if found is None:
            return []
        kept = (
            unit for unit in matching(typed, found.game.units.values(), lambda unit: unit.name) if keep(found, unit)
        )
        return choices(
            Suggestion(unit.name, note(found, unit) if note else found.system.glance(found.game, unit)) for unit in kept
        )

    return complete


def classes(system: AnySystem, note: Callable[[Any], str | None] = lambda kind: "") -> Completer:
    """Complete with the system's classes and the server's own. One whose `note` is None is left out."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        own = await interaction.client.store.servers.classes(guild_of(interaction), system)
        known = system.classes_with(own)
        noted = ((name, note(known[name])) for name in matching(typed, known, str))
        return choices(Suggestion(name, text) for name, text in noted if text is not None)

    return complete


def _sides(found: Asking[Any, Any]) -> Iterator[Suggestion]:
    for name, seated in zip(found.battle.sides, found.battle.seats, strict=True):
        yield Suggestion(name, ", ".join(player.name for player in seated) or "free")


sides = completer(None, _sides)


def _fields(found: Asking[Any, Any]) -> Iterator[Suggestion]:
    if unit := found.unit("unit") or next(iter(found.game.units.values()), None):
        facts = found.system.facts(found.game, unit) if found.unit("unit") else {}
        for field in found.system.fields(found.game, unit):
            yield Suggestion(field.name, f"now {shown(facts[field.name])}" if field.name in facts else "")


def _values(found: Asking[Any, Any]) -> Iterator[Suggestion]:
    if unit := found.unit("unit"):
        for field in found.system.fields(found.game, unit):
            if fold(field.name) == fold(str(found.options.get("field"))):
                yield from map(Suggestion, field.value.examples)


# For commands with the options `unit`, `field` and `value`.
fields, values = completer(None, _fields), completer(None, _values)
