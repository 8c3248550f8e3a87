"""Searching the rules and rulings of every system."""

import re
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.rules.core import AnySystem, Topic, fold
from bot.rules.core.system import TABLE_TOPICS
from bot.rules.registry import systems

_FILLER = re.compile(r"(?i)\b(?:an?|and|are|can|do|does|for|how|i|if|in|is|it|my|of|on|or|the|to|what|when|who)\b")


class Found(NamedTuple):
    """A topic, and its system; None for one that all share."""

    topic: Topic
    system: AnySystem | None


class _Indexed(NamedTuple):
    found: Found
    title: frozenset[str]
    text: frozenset[str]


def cited(query: str) -> Found | None:
    """The topic with that id, or about that setting."""
    key = fold(query).replace("_", "").removeprefix("rule")
    for found, _, _ in _index():
        if key and key in (fold(found.topic.id), (found.topic.setting or "").replace("_", "")):
            return found
    return None


def search(query: str, here: AnySystem | None, most: int) -> list[Found]:
    """The best matches first. A word counts more in a title, and the system being played `here` comes first."""
    wanted = [_like(word) for word in _words(_FILLER.sub("", query))]
    scored = [(_score(entry, wanted, here), entry.found) for entry in _index()]
    ranked = [found for score, found in sorted(scored, key=lambda pair: -pair[0]) if score >= 1 or not wanted]
    exact = cited(query)
    return ([exact] if exact else []) + [found for found in ranked if found is not exact][: most - bool(exact)]


def _score(entry: _Indexed, wanted: list[frozenset[str]], here: AnySystem | None) -> float:
    matched = sum(3 if forms & entry.title else 2 if forms & entry.text else 0 for forms in wanted)
    return matched + (1.9 if matched else 0.9) * (here is not None and entry.found.system is here)


def _like(word: str) -> frozenset[str]:
    """The indexed words that this one begins or, if none, that it may be a misspelling of."""
    stem = re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word)
    if begun := frozenset(known for known in _vocabulary() if known.startswith(stem)):
        return begun
    return frozenset(known for known, _, _ in process.extract(word, _vocabulary(), scorer=fuzz.ratio, score_cutoff=80))


def _words(text: str) -> frozenset[str]:
    return frozenset(map(fold, re.findall(r"[^\W_]+", text)))


@cache
def _index() -> list[_Indexed]:
    found = [Found(topic, None) for topic in TABLE_TOPICS]
    found += [Found(topic, system) for system in systems().values() for topic in system.topics]
    return [
        _Indexed(
            each, _words(f"{each.topic.id} {each.topic.title} {each.topic.setting or ''}"), _words(each.topic.text)
        )
        for each in found
    ]


@cache
def _vocabulary() -> list[str]:
    return sorted({word for entry in _index() for word in entry.title | entry.text})
