"""A system's commands and their autocomplete, all from its declared actions."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from discord import app_commands

from bot.panel.place import Place
from bot.referee.moves.pickup import move_for
from bot.rules.core import (
    Action,
    AnyDraft,
    AnySystem,
    Classes,
    Command,
    Draft,
    Option,
    PickupAction,
    Player,
    Units,
    legal,
    matching,
)
from bot.rules.core.options import options_of, steps_of
from bot.rules.core.table.variants import joint_options, require_own_options, variant_for
from bot.slash.acting import rule
from bot.slash.complete import MOST, Completer, Suggestion, battle_of, choices, chooser_in
from bot.slash.context import Interaction, reply_to
from bot.slash.declared import add_to_tree, slash_command
from bot.slash.panel import ask_for_the_rest

if TYPE_CHECKING:
    from bot.client import Starmarshal

_Variants = list[type[Action]]  # the actions that share a command
_OPPONENT = Option("With no battle here: who answers for the target", field="opponent", name="opponent", kind=Player)


def add_actions(bot: "Starmarshal", system: AnySystem, groups: Mapping[str, str]) -> None:
    """Give each of a system's actions its command. `groups` describes the groups that they lie in."""
    variants: dict[Command, list[type[Action]]] = {}
    for kind in system.actions:
        if kind.command and not kind.command.shared:
            variants.setdefault(kind.command, []).append(kind)
    commands = {
        command.path: slash_command(
            command,
            [*joint_options(kinds), *([_OPPONENT] if issubclass(kinds[0], PickupAction) else [])],
            partial(_play, system, kinds),
            partial(_completer, system, kinds),
        )
        for command, kinds in variants.items()
    }
    add_to_tree(bot.tree, commands, groups)


def filled_in(interaction: Interaction, options: Iterable[Option], typing: Option) -> dict[str, Any]:
    """The other options so far. Discord sends them unchecked, so one that is half typed is left out."""
    sent = dict(iter(interaction.namespace))
    return {
        each.field: sent[each.name]
        for each in options
        if each.field != typing.field and each.admits(sent.get(each.name))
    }


def class_suggestions(draft: AnyDraft, option: Option) -> Iterator[Suggestion]:
    """The classes that can stand for an option's unit, or that it names."""
    source = option.candidates
    if isinstance(source, Units) and source.classes:
        source = Classes(source.classes)
    if isinstance(source, Classes):
        for candidate in matching(draft.typed, source(draft), lambda each: each.value):
            yield Suggestion(candidate.value, candidate.note)


async def _play(system: AnySystem, kinds: _Variants, interaction: Interaction, values: dict[str, Any]) -> None:
    opponent, kind = values.pop(_OPPONENT.field, None), kinds[0]
    if len(kinds) > 1 or kind.sealable:
        battle = await battle_of(interaction, system)
        require_own_options(kind := variant_for(kinds, battle.game if battle else None), values.items())
        if kind.sealable and battle and system.seals(battle.game):
            await reply_to(interaction).defer()  # privately, since a public answer shows the command's options
    if all(option.field in values for option in options_of(kind).values() if option.measured or option.required):
        await rule(interaction, move_for(system, kind(**values), opponent))
    else:
        unsaid = {step.field: step.default for step in steps_of(kind) if not step.required}
        await ask_for_the_rest(interaction, system, Place(kind=kind, values=unsaid | values, opponent=opponent))


def _completer(system: AnySystem, kinds: _Variants, joint: Option) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        battle = await battle_of(interaction, system)
        kind = variant_for(kinds, battle.game if battle else None)
        if (option := options_of(kind).get(joint.field)) is None:
            return []
        chooser = await chooser_in(interaction, system, battle)
        draft = Draft(chooser, kind, filled_in(interaction, options_of(kind).values(), option), typed)
        staging = issubclass(kind, PickupAction) and (battle is None or battle.pickup)
        if staging or isinstance(option.candidates, Classes):
            return choices(class_suggestions(draft, option))
        if battle is None:
            return []
        if kind.edit:  # what an edit will say is up to the player, so there is no whole action to judge
            return choices(plain_suggestions(draft, option))
        found = list(islice((each for each in legal.choices(draft, option.field) if each.value is not None), MOST))
        ordered = found if typed or option.ranked else legal.best_first(found, chooser.game)
        return choices(Suggestion(each.value, each.note) for each in ordered)

    return complete


def plain_suggestions(draft: AnyDraft, option: Option) -> Iterator[Suggestion]:
    """An option's candidates, unjudged."""
    for value, note, _, unit in legal.candidates(draft, option):
        if value is not None:
            yield Suggestion(value, note or (draft.chooser.system.glance(draft.game, unit) if unit else ""))
