"""A ruling is data. Embeds, the log, the report and the terminal all draw from it.

All its text is plain: whoever shows it escapes it, so a name can never become markup.
"""

from typing import Literal

from bot.rules.core.checks import Modifier
from bot.rules.core.dice import Faces
from bot.rules.core.model import Model
from bot.rules.core.table_chart import AnyChart

Tone = Literal["plain", "success", "failure", "disaster"]


class Roll(Model):
    """Dice thrown together.

    `kind` says how they are read. `total`: added up with the modifiers. `over`: that total must reach `need`.
    `under`: the dice must total `need` or less. `each`: every die that shows `need` or more counts. For the last
    two, the modifiers are already in `need`. `chance` is that of passing or, for `each`, of one die counting.
    """

    label: str
    faces: Faces
    sides: int = 6
    kind: Literal["total", "over", "under", "each"] = "total"
    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    need: int | None = None
    basis: str = ""
    chance: float | None = None
    result: str = ""


class Section(Model):
    """One stage of a ruling: its rolls and remarks, in order.

    A short ruling keeps the rolls and the remarks whose places are in `told`, under the `subject` if there is one.
    """

    title: str = ""
    lines: tuple[Roll | str, ...] = ()
    told: tuple[int, ...] = ()
    subject: str = ""


class Change(Model):
    """A consequence, as before → after. `words` tell it; if empty, another change says it all."""

    subject: str
    field: str
    before: str
    after: str
    words: str | None = None

    def __str__(self) -> str:
        return f"{self.field.replace('_', ' ')} {self.before} → {self.after}" if self.words is None else self.words


class Ruling(Model):
    """What happened, why, and what came of it. `settings` are those that had a say in the result."""

    headline: str
    tone: Tone = "plain"
    sections: tuple[Section, ...] = ()
    changes: tuple[Change, ...] = ()
    settings: dict[str, str] = {}
    chart: AnyChart | None = None

    @classmethod
    def saying(cls, headline: str, *lines: str, tone: Tone = "plain") -> "Ruling":
        """A ruling that is only words."""
        return cls(headline=headline, tone=tone).adding("", *lines)

    def adding(self, title: str, *lines: Roll | str) -> "Ruling":
        """This ruling with one more section, unless that has no lines."""
        kept = tuple(line for line in lines if line)
        return (
            self.but(sections=(*self.sections, Section(title=title, lines=kept, told=tuple(range(len(kept))))))
            if kept
            else self
        )

    @property
    def rolls(self) -> list[Roll]:
        return [line for section in self.sections for line in section.lines if isinstance(line, Roll)]
