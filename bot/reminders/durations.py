"""Lengths of time, as people type them: `90m`, `1h30`, `1,5 hours`, `two days and a half`."""

import re

from pytimeparse.timeparse import timeparse

from bot.rules.core import tidy

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: value for value, word in enumerate(_NUMBERS + _TEENS, 1)} | {
    word: 10 * tens for tens, word in enumerate(_TENS, 2)
}
_SPELT = re.compile(rf"\b(?:({'|'.join(_TENS)})[ -](?=(?:{'|'.join(_NUMBERS[:9])})\b))?({'|'.join(_VALUES)})\b")
_IDIOMS = {
    r"^(?:in|for|every) |(?<=[a-z])\.(?= |$)": "",
    r"(?<![0-9a-z])\.(?=[0-9])": "0.",
    r"^(?:a )?half[ -](?=hour|day)|\bhalf an? ": "0.5 ",
    r"\b([0-9]+) and a half\b": r"\1.5",
    r"\b([a-z]+) and a half\b": r"\1 0.5 \1",
    r"\b(?:an?|1) fortnight\b": "2 weeks",
    r"\ban? ": "1 ",
    r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9]))": ".",
    r"(?<=[0-9]h)([0-5][0-9])$": r"\1m",
}
_THOUSANDS = re.compile(r"[1-9]0?\.[0-9]{3} ?[ms]")  # 1.440 minutes is a day in much of Europe
_TERM = r"([0-9]{1,9}(?:\.[0-9]+)? ?[a-z]++)[ ,]*(?:and )?"


def seconds_in(typed: str) -> float | None:
    """The length in seconds, or None if it cannot be read."""
    text = _SPELT.sub(lambda spelt: str(_VALUES.get(spelt[1], 0) + _VALUES[spelt[2]]), tidy(typed).lower())
    for idiom, digits in _IDIOMS.items():
        text = re.sub(idiom, digits, text)
    if not re.fullmatch(f"(?:{_TERM})+", text) or _THOUSANDS.search(text):
        return None
    # Term by term, since pytimeparse takes units only in falling order, and reads 1:30 as ninety seconds.
    terms = [timeparse(term) for term in re.findall(_TERM, text)]
    return None if None in terms else sum(filter(None, terms))
