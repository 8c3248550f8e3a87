"""Buttons for the usual choices of each phase."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, zip_longest
from typing import NamedTuple
from zlib import crc32

from bot.rules.core import Action, Batch, Hex, Offer, percent
from bot.rules.mayday.beams import Fire, Volley
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.condition import screened
from bot.rules.mayday.craft import RECOVERY, LaunchCraft
from bot.rules.mayday.groups import Group, groups, held_to_stance
from bot.rules.mayday.gunnery import RETURN_FIRE, Battery, Scope, loaded_batteries
from bot.rules.mayday.helm import CLOSE, KEEP_SCREEN, quarry, suggestions
from bot.rules.mayday.missiles import LaunchMissile, has_room, may_launch_missile
from bot.rules.mayday.movement import Boost, may_boost, most_thrust, yet_to_move
from bot.rules.mayday.orders import Jump, OrderStance, jump_objection, stance_objection, wards
from bot.rules.mayday.space import future, place, vector
from bot.rules.mayday.standing import StandingOrder
from bot.rules.mayday.tasks import astrogation_task, pilot_task
from bot.rules.mayday.units import MaydayGame, Stance, Target, flying, ships
from bot.rules.mayday.victory import is_crippled

MOST_OFFERS = 15
_GROUPS_AT_ONCE = 5  # the rest get their buttons as these are dealt with
_NAME_ON_BUTTON = 20
_LONG_SHOT = 0.02
_HOPELESS = 0.01

Button = tuple[str, Action]  # with no label it is not shown, but answers to one that was posted


# What goes into a key. Buttons that are already posted have these names and fields, so a new field must stay out.
_KEYED: dict[type[Action], str] = {
    Batch: "Batch headline actions",
    Boost: "Boost group modifier reason",
    Burn: "Move group thrust",
    Fire: "Fire group target modifier reason",
    Jump: "Jump ship modifier reason",
    LaunchCraft: "LaunchCraft craft",
    LaunchMissile: "LaunchMissile ship target",
    OrderStance: "OrderStance group stance screen",
    StandingOrder: "StandingOrder return_fire chance",
    Volley: "Volley shots",
}


def offers(game: MaydayGame, side: int) -> Sequence[Offer]:
    buttons = {_key(action): (label, action) for label, action in _BY_PHASE[game.phase](game, side)}
    return [Offer(key=key, label=label, action=action, shown=bool(label)) for key, (label, action) in buttons.items()]


def _key(action: Action) -> str:
    return f"{crc32(_spelt(action).encode()):x}"


def _spelt(value: object) -> str:
    if isinstance(value, Action):
        name, *fields = _KEYED[type(value)].split()
        return f"{name}({', '.join(f'{field}={_spelt(getattr(value, field))}' for field in fields)})"
    return f"({', '.join(map(_spelt, value))})" if isinstance(value, tuple) else repr(value)


def _short(name: str) -> str:
    """A long name loses its middle: the end is what tells `Fighter 1` from `Fighter 2`."""
    return name if len(name) <= _NAME_ON_BUTTON else f"{name[: _NAME_ON_BUTTON - 5]}…{name[-4:]}"


def _fairly(rows: Sequence[Sequence[Button]], room: int) -> Iterator[Button]:
    """Every row's first choices before any row's last, but with each row's buttons kept together."""
    places = ([(row, column) for column in range(len(buttons))] for row, buttons in enumerate(rows))
    kept = [spot for rank in zip_longest(*places) for spot in rank if spot][:room]
    return (rows[row][column] for row, column in sorted(kept))


def _together(label: str, headline: str, actions: Sequence[Action]) -> list[Button]:
    """One button for several like actions, if there are several."""
    batch = Batch(headline=headline.format(len(actions)), actions=tuple(actions))
    return [(f"{label} ({len(actions)})", batch)] if len(actions) > 1 else []


def _movement(game: MaydayGame, side: int) -> Iterator[Button]:
    steerable = [group for group in yet_to_move(game, side) if most_thrust(game, group)]
    steerable.sort(key=lambda group: group[0].stance == "screening")  # an escort follows once its ship has moved
    plans = [(group, suggestions(game, group)) for group in steerable[:_GROUPS_AT_ONCE]]
    boosts = [Boost(group=group[0].name) for group, _ in plans if may_boost(game, group)]
    shared = _together("All boost", "{} pilots try for extra thrust", boosts)
    leading = any(group[0].stance != "screening" for group in steerable)
    wanted, headline = (CLOSE, "{} groups close in") if leading else (KEEP_SCREEN, "{} escorts keep their screens")
    moves = [
        Burn(group=group[0].name, thrust=vector(game, thrust))
        for group, choices in plans
        for thrust, purpose in islice(choices.items(), 1)
        if purpose == wanted
    ]
    shared += _together(f"All {wanted}", headline, moves)
    yield from shared
    yield from _fairly([list(_burns(game, *plan)) for plan in plans], MOST_OFFERS - len(shared))


