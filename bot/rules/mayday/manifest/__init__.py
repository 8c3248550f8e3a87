"""Mayday's fleet sheets."""

import re
from functools import partial
from math import ceil
from typing import Any

from bot.rules.core import YES_NO, Action, Hex, fold, pick, shown, whole
from bot.rules.core.documents import Document, Row
from bot.rules.core.manifest import AT, CLASS, COUNT, LOST, NAME, Arrival, Cells, Column, Manifest
from bot.rules.mayday.classes import CONFIGS, EHEX, MAX_ARMOUR, MAX_G, MAX_JUMP, MAX_TONS, ShipClass, read_qsp
from bot.rules.mayday.crew import MAX_SKILL, ROLES, STAND_IN_CHARACTERISTIC, Hand, Role, read_hand
from bot.rules.mayday.manifest.shipyard import shipyard_rows
from bot.rules.mayday.muster import AddShip
from bot.rules.mayday.space import place, read_place, read_vector
from bot.rules.mayday.units import Extra, MaydayGame, MaydayPlay, Piece, Ship, ship_by_id

_APART = 8  # the longest shot
_HULL = ("tons", "config", "g")
_PARTS = {"maneuver_works": "maneuver", "jump_works": "jump", "weapons_work": "weapons"}
TONS_A_POINT = 10
_LIKE_A_QSP = re.compile(r"[a-z][a-z0-9]{0,2}-[a-z0-9]{2,12}[0-9]{2}")
_CONFIG_NAMES = {letter: letter for letter in CONFIGS} | {name: letter for letter, name in CONFIGS.items()}


def _tons(typed: str) -> Any:
    digits = re.sub(r"(?<=[0-9])[,.'](?=[0-9]{3}(?![0-9]))|d?t(ons)?$", "", fold(typed))  # 1,000 dt
    return whole(1, MAX_TONS).read(digits)


_READERS = {
    "tons": _tons,
    "config": lambda typed: pick(typed, _CONFIG_NAMES, "configuration"),
    "g": lambda typed: whole(0, MAX_G).read(fold(typed).removesuffix("g")),
    "jump": lambda typed: whole(0, MAX_JUMP).read(re.sub("^j-?|^-$", "", fold(typed)) or "0"),
    "armour": whole(1, MAX_ARMOUR).read,
    **dict.fromkeys(("beams", "missiles", "escort"), lambda typed: typed != "-" and YES_NO.read(typed)),
}


class AddRefitted(AddShip, tag="mayday.add-refitted"):
    """Add a ship whose whole `design` comes from a sheet, and may differ from its class, which is `printed`."""

    printed: ShipClass | None = None

    def begin(self, play: MaydayPlay) -> None:
        super().begin(play)
        if self.printed != self.design:
            play.change(ship_by_id(play.game, play.game.last_id), printed=self.printed)


