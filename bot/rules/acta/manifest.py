"""A Call to Arms' fleet sheets."""

from collections.abc import Iterator
from typing import Any, get_args

from bot.rules.acta.classes import CraftClass, Kind, Track, read_cq, read_track, read_turns
from bot.rules.acta.muster import CUSTOM, NUMBERS, Add
from bot.rules.acta.state import ActaGame, ActaPlay
from bot.rules.acta.traits import Trait, is_known, rated, ship_traits, weapon_traits
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import MAX_DICE, MAX_RANGE, Weapon, read_arc, read_weapon, read_weapons, told_apart
from bot.rules.core import MAX_POINTS, YES_NO, Action, Refusal, fold, items, one_of, shown, whole
from bot.rules.core.documents import Row
from bot.rules.core.manifest import CLASS, COUNT, LOST, NAME, Arrival, Cells, Column, Manifest

_NOTHING = frozenset({"", "0", "-", "none"})


def _measure(name: str) -> Any:
    return lambda typed: NUMBERS[name].read("0" if fold(typed) == "-" else fold(typed).removesuffix("in").rstrip('"+'))


_READERS = {
    "kind": one_of(*get_args(Kind)).read,
    **{name: _measure(name) for name in ("hull", "speed", "troops", "dogfight")},
    "cq": read_cq,
    "carries": lambda typed: "" if fold(typed) in {"none", "-"} else typed[:100],
    "skin_dancer": YES_NO.read,
    "traits": lambda typed: ship_traits(typed, keep_unknown=True),
}


class AddImported(Add, tag="acta.add-imported"):
    """Add a craft whose whole `stats` come from a sheet. `altered` names those that differ from its class."""

    altered: tuple[str, ...] = ()

    def begin(self, play: ActaPlay) -> None:
        super().begin(play)
        play.change(play[play.game.last_id], altered=self.altered)


