"""Printed stats, and the classes that come with the bot."""

from typing import Literal

from pydantic import Field, field_validator

from bot.rules.acta.traits import ship_traits
from bot.rules.acta.weapons import Weapon, told_apart
from bot.rules.core import Model, Refusal, UnitClass, fold, load_classes, whole

Kind = Literal["ship", "station", "flight"]
MAX_TRACK = 2000
CREW_QUALITIES = {"civilian": 2, "green": 3, "regular": 4, "military-grade": 4, "veteran": 5, "elite": 6}


class Track(Model):
    """Damage or Crew: what a ship starts with, and the threshold at which it is crippled or short-handed.

    Only stations have the `heavy` threshold, which comes first.
    """

    start: int = Field(ge=1, le=MAX_TRACK)
    threshold: int = Field(default=0, ge=0)
    heavy: int | None = None

    def __str__(self) -> str:
        return "/".join(str(part) for part in (self.start, self.heavy, self.threshold) if part is not None)


class CraftClass(UnitClass):
    """A ship, station or flight as printed. Flights have no tracks, and stations and living ships no Crew."""

    kind: Kind = "ship"
    hull: int = Field(ge=1, le=6)
    damage: Track | None = None
    crew: Track | None = None
    cq: int = 4
    speed: int = 0
    turns: str = ""
    troops: int = 0
    dogfight: int = 0
    carries: str = ""
    points: int | None = None
    skin_dancer: bool = False
    traits: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()

    @field_validator("traits")
    @classmethod
    def _usual_spelling(cls, traits: tuple[str, ...]) -> tuple[str, ...]:
        return ship_traits(",".join(traits), keep_unknown=True)

    @field_validator("weapons")
    @classmethod
    def _told_apart(cls, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        return told_apart(weapons)


CLASSES = load_classes("acta", CraftClass)


def read_track(typed: str, before: Track | None = None) -> Track | None:
    """Read `48/10`, a station's `75/40/20`, or `none`. A bare `48` keeps the old threshold, or else takes a quarter."""
    if fold(typed) in {"none", "-", "0", "0/0"}:
        return None
    first, *rest = typed.split("/")
    start = whole(1, MAX_TRACK).read(first)
    thresholds = [whole(0, start - 1).read(part) for part in rest]
    if len(thresholds) > 2 or thresholds != sorted(thresholds, reverse=True):
        raise Refusal(f"“{typed[:40]}” will not do. Type the starting score and then its threshold, such as 48/10.")
    if not thresholds:
        thresholds = [before.threshold if before and before.threshold < start else start // 4]
    return Track(start=start, threshold=thresholds[-1], heavy=thresholds[0] if len(thresholds) == 2 else None)


def read_cq(typed: str) -> int:
    """Crew Quality as a number, or as a grade such as `Veteran`."""
    return CREW_QUALITIES.get(fold(typed)) or int(whole(1, 7).read(typed))


def read_turns(typed: str) -> str:
    """Read `2/45` or `SM`."""
    if (text := fold(typed).rstrip("°o")) == "sm":
        return "SM"
    count, slash, angle = text.partition("/")
    if not slash:
        raise Refusal(f"“{typed[:40]}” will not do. Type the number of turns and their angle, such as 2/45, or SM.")
    return f"{whole(0, 9).read(count)}/{whole(0, 360).read(angle)}"
