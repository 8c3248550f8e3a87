"""Autocomplete for commands that are written by hand. It only suggests; the rules judge whatever is sent."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from discord import app_commands

from bot.battle import Battle
from bot.display.style import clip, size
from bot.rules.core import Actor, AnySystem, Context, Game, System, Unit, fold, matching, shown
from bot.rules.core.drafts import AnyChooser, Chooser, seated_sides
from bot.rules.core.engine import new_game
from bot.rules.core.legal import chooser_for
from bot.rules.core.state import U, X
from bot.slash.context import Interaction, guild_of, is_gm, live_battle
from bot.store.errors import StoreError

T = TypeVar("T")
MOST, LONGEST = 25, 100  # Discord's limits on suggestions, and on the length of each
BESIDE = " · "  # between a value and its note, in a label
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
        return unit.side is None or (self.free(unit) and (self.actor.gm or self.actor.speaks_for(unit.party)))

    def free(self, unit: Unit) -> bool:
        return not self.game.prompts or self.game.holding(unit) is None

    def unit(self, option: str) -> U | None:
        """The unit that another option names, if it does."""
        typed = self.options.get(option)
        return self.game.named(typed) if isinstance(typed, str) else None


def choices(suggestions: Iterable[Suggestion]) -> list[app_commands.Choice[str]]:
    whole = (each for each in suggestions if size(each.value) <= LONGEST)  # a cut one would be wrong
    return [app_commands.Choice(name=_label(*each), value=each.value) for each in islice(whole, MOST)]


def _label(value: str, note: str) -> str:
    """Only the note is ever clipped, since the label may come back in place of the value."""
    return clip(value + BESIDE + note, LONGEST) if note and size(value + BESIDE) + 1 < LONGEST else value


def filtered(typed: str, suggestions: Iterable[Suggestion]) -> list[app_commands.Choice[str]]:
    return choices(matching(typed, suggestions, lambda suggestion: suggestion.value))


async def battle_of(interaction: Interaction, system: AnySystem | None) -> Battle | None:
    """The channel's live battle, if it is of that system and can be read."""
    try:
        battle = await live_battle(interaction)
    except StoreError:
        return None
    return battle if battle and system in (None, battle.system) else None


async def chooser_in(interaction: Interaction, system: AnySystem, battle: Battle | None) -> AnyChooser:
    """The user as a chooser in a battle or, with none, in an empty game under the server's settings."""
    servers, guild = interaction.client.store.servers, guild_of(interaction)
    classes = await servers.classes(guild, system)
    if battle is None:
        game = new_game(system, system.default_sides, (await servers.get(guild)).rulings.get(system.key), strict=False)
        return Chooser(
            system, game, Context(Actor.for_all(interaction.user.id, game.sides), classes=classes), pickup=True
        )
    actor = Actor(interaction.user.id, await is_gm(interaction), battle.seats)
    return chooser_for(system, battle.game, Context(actor, classes=classes, standing=battle.standing))


async def asking(interaction: Interaction, system: AnySystem | None, typed: str) -> Asking[Any, Any] | None:
    """None where the channel has no live battle of that system."""
    if (battle := await battle_of(interaction, system)) is None:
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
    system: System[U, X] | None, keep: Callable[[Asking[U, X], U], bool] = lambda asking, unit: True
) -> Completer:
    """Complete with the units that `keep` accepts, each with its state at a glance."""

    def suggest(found: Asking[U, X]) -> Iterator[Suggestion]:
        for unit in matching(found.typed, found.game.units.values(), lambda unit: unit.name):
            if keep(found, unit):
                yield Suggestion(unit.name, found.system.glance(found.game, unit))

    return completer(system, suggest, as_is=True)


def classes(system: AnySystem, note: Callable[[Any], str | None] = lambda kind: "") -> Completer:
    """Complete with the system's classes and the server's own. One whose `note` is None is left out."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        known = system.classes_with(await interaction.client.store.servers.classes(guild_of(interaction), system))
        noted = ((name, note(kind)) for name, kind in known.items())
        return filtered(typed, (Suggestion(name, text) for name, text in noted if text is not None))

    return complete


sides = completer(None, lambda found: (Suggestion(*each[:2]) for each in seated_sides(found.game, found.actor)))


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
