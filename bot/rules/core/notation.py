"""Dice notation for `/roll`: `4d6+3`, `8d6>=5`, `3d6 8 or less`, `4d6kh3`, `2D+2`, `flux`, `d66`, then any comment."""

import re
from fractions import Fraction
from typing import Self

from bot.rules.core.checks import Modifier
from bot.rules.core.dice import Dice
from bot.rules.core.model import Model
from bot.rules.core.names import fold, tidy
from bot.rules.core.refusal import Refusal
from bot.rules.core.ruling import Roll, Ruling
from bot.rules.core.words import percent, plural

MAX_DICE = 1000
MAX_SIDES = 1000
_MOST_WORDS = 60  # ten terms and a target, with every sign set apart
_MAX_TOTALS = 400  # how wide a spread of totals is still quick to count exactly
_TERM = r"([-+])(?:([0-9]{0,9})d([0-9]{1,9})(?:k([hl]?)([0-9]{1,9}))?|([0-9]{1,6}))"
_WHOLE = re.compile(
    rf"(?P<terms>(?:{_TERM}){{1,10}})(?:[x×*](?P<times>[1-9][0-9]{{0,3}}))?"
    r"(?:(?P<way>each|total)?(?P<test>[<>]=?)(?P<need>-?[0-9]{1,6}))?"
)
_NEEDS = r"(?:,? (each|total))?,?(?: (?:need(?:s|ing)?|on|vs\.?))? ([0-9]{1,6})"
# Targets as rulings write them, and as symbols. They are rewritten while the spaces still tell 2D 8+ from 2d8.
_TARGETS = {
    rf"{_NEEDS}(?:\+| or (?:more|higher|better|over))$": r"\1>=\2",
    rf"{_NEEDS}(?:[-−]| or (?:less|lower|under|fewer))$": r"\1<=\2",
    r"(?:≥|=>)(?: ?([0-9]+)\+$)?|>= ?([0-9]+)\+$": r">=\1\2",
    "≤|=<": "<=",
}
_SHORTHANDS = {"flux": "1d6-1d6", "d%": "d100", r"(?<=[0-9])d(?![0-9])": "d6"}
_DIGITS = {66: 2, 666: 3}
# Without a #, words that look like more of the roll are refused, or they would be shown and yet not applied.
_MORE_ROLL = re.compile(
    r"^\W*[0-9]|^[^\w\"'“(]|^\w{1,2}[0-9]|[-+−<>≤≥*×/] ?[0-9]+\b(?<![a-z]-[0-9])|[0-9]\+|\b[0-9]*d[0-9]|\b[0-9]+d\b"
    r"|^(?:k[hl]?|d[hl]?|x|plus|minus|times|keep|drop|re-?roll|explod\w*|(?:dis)?adv(?:antage)?|twice|flux)\b"
    r"|\b(?:needs?|needing|vs\.?|or|on|under|over|above|below|least|most|against|beats?|target|tn|dc|ld|leadership"
    r"|dm|mod|modifier|add|subtract|plus|minus|less|times|by|min|max|best|worst|top|keep|drop):? ?[0-9]|[0-9] or\b"
    r"|^and [0-9]|\bx ?[0-9]|\b[1-6]s\b"
    r"|\b(?:highest|lowest|(?:dis)?advantage|halved|doubled|tripled|exploding|re-?roll(?:ing|s? \w+))\b",
    re.IGNORECASE,
)
_HELP = (
    "Try 4d6+3, 8d6>=5 (counts the dice that show 5 or more), 3d6<=8 (tests the total), 4d6kh3 or d3. "
    "Put a comment after a #, or in the reason option."
)


