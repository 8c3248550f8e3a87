"""/odds: a subcommand for each system's queries, and for each other action that names one."""

import importlib
import pkgutil
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from discord import app_commands

from bot.client import Starmarshal
from bot.rules.core import Action, AnyDraft, AnySystem, Command, Draft, Option, Unit, Units, matching
from bot.rules.core.odds import ActionOdds, Query
from bot.rules.core.options import options_of
from bot.rules.registry import systems
from bot.slash import Interaction
from bot.slash.actions import class_suggestions, filled_in, plain_suggestions
from bot.slash.complete import MOST, Completer, Suggestion, battle_of, choices, chooser_in
from bot.slash.declared import Subcommand, add_to_tree, slash_command
from cogs.odds.asking import show_odds


class _Twin(NamedTuple):
    """A subcommand. `action` is the kind of action that its query holds, in the field `held`."""

    system: AnySystem
    command: Command
    query: type[Query]
    held: str = ""
    action: type[Action] | None = None

    @property
    def options(self) -> list[Option]:
        of_action = options_of(self.action).values() if self.action else ()
        return [*(_for_odds(option) for option in of_action if option.in_odds), *options_of(self.query).values()]

    async def show(self, interaction: Interaction, values: dict[str, Any]) -> None:
        own = {field: values.pop(field) for field in options_of(self.query) if field in values}
        await show_odds(
            interaction, self.system, self.query(**own, **({self.held: self.action(**values)} if self.action else {}))
        )

    def completer(self, option: Option) -> Completer:
        async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
            chooser = await chooser_in(interaction, self.system, await battle_of(interaction, self.system))
            draft = Draft(chooser, self.action or Action, filled_in(interaction, self.options, option), typed)
            if not isinstance(units := option.candidates, Units):
                return choices(plain_suggestions(draft, option))
            found = dict(_in_battle(draft, units, draft.unit(self.options[0].field)))
            classes = () if self.query is ActionOdds else class_suggestions(draft, option)
            return choices(
                map(Suggestion._make, [*found.items(), *((name, "class") for name, _ in classes if name not in found)])
            )

        return complete


def _for_odds(option: Option) -> Option:
    """Odds can be asked of any side's units, so nothing is "yours"; and no panel asks for what is left out."""
    unit = isinstance(option.candidates, Units) and option.candidates.classes
    return replace(option, measured=False, about="A unit of this battle, or a class" if unit else option.about)


def _in_battle(draft: AnyDraft, units: Units, subject: Unit | None) -> Iterator[Suggestion]:
    """Odds are wanted before an action is legal, so this goes by the kind of unit alone."""
    system, game = draft.chooser.system, draft.game
    suiting = (unit for unit in game.units.values() if units.suits(subject, unit) and unit is not subject)
    for unit in islice(matching(draft.typed, suiting, lambda unit: unit.name), MOST):
        yield Suggestion(unit.name, system.glance(game, unit))


def _twins(system: AnySystem) -> Iterator[_Twin]:
    for query in system.queries:
        held = (
            (name, info.annotation) for name, info in query.model_fields.items() if info.annotation in system.actions
        )
        yield _Twin(system, query.command, query, *next(held, ("", None)))
    for kind in system.actions:
        if kind.command and kind.command.odds:
            command = Command(kind.command.odds, f"{system.title}: the odds of /{kind.command.path}.")
            yield _Twin(system, command, ActionOdds, "action", kind)


def _written_by_hand() -> Iterator[tuple[str, Subcommand]]:
    """The `COMMANDS` of any module here that is named for a system. `extras={"under": word}` puts one in a group."""
    for key in (module.name for module in pkgutil.iter_modules(__path__) if module.name in systems()):
        for command in importlib.import_module(f"{__name__}.{key}").COMMANDS:
            yield " ".join(filter(None, ["odds", command.extras.get("under"), command.name])), command


async def setup(bot: Starmarshal) -> None:
    """Where two systems need the same word, it is a group, and each is called by its key: `/odds fire bfg`."""
    twins = {f"odds {twin.command.path}": twin for system in systems().values() for twin in _twins(system)}
    written = dict(_written_by_hand())
    words = (path.split()[1] for path in (*twins, *written) if path.count(" ") > 1)
    groups = {"odds": "The odds before you roll, shown only to you"}
    groups |= {f"odds {word}": f"{word.capitalize()}, by game" for word in words}
    commands = {
        path: slash_command(twin.command, twin.options, twin.show, twin.completer) for path, twin in twins.items()
    }
    add_to_tree(bot.tree, commands | written, groups)