class ActaManifest(Manifest[CraftClass]):
    """Ships, stations and flights as rows. A threshold has its own column, since Excel takes 28/6 for a date."""

    columns = (
        NAME,
        CLASS,
        COUNT,
        Column("cq", "Crew Quality: a number, or a grade such as Veteran.", "crew quality, quality"),
        Column("kind", "ship, station or flight."),
        Column("hull", "1 to 6.", "hull rating"),
        Column("damage", "Starting Damage, or with its threshold: 28/6.", "dmg, dam, damage points, max damage"),
        Column("damage_threshold", "It is crippled at this.", "crippled at, cripple threshold, dmg threshold"),
        Column("heavy_threshold", "A station is heavily damaged at this."),
        Column("crew", "Starting Crew, or with its threshold: 32/6.", "crew points, max crew"),
        Column("crew_threshold", "It has a skeleton crew at this.", "skeleton at, skeleton, skeleton threshold"),
        Column("speed", "In inches.", "spd, move"),
        Column("turns", "How many, or with their angle: 2/45. Or SM.", "turn"),
        Column("turn_angle", "In degrees.", "angle"),
        Column("troops", "A number."),
        Column("dogfight", "A flight's rating.", "dogfighting, df"),
        Column("shields", "Its Shields score, if traits does not give it.", "shield"),
        Column("shield_max", "The same, where a sheet has both.", "max shields, shields max, max shield"),
        Column("shield_regen", "Shields regained a turn.", "shield regen rate, regen, shield regeneration"),
        Column("carries", "Its flights, as a note.", "small craft, craft, fighters"),
        Column("skin_dancer", "yes if it can skin dance.", "skin dance, skin dancing"),
        Column("traits", "Such as: Dodge 4+; Agile.", "ship traits, special rules, special, trait"),
        Column("weapons", "Such as: Laser, fore, 18, 4, Beam; Pulse, port, 10, 8.", "armament"),
        # Under "points", a sheet gives Fleet Allocation Points, which are another scale.
        Column("victory_points", "What it gives away if destroyed: 10 for a Raid ship.", "vp, vps"),
        Column("damage_left", "If it is damaged.", "current damage, damage remaining", "damage", "damage"),
        Column("crew_left", "If it has lost crew.", "current crew, crew remaining", "damage", "crew"),
        Column("criticals", "As /unit set names them.", "crits", "damage", "criticals"),
        Column("lost_traits", "Traits lost when it was crippled.", "", "damage", "lost_traits"),
        LOST,
    )
    weapon_columns = (
        NAME,
        CLASS,
        Column("weapon", "Its name.", "weapon name"),
        Column("arc", "Such as Forward.", "fire arc, facing"),
        Column("range", "In inches.", "rng"),
        Column("dice", "Attack Dice.", "attack dice, ad"),
        Column("traits", "Such as: Beam; Double Damage.", "weapon traits, special, special rules"),
    )
    examples = (
        {"name": "Agamemnon", "class": "Omega", "cq": "5"},
        {"name": "Alpha", "class": "Aurora Starfury", "count": "4"},
        {"name": "Old Faithful", "class": "Refit", "hull": "5", "damage": "28", "damage_threshold": "6"},
    )
    pasted = "2x White Star\n4x Nial\nAgamemnon, Omega, CQ 5"

    def lacks(self, row: Row) -> list[str]:
        return [stat for stat in ("hull", *([] if _is_flight(row) else ["damage"])) if not row[stat]]

    def unit_class(self, row: Row, base: CraftClass | None, name: str) -> CraftClass:
        stats = base or CraftClass(name=name, hull=1, kind="flight" if _is_flight(row) else "ship")
        stats = stats.but(name=name, **row.values(_READERS))
        stats = stats.but(
            damage=_track(row, "damage", stats.damage),
            points=row.read("victory_points", whole(0, MAX_POINTS).read) if row["victory_points"] else stats.points,
            crew=_track(row, "crew", stats.crew),
            turns=_turns(row, stats.turns),
            traits=_with_shields(row, stats.traits),
            weapons=_weapons(row, stats.weapons),
        )
        if stats.kind != "flight" and stats.damage is None:
            raise row.refusal("damage", "A ship or station needs Damage, such as 28. For fighters, set kind to flight.")
        row.assumed += [f"The number in “{trait[:40]}” is not used" for trait in _scored_in_vain(row)]
        row.assumed += [f"“{row[column][:20]}” under {column} is not used" for column in _overruled(row, stats)]
        if base is None and not row["cq"]:
            row.assumed.append(f"Crew Quality {stats.cq}")
        traits = (*stats.traits, *(trait for weapon in stats.weapons for trait in weapon.traits))
        row.assumed += [f"The trait “{trait}” is kept, but not applied" for trait in traits if not is_known(trait)]
        return stats

    def class_cells(self, stats: CraftClass) -> Cells:
        plain = {stat: shown(getattr(stats, stat)) for stat in _READERS if stat != "traits"}
        turns, _, angle = stats.turns.partition("/")
        weapons = (", ".join(map(str, (w.name, w.arc, w.range, w.dice, *w.traits))) for w in stats.weapons)
        cells = {
            **plain,
            **_track_cells("damage", stats.damage),
            **_track_cells("crew", stats.crew),
            "turns": shown(turns),
            "turn_angle": angle or "0",
            "traits": shown("; ".join(stats.traits)),
            "weapons": shown("; ".join(weapons)),
        }
        cells |= {} if stats.points is None else {"victory_points": str(stats.points)}
        return {column: cells[column] for column in self.column if column in cells}

    def worth(self, row: Row, base: CraftClass | None) -> int | None:
        return self.unit_class(row, base, row["class"]).points

    def add(self, row: Row, base: CraftClass | None, arrival: Arrival) -> Action:
        stats = self.unit_class(row, base, base.name if base else row["class"][:40] or CUSTOM)
        differing = (stat for stat, value in stats if base and not _same(value, getattr(base, stat)))
        altered = tuple(stat for stat in differing if stat != "carries")  # only a note, whose wording may change
        return AddImported(name=row["name"], side=arrival.side, stats=stats, altered=altered)

    def cells(self, game: ActaGame, unit: Craft) -> Cells | None:
        if unit.carried:
            return None
        stats, printed = unit.stats.but(cq=unit.cq), {rated(trait).name for trait in unit.stats.traits}
        damage = {
            "damage_left": str(unit.damage) if stats.damage and unit.damage != stats.damage.start else "",
            "crew_left": str(unit.crew) if stats.crew and unit.crew != stats.crew.start else "",
            "criticals": "; ".join(critical.name for critical in unit.criticals),
            "lost_traits": "; ".join(name for name in unit.lost_traits if name in printed),
        }
        return {"class": stats.name, **self.class_cells(stats), **({"lost": "yes"} if unit.is_lost else damage)}


def _same(one: object, other: object) -> bool:
    """Whether two stats are equal, the order of traits or weapons aside."""
    return set(one) == set(other) if isinstance(one, tuple) and isinstance(other, tuple) else one == other


def _overruled(row: Row, stats: CraftClass) -> Iterator[str]:
    """The columns that another one overrules, or that belong to a track that the craft lacks."""
    unused = {
        "damage_threshold": not stats.damage,
        "heavy_threshold": not stats.damage,
        "crew_threshold": not stats.crew,
        "turn_angle": not stats.turns.endswith(f"/{row['turn_angle'].rstrip('°º')}"),
        "shields": row["shield_max"] not in {"", row["shields"]},
        "shield_regen": not any(
            trait.startswith(Trait.SHIELDS) and trait.endswith(f"/{row['shield_regen']}") for trait in stats.traits
        ),
    }
    return (column for column, is_unused in unused.items() if is_unused and fold(row[column]) not in _NOTHING)


