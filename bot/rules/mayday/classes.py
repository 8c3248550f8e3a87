"""Ship classes, and the Quick Ship Profiles that stand in for them."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from bot.rules.core import Refusal, UnitClass, fold, load_classes

Config = Literal["C", "B", "P", "U", "S", "A", "L"]
CONFIGS: dict[Config, str] = {
    "L": "lifting body",
    "A": "airframe",
    "S": "streamlined",
    "U": "unstreamlined",
    "P": "planetoid",
    "B": "braced",
    "C": "cluster",
}
EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
MAX_G, MAX_JUMP, MAX_ARMOUR, MAX_TONS = 15, 9, 30, 10_000_000
SMALL_CRAFT, SHIP, BIG_SHIP = 6, 7, 8
_QSP = re.compile(r"([A-Z][A-Z0-9]{0,2})-?([1-9A-HJ-NP-Z])([CBPUSAL])([0-9])([0-9])")


class ShipClass(UnitClass):
    """All that the rules need to know of a design. `armour` is in layers, and `jump` is the drive's rating."""

    qsp: str = ""
    tons: Annotated[int, Field(ge=1, le=MAX_TONS)]
    config: Config
    g: Annotated[int, Field(ge=0, le=MAX_G)]
    jump: Annotated[int, Field(ge=0, le=MAX_JUMP)] = 0
    armour: Annotated[int, Field(ge=1, le=MAX_ARMOUR)] = 1
    beams: bool = True
    missiles: bool = False
    escort: bool = False

    @classmethod
    def from_qsp(cls, typed: str) -> Self:
        """The ship that a bare QSP stands for: one layer of armour, beams and no missiles."""
        hull = read_qsp(typed)
        return cls(name=hull["qsp"], **hull)

    @property
    def size(self) -> int:
        return SMALL_CRAFT if self.tons < 100 else SHIP if self.tons < 2500 else BIG_SHIP

    @property
    def small(self) -> bool:
        return self.size == SMALL_CRAFT

    @property
    def armed(self) -> bool:
        return self.beams or self.missiles

    @property
    def jumps(self) -> bool:
        return self.jump > 0 and not self.small


def read_qsp(typed: str) -> dict[str, Any]:
    """The fields of `ShipClass` that a QSP such as `A2-BS12` gives."""
    if not (found := _QSP.fullmatch(fold(typed).upper())):
        raise Refusal(
            f"“{typed[:40]}” is not a QSP. Type the mission, a hyphen, then hull size, configuration "
            "(C, B, P, U, S, A or L), G and jump, such as A2-BS12.",
            "MD2",
        )
    mission, hull, config, g, jump = found.groups()
    digit = EHEX.index(hull)
    return {
        "qsp": f"{mission}-{hull}{config}{g}{jump}",
        "tons": digit * 10 if digit < 10 else (digit - 9) * 100,
        "config": config,
        "g": int(g),
        "jump": int(jump),
        "escort": is_escort_mission(mission),
    }


def is_escort_mission(mission: str) -> bool:
    return mission.startswith("E") or mission == "VE"


CLASSES = load_classes("mayday", ShipClass)
