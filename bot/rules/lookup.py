"""Searching the rules and rulings of every system."""

import re
from functools import cache
from typing import NamedTuple

from bot.rules.core import AnySystem, Topic, fold
from bot.rules.core.system import TABLE_TOPICS
from bot.rules.registry import systems

_FILLER = re.compile(
    r"(?i)\b(?:an?|and|are|can|do|does|for|game|how|i|if|in|is|it|my|of|on|or|the|to|we|what|when|who|works?|you)\b"
)
_COMMAND_GROUP = re.compile(r"^\s*/\w+\s+(?=\w)")

_Wanted = dict[str, frozenset[str]]  # each word of a query, and the indexed words that are like it


class Found(NamedTuple):
    """A topic, and its system; None for one that all share."""

    topic: Topic
    system: AnySystem | None


class _Indexed(NamedTuple):
    found: Found
    title: frozenset[str]
    text: frozenset[str]
    keywords: list[frozenset[str]]


def cited(query: str) -> Found | None:
    """The topic with that id, or about that setting."""
    key = fold(query).replace("_", "").removeprefix("rule")
    for found, *_ in _index():
        if key and key in (fold(found.topic.id), (found.topic.setting or "").replace("_", "")):
            return found
    return None


def search(query: str, here: AnySystem | None, most: int) -> list[Found]:
    """The best matches first. The game played `here`, or named in the query, leads if it matches every word."""
    here = next((system for key, system in systems().items() if key in _words(query)), here)
    wanted = {word: _like(word) for word in _terms(_COMMAND_GROUP.sub("", query)) - systems().keys()}
    matching = [entry for entry in _index() if not wanted or any(_weights(entry, wanted))]
    ranked = [entry.found for entry in sorted(matching, key=lambda entry: _rank(entry, wanted, here), reverse=True)]
    exact = cited(query)
    return ([exact] if exact else []) + [found for found in ranked if found is not exact][: most - bool(exact)]


def _rank(entry: _Indexed, wanted: _Wanted, here: AnySystem | None) -> tuple[float, ...]:
    weights, ours = _weights(entry, wanted), here is not None and entry.found.system is here
    applies = here is None or ours or entry.found.system is None
    is_keyword = frozenset(wanted) in entry.keywords
    near_keyword = set(map(_stem, wanted)) in [set(map(_stem, keyword)) for keyword in entry.keywords]
    spelt_out = len(wanted.keys() & entry.title)  # so that "undo" finds Undo before Undock
    return applies and all(weights), is_keyword, near_keyword, sum(weights) + spelt_out + 0.9 * ours


def _weights(entry: _Indexed, wanted: _Wanted) -> list[int]:
    """How well each word is matched. It counts more in a title or a keyword."""
    return [3 if like & entry.title else 2 if like & entry.text else 0 for like in wanted.values()]


def _like(word: str) -> frozenset[str]:
    """The indexed words that this one begins or, if none, that it may be a misspelling of."""
    stem = _stem(word)
    if begun := frozenset(known for known in _vocabulary() if known.startswith(stem)):
        return begun
    from rapidfuzz import fuzz, process

    return frozenset(known for known, _, _ in process.extract(word, _vocabulary(), scorer=fuzz.ratio, score_cutoff=80))


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word)


def _terms(text: str) -> frozenset[str]:
    return _words(_FILLER.sub("", text))


def _words(text: str) -> frozenset[str]:
    return frozenset(map(fold, re.findall(r"[^\W_]+", text)))


@cache
def _index() -> list[_Indexed]:
    found = [Found(topic, None) for topic in TABLE_TOPICS]
    found += [Found(topic, system) for system in systems().values() for topic in system.topics]
    return list(map(_indexed, found))


def _indexed(found: Found) -> _Indexed:
    topic = found.topic
    title = _words(" ".join([topic.id, topic.title, topic.setting or "", *topic.keywords]))
    return _Indexed(found, title, _words(topic.text), list(map(_terms, topic.keywords)))


@cache
def _vocabulary() -> list[str]:
    return sorted({word for entry in _index() for word in entry.title | entry.text})
