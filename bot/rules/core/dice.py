"""Dice are handed to the rules, which never know where the faces come from."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Protocol

Faces = tuple[int, ...]


class Dice(Protocol):
    """A source of faces."""

    def roll(self, count: int, sides: int) -> Faces: ...


class NoDice:
    """Dice for where none may be rolled."""

    def __init__(self, complaint: Callable[[], Exception] = lambda: RuntimeError("no dice may be rolled here")) -> None:
        self._complaint = complaint

    def roll(self, count: int, sides: int) -> Faces:
        raise self._complaint()


class LoadedDice:
    """Shows the given faces in order, then turns to other dice. For tests and the practice table alone."""

    def __init__(self, faces: Iterable[int] = (), then: Dice | None = None) -> None:
        self.faces = faces if isinstance(faces, deque) else deque(faces)
        self._then = then or NoDice(lambda: LookupError("the loaded dice ran out"))

    def roll(self, count: int, sides: int) -> Faces:
        loaded = tuple(self.faces.popleft() for _ in range(min(count, len(self.faces))))
        if any(not 1 <= face <= sides for face in loaded):
            raise ValueError(f"a D{sides} cannot show all of {loaded}")
        return loaded if len(loaded) == count else loaded + self._then.roll(count - len(loaded), sides)
