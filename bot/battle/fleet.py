"""A player's saved fleet: rows of text, as in a sheet, so that it loads and exports by the path that files take."""

from collections.abc import Iterator

from bot.rules.core import AnySystem, Model, Player, plural
from bot.rules.core.manifest import AnyManifest, Cells
from bot.rules.manifests import manifest_of
from bot.rules.registry import systems


class Fleet(Model):
    """`battle` is the name of the battle that it was saved from."""

    name: str
    owner: Player
    system_key: str
    battle: str
    saved: float
    units: tuple[Cells, ...]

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

    def fresh(self) -> "Fleet":
        """The fleet with no damage and no losses."""
        return self.but(units=tuple(map(self.mended, self.units)))

    def mended(self, unit: Cells) -> Cells:
        damage = self.damage(unit)
        return {column: text for column, text in unit.items() if column not in damage}
