"""Buttons for the usual choices of each phase."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, zip_longest
from zlib import crc32

from bot.rules.core import Action, Batch, Offer, percent
from bot.rules.mayday.beams import RETURN_FIRE, Fire, loaded_batteries
from bot.rules.mayday.condition import screened
from bot.rules.mayday.craft import LaunchCraft
from bot.rules.mayday.groups import Group, groups
from bot.rules.mayday.helm import quarry, suggestions
from bot.rules.mayday.missiles import LaunchMissile, has_room, may_launch_missile
from bot.rules.mayday.movement import Boost, Move, may_boost, most_thrust, yet_to_move
from bot.rules.mayday.orders import Jump, OrderStance, jump_objection, stance_objection, wards
from bot.rules.mayday.space import future, place, vector
from bot.rules.mayday.tasks import astrogation_task, pilot_task
from bot.rules.mayday.units import MaydayGame, Ship, Stance, flying, ships

MOST_OFFERS = 15
_GROUPS_AT_ONCE = 5  # the rest get their buttons as these are dealt with
_NAME_ON_BUTTON = 20
Button = tuple[str, Action]


def offers(game: MaydayGame, side: int) -> list[Offer]:
    buttons = islice(_BY_PHASE[game.phase](game, side), MOST_OFFERS)
    return [Offer(key=f"{crc32(repr(action).encode()):x}", label=label, action=action) for label, action in buttons]


def _short(name: str) -> str:
    """A long name loses its middle: the end is what tells `Fighter 1` from `Fighter 2`."""
    return name if len(name) <= _NAME_ON_BUTTON else f"{name[: _NAME_ON_BUTTON - 5]}…{name[-4:]}"


def _fairly(rows: Sequence[Sequence[Button]], room: int = MOST_OFFERS) -> Iterator[Button]:
    """Every row's first choices before any row's last, but with each row's buttons kept together."""
    places = ([(row, column) for column in range(len(buttons))] for row, buttons in enumerate(rows))
    kept = [spot for rank in zip_longest(*places) for spot in rank if spot][:room]
    return (rows[row][column] for row, column in sorted(kept))


def _with_all(label: str, headline: str, rows: Sequence[Sequence[Button]]) -> Iterator[Button]:
    """The rows' buttons, after one that takes the first choice of them all."""
    if len(rows) > 1:
        yield f"{label} ({len(rows)})", Batch(headline=headline, actions=tuple(row[0][1] for row in rows))
    yield from _fairly(rows, MOST_OFFERS - (len(rows) > 1))


def _movement(game: MaydayGame, side: int) -> Iterator[Button]:
    steerable = [group for group in yet_to_move(game, side) if most_thrust(game, group)]
    steerable.sort(key=lambda group: group[0].stance == "screening")  # an escort follows once its ship has moved
    return _fairly([list(_burns(game, group)) for group in steerable[:_GROUPS_AT_ONCE]])


def _burns(game: MaydayGame, group: Group) -> Iterator[Button]:
    ship = group[0]
    if may_boost(game, group):
        chance = percent(pilot_task(game.settings, group).check.chance)
        yield f"{_short(ship.name)}: boost {chance}", Boost(group=ship.name)
    for thrust, purpose in suggestions(game, group).items():
        burn, end = vector(game, thrust), place(game, future(game, ship).plus(thrust))
        yield f"{_short(ship.name)}: {purpose} ({burn}) → {end}", Move(group=ship.name, thrust=burn)


def _beams(game: MaydayGame, side: int) -> Iterator[Button]:
    screens, rows = screened(game), []
    for battery in islice(loaded_batteries(game, side), MOST_OFFERS):
        targets = battery.targets(screens)
        # Missiles are easy marks, and must not crowd the best ship off the buttons.
        best = {each.id: each for each in [*targets[:2], *[each for each in targets if isinstance(each, Ship)][:2]]}
        name = battery.ships[0].name
        row: list[Button] = [
            (f"{_short(name)} → {_short(target.name)} {percent(chance)}", Fire(group=name, target=target.name))
            for target in best.values()
            if (chance := battery.task(target, screens).check.chance)
        ]
        rows += [row] if row else []
    return _with_all("All take their best shot", f"{game.sides[side]}: a volley of {len(rows)} shots", rows)


def _launch(game: MaydayGame, side: int) -> Iterator[Button]:
    aboard = [craft for craft in ships(game, side) if craft.status == "carried"]
    craft: list[list[Button]] = [[(f"Launch {_short(each.name)}", LaunchCraft(craft=each.name))] for each in aboard]
    yield from islice(_with_all("Launch all craft", f"{len(craft)} craft launched", craft), _GROUPS_AT_ONCE)
    launchers = (ship for ship in flying(game, side) if may_launch_missile(game, ship))
    rows: list[list[Button]] = [
        [(f"{_short(ship.name)}: missile → {_short(target.name)}", LaunchMissile(ship=ship.name, target=target.name))]
        for ship in islice(launchers, MOST_OFFERS)
        if (target := quarry(game, ship))
    ]
    if has_room(game, len(rows)):
        yield from _with_all("Launch all missiles", f"{len(rows)} missiles launched", rows)


def _orders(game: MaydayGame, side: int) -> Iterator[Button]:
    screens = screened(game)
    hopeful = (ship for ship in flying(game, side) if ship.stance == "fleeing" or ship.id in screens)
    jumps: list[Button] = [
        (f"{_short(s.name)}: jump {percent(astrogation_task(game.settings, s).check.chance)}", Jump(ship=s.name))
        for s in islice(hopeful, MOST_OFFERS)
        if not jump_objection(game, s, screens)
    ]
    yield from jumps
    rows = [list(_stances(game, group)) for group in groups(game, side)[:MOST_OFFERS]]
    yield from _fairly(rows, MOST_OFFERS - len(jumps))


def _stances(game: MaydayGame, group: Group) -> Iterator[Button]:
    ship = group[0]
    useful: dict[Stance, bool] = {
        "aggressive": any(each.weapons and each.design.beams for each in group),
        "evading": True,
        "fleeing": any(each.can_jump for each in group),
    }
    for stance, helps in useful.items():
        if helps and stance != ship.stance and not stance_objection(group, stance):
            yield f"{_short(ship.name)}: {stance}", OrderStance(group=ship.name, stance=stance)
    if not stance_objection(group, "screening"):
        for ward in [w for w in wards(game, ship) if w.id != ship.screens and w.group != ship.group][:2]:
            action = OrderStance(group=ship.name, stance="screening", screen=ward.name)
            yield f"{_short(ship.name)}: screen {_short(ward.name)}", action


_BY_PHASE: dict[str, Callable[[MaydayGame, int], Iterator[Button]]] = {
    "movement": _movement,
    "beams": _beams,
    RETURN_FIRE: _beams,
    "launch": _launch,
    "orders": _orders,
}
