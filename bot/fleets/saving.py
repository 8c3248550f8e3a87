"""Writing a battle's units into saved fleets. A fleet only gains rows, and an older state never covers a newer one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from bot.battle import Battle
from bot.battle.fleet import REFIT, Fleet, Sortie
from bot.rules.core import Player, Refusal, fold, listed
from bot.rules.core.manifest import Cells
from bot.rules.core.names import numbered
from bot.rules.core.state import Origin
from bot.rules.manifests import manifest_of

MAX_FLEETS = 50


class Member(NamedTuple):
    """A unit of a battle, as a row. One that is `gone`, being removed or captured, only updates a row that it has.

    One that was removed `unhurt` has no news for its fleet, unless this battle has already saved it there.
    A prize has a negative `id`.
    """

    id: int
    side: int
    origin: Origin | None
    cells: Cells
    player: Player | None = None
    gone: bool = False
    unhurt: bool = False

    @property
    def key(self) -> str:
        """What tells it from the battle's other units, through renaming, and though an undo frees its id."""
        if self.origin and self.origin.fleet:
            return f"{self.origin.owner}/{self.origin.fleet}/{self.origin.row}"
        return f"{self.id}/{self.cells.get('class') or self.cells.get('kind')}"


class Outdated(Refusal):
    """A fleet has moved on since a battle took its ships."""


def members(battle: Battle) -> Iterator[Member]:
    game, manifest = battle.game, manifest_of(battle.system)
    for unit in game.units.values():
        if unit.side is None or (cells := manifest.row(game, unit)) is None:
            continue
        if (origin := unit.origin) and origin.side != unit.side:
            whole = {name: text for name, text in cells.items() if manifest.column[name].role != "damage"}
            yield Member(unit.id, origin.side, origin, whole | {"lost": "yes"}, gone=True)
            yield Member(-unit.id, unit.side, None, cells)  # a prize is a new unit to its captor
        else:
            yield Member(unit.id, unit.side, origin, cells, unit.player)
    for each in reversed(game.removed):
        yield Member(each.id, each.side, each.origin, each.cells, gone=True, unhurt=each.unhurt)


def is_from(fleet: Fleet, origin: Origin | None) -> bool:
    return origin is not None and (origin.owner, origin.fleet) == (fleet.owner.id, fold(fleet.name))


def is_in(fleet: Fleet, battle: Battle) -> bool:
    """Whether any of the battle's units were loaded from this fleet, or have been saved to it."""
    return fleet.system_key == battle.system_key and bool(_rows(fleet, battle, members(battle)))


def new_fleet(battle: Battle, owner: Player, name: str, theirs: Sequence[Fleet]) -> Fleet:
    if len(theirs) >= MAX_FLEETS:
        raise Refusal(f"A player can keep {MAX_FLEETS} fleets. Delete one with /fleet delete.", "T8")
    return Fleet(name=name, owner=owner, system_key=battle.system_key, battle=battle.name, saved=0, units=())


def share(battle: Battle, side: int, fleet: Fleet, fleets: Iterable[Fleet]) -> list[Member]:
    """The units of a side that a save to this fleet takes. `fleets` are all of the server's.

    A player leaves out their team-mates' units. A fleet that is in the battle leaves out those of other fleets.
    """
    own, seats = [member for member in members(battle) if member.side == side], battle.players([side])
    mates = set(seats) - {fleet.owner.id} if fleet.owner.id in seats else set()
    kept = _rows(fleet, battle, own)
    others = (other for other in fleets if other.key != fleet.key and (kept or other.owner.id in mates))
    elsewhere = {key for other in others for key in _rows(other, battle, own)}
    return [m for m in own if m.key in kept or not (m.gone or m.key in elsewhere or _owner(m) in mates)]


def require_no_copy(fleet: Fleet, battle: Battle, fought: Sequence[Member], fleets: Iterable[Fleet]) -> None:
    """Refuse if a save to this fleet would add a unit that another of `fleets` has."""
    kept = _rows(fleet, battle, fought)
    added = [member for member in fought if member.key not in kept]
    for other in fleets:
        for row in _rows(other, battle, added).values():
            raise Refusal(
                f"{row} belongs to {other.title}, and damage carries over, so a copy takes a GM. Save under that "
                "name or, to change it, delete that fleet first, once the battle is over.",
                "T21",
            )


def homecoming(battle: Battle, fleets: Sequence[Fleet], only: int | None = None) -> Iterator[Fleet | Refusal]:
    """Each fleet in the battle brought up to date, or why it is not; for every player, or `only` one.

    Units of no fleet join their player's first one or, failing that, start one that is named for their side.
    """
    everyone = list(members(battle))
    present = [(fleet, rows) for fleet in fleets if (rows := _rows(fleet, battle, everyone))]
    loose = [m for m in everyone if not m.gone and not any(m.key in rows for _, rows in present)]
    for owner in {player.id: player for player in (*chain(*battle.seats), *(f.owner for f, _ in present))}.values():
        if only not in (None, owner.id):
            continue
        recruits = [member for member in loose if _keeper(battle, member, only) == owner.id]
        theirs = [(fleet, rows) for fleet, rows in present if fleet.owner.id == owner.id]
        for fleet, rows in theirs:
            yield _or_why_not(fleet, battle, [*(member for member in everyone if member.key in rows), *recruits])
            recruits = []
        if recruits:
            yield _founded(battle, owner, recruits, [fleet for fleet in fleets if fleet.owner.id == owner.id])


