"""Autocomplete for /mayday: who may act now, where each burn ends, and each target's chance to be hit."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from bot.rules.core import SETUP, Hex, Refusal, percent
from bot.rules.core.indexes import per_state
from bot.rules.mayday import SYSTEM
from bot.rules.mayday.beams import battery_of
from bot.rules.mayday.condition import screened
from bot.rules.mayday.groups import Group, group_of, groups, joining_objection, matched
from bot.rules.mayday.gunnery import RETURN_FIRE, Scope, loaded_batteries
from bot.rules.mayday.helm import suggestions
from bot.rules.mayday.missiles import may_launch_missile
from bot.rules.mayday.movement import may_boost, most_thrust, nearest_enemy, yet_to_move
from bot.rules.mayday.orders import jump_objection, wards
from bot.rules.mayday.space import burns, future, on_hexes, read_vector, vector, where
from bot.rules.mayday.tasks import astrogation_task, missile_task, pilot_task
from bot.rules.mayday.units import STILL, Extra, MaydayGame, Piece, Ship, flying, other_side, ships
from bot.rules.mayday.views import specification
from bot.slash import Asking, Suggestion, classes, completer, matching
from bot.slash.complete import Completer

Typing = Asking[Piece, Extra]
Note = Callable[[MaydayGame, Ship], str]


@per_state
def _scopes(game: MaydayGame) -> list[Scope]:
    return [Scope(game, side) for side in range(len(game.sides))]


@per_state
def _groups(game: MaydayGame) -> dict[int, Group]:
    return {group[0].group: group for side in range(len(game.sides)) for group in groups(game, side)}


def _named(asking: Typing, found: Iterable[Ship], note: Note = SYSTEM.glance) -> Iterator[Suggestion]:
    """Notes are worked out only for the names that are shown."""
    for ship in matching(asking.typed, found, lambda ship: ship.name):
        yield Suggestion(ship.name, note(asking.game, ship))


def _own(find: Callable[[MaydayGame, int], Iterable[Ship]], *phases: str, note: Note = SYSTEM.glance) -> Completer:
    """Complete with those of `find(game, side)` that the user commands, in these phases or, with none, in any."""

    def suggest(asking: Typing) -> Iterator[Suggestion]:
        sides = [side for side in asking.game.playing if asking.may_act(side, *phases)]
        return _named(asking, (s for side in sides for s in find(asking.game, side) if asking.commands(s)), note)

    return completer(SYSTEM, suggest, as_is=True)


def _given(option: str, suggest: Callable[[Typing, Ship], Iterable[Suggestion]]) -> Completer:
    """Complete for the ship that an earlier option names."""

    def for_ship(asking: Typing) -> Iterable[Suggestion]:
        ship = asking.unit(option)
        return suggest(asking, ship) if isinstance(ship, Ship) and ship.on_map else ()

    return completer(SYSTEM, for_ship, as_is=True)


def _pilots_chance(game: MaydayGame, ship: Ship) -> str:
    return f"{percent(pilot_task(game.settings, _groups(game)[ship.group]).check.chance)} · {SYSTEM.glance(game, ship)}"


def _jump_chance(game: MaydayGame, ship: Ship) -> str:
    return f"{percent(astrogation_task(game.settings, ship).check.chance)} · {SYSTEM.glance(game, ship)}"


def _jumpers(game: MaydayGame, side: int) -> Iterator[Ship]:
    screens = screened(game)
    return (ship for ship in flying(game, side) if not jump_objection(game, ship, screens))


def _gunners(game: MaydayGame, side: int) -> Iterator[Ship]:
    scope = _scopes(game)[side]
    return (b.ships[0] for b in loaded_batteries(game, side) if b.has_target(scope))


def _typed_burns(asking: Typing, group: Group) -> Iterator[Hex]:
    """What has been typed so far, read as a thrust or as the hex to end in."""
    with suppress(Refusal):
        yield read_vector(asking.game, asking.typed)
    with suppress(Refusal):
        if on_hexes(asking.game):
            yield Hex.parse(asking.typed).minus(future(asking.game, group[0]))


def _thrusts(asking: Typing, ship: Ship) -> Iterator[Suggestion]:
    game, group = asking.game, group_of(asking.game, ship)
    most, purposes, enemy = most_thrust(game, group), suggestions(game, group), nearest_enemy(game, ship)
    purposes.setdefault(STILL, "coast")
    # Hexes have more burns than a list can show, so the straight ones come first.
    others = sorted(burns(game, most), key=lambda burn: " " in vector(game, burn))
    listed = matching(asking.typed, [*purposes, *others], lambda burn: vector(game, burn))
    for burn in dict.fromkeys([*_typed_burns(asking, group), *listed]):
        if burn.length <= most:
            end = future(game, ship).plus(burn)
            notes = [f"ends at {where(game, end)}", f"{end.distance(enemy.at)} from {enemy.name}" if enemy else None]
            yield Suggestion(vector(game, burn), " · ".join(filter(None, [*notes, purposes.get(burn)])))


def _beam_targets(asking: Typing, ship: Ship) -> Iterator[Suggestion]:
    game, battery, scope = asking.game, battery_of(asking.game, ship), _scopes(asking.game)[ship.side]
    for target in matching(asking.typed, battery.targets(scope) if battery.ships else (), lambda unit: unit.name):
        check = battery.task(target, scope.screens).check
        odds = f"{percent(check.chance)} to hit ({check.count}D ≤ {check.on_dice})"
        yield Suggestion(target.name, f"{odds} · {SYSTEM.glance(game, target)}")


def _missile_targets(asking: Typing, ship: Ship) -> Iterator[Suggestion]:
    def note(game: MaydayGame, target: Ship) -> str:
        odds = percent(missile_task(target).check.chance)
        return f"range {ship.at.distance(target.at)} · {odds} if it arrives · {SYSTEM.glance(game, target)}"

    enemies = sorted(flying(asking.game, other_side(ship.side)), key=lambda enemy: ship.at.distance(enemy.at))
    return _named(asking, enemies, note)


def _hosts(asking: Typing, ship: Ship) -> Iterator[Suggestion]:
    found = groups(asking.game, ship.side)
    return _named(asking, (group[0] for group in found if not joining_objection(asking.game, ship, group)))


def _carriers_alongside(asking: Typing, craft: Ship) -> Iterator[Suggestion]:
    return _named(asking, (s for s in _starships(asking.game, craft.side) if matched(asking.game, craft, s)))


def _starships(game: MaydayGame, side: int) -> Iterator[Ship]:
    return (ship for ship in flying(game, side) if not ship.design.small)


ship_classes = classes(SYSTEM, specification)
starships = _own(_starships)
any_ship = _own(flying)
boosters = _own(
    lambda game, side: (group[0] for group in yet_to_move(game, side) if may_boost(game, group)),
    "movement",
    note=_pilots_chance,
)
movers = _own(lambda game, side: (group[0] for group in yet_to_move(game, side)), "movement")
thrusts = _given("group", _thrusts)
gunners = _own(_gunners, "beams", RETURN_FIRE)
beam_targets = _given("group", _beam_targets)
joiners = _own(lambda game, side: (ship for ship in flying(game, side) if ship.maneuver), SETUP, "launch")
hosts = _given("ship", _hosts)
members = _own(lambda game, side: (s for group in groups(game, side) if group[1:] for s in group), SETUP, "launch")
aboard = _own(lambda game, side: (ship for ship in ships(game, side) if ship.status == "carried"), "launch")
craft_in_flight = _own(lambda game, side: (ship for ship in flying(game, side) if ship.design.small), "launch")
carriers = _given("craft", _carriers_alongside)
launchers = _own(lambda game, side: (ship for ship in flying(game, side) if may_launch_missile(game, ship)), "launch")
missile_targets = _given("ship", _missile_targets)
commanders = _own(flying, SETUP, "orders")
to_screen = _given("group", lambda asking, escort: _named(asking, wards(asking.game, escort)))
jumpers = _own(_jumpers, "orders", note=_jump_chance)
