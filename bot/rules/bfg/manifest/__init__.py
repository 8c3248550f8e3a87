"""Battlefleet Gothic's fleet sheets."""

import re
from collections import defaultdict
from typing import Any

from bot.rules.bfg.fields import parse_criticals
from bot.rules.bfg.manifest.armament import WEAPON_COLUMNS, kind_of, read_armament
from bot.rules.bfg.manifest.battlescribe import battlescribe_rows
from bot.rules.bfg.muster import CUSTOM, AddShips
from bot.rules.bfg.stats import FACINGS, STATS, Armour, ShipClass, armour_and_rest, beyond_size, hits_in_type, implied
from bot.rules.bfg.units import MAX_LEADERSHIP, GothicGame, Ship
from bot.rules.core import MAX_POINTS, Action, fold, valid_name, whole
from bot.rules.core.documents import BattleScribe, Document, Row
from bot.rules.core.manifest import CLASS, COUNT, LOST, NAME, Arrival, Cells, Column, Manifest
from bot.rules.core.state import MAX_UNITS

_READERS = {stat: value.read for stat, value in STATS.items()} | {"armour": lambda typed: armour_and_rest(typed)[0]}
_FIELDS = re.compile(r"(?:holo|shadow)[- ]?(?:fields?)?", re.IGNORECASE)
_NUMBERED = re.compile("(Escort Squadron )([0-9]{1,3})")
_POINTS = re.compile(r"([0-9]{1,5}|[0-9]{1,2},[0-9]{3})(?:pts?|points)?\.?(each)?")
_LATER_TRAITS = ("chaos", "repel-boarders", "sensor-array")
_DEFAULTED = ("turn", "shields", "turrets", "thrust")