class Term(Model):
    """Some like dice, added or taken away. `keep` is how many count: the highest or, if negative, the lowest."""

    sign: int
    count: int
    sides: int
    keep: int | None = None

    def throw(self, dice: Dice) -> tuple[Roll, int]:
        """The roll as it is shown, and what it adds to the total."""
        digits = _DIGITS.get(self.sides, 1)
        sides = 6 if digits > 1 else self.sides
        values = faces = dice.roll(self.count * digits, sides)
        steps = []
        if digits > 1:
            values = tuple(int("".join(map(str, faces[at : at + digits]))) for at in range(0, len(faces), digits))
            steps.append(f"reads {' '.join(map(str, values))}")
        if self.keep:
            values = tuple(sorted(values, reverse=self.keep > 0)[: abs(self.keep)])
            steps.append(f"keeps {' '.join(map(str, values))} = {sum(values)}")
        roll = Roll(label=str(self), faces=faces, sides=sides, result=", ".join(steps))
        return roll if steps else roll.but(total=sum(faces)), self.sign * sum(values)

    def __str__(self) -> str:
        keep = "" if self.keep is None else f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        return f"{'−' if self.sign < 0 else ''}{self.count}d{self.sides}{keep}"


class Expression(Model):
    """A parsed roll. `need` is inclusive: a most if `under`, or else a least. `way` is `each` or `total`, if given."""

    text: str
    terms: tuple[Term, ...]
    bonus: int
    times: int
    need: int | None
    under: bool
    way: str
    comment: str

    @classmethod
    def parse(cls, typed: str) -> Self:
        text, found, comment = _split(typed)
        parts = re.findall(_TERM, found["terms"])
        terms = tuple(_term(*part[:5]) for part in parts if part[2])
        if not 1 <= sum(term.count * _DIGITS.get(term.sides, 1) for term in terms) <= MAX_DICE:
            raise Refusal(f"Roll from 1 to {MAX_DICE:,} dice at a time. {_HELP}", "T8")
        if found["times"] and len(parts) > 1:
            raise Refusal("It is unclear what is multiplied. Multiply only dice of one kind, as in 2d6x10.")
        test = found["test"] or ""
        parsed = cls(
            text=re.sub("each|total", r" \g<0> ", text),
            terms=terms,
            bonus=sum(int(part[0] + part[5]) for part in parts if part[5]),
            times=int(found["times"] or 1),
            need=int(found["need"]) + {">": 1, "<": -1}.get(test, 0) if test else None,
            under=test.startswith("<"),
            way=found["way"] or "",
            comment=comment,
        )
        if parsed.way == "each" and not parsed._plain:
            raise Refusal("I can count only plain dice of one kind, as in 8d6 each 5+. Roll each kind by itself.")
        return parsed

    def roll(self, dice: Dice, reason: str | None) -> Ruling:
        rolls, values = zip(*(term.throw(dice) for term in self.terms), strict=True)
        total = self.times * sum(values) + self.bonus
        outcome, lines = self._pool(rolls[0]) if self._is_pool else self._sum(rolls, total)
        if self._reads_two_ways:
            summed, counted = f"total {total}, {self._verdict(total)}", self._pool(rolls[0])[0]
            outcome = f"{counted}, or {summed}" if self._is_pool else f"{summed}, or {counted}"
            other = f"Added up instead: {summed}." if self._is_pool else f"Die by die instead: {counted}."
            lines.append(f"{other} For one answer, put each or total before the target.")
        title = ", ".join(filter(None, (reason, self.comment))) or self.text
        return Ruling(headline=f"{title}: {outcome}").adding("", *lines)

    @property
    def _plain(self) -> bool:
        term, *others = self.terms
        return not others and term.keep is None and term.sign > 0 and term.sides not in _DIGITS and self.times == 1

    @property
    def _is_pool(self) -> bool:
        """Wargamers count dice against a number that one die can show; anything else is first a test of the total."""
        if self.way or self.need is None:
            return self.way == "each"
        return self._plain and not self.under and not self.bonus and self.need <= self.terms[0].sides

    @property
    def _reads_two_ways(self) -> bool:
        """Whether the target could as well be for each die as for the total."""
        count, sides = self.terms[0].count, self.terms[0].sides
        if self.way or self.need is None or not self._plain or count == 1:
            return False
        if self.under:
            return 1 <= self.need - self.bonus < sides
        cannot_fail = self._passes(count + self.bonus)
        if self._is_pool:
            return not cannot_fail
        return self.need - self.bonus <= sides and (self.need <= sides or cannot_fail)

    def _passes(self, score: int) -> bool:
        return self.need is not None and (score <= self.need if self.under else score >= self.need)

    def _verdict(self, total: int) -> str:
        return "" if self.need is None else "passed" if self._passes(total) else "failed"

    def _pool(self, roll: Roll) -> tuple[str, list[Roll | str]]:
        """The dice that succeed, each with the modifier."""
        scored = sum(self._passes(face + self.bonus) for face in roll.faces)
        chance = sum(self._passes(face + self.bonus) for face in range(1, roll.sides + 1)) / roll.sides
        result, need = plural(scored, "success", "successes"), (self.need or 0) - self.bonus
        roll = roll.but(label=self.text, kind="each", total=scored, result=result)
        average = f"The average is {chance * len(roll.faces):.1f}."
        if self.under:  # a Roll can say only that each die needs a number or more
            return result, [roll, f"Each needs {need} or less, {percent(chance)} chance. {average}"]
        return result, [roll.but(need=max(need, 1), chance=chance, modifiers=self._modifiers), average]

    def _sum(self, rolls: tuple[Roll, ...], total: int) -> tuple[str, list[Roll | str]]:
        verdict = self._verdict(total)
        lines: list[Roll | str] = list(rolls)
        if self._plain:
            lines = [self._whole(rolls[0], total, verdict)]
        elif len(lines) > 1 or self.bonus or self.times > 1 or verdict:
            lines.append(f"{self.text} comes to {total}{f': {verdict}' if verdict else ''}.")
        return f"{total}, {verdict}" if verdict else str(total), lines

    @property
    def _modifiers(self) -> tuple[Modifier, ...]:
        return (Modifier(self.bonus, ""),) if self.bonus else ()

    def _whole(self, roll: Roll, total: int, verdict: str) -> Roll:
        roll = roll.but(label=self.text, total=total, modifiers=self._modifiers)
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