def _burns(game: MaydayGame, group: Group, choices: Mapping[Hex, str]) -> Iterator[Button]:
    ship = group[0]
    if may_boost(game, group):
        chance = percent(pilot_task(game.settings, group).check.chance)
        yield f"{_short(ship.name)}: boost {chance}", Boost(group=ship.name)
    for thrust, purpose in choices.items():
        burn, end = vector(game, thrust), place(game, future(game, ship).plus(thrust))
        yield f"{_short(ship.name)}: {purpose} ({burn}) → {end}", Burn(group=ship.name, thrust=burn)


def _beams(game: MaydayGame, side: int) -> Iterator[Button]:
    scope = Scope(game, side)
    batteries = list(islice((each for each in loaded_batteries(game, side) if each.has_target(scope)), MOST_OFFERS))
    rows = [row for battery in batteries if (row := _shots(battery, scope))]
    for volley in rows, [row for row in rows if row[0].label]:
        if len(volley) > 1:
            label = f"All take their best shot ({len(volley)})" if all(row[0].label for row in volley) else ""
            yield label, Volley(shots=tuple(_spread_out(volley)))
    for battery in batteries[:_GROUPS_AT_ONCE]:  # the shots that win the game, however many easier ones there are
        prizes = (
            each for each in battery.targets(scope) if each.kind == "ship" and each.prize and not is_crippled(each)
        )
        yield from (shot[:2] for target in islice(prizes, 3) if (shot := _shot(battery, scope, target)).label)
    yield from _fairly([[shot[:2] for shot in row] for row in rows], MOST_OFFERS - (len(rows) > 1))


def _return_fire(game: MaydayGame, side: int) -> Iterator[Button]:
    yield from _beams(game, side)
    for order in StandingOrder(chance=10), StandingOrder(), StandingOrder(return_fire="never"):
        yield order.preset.label if order.preset else "", order.but(side=game.sides[side])


class _Shot(NamedTuple):
    label: str
    fire: Fire
    target: Target
    chance: Fraction


def _shots(battery: Battery, scope: Scope) -> list[_Shot]:
    """The best shot that can hit, and the next few that are worth a thought."""
    targets, row = battery.targets(scope), list[_Shot]()
    # Missiles are easy marks, and must not crowd the best ships off the buttons.
    best = {each.id: each for each in [*targets[:2], *islice((each for each in targets if each.kind == "ship"), 2)]}
    for target in best.values():
        if (shot := _shot(battery, scope, target)).chance > (_LONG_SHOT if row else 0):
            row.append(shot)
    return row


def _shot(battery: Battery, scope: Scope, target: Target) -> _Shot:
    name, chance = battery.ships[0].name, battery.task(target, scope.screens).check.chance
    label = f"{_short(name)} → {_short(target.name)} {percent(chance)}" if chance >= _HOPELESS else ""
    return _Shot(label, Fire(group=name, target=target.name), target, chance)


def _spread_out(rows: Sequence[Sequence[_Shot]]) -> Iterator[Fire]:
    """Each row's best shot, but not a second at one missile if there is a choice: one hit is enough."""
    covered: set[int] = set()
    for row in rows:
        shot = next((shot for shot in row if shot.target.id not in covered), row[0])
        if shot.target.kind == "missile":
            covered.add(shot.target.id)
        yield shot.fire


def _launch(game: MaydayGame, side: int) -> Iterator[Button]:
    carried = (craft for craft in ships(game, side) if craft.status == "carried")
    aboard = [LaunchCraft(craft=craft.name) for craft in carried if not game.spent(craft, RECOVERY)]
    launchers = islice((ship for ship in flying(game, side) if may_launch_missile(game, ship)), MOST_OFFERS)
    salvo = [LaunchMissile(ship=ship.name, target=aim.name) for ship in launchers if (aim := quarry(game, ship))]
    salvo = salvo if has_room(game, len(salvo)) else []
    yield from _together("Launch all craft", "{} craft launched", aboard)
    yield from _together("Launch all missiles", "{} missiles launched", salvo)
    yield from ((f"Launch {_short(each.craft)}", each) for each in aboard[:_GROUPS_AT_ONCE])
    yield from ((f"{_short(each.ship)}: missile → {_short(each.target)}", each) for each in salvo)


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
    if held_to_stance(game, group):
        return
    ship = group[0]
    useful: dict[Stance, bool] = {
        "aggressive": any(each.weapons and each.design.beams for each in group),
        "evading": True,
        "fleeing": any(each.can_jump for each in group),
    }
    for stance, helps in useful.items():
        if helps and stance != ship.stance and not stance_objection(group, stance):
            yield (
                "" if ship.status == "derelict" else f"{_short(ship.name)}: {stance}",
                OrderStance(group=ship.name, stance=stance),
            )
    if not stance_objection(group, "screening"):
        for ward in [w for w in wards(game, ship) if w.id != ship.screens and w.group != ship.group][:2]:
            action = OrderStance(group=ship.name, stance="screening", screen=ward.name)
            yield f"{_short(ship.name)}: screen {_short(ward.name)}", action


_BY_PHASE: dict[str, Callable[[MaydayGame, int], Iterator[Button]]] = {
    "movement": _movement,
    "beams": _beams,
    RETURN_FIRE: _return_fire,
    "launch": _launch,
    "orders": _orders,
}