class MaydayManifest(Manifest[ShipClass]):
    """Ships and small craft as rows."""

    columns = (
        NAME,
        CLASS,
        COUNT,
        AT,
        Column("velocity", "Its velocity at the start.", "vector, vel", "unit"),
        Column(
            "qsp",
            "Such as A2-BS12. It gives tons, config, g and jump.",
            "quick ship profile, profile",
            pattern="(?i:[a-z][a-z0-9]{0,2}-[1-9a-z][cbpusal][0-9]{2})",
        ),
        Column("tons", "Its displacement.", "tonnage, dt, dtons, displacement"),
        Column("config", "C, B, P, U, S, A or L.", "configuration"),
        Column("g", "Its thrust.", "thrust, accel, acceleration, maneuver, manoeuvre"),
        Column("jump", "Its jump rating.", "j, jump rating"),
        Column("armour", "In layers.", "layers, armour layers"),
        Column("beams", "yes or no.", "beam"),
        Column("missiles", "yes or no.", "missile"),
        Column("escort", "yes if it can screen."),
        *(Column(role, "A target number, or a UPP with skills.", role="unit") for role in ROLES),
        Column("tactics", "Fleet Tactics.", "fleet tactics", "unit"),
        Column("carrier", "The ship that carries a small craft.", "aboard", "unit", verbatim=True),
        Column("config_now", "If its configuration has degraded.", "", "damage", "config"),
        Column("decompressed", "yes or no.", "", "damage", "decompressed"),
        *(Column(name, "no if it is disabled.", "", "damage", part) for name, part in _PARTS.items()),
        LOST,
    )
    examples = (
        {"name": "Beowulf", "class": "Free Trader", "pilot": "11"},
        {"name": "Wasp", "class": "Fighter", "count": "2", "carrier": "Beowulf"},
        {"name": "Harrier", "qsp": "EP-DA43", "armour": "2", "beams": "yes", "missiles": "yes"},
    )
    pasted = "2x Scout\nMarava, A2-BS12\nHarrier, Corsair, gunner 11"
    formats = ("a shipyard's .yml or .acs design",)
    identifying = frozenset({"name", "class", "qsp"})
    carrier_column = "carrier"

    def worth(self, row: Row, base: ShipClass | None) -> int:
        return ceil(self.unit_class(row, base, row["class"]).tons / TONS_A_POINT)

    def rows(self, document: Document, notes: list[str]) -> list[Row] | None:
        return shipyard_rows(document, notes)

    def stands_for_class(self, typed: str) -> bool:
        return bool(_LIKE_A_QSP.fullmatch(fold(typed)))

    def arranged(self, rows: list[Row], arrival: Arrival) -> list[Row]:
        """Carriers come before their craft."""
        return sorted(rows, key=lambda row: bool(row["carrier"]))

    def lacks(self, row: Row) -> list[str]:
        whole_hull = all(row[stat] for stat in _HULL)
        return [] if self._qsp_column(row) or whole_hull else ["qsp"]

    def _qsp_column(self, row: Row) -> str | None:
        if fold(row["qsp"]) not in {"", "none", "-"}:
            return "qsp"
        return "class" if self.stands_for_class(row["class"]) else None

    def unit_class(self, row: Row, base: ShipClass | None, name: str) -> ShipClass:
        column = self._qsp_column(row)
        hull = row.need(column, read_qsp) if column and not (base and column == "class") else {}
        if base and hull.get("qsp") == base.qsp:
            hull = {}  # the class knows better: a gravitic drive shows no G
        stats = hull | row.values(_READERS)
        if base:
            return base.but(name=name, **stats)
        defaults = {"armour": "One layer of armour", "beams": "Beams", "missiles": "No missiles"}
        row.assumed += [words for stat, words in defaults.items() if stat not in stats]
        return ShipClass(name=name or stats.get("qsp", "Custom"), **stats)

    def class_cells(self, stats: ShipClass) -> Cells:
        return {stat: shown(getattr(stats, stat)) for stat in ("qsp", *_READERS)}

    def add(self, row: Row, base: ShipClass | None, arrival: Arrival) -> Action:
        game = MaydayGame(sides=(), settings={}, extra=Extra(), map=arrival.map)
        row.read("at", partial(read_place, game))
        row.read("velocity", partial(read_vector, game))
        row.values({role: partial(read_hand, role=role) for role in ROLES})
        at = row["at"] or arrival.at or place(game, Hex.at(1 + _APART * arrival.order, 1))
        if not (row["at"] or arrival.at or row["carrier"]):
            row.assumed.append(f"At {at}, until /unit set moves it")
        if not all(row[role] for role in ROLES):
            row.assumed.append(f"Crew that is not given has a target of {Hand().target}")
        return AddRefitted.model_validate(
            {
                "name": row["name"],
                "side": arrival.side,
                "at": at,
                "design": self.unit_class(row, base, base.name if base else row["class"][:40]),
                "printed": base,
                "tactics": row.read("tactics", whole(0, MAX_SKILL).read),
                **{column: row[column] for column in (*ROLES, "velocity", "carrier") if row[column]},
            }
        )

    def cells(self, game: MaydayGame, unit: Piece) -> Cells | None:
        if not isinstance(unit, Ship):
            return None
        carrier = None if unit.carrier is None else ship_by_id(game, unit.carrier)
        cells: Cells = {
            "class": unit.design.name,
            **self.class_cells(unit.design),
            **{str(role): _written(getattr(unit, role), role) for role in ROLES},
            "tactics": str(unit.tactics),
            "carrier": carrier.name if carrier and not _is_lost(carrier) else "",
        }
        if _is_lost(unit):
            return cells | {"lost": "yes"}
        return cells | {
            "config_now": unit.config if unit.degraded else "",
            "decompressed": "yes" if unit.decompressed else "",
            **{name: "" if getattr(unit, part) else "no" for name, part in _PARTS.items()},
        }


def _is_lost(ship: Ship) -> bool:
    return ship.status in {"destroyed", "surrendered"}


def _written(hand: Hand, role: Role) -> str:
    """A crew member as `read_hand` reads one. A bare target implies a skill; any other needs a UPP."""
    if hand.target and hand.skill == max(hand.target - STAND_IN_CHARACTERISTIC, 0):
        return str(hand.target)
    level = min(hand.skill, hand.target, MAX_SKILL)
    digit, jack = EHEX[hand.target - level], f" Jack-{hand.skill - level}" if hand.skill > level else ""
    return f"7{digit}7{digit}77 {role.title()}-{level}{jack}"


MANIFEST = MaydayManifest()
