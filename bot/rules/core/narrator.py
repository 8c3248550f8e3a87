"""Rolls dice and writes the ruling in the same breath, so that no die goes unshown."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.core.checks import Check, Checked, Modifier
from bot.rules.core.dice import Dice, Faces, NoDice
from bot.rules.core.ruling import Roll, Ruling, Section, Tone
from bot.rules.core.words import plural


class _OpenSection(NamedTuple):
    title: str
    lines: list[Roll | str]
    told: list[int]
    subject: str


class Narrator:
    """A ruling being written. It has no dice until the engine hands them over."""

    def __init__(self) -> None:
        self.dice: Dice = NoDice()
        self._headline = ""
        self._tone: Tone = "plain"
        self._sections: list[_OpenSection] = [_OpenSection("", [], [], "")]

    def headline(self, text: str, tone: Tone = "plain") -> None:
        """Say what happened, in one line. The last call wins."""
        self._headline, self._tone = text, tone

    @property
    def title(self) -> str:
        """The headline so far."""
        return self._headline

    @property
    def tone(self) -> Tone:
        return self._tone

    def section(self, title: str, subject: str = "") -> None:
        """Begin a stage of the ruling; an empty one is left out. `subject` says whose rolls it has."""
        self._sections.append(_OpenSection(title, [], [], subject))

    def say(self, line: Roll | str) -> None:
        """Add to the ruling. Where dice are rolled, a remark is left to Details."""
        self._sections[-1].lines.append(line)

    def tell(self, line: str) -> None:
        """Add a remark that the whole channel must see, such as what was stated or what to move."""
        _, lines, told, _ = self._sections[-1]
        told.append(len(lines))
        self.say(line)

    def unsay(self) -> None:
        """Drop every remark so far. It is for `Action.begin`, when no die has been rolled."""
        self._sections = [_OpenSection("", [], [], "")]

    def result(self, text: str) -> None:
        """Say what the roll just made means."""
        lines = self._sections[-1].lines
        if not lines or not isinstance(last := lines[-1], Roll):
            raise RuntimeError("result() must directly follow a roll")
        lines[-1] = last.but(result=text)

    def faces(self, label: str, count: int, sides: int = 6) -> Faces:
        """Roll dice that are read one by one, as on a table."""
        faces = self._draw(count, sides)
        self.say(Roll(label=label, faces=faces, sides=sides))
        return faces

    def total(self, label: str, count: int, modifiers: Iterable[Modifier] = (), sides: int = 6) -> int:
        """Roll dice and add them up, with the modifiers."""
        faces, applied = self._draw(count, sides), tuple(modifiers)
        total = sum(faces) + sum(modifier.amount for modifier in applied)
        self.say(Roll(label=label, faces=faces, sides=sides, modifiers=applied, total=total))
        return total

    def check(self, label: str, check: Check) -> Checked:
        """Roll a check."""
        faces = self._draw(check.count, 6)
        passed, bare = check.passes(faces), sum(faces)
        self.say(
            Roll(
                label=label,
                faces=faces,
                kind="under" if check.under else "over",
                modifiers=check.modifiers,
                total=bare if check.under else bare + check.bonus,
                need=check.on_dice if check.under else check.need,
                basis=check.basis,
                chance=float(check.chance),
                result="passed" if passed else "failed",
            )
        )
        return Checked(passed, check.on_dice - bare if check.under else bare - check.on_dice, faces)

    def pool(
        self, label: str, count: int, need: int, noun: str = "hit", basis: str = "", modifiers: Iterable[Modifier] = ()
    ) -> int:
        """Roll D6s and count those that show `need` or more. `basis` and `modifiers` only explain `need`."""
        if count <= 0:
            return 0
        faces = self._draw(count, 6)
        scored = sum(face >= need for face in faces)
        self.say(
            Roll(
                label=label,
                faces=faces,
                kind="each",
                modifiers=tuple(modifiers),
                total=scored,
                need=need,
                basis=basis,
                chance=min(max(7 - need, 0), 6) / 6,
                result=plural(scored, noun),
            )
        )
        return scored

    def written(self, otherwise: str) -> Ruling:
        """The ruling so far, headed `otherwise` if nothing has set a headline."""
        sections = tuple(
            Section(title=title, lines=tuple(lines), told=tuple(told), subject=subject)
            for title, lines, told, subject in self._sections
            if lines
        )
        return Ruling(headline=self._headline or otherwise, tone=self._tone, sections=sections)

    def _draw(self, count: int, sides: int) -> Faces:
        return self.dice.roll(count, sides) if count > 0 else ()