def _scored_in_vain(row: Row) -> Iterator[str]:
    """Weapon traits that are read without a number that they were given, as in `Beam 2`."""
    typed = (
        *(each["traits"] for each in row.weapons),
        *("".join(line.split(",", 4)[4:]) for line in row["weapons"].split(";")),
    )
    for trait in items(",".join(typed)):
        if any(map(str.isdigit, trait)) and is_known(*weapon_traits(trait, keep_unknown=True)):
            yield trait


def _is_flight(row: Row) -> bool:
    if row["kind"]:
        return fold(row["kind"]) == "flight"
    fighter = "fighter" in map(fold, row["traits"].replace(";", ",").split(","))
    return row["damage"] in {"", "0", "-"} and (fighter or bool(row["dogfight"]))


def _track(row: Row, name: str, before: Track | None) -> Track | None:
    track = row.read(name, lambda typed: read_track(typed, before)) if row[name] else before
    if track is None:
        return None
    limit = whole(0, track.start - 1).read
    if (threshold := row.read(f"{name}_threshold", limit)) is not None:
        track = track.but(threshold=threshold)
    elif row[name] and "/" not in row[name]:
        row.assumed.append(f"{name.title()} threshold {track.threshold}")
    if name == "damage" and row["heavy_threshold"]:
        track = track.but(heavy=row.read("heavy_threshold", whole(track.threshold, track.start - 1).read))
    return track


def _track_cells(name: str, track: Track | None) -> Cells:
    heavy = {"heavy_threshold": str(track.heavy)} if track and track.heavy is not None else {}
    return {name: shown(track and track.start), f"{name}_threshold": shown(track and track.threshold), **heavy}


def _turns(row: Row, before: str) -> str:
    count, _, angle = before.partition("/")
    count = row["turns"] or count
    if fold(count) in {"", "none", "-"}:
        return ""
    if not count.isdecimal():
        return row.read("turns", read_turns) or before
    stated = row.read("turn_angle", lambda typed: str(whole(0, 360).read(typed.rstrip("°º"))))
    if not stated and not angle:
        row.assumed.append("Turns of 45°")
    return row.but({"turns": f"{count}/{stated or angle or 45}"}).need("turns", read_turns)


def _with_shields(row: Row, traits: tuple[str, ...]) -> tuple[str, ...]:
    """Some sheets give Shields in columns of their own."""
    column = "shield_max" if row["shield_max"] else "shields"
    if not row[column] and not row["shield_regen"]:
        return traits
    old = next((trait for trait in map(rated, traits) if trait.name == Trait.SHIELDS), None)
    first, _, second = row[column].partition("/")
    given = row.but({column: first, "shield_regen": second or row["shield_regen"]})
    numbers = given.values(dict.fromkeys((column, "shield_regen"), whole(0, 200).read))
    score, regained = numbers.get(column, old.score if old else 0), numbers.get("shield_regen", old and old.regained)
    others = tuple(trait for trait in traits if rated(trait).name != Trait.SHIELDS)
    if not score:
        return traits if row["traits"] else others
    return (*others, f"{Trait.SHIELDS} {score}/{regained or 0}")


def _weapons(row: Row, before: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    if not row["weapons"] and not row.weapons:
        return before
    if any(not weapon["weapon"] for weapon in row.weapons):
        row.assumed.append("A weapon with no name is called Weapon")
    weapons = [*(row.read("weapons", _typed_weapons) or ()), *map(_weapon, row.weapons)]
    return row.but({"weapons": "all"}).need("weapons", lambda _: told_apart(weapons))


def _typed_weapons(typed: str) -> list[Weapon]:
    """As `read_weapons`, but keeping unknown traits, which an exported fleet may have."""
    lines = [line.split(",", 4) for line in typed.split(";") if items(line)]
    bare = read_weapons(";".join(",".join(cells[:4]) for cells in lines))
    traits = [weapon_traits("".join(cells[4:]), keep_unknown=True) for cells in lines if len(cells) > 3]
    return [weapon.but(traits=own) for weapon, own in zip(bare, traits, strict=False)]


def _weapon(row: Row) -> Weapon:
    row.need("arc", read_arc)
    row.need("range", lambda typed: whole(0, MAX_RANGE).read(fold(typed).removesuffix("in").rstrip('"')))
    row.need("dice", lambda typed: whole(1, MAX_DICE).read(fold(typed).removesuffix("ad")))
    try:
        name = row["weapon"][:36] or "Weapon"
        return read_weapon(name, row["arc"], row["range"], row["dice"], row["traits"], keep_unknown=True)
    except Refusal as refusal:
        raise row.refusal("weapon", refusal.message) from None


MANIFEST = ActaManifest()
