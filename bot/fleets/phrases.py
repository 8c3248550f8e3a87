"""Takes apart an item of a list that has a class among other things: `Agrippa - Lunar Class Cruiser x2 (Ld 8) 360`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.fleets.shipyard import Shipyard, names_a_hull

# Brackets and quotes hold one piece each. Elsewhere a piece runs to a dash, a slash, a colon, a plus or a comment.
_PIECE = re.compile(
    r"""[(\[](?P<bracketed>[^()\[\]]*)[)\]]|["“](?P<quoted>[^"”]+)["”]|"""
    r"""(?![-–—:=/] |[ :])(?P<plain>.+?)(?= *[(\["“]|: | [-–—=/] | [+#]|$)"""
)
_WORD = re.compile(r"[^ ]+?(?=[:,]? |$|[(\[])")
_NUMBER = re.compile(r" ?(?P<number>[xX×] ?[0-9]{1,9}|[0-9]{1,9}(?:\.0)?(?: ?[xX×](?! ?[0-9]))?)(?![^ ()\[\]:])")
_COUNT_BEFORE = re.compile(r"[0-9]{1,3} ?[xX×]? ")
_PIECES_TRIED, _WORDS_TRIED = 4, 10


@dataclass(frozen=True, slots=True)
class Piece:
    """Some of an item: `plain`, `bracketed` or `quoted` text, or a `number` or `count` that stands by the class.

    `written` has the text with its brackets and the separator before it. `place` counts the pieces of one side.
    """

    kind: str
    text: str
    written: str = ""
    place: int = 0


@dataclass(frozen=True, slots=True)
class Phrase:
    """The words that name a class, and what stands on either side. `run_on` follows them with no separator."""

    class_name: str
    before: tuple[Piece, ...]
    after: tuple[Piece, ...]
    run_on: Piece | None
    is_quoted: bool


def phrases(yard: Shipyard, item: str) -> list[Phrase]:
    """Each way to find a class in the item, the likeliest first: `Gothic - Mars` is a Mars, like `Agrippa - Mars`."""
    spans = [span for piece in islice(_PIECE.finditer(item), _PIECES_TRIED) if (span := _class_at(yard, item, piece))]
    found = (_phrase(item[:start], item[start:end], item[end:]) for start, end in reversed(spans))
    return sorted(found, key=lambda each: (each.is_quoted, not names_a_hull(each.class_name), bool(each.run_on)))


def _class_at(yard: Shipyard, item: str, piece: re.Match[str]) -> tuple[int, int] | None:
    """The longest run of words that starts this piece, after any count, and is a class."""
    first, last = piece.span(piece.lastgroup or 0)
    # A class's own name may hold brackets, so one that starts in plain text can run past the piece.
    words = _WORD.finditer(item, first, min(len(item) if piece["plain"] else last, first + 100))
    ends = [word.end() for word in islice(words, _WORDS_TRIED)]
    starts = (first, counted.end()) if (counted := _COUNT_BEFORE.match(item, first)) else (first,)
    spans = ((start, end) for start in starts for end in reversed(ends) if start < end)
    return next(
        (span for span in spans if item[span[1] - 1] not in "-–—:=,/" and yard.is_class(item[slice(*span)])), None
    )


def _phrase(before: str, name: str, rest: str) -> Phrase:
    runs_on, after, count = re.match(r" \w", rest), [], []
    if counted := re.search(rf"(?<![^ (\[]){_COUNT_BEFORE.pattern}$", before):
        before, count = before[: counted.start()], [Piece("count", counted[0].strip(" xX×"))]
    while found := _NUMBER.match(rest):
        digits, rest = found["number"].strip(" xX×"), rest[found.end() :]
        after.append(Piece("number" if digits == found["number"] else "count", digits))
    is_quoted = before.endswith(('"', "“"))
    if is_quoted or before.endswith(("(", "[")):  # whatever shared the class's brackets stays in brackets
        before, rest = before[:-1], "(" + (re.sub('["”]', ")", rest, count=1) if is_quoted else rest)
    after += _pieces(rest)
    return Phrase(name, tuple(_pieces(before)), (*count, *after), after[0] if runs_on and after else None, is_quoted)


def _pieces(text: str) -> Iterator[Piece]:
    end = 0
    for place, found in enumerate(_PIECE.finditer(text)):
        kind, written, end = found.lastgroup or "plain", text[end : found.end()], found.end()
        for part in re.split(r"[,;] ", found[kind]) if kind == "bracketed" else [found[kind]]:
            if part.strip(" ,;:.-–—=()[]"):
                yield Piece(kind, part.strip(" ,;"), written, place)
