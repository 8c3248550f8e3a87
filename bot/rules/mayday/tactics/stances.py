"""The captain's orders: the stance that serves best until the next ones, and who jumps."""

from collections.abc import Iterator

from bot.rules.core import SETUP
from bot.rules.mayday.groups import Group, held_to_stance
from bot.rules.mayday.orders import Jump, OrderStance, jump_objection, stance_objection, wards
from bot.rules.mayday.space import drift, future
from bot.rules.mayday.tactics.appraisal import Appraisal
from bot.rules.mayday.tactics.exchanges import Prospects, screen_worth
from bot.rules.mayday.units import Ship, Stance

_CLEAR_GAIN = 0.002


def unordered(appraisal: Appraisal) -> Iterator[Group]:
    """A stance can be replaced without end, so a group is given one new stance a turn at most."""
    game = appraisal.game
    for group in appraisal.groups:
        ordered = group[0].stance is not None and (game.phase == SETUP or group[0].stance_turn == game.turn)
        if not ordered and not held_to_stance(game, group):
            yield group


def should_flee(appraisal: Appraisal, ship: Ship) -> bool:
    """Fleeing makes a ship easier to hit, so it waits until that lets it jump."""
    notice = int(appraisal.game.settings["jump_after_fleeing"] == "next-turn")
    return (notice > 0 or appraisal.game.phase != SETUP) and appraisal.forecast.turns_to_clear(ship) <= notice


def jumps(appraisal: Appraisal) -> Iterator[Jump]:
    """An escort's jump would end its screen, so the ships that are screened go first, in an entry of their own."""
    leaving = (ship for group in appraisal.groups for ship in group if appraisal.is_leaving(ship))
    ready = [ship for ship in leaving if not jump_objection(appraisal.game, ship, appraisal.screens)]
    return (Jump(ship=ship.name) for ship in [ship for ship in ready if ship.id in appraisal.screens] or ready)


def changes(appraisal: Appraisal) -> Iterator[OrderStance]:
    covered: set[int] = set()  # the ships that keep or gain a screen in this entry
    for group in sorted(unordered(appraisal), key=lambda group: (group[0].screens is None, not group[0].design.escort)):
        stance, ward = _best(appraisal, group, covered)
        covered.update([ward.id] if ward else [])
        if stance != group[0].stance:
            yield OrderStance(group=group[0].name, stance=stance or "none", screen=ward and ward.name)


def _best(appraisal: Appraisal, group: Group, covered: set[int]) -> tuple[Stance | None, Ship | None]:
    game, ship = appraisal.game, group[0]
    bare = (each for each in group if each.id not in appraisal.screens)
    if any(appraisal.is_leaving(each) and should_flee(appraisal, each) for each in bare):
        return "fleeing", None
    ward = None if stance_objection(group, "screening") else _ward(appraisal, ship, covered)

    def worth(stance: Stance | None) -> float:
        prospects = Prospects(appraisal, [each.but(stance=stance) for each in group])
        spared = screen_worth(appraisal, ward, ward.at) if ward and stance == "screening" else 0
        habit = _CLEAR_GAIN * (stance == ship.stance and stance not in {None, "fleeing"})
        return prospects.gain(future(game, ship), 1) - prospects.loss(ship.at, 0) + spared + habit

    best = max(_choices(appraisal, group, ward), key=worth)
    return best, ward if best == "screening" else None


def _choices(appraisal: Appraisal, group: Group, ward: Ship | None) -> list[Stance | None]:
    """The stances that could help, with the one that wins a tie first."""
    helps: dict[Stance, bool] = {
        "aggressive": any(ship.weapons and ship.design.beams for ship in group),
        "evading": not stance_objection(group, "evading"),
        "screening": ward is not None,
    }
    useful = sorted(filter(helps.get, helps), key=lambda stance: appraisal.is_shy(group) and stance != "evading")
    return [*useful] or [None if group[0].stance == "fleeing" else group[0].stance]


def _ward(appraisal: Appraisal, escort: Ship, covered: set[int]) -> Ship | None:
    """The ship that it screens, or else the one with most to lose of those that it can stay with."""
    game = appraisal.game

    def is_open(ship: Ship) -> bool:
        if escort.stance == "screening":
            return ship.id == escort.screens
        keeps_up = drift(game, ship).distance(drift(game, escort)) <= escort.g
        return keeps_up and ship.id not in covered and ship.id not in appraisal.screens and appraisal.is_shy([ship])

    return max(
        (ship for ship in wards(game, escort) if is_open(ship) and not ship.design.escort),
        key=appraisal.stake,
        default=None,
    )