def _split(typed: str) -> tuple[str, re.Match[str], str]:
    """The roll in its usual notation, its parts, and the comment that follows it."""
    before, _, marked = tidy(typed).partition("#")
    words = before.split()
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        text, rest = _usual(" ".join(words[:count]).rstrip(",:")), " ".join(words[count:])
        if found := _WHOLE.fullmatch(text if text.startswith(("+", "-")) else f"+{text}"):
            if _MORE_ROLL.search(rest := re.sub(r"^[-–—] (?=[^\W0-9])", "", rest)):
                raise Refusal(f"I cannot read “{rest[:60]}” as part of the roll. {_HELP}")
            return text, found, tidy(f"{rest} {marked}")
    raise Refusal(f"I cannot read “{typed[:60]}” as dice. {_HELP}")


def _usual(typed: str) -> str:
    text = typed.lower()
    for written, usual in _TARGETS.items():
        text = re.sub(written, usual, text)
    if re.search(r"\d\s+\d|[⁰¹²³⁴-⁹]", text):
        return ""  # once folded, 2d6 3 and 2d6³ would be 2d63
    text = fold(text)
    for short, usual in _SHORTHANDS.items():
        text = re.sub(short, usual, text)
    return text


def _term(sign: str, count: str, sides: str, which: str, keep: str) -> Term:
    dice = int(count or 1)
    if not dice or not 2 <= int(sides) <= MAX_SIDES:
        raise Refusal(f"Roll at least one die, of 2 to {MAX_SIDES:,} sides. {_HELP}", "T8")
    if keep and not 1 <= int(keep) <= dice:
        raise Refusal(
            f"You can keep from 1 to {dice} of {plural(dice, 'die', 'dice')}. Change the number after k{which}."
        )
    kept = int(keep) * (-1 if which == "l" else 1) if keep else None
    return Term(sign=int(f"{sign}1"), count=dice, sides=int(sides), keep=kept)
