"""Names as people type them: case, accents, curly quotes and spacing never matter."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import TypeVar

from bot.rules.core.refusal import Refusal
from bot.rules.core.words import listed

T = TypeVar("T")
W = TypeVar("W", bound=str)
MAX_NAME = 40
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ`´′", "'")
    | dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}  # letters that Unicode does not decompose
)
COLOUR_CODE = re.compile(r"\x1b(?:\[[0-9;:?]*[A-Za-z]|\(B)")  # as in text copied from a terminal
_UNSEEN = frozenset({"Cc", "Cf", "Cs"})
_IGNORABLE = frozenset({0x2065, *range(0xFFF0, 0xFFF9), *range(0xE0000, 0xE1000)})  # unassigned, and drawn as nothing
# Letters and symbols that draw as a gap, and Unicode's noncharacters, some of which no XML file can hold.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"), " ") | dict.fromkeys(
    (*range(0xFDD0, 0xFDF0), *range(0xFFFE, 0x110000, 0x10000), *range(0xFFFF, 0x110000, 0x10000)), ""
)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    letters = unicodedata.normalize("NFKD", name.translate(_PLAIN)).casefold().translate(_PLAIN).translate(_BLANKS)
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) not in {"Mn", *_UNSEEN})


def tidy(text: str) -> str:
    """Text on one line, with single spaces and no invisible control characters or colour codes."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = COLOUR_CODE.sub("", text)
    seen = "".join(c for c in text if c.isspace() or c == "\N{ZWJ}" or unicodedata.category(c) not in _UNSEEN)
    return unicodedata.normalize("NFC", " ".join(seen.translate(_BLANKS).split()))


def valid_name(typed: str) -> str:
    name = tidy(typed)
    if all(unicodedata.category(c) == "Me" or ord(c) in _IGNORABLE for c in fold(name)):
        raise Refusal("That name is blank. Type a name with at least one letter or digit.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name can have {MAX_NAME} characters, and that one has {len(name)}. Shorten it.")
    return name


def numbered(stem: str, taken: Container[str], first: int = 1) -> str:
    """The stem with the lowest number that is free. `taken` holds folded names."""
    names = (f"{stem[: MAX_NAME - 4].strip()} {number}" for number in count(first))
    return next(name for name in names if fold(name) not in taken)


def near(typed: str, names: Iterable[str], most: int = 8) -> list[str]:
    """The names that contain what was typed or, failing that, look like it."""
    key, choices = fold(typed), list(names)
    if containing := [name for name in choices if key in fold(name)]:
        return containing[:most]
    from rapidfuzz import fuzz, process  # only a misspelling needs it

    alike = process.extract(typed, choices, scorer=fuzz.WRatio, processor=fold, limit=most, score_cutoff=65)
    return [name for name, _, _ in alike]


def unknown(typed: str, names: Iterable[str], what: str) -> Refusal:
    """The refusal for a name that matches nothing exactly. The bot never guesses; it lists the candidates."""
    choices = list(names)
    if candidates := near(typed, choices):
        advice = f"Did you mean {listed(candidates, 'or')}?"
    elif len(choices) > 12:
        advice = f"Choose one from the list as you type, such as {listed(choices[:4], 'or')}."
    else:
        advice = f"Choose {listed(choices, 'or')}." if choices else "There are none yet."
    return Refusal(f"There is no {what} called “{tidy(typed)[:60]}”. {advice}")


def pick(typed: str, options: Mapping[str, T], what: str) -> T:
    """The option with that name, or a refusal that lists the candidates."""
    key = fold(typed)
    for name, option in options.items():
        if fold(name) == key:
            return option
    raise unknown(typed, options, what)


def spelt(typed: str, words: Iterable[W], what: str) -> W:
    """The one of these words that was typed, in its own spelling, or a refusal that lists the candidates."""
    return pick(typed, {word: word for word in words}, what)


def items(typed: str) -> list[str]:
    """The parts of a list typed with commas or semicolons. `none` is an empty list."""
    return [item for part in re.split(r"[,;]", typed) if fold(item := tidy(part)) not in {"", "-", "none"}]


def matching(typed: str, things: Iterable[T], name: Callable[[T], str]) -> Iterator[T]:
    """Those whose name starts with what was typed, an exact match first; then those that merely contain it."""
    if not (key := fold(typed)):
        return iter(things)
    found = [
        (folded != key, not folded.startswith(key), thing) for thing in things if key in (folded := fold(name(thing)))
    ]
    return (thing for _, _, thing in sorted(found, key=lambda match: match[:2]))
