"""A player's saved fleet: rows of text, as in a sheet, so that it loads and exports by the path that files take."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.core import AnySystem, Model, Player, fold, plural
from bot.rules.core.manifest import AnyManifest, Cells
from bot.rules.manifests import manifest_of
from bot.rules.registry import systems


class Sortie(NamedTuple):
    """A battle that wrote a row, and which of its units the row was."""

    battle: int
    unit: str


REFIT = Sortie(0, "")  # a change that no battle in the history made


class Fleet(Model):
    """`battle` is the name of the battle that it was last saved from. `sorties` has each row's history, by name."""

    name: str
    owner: Player
    system_key: str
    battle: str
    saved: float
    units: tuple[Cells, ...]
    sorties: dict[str, tuple[Sortie, ...]] = {}

    @property
    def key(self) -> tuple[int, str]:
        return self.owner.id, fold(self.name)

    @property
    def title(self) -> str:
        return f"{self.owner.name}'s {self.name}"

    @property
    def system(self) -> AnySystem:
        return systems()[self.system_key]

    @property
    def manifest(self) -> AnyManifest:
        return manifest_of(self.system)

    @property
    def summary(self) -> str:
        lost = sum("lost" in unit for unit in self.units)
        damaged = sum("lost" not in unit and bool(self.damage(unit)) for unit in self.units)
        counts = (plural(len(self.units) - lost, "unit"), damaged and f"{damaged} damaged", lost and f"{lost} lost")
        return ", ".join(count for count in counts if count)

    def damage(self, unit: Cells) -> Cells:
        return {column: unit[column] for column in self.manifest.of_role("damage") if column in unit}

    def condition(self, unit: Cells) -> str:
        if "lost" in unit:
            return "lost"
        return "; ".join(f"{name.replace('_', ' ')} {text}" for name, text in self.damage(unit).items()) or "undamaged"

    def lines(self) -> Iterator[str]:
        for unit in self.units:
            yield f"{unit['name']}: {unit.get('class') or unit.get('kind')} · {self.condition(unit)}"

    def history(self, row: str) -> tuple[Sortie, ...]:
        return self.sorties.get(row, ())

    def refitted(self, units: tuple[Cells, ...]) -> "Fleet":
        """The fleet with its rows changed between battles, which no earlier battle may then write over."""
        changed = (new["name"] for old, new in zip(self.units, units, strict=True) if old != new)
        return self.but(units=units, sorties=self.sorties | {row: (*self.history(row), REFIT) for row in changed})

    def fresh(self) -> "Fleet":
        """The fleet with no damage and no losses."""
        return self.but(units=tuple(map(self.mended, self.units)))

    def mended(self, unit: Cells) -> Cells:
        damage = self.damage(unit)
        return {column: text for column, text in unit.items() if column not in damage}