class GothicManifest(Manifest[ShipClass]):
    """Ships as rows."""

    columns = (
        NAME,
        CLASS,
        COUNT,
        Column("leadership", "1 to 10. If empty, it is rolled.", "ld, ldr, lead, ld value", "unit"),
        # A ship joins its squadron once it is added, so that it keeps a Leadership that its mates do not share.
        Column(
            "squadron", "Its squadron's name.", "squad, sqn, sqdn, squadron name", "unit", "squadron", verbatim=True
        ),
        Column("size", "escort, cruiser, battleship or defence.", "type, ship type, hull type, type/hits, size/hits"),
        Column("hits", "Starting hits.", "hp, hull, hit points, hull points, starting hits, max hits, hits max"),
        Column("speed", "In cm.", "spd, move"),
        Column("turn", "In degrees.", "turns, turn angle"),
        Column("shields", "A number, or holofields.", "shield, shields max, void shields"),
        Column("armour", "5+, or front/side/rear such as 6+/5+/4+.", "arm, av"),
        *(
            Column(f"armour_{facing}", f"The {facing} alone.", f"{facing} armour, {word} armour, armour {word}")
            for facing, word in zip(FACINGS, ("prow", "sides", "aft"), strict=True)
        ),
        Column("turrets", "A number.", "turret"),
        Column("thrust", "The D6 added by All Ahead Full.", "aaf, all ahead full, thrust dice"),
        Column("ram_dice", "If not its starting hits."),
        Column("weapons", "Such as: side battery 6@30; prow torpedoes 6.", "armament, armaments"),
        Column("traits", "Such as: holofields, power-ram.", "trait"),
        Column("points", "What one ship is worth, for victory points and repairs.", "pts, points each"),
        Column("hits_left", "If it is damaged.", "hits remaining, remaining hits, current hits", "damage"),
        Column("damage", "Hits lost, in place of hits_left.", "damage taken, hits lost", "damage"),
        Column("criticals", "Such as: bridge, thrusters.", "crits, critical hits", "damage"),
        LOST,
    )
    weapon_columns = WEAPON_COLUMNS
    examples = (
        {"name": "Agrippa", "class": "Lunar", "leadership": "8"},
        {"name": "Viper", "class": "Cobra", "count": "3", "squadron": "Vipers"},
        {"name": "Old Faithful", "class": "Refit", "size": "cruiser", "hits": "7", "speed": "20", "armour": "6+/5+"},
    )
    pasted = "2x Lunar\n3x Sword, squadron Blades\nAgrippa, Lunar, Ld 8"
    formats = ("a BattleScribe or New Recruit roster",)

    def rows(self, document: Document, notes: list[str]) -> list[Row] | None:
        return battlescribe_rows(document, notes) if isinstance(document, BattleScribe) else None

    def arranged(self, rows: list[Row], arrival: Arrival) -> list[Row]:
        """Numbered squadrons follow on from the side's, so that a second roster does not merge with the first."""
        theirs = (_NUMBERED.fullmatch(friend.get("squadron", "")) for friend in arrival.friends)
        last = max((int(found[2]) for found in theirs if found), default=0)
        for row in rows:
            if last and (found := _NUMBERED.fullmatch(row["squadron"])):
                row.cells["squadron"] = f"{found[1]}{int(found[2]) + last}"
                row.assumed.append(f"{found[0]} is now {row['squadron']}")
        _note_unequal_crews(rows, arrival.friends)
        return rows

    def is_equipment(self, typed: str) -> bool:
        return bool(kind_of(typed) or re.search(r"(?i)\b(ram|turrets?|shields?|holofields?|mark of)\b", typed))

    def lacks(self, row: Row) -> list[str]:
        armour = row["armour"] or all(row[f"armour_{facing}"] for facing in FACINGS)
        given = {"size": row["size"], "hits": row["hits"] or hits_in_type(row["size"]), "speed": row["speed"]}
        return [stat for stat, text in (given | {"armour": armour}).items() if not text]

    def unit_class(self, row: Row, base: ShipClass | None, name: str) -> ShipClass:
        stats = _stats(row, base)
        if base is None:
            made = ShipClass(name=name, **stats)
            row.assumed += [f"{stat.title()} {made.text(stat)}" for stat in _DEFAULTED if stat not in stats]
            return made
        if sorted(map(str, stats.get("weapons", ()))) == sorted(map(str, base.weapons)):
            stats["weapons"] = base.weapons  # the same weapons in another order alter nothing
        if "traits" in stats and not row["points"]:  # as first exported, a sheet had neither points nor these traits
            stats["traits"] = tuple(
                dict.fromkeys([*stats["traits"], *(each for each in base.traits if each in _LATER_TRAITS)])
            )
        return base.but(name=name, **stats)

    def class_cells(self, stats: ShipClass) -> Cells:
        # Without the plus signs, a spreadsheet would take 6/5/5 for a date.
        cells = {stat: stats.text(stat) for stat in STATS if stat != "points" or stats.points is not None}
        return cells | {"armour": "/".join(f"{face}+" for face in stats.armour)}

    def worth(self, row: Row, base: ShipClass | None) -> int | None:
        return self.unit_class(row, base, row["class"]).points

    def add(self, row: Row, base: ShipClass | None, arrival: Arrival) -> Action:
        stats = self.unit_class(row, base, base.name if base else row["class"][:40] or CUSTOM)
        damage = row.read("damage", whole(0, stats.hits - 1).read) or 0
        if row["hits_left"] and row["damage"] and row["hits_left"] != str(stats.hits - damage):
            row.assumed.append(f"Damage {damage} is not used, since the hits left are given")
        row.read("criticals", parse_criticals)
        row.read("squadron", valid_name)
        if not row["leadership"] and stats.size != "defence":
            row.assumed.append("Leadership is rolled, or shared with the squadron")
        if "inertialess" in stats.traits:
            row.assumed.append(f"All Ahead Full is {stats.speed} cm + {stats.thrust}D6 × 10")
        altered = [stat for stat in STATS if base and stats.text(stat) != base.text(stat)]
        if "traits" in altered:
            altered.append("thrust")  # or a trait would imply another
        return AddShips(
            name=row["name"],
            side=arrival.side,
            ship_class=base or stats,
            stats={stat: stats.text(stat) for stat in altered},
            leadership=row.read("leadership", whole(1, MAX_LEADERSHIP).read),
            hits_left=row.read("hits_left", whole(1, stats.hits).read) or stats.hits - damage,
            criticals=row["criticals"],
        )

    def cells(self, game: GothicGame, unit: Ship) -> Cells:
        return {
            "class": unit.stats.name,
            "leadership": str(min(unit.leadership, MAX_LEADERSHIP) or ""),
            "squadron": unit.squadron or "",
            **self.class_cells(unit.stats),
            "hits_left": str(unit.hits) if 0 < unit.hits < unit.stats.hits else "",
            "criticals": unit.criticals_text if unit.hits else "",
            "lost": "" if unit.hits else "yes",
        }


