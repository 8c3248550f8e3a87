"""BattleScribe's rosters and catalogues, as XML or as New Recruit's JSON.

The JSON is the same tree with plain arrays, so the XML is first given that shape. Things are matched by name, since
the ids of profile types differ between revisions.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from bot.fleets.formats.limits import CHARACTERS_AN_ITEM, Budget
from bot.rules.core import Refusal, tidy
from bot.rules.core.documents import BattleScribe, Profile, Selection

Node = dict[str, Any]
_ROOTS = ("roster", "catalogue", "gameSystem")
_LONGEST = 1_000  # only descriptions are longer, and what the bot can use comes early in them
_ENTRY_COST = 10
_STEPS = {"increment": 1, "decrement": -1}
_STANDARD = re.compile("standard|regular|normal", re.IGNORECASE)


def from_xml(root: Element) -> BattleScribe:
    if (document := from_json({_tag(root): _node(root)})) is None:
        raise Refusal(f"That XML is a “{_tag(root)[:40]}”, not a BattleScribe roster or catalogue. Export a roster.")
    return document


def from_json(data: Any) -> BattleScribe | None:
    """The roster or catalogue, or None if the JSON is something else."""
    kind = next((kind for kind in _ROOTS if isinstance(data, dict) and isinstance(data.get(kind), dict)), None)
    if kind is None:
        return None
    root, name = data[kind], _text(data[kind], "name")
    game, game_id = ("name", "id") if kind == "gameSystem" else ("gameSystemName", "gameSystemId")
    about, rules = (name, _text(root, game), _text(root, game_id)), tuple(dict.fromkeys(_fleet_rules(root)))
    if kind == "roster":
        return BattleScribe(True, *about, tuple(_chosen(root)), rules)
    catalogue = _Catalogue(root)
    return BattleScribe(False, *about, catalogue.entries, rules, catalogue.elsewhere)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _node(element: Element) -> Node:
    lists = {_tag(group): [_node(item) for item in group] or group.text for group in element}
    return {**lists, **element.attrib, "$text": element.text or ""}


def _text(node: Node, *keys: str) -> str:
    return next(
        (tidy(value[:_LONGEST]) for key in keys if isinstance(value := node.get(key), str) and value.strip()), ""
    )


def _items(node: Node, *keys: str) -> list[Node]:
    lists = (items for key in keys if isinstance(items := node.get(key), list))
    return [item for items in lists for item in items if isinstance(item, dict)]


def _profile(node: Node) -> Profile:
    """Files from before BattleScribe 2.02 have `profileTypeName` and `value`."""
    always = (
        each for each in _items(node, "modifiers") if not _items(each, "conditions", "conditionGroups", "repeats")
    )
    changes = {_text(change, "field"): change for change in always}
    values = {_text(item, "name").lower(): _value(item, changes) for item in _items(node, "characteristics")}
    return Profile(_text(node, "name"), _text(node, "typeName", "profileTypeName").lower(), values, _is_hidden(node))


def _value(characteristic: Node, changes: dict[str, Node]) -> str:
    """A characteristic, after any change that a catalogue makes to it whatever is chosen."""
    written, change = _text(characteristic, "$text", "value"), changes.get(_text(characteristic, "typeId"), {})
    how, by = _text(change, "type"), _text(change, "value")
    if how in _STEPS and re.fullmatch("[0-9]{1,4} [0-9]{1,4}", f"{written} {by}"):
        return str(int(written) + _STEPS[how] * int(by))
    return by if how == "set" else written


def _rule(node: Node) -> Profile:
    return Profile(_text(node, "name"), "rule", {"description": _text(node, "description")}, _is_hidden(node))


def _points(node: Node) -> int:
    costs = (cost for cost in _items(node, "costs")[:10] if _text(cost, "name").lower() in {"pts", "points"})
    found = re.fullmatch(r"(-?[0-9]{1,6})(?:\.[0-9]*)?", _text(next(costs, {}), "value"))
    return int(found[1]) if found else 0


def _is_hidden(node: Node) -> bool:
    return node.get("hidden") in ("true", True)


def _fleet_rules(node: Node) -> Iterator[str]:
    yield from (_text(rule, "name") for rule in _items(node, "rules", "infoLinks") if not _is_hidden(rule))
    for force in _items(node, "forces"):
        yield from _fleet_rules(force)


def _chosen(node: Node, faction: str = "") -> Iterator[Selection]:
    """A roster's selections, from all its forces."""
    for item in _items(node, "selections"):
        yield Selection(
            name=_text(item, "name"),
            faction=faction,
            custom_name=_text(item, "customName"),
            number=_text(item, "number") or "1",
            profiles=tuple(map(_profile, _items(item, "profiles"))),
            rules=tuple(map(_rule, _items(item, "rules"))),
            children=tuple(_chosen(item, faction)),
            points=_points(item),
        )
    for force in _items(node, "forces"):
        yield from _chosen(force, _text(force, "catalogueName"))


