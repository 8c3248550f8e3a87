"""Battlestations' fleet sheets: starships, with the fighters and characters aboard them."""

from typing import get_args

from bot.rules.battlestations.muster import AddCraft, AddCrew, AddShip, AddStrayCraft, AddStrayCrew
from bot.rules.battlestations.places import outermost
from bot.rules.battlestations.units import (
    RANGES,
    BayGame,
    BayPlay,
    BayState,
    Crew,
    Fighter,
    Piece,
    Profession,
    Ship,
    ShipClass,
    Skill,
    get,
)
from bot.rules.core import YES_NO, Action, Hex, fold, one_of, optional, pick, shown, whole
from bot.rules.core.documents import Row
from bot.rules.core.manifest import AT, CLASS, COUNT, LOST, NAME, Arrival, Cells, Column, Manifest

_KINDS = {
    **dict.fromkeys(("ship", "starship"), "ship"),
    **dict.fromkeys(("fighter", "fighters", "craft"), "fighter"),
    **dict.fromkeys(("crew", "character", "hero"), "crew"),
}
_PROFESSIONS = get_args(Profession)
_STATS = ("size", "bays", "helm")
_POWER = ("speed", "guns", "shields")
_PERSONAL = (*get_args(Skill), "hp", "luck")
_HEXES_APART = 8
_CALLED = {"ship": "starship", "fighter": "fighter", "crew": "character"}
_ONLY = {  # the columns that do not suit every kind
    "ship": ("class", "at", *_STATS, *_POWER, "bay_states"),
    "fighter": ("aboard",),
    "crew": ("aboard", *_PERSONAL, "profession", "power_armour"),
}
_WORTH = {"ship": 20, "fighter": 20, "crew": 10}  # a starship's is for each point of size


def _numbers(row: Row, names: tuple[str, ...]) -> dict[str, int]:
    return row.values({name: whole(*RANGES["max_hp" if name == "hp" else name]).read for name in names})


class AddDamagedShip(AddShip, tag="battlestations.add-damaged-ship"):
    """Add a starship whose bays are as an earlier battle left them."""

    bay_states: tuple[BayState, ...] = ()

    def begin(self, play: BayPlay) -> None:
        super().begin(play)
        ship, states = get(play.game, play.game.last_id, Ship), iter(self.bay_states)
        play.change(ship, bays=tuple(bay.but(state=next(states, bay.state)) for bay in ship.bays))


