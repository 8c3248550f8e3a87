"""Groups: who is in one, how big it may be, and joining and leaving."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.rules.core import SETUP, Action, Command, Draft, Option, Refusal, Units, listed, plural
from bot.rules.mayday.space import drift, vector, where
from bot.rules.mayday.units import (
    Extra,
    MaydayGame,
    MaydayPlay,
    Piece,
    Ship,
    flying,
    own_ship,
    own_ships,
    require_friend,
    ship_by_id,
)

Group = Sequence[Ship]
STANCE = "stance"  # what a try at a jump uses up for the turn, in the groups that it relied on


def groups(game: MaydayGame, side: int) -> list[list[Ship]]:
    """A side's groups, each with its leader first."""
    found: dict[int, list[Ship]] = {}
    for ship in sorted(flying(game, side), key=lambda ship: ship.leader is not None):
        found.setdefault(ship.group, []).append(ship)
    return list(found.values())


def group_of(game: MaydayGame, ship: Ship) -> list[Ship]:
    """The ship's group as it stands now, with its leader first."""
    group = ship_by_id(game, ship.id).group
    members = [unit for unit in game.units.values() if unit.kind == "ship" and (unit.leader or unit.id) == group]
    return sorted((each for each in members if each.on_map), key=lambda each: each.leader is not None)


def title(group: Group) -> str:
    return group[0].name if len(group) == 1 else f"{group[0].name}'s group"


def limit(group: Group) -> int:
    return max(1, *(ship.tactics for ship in group))


def leave(play: MaydayPlay, ship: Ship) -> list[Ship]:
    """Make a ship a group of one, and give the group that it left."""
    rest = [each for each in group_of(play.game, ship) if each.id != ship.id]
    if rest:
        head = max(rest, key=lambda each: (each.leader is None, each.tactics))
        for each in (ship_by_id(play.game, ship.id), *rest):
            if each.leader != (leader := None if each.id in (ship.id, head.id) else head.id):
                play.change(each, leader=leader)
    return group_of(play.game, rest[0]) if rest else []


def trim(play: MaydayPlay, group: Group) -> None:
    """Split off the ships that a group's commander cannot handle, the least skilled first."""
    if group and (extra := sorted(group, key=lambda ship: -ship.tactics)[limit(group) :]):
        for ship in extra:
            leave(play, ship)
        play.say(f"Split off, for want of Fleet Tactics: {listed(ship.name for ship in extra)}.")


def may_screen(escort: Ship, ward: Ship) -> bool:
    """No ship screens itself, or the ship that screens it."""
    return escort.id not in (ward.id, ward.screens)


def matched(game: MaydayGame, ship: Ship, other: Ship) -> bool:
    return (ship.at, drift(game, ship)) == (other.at, drift(game, other))


def mismatch(game: MaydayGame, ship: Ship, other: Ship, rule: str) -> Refusal:
    first, second = (
        f"{each.name} is at {where(game, each.at)} with velocity {vector(game, drift(game, each))}"
        for each in (ship, other)
    )
    return Refusal(f"{first}, but {second}. Match both with /mayday move first.", rule)


def _same_place(draft: Draft[Piece, Extra], ship: Piece) -> Iterator[Ship]:
    return (other for other in flying(draft.game, ship.side) if other.at == ship.at and other.id != ship.id)


ALONGSIDE = Units("friend", near=_same_place)


class Join(Action, tag="mayday.join"):
    """One ship joins another's group, and takes its stance."""

    command = Command("mayday join", "Bring a ship into a group with the same position and velocity")
    phases = (SETUP, "launch")

    ship: Annotated[str, Option("The ship that joins", own_ships())]
    group: Annotated[str, Option("Any ship of the group", ALONGSIDE)]

    def begin(self, play: MaydayPlay) -> None:
        ship = own_ship(play, self.ship, *self.phases)
        group = group_of(play.game, require_friend(ship, play.other(self.group)))
        if refusal := joining_objection(play.game, ship, group):
            raise refusal
        host = group[0]
        trim(play, leave(play, ship))
        ward = (
            host.screens if host.screens is not None and may_screen(ship, ship_by_id(play.game, host.screens)) else None
        )
        # Joining a group that has long been fleeing is no way round the wait to jump.
        since = ship.stance_turn if ship.stance == host.stance else stance_turn(play.game)
        play.change(ship, leader=host.id, stance=host.stance, stance_turn=since, screens=ward)
        group = group_of(play.game, host)
        play.headline(f"{ship.name} joins {host.name}")
        play.say(f"The group is {listed(each.name for each in group)}. It can hold {limit(group)}.")


def stance_turn(game: MaydayGame) -> int:
    """The turn from which a stance ordered now counts: one from set-up is older than turn 1."""
    return 0 if game.strict and game.phase == SETUP else game.turn


def held_to_stance(game: MaydayGame, group: Group) -> Refusal | None:
    """Why these ships must keep their stance, and any ship that they screen, for the rest of the turn."""
    for ship in group:
        if jumped := game.spent(ship, STANCE):
            message = f"A jump was tried under {ship.name}'s stance, so it stands for this turn. Change it next turn."
            return Refusal(message, "M49", entry=jumped.entry)
    return None


def joining_objection(game: MaydayGame, ship: Ship, group: Group) -> Refusal | None:
    host = group[0]
    if ship.group == host.group:
        return Refusal(f"{ship.name} is already in that group. Name a ship of another.", "M30")
    if (ship.stance, ship.screens) != (host.stance, host.screens) and (refusal := held_to_stance(game, [ship])):
        return refusal
    for each in (ship, host):
        if not each.maneuver:
            return Refusal(f"{each.name} has lost its drive, so it cannot keep formation. Leave it alone.", "M30")
    if not matched(game, ship, host):
        return mismatch(game, ship, host, "M30")
    if len(group) >= (most := limit([*group, ship])):
        return Refusal(
            f"That group can hold only {plural(most, 'ship')}: the best Fleet Tactics in it. "
            "Bring in a better commander, or form another group.",
            "M28",
        )
    if host.stance == "screening" and not ship.design.escort:
        return Refusal(f"That group is screening, and {ship.name} is no escort. Change its stance first.", "M26")
    if host.stance in {"evading", "screening"} and not ship.g:
        return Refusal(f"That group is {host.stance}, and {ship.name} has no thrust. Change its stance first.", "M22")
    return None


class Split(Action, tag="mayday.split"):
    """One ship leaves its group, and keeps the stance."""

    command = Command("mayday split", "Take a ship out of its group")
    phases = (SETUP, "launch")

    ship: Annotated[str, Option("The ship that leaves", own_ships())]

    def begin(self, play: MaydayPlay) -> None:
        ship = own_ship(play, self.ship, *self.phases)
        if not (rest := leave(play, ship)):
            raise Refusal(f"{ship.name} is already on its own. Name a ship that is in a group.", "M30")
        play.headline(f"{ship.name} splits off from {title(rest)}")
        play.say(f"{ship.name} now moves and fires on its own.")
        trim(play, rest)
