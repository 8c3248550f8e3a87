"""XML, JSON and YAML. Each is measured in a first pass that keeps nothing, and built only if it is within limits."""

import json
import re
from io import StringIO
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element

import yaml
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError, fromstring

from bot.fleets.formats.limits import CHARACTERS_AN_ITEM, Budget, past_limit
from bot.rules.core import Refusal

# A string that is never closed runs to the end, so that no quote is tried twice.
_JSON_MARKS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{},]', re.DOTALL)
# The base loader makes only strings, lists and mappings: no objects, and no ship called `No` turned into False.
_YAML_LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# YAML takes a no-break space for a letter, so one in an indent, or after a key or a dash, can move a value unnoticed.
_NO_BREAK = re.compile(r"(?m)^ *+(?:[\xa0\u202f][ \xa0\u202f]*+(?:-|\w++:)|(?:- ++)?(?:-|\w++:)[\xa0\u202f])")


def _damaged(kind: str, line: int, column: int, cause: str) -> Refusal:
    return Refusal(f"Line {line}, column {column}: This is not valid {kind} ({cause[:100]}). Export the file again.")


def _bad_space(line: int, what: str) -> Refusal:
    return Refusal(
        f"Line {line} has {what} where only ordinary spaces will do. Replace each, or export the file again."
    )


class _Gauge:
    """A parser's target that only measures."""

    def __init__(self, budget: Budget) -> None:
        self.budget, self.depth = budget, 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        self.budget.spend(depth=self.depth)

    def end(self, tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        """The parser calls this last."""


def check_xml(source: str | bytes, budget: Budget) -> None:
    # The parser builds all of an element's attributes before it reports any, so they are counted from outside.
    Budget().spend((source.count("=") if isinstance(source, str) else source.count(b"=")) // 2)
    parser = DefusedXMLParser(target=_Gauge(budget), forbid_dtd=True)
    try:
        parser.feed(source)
        parser.close()
    except DefusedXmlException:
        raise past_limit("That XML has a DOCTYPE or entities, which can expand without limit.") from None
    except ParseError as error:
        line, column = error.position
        raise _damaged("XML", line, column + 1, str(error).partition(":")[0]) from None
    except (LookupError, ValueError):  # how expat says that it lacks the declared encoding
        raise _damaged("XML", 1, 1, "its encoding is not one that I can read") from None


def read_xml(text: str) -> Element:
    check_xml(text, Budget())
    return fromstring(text, forbid_dtd=True)


def read_json(text: str) -> Any:
    """The document, with its numbers left as text."""
    budget, depth = Budget(), 0
    for mark in _JSON_MARKS.finditer(text):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        budget.spend(mark[0][0] != '"', depth)
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        if text[error.pos : error.pos + 1] in ("\xa0", "\u202f"):
            raise _bad_space(error.lineno, "a no-break space") from None
        raise _damaged("JSON", error.lineno, error.colno, error.msg) from None


def read_yaml(text: str) -> tuple[Any, ...]:
    """Each document in the file."""
    if found := _NO_BREAK.search(text):
        raise _bad_space(text.count("\n", 0, found.start()) + 1, "a no-break space")
    try:
        _measure_yaml(text)
        return tuple(item for item in yaml.load_all(text, _YAML_LOADER) if item)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
        stopped_at = next(islice(StringIO(text, newline=None), line - 1, None), "")
        if mark and "\t" in stopped_at[:column]:
            raise _bad_space(line, "a tab") from None
        raise _damaged("YAML", line, column, getattr(error, "problem", None) or "a control character") from None


def _measure_yaml(text: str) -> None:
    """Measure the file as if every alias were written out in full."""
    budget = Budget()
    anchors: dict[str | None, tuple[int, int]] = {}  # the size and height of each
    opened: list[tuple[str | None, int]] = []  # each open collection's anchor, and the items before it
    heights = [0]  # of the tallest thing so far in each open collection
    for event in yaml.parse(text, _YAML_LOADER):
        height = 0
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, budget.items))
            heights.append(0)
            budget.spend(depth=len(opened))
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, before), height = opened.pop(), heights.pop() + 1
            anchors[anchor] = (budget.items - before, height)
        elif isinstance(event, yaml.AliasEvent):
            size, height = anchors.get(event.anchor, (1, 0))
            budget.spend(size, len(opened) + height)
        elif isinstance(event, yaml.ScalarEvent):
            anchors[event.anchor] = (size := 1 + len(event.value) // CHARACTERS_AN_ITEM, 0)
            budget.spend(size)
        heights[-1] = max(heights[-1], height)