class BayManifest(Manifest[ShipClass]):
    """Starships, fighters and characters as rows."""

    columns = (
        NAME,
        CLASS,
        COUNT,
        Column("kind", "ship, fighter or crew. The class column can say this instead.", "type", "unit"),
        Column(
            "aboard", "The starship that carries it. If empty, the one above it.", "on, carrier", "unit", verbatim=True
        ),
        AT,
        Column("size", "A starship's size.", "ship size"),
        Column("bays", "Its Fighter Bays.", "fighter bays"),
        Column("helm", "The Piloting of whoever dodges for it."),
        *(Column(name, f"A starship's {name} at the start.", role="unit") for name in _POWER),
        *(Column(skill, "A character's skill.", role="unit") for skill in get_args(Skill)),
        Column("hp", "A character's hit points when unhurt.", "hit points, max hp", "unit"),
        Column("luck", "A character's Luck.", role="unit"),
        Column("profession", "pilot, marine, engineer or scientist.", "prof, job", "unit"),
        Column("power_armour", "yes if the character wears it.", "powered armour", "unit"),
        Column("hull_damage", "A starship's.", "", "damage", "hull_damage"),
        Column("bay_states", "Each bay's: whole, broken or slagged.", "", "damage"),
        Column("damage", "A fighter's levels of damage.", "damage levels", "damage", "damage"),
        Column("hp_left", "If the character is hurt.", "current hp", "damage", "hp"),
        Column("luck_left", "If the character has spent some.", "current luck", "damage", "luck"),
        LOST,
    )
    examples = (
        {"name": "Redoubt", "kind": "ship", "at": "3,5", "size": "5", "bays": "2", "guns": "2"},
        {"name": "Dart", "kind": "fighter", "count": "2", "aboard": "Redoubt"},
        {"name": "Ace", "kind": "crew", "aboard": "Redoubt", "piloting": "4", "profession": "pilot"},
    )
    pasted = "Redoubt, ship, at 3,5, bays 2\n2x Fighter\nAce, pilot, piloting 4, luck 3"
    identifying = frozenset({"name", "class", "kind"})
    names_suffice = True
    carrier_column = "aboard"

    def worth(self, row: Row, base: ShipClass | None) -> int:
        return _WORTH[row["kind"]] * (self.unit_class(row, base, row["class"]).size if row["kind"] == "ship" else 1)

    def stands_for_class(self, typed: str) -> bool:
        return fold(typed) in _KINDS or fold(typed) in _PROFESSIONS

    def arranged(self, rows: list[Row], arrival: Arrival) -> list[Row]:
        """Starships come first, so that the rest have somewhere to go."""
        rows = [_with_kind(row) for row in rows]
        ships = [row for row in rows if row["kind"] == "ship"]
        friends = (friend for friend in arrival.friends if friend["kind"] == "ship" and "lost" not in friend)
        home = ships[0]["name"] if ships else next((friend["name"] for friend in friends), None)
        for row in rows:
            if row["kind"] == "ship":
                home = row["name"]
            elif not row["aboard"] and home:
                row.cells["aboard"] = home
                row.assumed.append(f"Aboard {home}")
        for number, ship in enumerate(ship for ship in ships if not ship["at"]):
            ship.cells["at"] = arrival.at or _start(arrival, number)
            if not arrival.at:
                ship.assumed.append(f"Placed in column {Hex.parse(ship['at']).column}, until /unit set moves it")
        return sorted(rows, key=lambda row: ("ship", "fighter", "crew").index(row["kind"]))

    def lacks(self, row: Row) -> list[str]:
        return ["size"] if row["class"] and not row["size"] else []

    def unit_class(self, row: Row, base: ShipClass | None, name: str) -> ShipClass:
        stats = (base or ShipClass(name=name)).but(name=name, **_numbers(row, _STATS))
        row.assumed += [f"{stat.title()} {getattr(stats, stat)}" for stat in _STATS if not base and not row[stat]]
        return stats

    def class_cells(self, stats: ShipClass) -> Cells:
        return {stat: str(getattr(stats, stat)) for stat in _STATS}

    def add(self, row: Row, base: ShipClass | None, arrival: Arrival) -> Action:
        unused = (name for name in (*_ONLY["ship"], *_ONLY["crew"]) if row[name] and name not in _ONLY[row["kind"]])
        row.assumed += [
            f"“{row[name][:20]}” under {name} is not used for a {_CALLED[row['kind']]}"
            for name in dict.fromkeys(unused)
        ]
        if row["kind"] == "ship":
            return self._add_ship(row, base, arrival)
        adrift = {} if row["aboard"] else {"side": arrival.side, "at": arrival.at or _start(arrival, 0)}
        row.assumed += [f"With no starship, in space at {adrift['at']}"] if adrift else []
        cells = {"name": row["name"], "ship": row["aboard"], **adrift}
        if row["kind"] == "fighter":
            return (AddStrayCraft if adrift else AddCraft).model_validate(cells)
        others = row.values({"profession": optional(one_of(*_PROFESSIONS)).read, "power_armour": YES_NO.read})
        return (AddStrayCrew if adrift else AddCrew).model_validate(cells | _numbers(row, _PERSONAL) | others)

    def _add_ship(self, row: Row, base: ShipClass | None, arrival: Arrival) -> Action:
        stats, state = self.unit_class(row, base, row["class"][:40]), one_of(*get_args(BayState)).read
        return AddDamagedShip.model_validate(
            {
                "name": row["name"],
                "side": arrival.side,
                "at": str(row.need("at", Hex.parse)),
                "ship_class": base or (stats if row["class"] else None),
                "bay_states": row.read("bay_states", lambda typed: tuple(map(state, typed.split(",")))) or (),
                **stats.model_dump(include=set(_STATS)),
                **_numbers(row, _POWER),
            }
        )

    def cells(self, game: BayGame, unit: Piece) -> Cells | None:
        """Position, speed and power belong to one battle, and are not kept."""
        if isinstance(unit, Ship):
            states = [bay.state for bay in unit.bays]
            cells = {"class": unit.stats.name if unit.stats else "", "kind": "ship", "size": str(unit.size)}
            cells |= {"bays": str(len(states)), "helm": str(unit.helm), "hull_damage": str(unit.hull_damage or "")}
            cells["bay_states"] = ", ".join(states) if set(states) - {"whole"} else ""
        elif isinstance(unit, Fighter):
            cells = {"kind": "fighter", "aboard": _home(game, unit), "damage": str(unit.damage or "")}
        elif isinstance(unit, Crew):
            cells = {"kind": "crew", "aboard": _home(game, unit)}
            cells |= {name: shown(getattr(unit, name)) for name in (*_PERSONAL, "profession", "power_armour")}
            cells |= {"hp": str(unit.max_hp), "hp_left": "" if unit.hp == unit.max_hp else str(unit.hp)}
            cells |= {"luck": str(unit.max_luck), "luck_left": str(unit.luck)} if unit.luck < unit.max_luck else {}
        else:
            return None
        if unit.status in {"destroyed", "dead"}:
            return {name: text for name, text in cells.items() if self.column[name].role != "damage"} | {"lost": "yes"}
        return cells


def _start(arrival: Arrival, number: int) -> str:
    return str(Hex.at(1 + _HEXES_APART * arrival.order, 1 + number))


def _with_kind(row: Row) -> Row:
    """The row with its kind settled. Its class may give that, or a character's profession."""
    word = fold(row["class"])
    if word in _PROFESSIONS:
        row = row.but({"class": "", "kind": "crew", "profession": row["profession"] or word})
    elif word in _KINDS:
        row = row.but({"class": "", "kind": row["kind"] or word})
    personal = any(row[column] for column in (*_PERSONAL, "profession", "power_armour"))
    kind = row.read("kind", lambda typed: pick(typed, _KINDS, "kind"))
    if kind is None and not row["class"]:
        row.assumed.append("A character" if personal else "A starship")
    return row.but({"kind": kind or ("crew" if personal else "ship")})


def _home(game: BayGame, unit: Piece) -> str:
    """The starship of its own side that the unit is in, if it is in one."""
    ship = outermost(game, unit)
    return ship.name if isinstance(ship, Ship) and ship.side == unit.side and ship.status != "destroyed" else ""


MANIFEST = BayManifest()