def merged(fleet: Fleet, battle: Battle, fought: Sequence[Member], *, by_name: bool = False) -> Fleet:
    """The fleet with the rows of those that `fought` brought up to date or added, and its other rows kept.

    With `by_name`, a unit that has no row takes the one of its name, unless the fleet was loaded into this battle.
    """
    fought = list({member.key: member for member in reversed(fought)}.values())[::-1]
    before = {unit["name"]: unit for unit in fleet.units}
    rows = _rows(fleet, battle, fought) if before else {}
    if by_name and not any(is_from(fleet, member.origin) for member in fought):
        free = {fold(name): name for name in before if name not in rows.values()}
        rows |= {m.key: free[name] for m in fought if m.key not in rows and (name := fold(m.cells["name"])) in free}
    if stale := [m.cells["name"] for m in fought if m.key in rows and _is_stale(fleet, battle, m, rows[m.key])]:
        way = "To keep this battle's ships, have a GM use replace:True or another name."
        if not battle.carries_over:
            way = "Save this battle's ships under another name, or with replace:True."
        raise Outdated(
            f"{fleet.name} is left as it is: it has been repaired or has fought since, which would be lost for "
            f"{listed(stale[:3])}. {way}"
        )
    reserves = {name: unit for name, unit in before.items() if name not in rows.values()}
    names = _free_names(fought, reserves)
    in_battle = {member.cells["name"]: names[member.key] for member in reversed(fought)}
    in_fleet = {row: names[key] for key, row in rows.items()}
    # Keyed by their old names, so that they keep their places.
    units: dict[str | int, Cells] = {name: _renamed(fleet, unit, in_fleet) for name, unit in before.items()}
    sorties = {name: fleet.history(name) for name in reserves}
    units |= {name: fleet.mended(units[name]) | {"lost": "yes"} for name in reserves if _was_prize(fleet, battle, name)}
    for member in fought:
        name, sortie = names[member.key], Sortie(battle.id, member.key)
        row, cells = rows.get(member.key, ""), _renamed(fleet, member.cells, in_battle) | {"name": name}
        units[row or member.id], history = cells, fleet.history(row)
        sorties[name] = history if history[-1:] == (sortie,) and cells == before.get(row) else (*history, sortie)
    return fleet.but(units=tuple(units.values()), sorties=sorties, battle=battle.name)


def replaced(fleet: Fleet, battle: Battle, fought: Sequence[Member]) -> Fleet:
    """The fleet with only those that `fought`. No history gets shorter, or an earlier battle could pass for new."""
    new = merged(fleet.but(units=(), sorties={}), battle, fought)
    return new.but(sorties={row: (REFIT,) * len(fleet.history(row)) + own for row, own in new.sorties.items()})


def _rows(fleet: Fleet, battle: Battle, among: Iterable[Member]) -> dict[str, str]:
    """The name of the row that each of these has in the fleet, by key, for those that have one."""
    saved = {each.unit: row for row, history in fleet.sorties.items() for each in history if each.battle == battle.id}
    rows = {}
    for member in among:
        if member.key in saved:
            rows[member.key] = saved[member.key]
        elif member.unhurt:
            continue
        elif member.origin and is_from(fleet, member.origin) and fleet.system_key == battle.system_key:
            rows[member.key] = member.origin.row
    return rows


def _is_stale(fleet: Fleet, battle: Battle, member: Member, row: str) -> bool:
    """Whether the row holds something that this unit has not heard of."""
    history = fleet.history(row)
    if member.cells in fleet.units or history[-1:] == (Sortie(battle.id, member.key),):
        return False
    if member.origin and is_from(fleet, member.origin):
        return len(history) != member.origin.seen or all(unit["name"] != row for unit in fleet.units)
    return any(sortie.battle > battle.id or sortie == (battle.id, member.key) for sortie in history)


def _was_prize(fleet: Fleet, battle: Battle, row: str) -> bool:
    """Whether this battle last wrote the row, and as a prize. If no unit answers to it now, it has been taken back."""
    return any(last.battle == battle.id and last.unit.startswith("-") for last in fleet.history(row)[-1:])


def _free_names(fought: Sequence[Member], reserves: Iterable[str]) -> dict[str, str]:
    """Each one's name in the fleet, by key: its own, or numbered if another row has that."""
    taken, wanted = set(map(fold, reserves)), {fold(member.cells["name"]) for member in fought}
    names = {}
    for member in fought:
        name = member.cells["name"]
        names[member.key] = name = numbered(name, taken | wanted, 2) if fold(name) in taken else name
        taken.add(fold(name))
    return names


def _renamed(fleet: Fleet, unit: Cells, names: dict[str, str]) -> Cells:
    column = fleet.manifest.carrier_column
    return unit | {column: names[unit[column]]} if column and unit.get(column) in names else unit


def _owner(member: Member) -> int | None:
    return member.player.id if member.player else member.origin.owner if member.origin else None


def _keeper(battle: Battle, member: Member, asking: int | None) -> int | None:
    """Who keeps a unit of no fleet: whoever brought it, or else whoever asks, or else the side's first player."""
    seated = battle.players([member.side])
    return next((user for user in (_owner(member), asking, *seated) if user in seated), None)


def _or_why_not(fleet: Fleet, battle: Battle, fought: Sequence[Member]) -> Fleet | Refusal:
    try:
        return merged(fleet, battle, fought)
    except Outdated as outdated:
        return outdated


def _founded(battle: Battle, owner: Player, recruits: Sequence[Member], theirs: Sequence[Fleet]) -> Fleet | Refusal:
    name, taken = battle.sides[recruits[0].side], {fold(fleet.name) for fleet in theirs}
    try:
        fleet = new_fleet(battle, owner, numbered(name, taken, 2) if fold(name) in taken else name, theirs)
    except Refusal as full:
        return Refusal(f"{owner.name}'s ships are not saved. {full.message} Then use /fleet save.")
    return merged(fleet, battle, recruits)
