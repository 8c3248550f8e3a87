"""From rows to the one action that adds them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from bot.fleets.reading import Reading
from bot.fleets.shipyard import Shipyard
from bot.rules.core import (
    YES_NO,
    Actor,
    AnyGame,
    AnySystem,
    Batch,
    Context,
    Play,
    Refusal,
    fold,
    listed,
    plural,
    valid_name,
    whole,
)
from bot.rules.core.documents import Row
from bot.rules.core.engine import new_game
from bot.rules.core.enlist import Carried, Enlist, RollCall
from bot.rules.core.manifest import Arrival
from bot.rules.core.names import MAX_NAME, numbered
from bot.rules.core.state import MAX_UNITS
from bot.rules.manifests import manifest_of

_NAMES_SHOWN = 5
_COUNT = whole(0, MAX_UNITS).read


def arrival_in(system: AnySystem, game: AnyGame, actor: Actor, side: str | None, at: str | None = None) -> Arrival:
    """Where an import would go. One that would be refused whatever its file holds is refused now."""
    if "at" not in (manifest := manifest_of(system)).column and at:
        raise Refusal(f"{system.title} is played on your own table, so I keep no positions. Leave out the at option.")
    play = Play(system, game, Context(actor))
    play.require_muster()
    order = play.side_named(side)
    taken = tuple(unit.name for unit in game.units.values())
    return Arrival(game.sides[order], order, game.map, taken, tuple(manifest.of_side(game, order)), at or None)


def enlistment(yard: Shipyard, reading: Reading, arrival: Arrival, source: str) -> Batch:
    """All the rows as one action, so that it is done whole or not at all, and undone in one step."""
    enlisted, call = _actions(yard, reading, arrival)
    joins = "1 unit joins" if len(enlisted) == 1 else f"{len(enlisted)} units join"
    return Batch(headline=f"{joins} {arrival.side} from {source}", actions=(*enlisted, call))


def _actions(yard: Shipyard, reading: Reading, arrival: Arrival) -> tuple[list[Enlist], RollCall]:
    lost = [row for row in reading.rows if row.read("lost", YES_NO.read)]
    if not (present := [row for row in reading.rows if not row.read("lost", YES_NO.read)]):
        raise Refusal("Every ship in that fleet has been lost. A GM can bring some back with /fleet repair.")
    rows = yard.manifest.arranged(list(_named(yard, _classed(yard, present), arrival)), arrival)
    actions = [_enlist(yard, row, arrival) for row in rows]
    absent = {"Lost": lost, "A count of 0": [row for row in present if row.read("count", _COUNT) == 0]}
    left_out = [f"{why}, and so left out: {_some(map(_called, each))}." for why, each in absent.items() if each]
    call = RollCall(units=tuple(row["name"] for row in rows), assumed=(*reading.notes, *assumed(rows), *left_out))
    return actions, call


def assumed(rows: list[Row]) -> Iterator[str]:
    """Each assumption once, with the rows that it was made for."""
    made = defaultdict(list)
    for row in rows:
        for assumption in dict.fromkeys(row.assumed):
            made[assumption].append(row["name"])
    for assumption, names in made.items():
        yield f"{assumption}: {'all' if len(names) == len(rows) > 1 else _some(names)}."


def _some(names: Iterable[str]) -> str:
    shown = list(names)
    if (more := len(shown) - _NAMES_SHOWN) > 1:
        shown[_NAMES_SHOWN:] = [f"{more} more"]
    return listed(shown)


def _called(row: Row) -> str:
    return row["name"] or row["class"]


def _classed(yard: Shipyard, rows: list[Row]) -> list[Row]:
    """The rows, with any class that stands in the name's place, as under `Ship, Qty`, moved to its own."""
    manifest, uses = yard.manifest, Counter(fold(row["name"]) for row in rows)

    def is_class(row: Row) -> bool:
        if any(row[column] for column in manifest.identifying - {"name"}) or yard.is_exported(row):
            return False
        # One ship may be called after its class, but several cannot share a name.
        several = row["count"] not in {"", "1"} or uses[fold(row["name"])] > 1
        if yard.find(row["name"]):
            return several and bool(manifest.lacks(row.but({"class": row["name"]})))
        return manifest.stands_for_class(row["name"])

    return [row.but({"name": "", "class": row["name"]}) if is_class(row) else row for row in rows]


def _named(yard: Shipyard, rows: list[Row], arrival: Arrival) -> Iterator[Row]:
    """One row for each unit, with a name that is free. Only a name that the row did not settle is numbered."""
    copies = [row.read("count", _COUNT) for row in rows]
    counts = [1 if number is None else number for number in copies]
    if not any(counts):
        raise Refusal("Every ship in that has a count of 0. Give at least one a count of 1 or more.")
    if sum(counts) > (room := MAX_UNITS - len(arrival.taken)):
        raise Refusal(f"That is {plural(sum(counts), 'unit')}, and the battle has room for 1 to {room}.", "T8")
    taken = {fold(name): "already in the battle" for name in arrival.taken}
    for row, number in zip(rows, counts, strict=True):
        if number == 1 and (name := row.read("name", valid_name)):
            if where := taken.get(fold(name)):
                raise row.refusal("name", f"There is a unit called {name} {where}. Rename one of them.")
            taken[fold(name)] = f"already, from {row.place[0].lower()}{row.place[1:]}"
    stems = [_stem(yard, row) for row in rows]
    uses = Counter(map(fold, stems))
    for row, number, stem in zip(rows, counts, stems, strict=True):
        if number == 1 and row["name"]:
            yield row.but({})
            continue
        alone = [stem] if number == uses[fold(stem)] == 1 else []
        for _ in range(number):
            name = next((name for name in alone if fold(name) not in taken), None) or numbered(stem, taken)
            taken[fold(name)] = ""
            yield row.but({"name": name})


def _stem(yard: Shipyard, row: Row) -> str:
    """What a row's units are called, before any number."""
    found = yard.find(row["class"])
    described = (row[column] for column in sorted(yard.manifest.identifying))
    stem = row.read("name", valid_name) or (found.name if found else next(filter(None, described), ""))
    if not stem:
        raise row.refusal("name", "There is no name and no class. Give at least one, or delete the line.")
    return stem[:MAX_NAME].strip()


def _enlist(yard: Shipyard, row: Row, arrival: Arrival) -> Enlist:
    carried = tuple(
        Carried(field=column.field, value=row[column.name], place=row.where(column.name))
        for column in yard.manifest.columns
        if column.field and row[column.name]
    )
    add = yard.manifest.add(row, yard.base_of(row), arrival)
    return Enlist(place=row.place, side=arrival.side, add=add, carried=carried)


def rehearse(yard: Shipyard, reading: Reading, map_kind: str | None = None) -> tuple[AnyGame, tuple[str, ...]]:
    """Add the rows to an empty battle, rolling nothing. Gives that battle, and what was assumed."""
    game = new_game(yard.system, yard.system.default_sides, map=map_kind)
    enlisted, call = _actions(yard, reading, Arrival(game.sides[0], map=game.map))
    play = Play(yard.system, game, Context(Actor(0, gm=True), classes=yard.own))
    for action in enlisted:
        action.begin(play)
    return play.game, call.assumed
