"""The language of practice scripts: one step a line."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bot.reminders.durations import seconds_in
from bot.rules.core.names import tidy, unknown
from bot.text import decode

_SPOKEN = re.compile(r"(?P<user>[^\s>/\[][^>/\[]*?)\s*>\s*(?P<said>.*)")
_PRESS = re.compile(r"\[(?P<label>.+?)\](?:\s+(?P<form>\w[\w-]*:.*))?")
_OPTION = re.compile(r"(?:^|(?<=\s))([\w-]+):")
_MEANT_AS_OPTION = re.compile(r"[a-z][\w-]*:(?!\s|//|$)")
_LONGEST_WAIT = 3650 * 86_400


class ScriptError(Exception):
    """A step that cannot be sent, and why."""


@dataclass(frozen=True, slots=True)
class Command:
    """`ann> /ram rammer:Agrippa`. The text is all that follows the slash."""

    user: str
    text: str


@dataclass(frozen=True, slots=True)
class Press:
    """`ann> [Edit ships] target_hits:3`."""

    user: str
    label: str
    form: str = ""


@dataclass(frozen=True, slots=True)
class Load:
    """`dice 3 4 | 2`."""

    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Wait:
    """`wait 25h`."""

    seconds: float


@dataclass(frozen=True, slots=True)
class Games:
    """`games`, which asks the practice table for its choice of them."""


Line = Command | Press | Load | Wait
Files = Callable[[str], bytes]


def read(path: Path) -> str:
    """A script's text, as any editor or shell may have saved it."""
    return decode(path.read_bytes())[0]


def beside(path: Path) -> Files:
    """Reads the files that a script names, relative to that script."""
    return lambda name: (path.parent / name).read_bytes()


def lines(script: str) -> Iterator[tuple[int, str]]:
    """The lines that do something, each with its number."""
    return numbered(re.split(r"\r\n?|\n", script))


def numbered(raw_lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(raw_lines, 1):
        line = raw.strip()
        if line and not line.startswith("#") and not re.match(r"expect(\s|$)", line):
            yield number, line


def parse(line: str, user: str | None = None) -> Line | Games:
    """What a line asks for. `user` is who speaks if it names nobody."""
    word, *rest = line.split(maxsplit=1)
    if line == "games":
        return Games()
    if word == "dice":
        return Load(_faces("".join(rest)))
    if word == "wait":
        return Wait(_seconds("".join(rest)))
    if spoken := _SPOKEN.fullmatch(line):
        user, line = spoken["user"], spoken["said"]
    if user and line.startswith("/"):
        return Command(user, line[1:])
    if user and (press := _PRESS.fullmatch(line)):
        return Press(user, press["label"], press["form"] or "")
    raise ScriptError("A step looks like `ann> /roll dice:2d6`, `bob> [Brace]`, `dice 3 4` or `wait 25h`.")


def options(text: str, known: Collection[str], what: str = "option") -> dict[str, str]:
    r"""Split `rammer:Lord Solar distance:22` into names and values. In a value, `\:` is a plain colon."""
    marks = [mark for mark in _OPTION.finditer(text) if mark[1] in known or _MEANT_AS_OPTION.match(text, mark.start())]
    bounds = [*(mark.start() for mark in marks), len(text)]
    if stray := text[: bounds[0]].strip():
        raise ScriptError(f"“{tidy(stray)[:60]}” belongs to no {what}. Write each as name:value.")
    found: dict[str, str] = {}
    for mark, end in zip(marks, bounds[1:], strict=True):
        if mark[1] not in known:
            raise no_such(mark[1], known, what)
        if mark[1] in found:
            raise ScriptError(f"The {what} {mark[1]} is given twice.")
        found[mark[1]] = text[mark.end() : end].strip().replace("\\:", ":")
    return found


def no_such(typed: str, names: Collection[str], what: str) -> ScriptError:
    return ScriptError(unknown(typed, names, what).message)


def _faces(text: str) -> tuple[int, ...]:
    words = text.replace("|", " ").split()
    if not words or not all(re.fullmatch(r"[1-9][0-9]{0,8}", word) for word in words):
        raise ScriptError("`dice` takes faces from 1 up, such as `dice 3 4 | 6`.")
    return tuple(map(int, words))


def _seconds(text: str) -> float:
    if (seconds := seconds_in(text)) is None:
        raise ScriptError("`wait` takes a time, such as `wait 90m`, `wait 25h` or `wait 2 days`.")
    if seconds > _LONGEST_WAIT:
        raise ScriptError("`wait` moves the clock by ten years at most.")
    return float(seconds)
