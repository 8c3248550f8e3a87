"""Dice notation for `/roll`: `4d6+3`, `8d6>=5`, `3d6<=8`, `4d6kh3`, `d3`."""

import re
from fractions import Fraction
from typing import Self

from bot.rules.core.checks import Modifier
from bot.rules.core.dice import Dice, Faces
from bot.rules.core.model import Model
from bot.rules.core.names import fold
from bot.rules.core.refusal import Refusal
from bot.rules.core.ruling import Roll, Ruling
from bot.rules.core.words import plural

MAX_DICE = 1000
MAX_SIDES = 1000
_MAX_TOTALS = 400  # how wide a spread of totals is still quick to count exactly
_TERM = r"([-+])(?:([0-9]{0,9})d([0-9]{1,9})(?:k([hl])([0-9]{1,9}))?|([0-9]{1,6}))"
_WHOLE = re.compile(rf"(?P<terms>(?:{_TERM}){{1,10}})(?:(?P<test>[<>]=?)(?P<need>[0-9]{{1,6}}))?")
_HELP = "Try 4d6+3, 8d6>=5 (counts the dice that show 5 or more), 3d6<=8 (tests the total), 4d6kh3 or d3."


class Term(Model):
    """Some like dice, added or taken away. `keep` is how many count: the highest or, if negative, the lowest."""

    sign: int
    count: int
    sides: int
    keep: int | None = None

    def kept(self, faces: Faces) -> Faces:
        return faces if self.keep is None else tuple(sorted(faces, reverse=self.keep > 0)[: abs(self.keep)])

    def __str__(self) -> str:
        keep = "" if self.keep is None else f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        return f"{'−' if self.sign < 0 else ''}{self.count}d{self.sides}{keep}"


class Expression(Model):
    """A parsed roll. `need` is inclusive: a most if `under`, or else a least."""

    text: str
    terms: tuple[Term, ...]
    bonus: int
    need: int | None
    under: bool

    @classmethod
    def parse(cls, typed: str) -> Self:
        text = fold(typed.replace("≥", ">=").replace("≤", "<="))
        if re.search(r"\d\s+\d", typed) or not (
            found := _WHOLE.fullmatch(text if text.startswith(("+", "-")) else f"+{text}")
        ):
            raise Refusal(f"I cannot read “{typed[:60]}” as dice. {_HELP}")
        parts = re.findall(_TERM, found["terms"])
        terms = tuple(_term(*part[:5]) for part in parts if part[2])
        if not 1 <= sum(term.count for term in terms) <= MAX_DICE:
            raise Refusal(f"Roll from 1 to {MAX_DICE:,} dice at a time. {_HELP}", "T8")
        test = found["test"] or ""
        need = int(found["need"]) + {">": 1, "<": -1}.get(test, 0) if test else None
        bonus = sum(int(part[0] + part[5]) for part in parts if part[5])
        return cls(text=text, terms=terms, bonus=bonus, need=need, under=test.startswith("<"))

    def roll(self, dice: Dice, reason: str | None) -> Ruling:
        thrown = [(term, dice.roll(term.count, term.sides)) for term in self.terms]
        outcome, lines = self._pool(*thrown[0]) if self._is_pool else self._sum(thrown)
        return Ruling(headline=f"{reason or self.text}: {outcome}").adding("", *lines)

    @property
    def _plain(self) -> bool:
        return len(self.terms) == 1 and self.terms[0].keep is None and self.terms[0].sign > 0

    @property
    def _is_pool(self) -> bool:
        """Wargamers count dice against a number that one die can show; anything else is a test of the total."""
        counted = self.need is not None and not self.under and self.need <= self.terms[0].sides
        return counted and self._plain and not self.bonus

    def _pool(self, term: Term, faces: Faces) -> tuple[str, list[Roll | str]]:
        need = max(self.need or 1, 1)
        scored, chance = sum(face >= need for face in faces), (term.sides - need + 1) / term.sides
        result = plural(scored, "success", "successes")
        roll = Roll(label=self.text, faces=faces, sides=term.sides, kind="each", total=scored, need=need, chance=chance)
        return result, [roll.but(result=result), f"The average is {chance * term.count:.1f}."]

    def _sum(self, thrown: list[tuple[Term, Faces]]) -> tuple[str, list[Roll | str]]:
        total = self.bonus + sum(term.sign * sum(term.kept(faces)) for term, faces in thrown)
        passed = self.need is not None and (total <= self.need if self.under else total >= self.need)
        verdict = "" if self.need is None else "passed" if passed else "failed"
        lines: list[Roll | str] = [_shown(term, faces) for term, faces in thrown]
        if self._plain:
            lines = [self._whole(_shown(*thrown[0]), total, verdict)]
        elif len(lines) > 1 or self.bonus or verdict:
            lines.append(f"{self.text} comes to {total}{f': {verdict}' if verdict else ''}.")
        return f"{total}, {verdict}" if verdict else str(total), lines

    def _whole(self, roll: Roll, total: int, verdict: str) -> Roll:
        roll = roll.but(label=self.text, total=total, modifiers=(Modifier(self.bonus, ""),) if self.bonus else ())
        if self.need is None:
            return roll
        roll = roll.but(kind="over", need=self.need, chance=self._chance(self.need - self.bonus), result=verdict)
        if not self.under:
            return roll
        moved = (Modifier(-self.bonus, f"for the {self.bonus:+} on the roll"),) if self.bonus else ()
        return roll.but(kind="under", total=total - self.bonus, need=self.need - self.bonus, modifiers=moved)

    def _chance(self, need: int) -> float | None:
        count, sides = self.terms[0].count, self.terms[0].sides
        if count * sides > _MAX_TOTALS:
            return None
        ways = [1]  # by total
        for _ in range(count):
            ways = [sum(ways[max(total - sides, 0) : total]) for total in range(len(ways) + sides)]
        passing = ways[: max(need + 1, 0)] if self.under else ways[max(need, 0) :]
        return float(Fraction(sum(passing), sides**count))


def _term(sign: str, count: str, sides: str, which: str, keep: str) -> Term:
    dice = int(count or 1)
    if not dice or not 2 <= int(sides) <= MAX_SIDES:
        raise Refusal(f"Roll at least one die, of 2 to {MAX_SIDES:,} sides. {_HELP}", "T8")
    if keep and not 1 <= int(keep) <= dice:
        raise Refusal(
            f"You can keep from 1 to {dice} of {plural(dice, 'die', 'dice')}. Change the number after k{which}."
        )
    kept = int(keep) * (1 if which == "h" else -1) if keep else None
    return Term(sign=int(f"{sign}1"), count=dice, sides=int(sides), keep=kept)


def _shown(term: Term, faces: Faces) -> Roll:
    kept = term.kept(faces)
    if term.keep is None:
        return Roll(label=str(term), faces=faces, sides=term.sides, total=sum(faces))
    result = f"keeps {' '.join(map(str, kept))} = {sum(kept)}"
    return Roll(label=str(term), faces=faces, sides=term.sides, result=result)