def _descendants(node: Node, within: str = "") -> Iterator[tuple[Node, bool, str]]:
    """Every node, with whether it is an entry, and the name of the entry that it is in."""
    for key in node:
        for item in _items(node, key):
            is_entry = key in {"selectionEntries", "sharedSelectionEntries"}
            yield item, is_entry, within
            yield from _descendants(item, _text(item, "name") if is_entry else within)


def _is_required(node: Node) -> bool:
    return any(
        _text(rule, "type") == "min" and _text(rule, "scope") == "parent" and _text(rule, "value")[:1] not in "0-"
        for rule in _items(node, "constraints")
    )


def _is_free(node: Node) -> bool:
    costs = [_text(cost, "value") for cost in _items(node, "costs")[:10]]
    return set(costs) <= {"0", "0.0"} if costs else _has_stats(node) and "targetId" not in node


def _has_stats(node: Node) -> bool:
    return bool(node.get("profiles") or node.get("infoLinks"))


def _is_choice(node: Node, options: list[Node]) -> bool:
    """Whether an entry does a group's job, being nothing itself but a choice between options."""
    return not _has_stats(node) and all(_has_stats(each) and not _is_required(each) for each in options)


class _Catalogue:
    """Each entry of a catalogue, with its links followed and its required and default options taken."""

    def __init__(self, root: Node) -> None:
        self.faction = _text(root, "name")
        nodes = list(_descendants(root))
        self.by_id = {_text(node, "id"): node for node, _, _ in nodes if _text(node, "id")}
        self.budget = Budget()  # links can multiply a small file, as entities can
        self.entries = tuple(
            replace(self._entry(node, ()), within=within) for node, is_entry, within in nodes if is_entry
        )
        self.elsewhere = tuple(_text(link, "name") for link in _items(root, "entryLinks") if self._target(link) is link)

    def _target(self, node: Node) -> Node:
        """What a link points to, if that is in this file."""
        return self.by_id.get(_text(node, "targetId"), node)

    def _entry(self, node: Node, above: tuple[int, ...], guessed: bool = False) -> Selection:
        linked = [self._target(link) for link in _items(node, "infoLinks")]
        profiles = [*_items(node, "profiles"), *(item for item in linked if "characteristics" in item)]
        rules = [*_items(node, "rules"), *(item for item in linked if "characteristics" not in item)]
        options = _items(node, "selectionEntries", "selectionEntryGroups", "entryLinks")
        values = sum(1 + len(_items(profile, "characteristics", "modifiers")) for profile in profiles)
        limits = sum(len(_items(part, "constraints")) for option in options for part in (option, self._target(option)))
        self.budget.spend(_ENTRY_COST + values + limits + len(rules) + len(options), len(above))
        above = (*above, id(node))
        taken = ((option, guess) for option, guess in self._standard(node, options) if id(option) not in above)
        entry = Selection(
            name=_text(node, "name"),
            faction=self.faction,
            profiles=tuple(map(_profile, profiles)),
            rules=tuple(map(_rule, rules)),
            children=tuple(self._entry(option, above, guess) for option, guess in taken),
            guessed=guessed,
            points=_points(node),
            is_group="type" not in node or node["type"] == "selectionEntryGroup",
        )
        self.budget.spend(
            sum(len(text) for each in (*entry.profiles, *entry.rules) for text in each.values.values())
            // CHARACTERS_AN_ITEM
        )
        return entry

    def _standard(self, node: Node, options: list[Node]) -> Iterator[tuple[Node, bool]]:
        """The options that are taken unless a player says otherwise, and whether each is a guess."""
        default = _text(node, "defaultSelectionEntryId")
        chosen = [each for each in options if default and default in (_text(each, "id"), _text(each, "targetId"))][:1]
        guess = False
        if not chosen and _is_required(node) and ("type" not in node or _is_choice(node, options)):
            # Most defaults in the published catalogues point at ids that have since changed.
            named = [each for each in options if _STANDARD.search(_text(each, "name"))]
            chosen = (named or [each for each in options if _is_free(each)])[:1]
            guess = not named and len(options) > 1
        for option in options:
            target = self._target(option)
            if any(option is each for each in chosen):
                yield target, guess
            elif "type" not in target or _is_required(option) or _is_required(target):  # a group has no type
                yield target, False