def _note_unequal_crews(rows: list[Row], friends: tuple[Cells, ...]) -> None:
    stated = defaultdict(set)
    for cells in (*friends, *(row.cells for row in rows)):
        if "squadron" in cells and "leadership" in cells:
            stated[fold(cells["squadron"])].add(cells["leadership"])
    for row in rows:
        if len(stated[fold(row["squadron"])]) > 1:
            row.assumed.append(f"{row['squadron'][:40]} has more than one Leadership, and takes orders on its best")


def _points(row: Row, base: ShipClass | None) -> str:
    """One ship's points. Beside a count, a sheet gives each one's or the line's: whichever is nearer its class."""
    if not (typed := row["points"]):
        return ""
    found = _POINTS.fullmatch(fold(typed))
    if not found or (points := int(found[1].replace(",", ""))) > MAX_POINTS:
        row.assumed += [] if fold(typed) in {"none", "-"} else [f"“{typed[:40]}” under points is not used"]
        return ""
    if (count := row.read("count", whole(0, MAX_UNITS).read) or 1) > 1 and not found[2]:
        usual = base.points if base else None
        if usual and abs(points / count - usual) < abs(points - usual):
            points = round(points / count)
        row.assumed.append(f"{points} points each")
    return str(points)


def _stats(row: Row, base: ShipClass | None) -> dict[str, Any]:
    """The stats that a row gives."""
    shields, fields = _FIELDS.subn("", row["shields"])
    cells = {"shields": shields.strip(" +,;/&()") or "0"} if fields else {}
    cells |= {"hits": row["hits"] or hits_in_type(row["size"]), "points": _points(row, base)}
    stats = row.but(cells).values(_READERS)
    _note_unused(row, stats)
    if fields:
        traits = ", ".join([*stats.get("traits", base.traits if base else ()), "holofields"])
        stats["traits"] = _READERS["traits"](traits)
    for stat, value in implied(stats).items():
        if stat not in stats and not (base and implied(dict(base))):
            stats[stat] = value
            row.assumed.append(f"{stat.title()} {value}")
    if faces := {face: found.front for face in FACINGS if (found := row.read(f"armour_{face}", _READERS["armour"]))}:
        rest = stats.get("armour", base.armour if base else None)
        stats["armour"] = Armour(**((rest._asdict() if rest else {}) | faces))
    if row.weapons:
        stats["weapons"] = read_armament(row, stats.get("weapons", ()))
    return stats


def _note_unused(row: Row, stats: dict[str, Any]) -> None:
    hits = hits_in_type(row["size"])
    unused = [("size", beyond_size(row["size"])), ("size", hits if hits and int(hits) != stats["hits"] else "")]
    for column in ("armour", *(f"armour_{facing}" for facing in FACINGS)):
        unused += [(column, rest) for rest in row.read(column, lambda typed: armour_and_rest(typed)[1]) or ()]
    row.assumed += [f"“{rest[:40]}” under {column} is not used" for column, rest in unused if rest]


MANIFEST = GothicManifest()
