"""What holds for any position. All of it is seeded."""

import random
from collections import Counter
from itertools import islice

import pytest
import shapely

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.damage import TakeDamage
from bot.rules.bfg.leadership import SetCommander
from bot.rules.bfg.orders import GiveOrder
from bot.rules.bfg.table.fire import TableFire
from bot.rules.bfg.table.launch import Launch
from bot.rules.bfg.table.move import MoveShip
from bot.rules.bfg.table.ramming import TableRam
from bot.rules.bfg.table.space import afloat
from bot.rules.bfg.tables import CLASSES
from bot.rules.core import Refusal
from bot.rules.core.edits import Remove, SetField
from bot.rules.core.engine import judge
from bot.rules.core.legal import action_of, begun, candidates, choices, playable
from bot.rules.core.options import options_of
from bot.rules.core.phases import ForceNext
from bot.rules.core.table.geometry import Pose
from bot.rules.core.table.placing import PlaceUnit
from tests.rules.bfg.battles import CHAOS, NAVY
from tests.rules.bfg.table.tables import Tabled
from tests.support.rules import RandomDice

SEEDS = 6
MOBILE = [name for name, kind in CLASSES.items() if not kind.is_fixed]
ORDERS = (None, "lock-on", "come-to-new-heading", "burn-retros", "reload-ordnance")


def under_way(rng, *, planet=False):
    """A ship in any state, on any order but All Ahead Full, among markers and enemies."""
    kind = CLASSES[rng.choice(MOBILE)]
    harm = {"hits_left": rng.randint(1, kind.hits), "criticals": rng.choice(["", "", "thrusters", "engine room"])}
    rules = Tabled().ours("A", kind.name, 90, 60, rng.randrange(360), **harm)
    for name in "BC":
        rules.theirs(name, "Murder", rng.randint(40, 140), rng.randint(20, 100), rng.randrange(360))
    rules.mark(*((rng.uniform(70, 110), rng.uniform(40, 80)) for _ in range(rng.choice([0, 3, 12]))))
    if planet:
        rules.terrain("planet", rng.randint(70, 110), rng.randint(40, 80), 25).terrain("cloud", 100, 70, 10)
    rules.set("A", order=rng.choice(ORDERS) or "none")
    return rules


def is_legal(rules, legs):
    """The rules of movement, written out again, with shapely for the markers."""
    ship, total = rules.game.find("A"), sum(run for run, _ in legs)
    speed = max(ship.stats.speed - 5 * ship.crippled - 10 * ("thrusters" in ship.criticals), 0)
    half = min(ship.stats.speed / 2, speed)
    least, most = (0, half) if ship.order == "burn-retros" else (half, speed)
    turns = 0 if "engine-room" in ship.criticals else {"lock-on": 0, "come-to-new-heading": 2}.get(ship.order, 1)
    before = 0 if ship.order == "burn-retros" else {"escort": 0, "cruiser": 10, "battleship": 15}[ship.stats.size]
    turning = [(run, turn) for run, turn in legs if turn]
    if len(turning) == 2 and not turning[1][0] and turning[0][1] * turning[1][1] > 0:  # one way, on one spot
        joined = [(turning[0][0], turning[0][1] + turning[1][1])]
        turning = joined if turns < 2 or before else turning
    if len(turning) > turns or any(run < before or abs(turn) > ship.stats.turn for run, turn in turning):
        return False
    pose, corners = ship.at, [ship.at[:2]]
    for run, turn in (*legs, (100, 0)):
        corners.append((pose := pose.ahead(run).turned(turn))[:2])
    line = shapely.LineString(corners)
    steps = shapely.line_interpolate_point(line, [step / 20 for step in range(int(most * 20) + 1)])
    near = shapely.distance(steps, shapely.MultiPoint(rules.markers or [(-99, -99)])) <= ship.base + 1.25 + 0.001
    reach = max(most - 5, near.argmax() / 20) if near.any() else most
    return min(least, reach) - 0.15 <= total <= reach + 0.15


def test_no_accepted_move_is_illegal_and_a_refusal_offers_a_legal_one():
    rng, seen = random.Random(1), Counter()
    for _ in range(60):
        rules = under_way(rng)
        for _ in range(25):
            legs = [
                (rng.choice([0, 5, 10, 10, 12.5, 15]), rng.choice([-90, -45, 20, 46])) for _ in range(rng.randint(0, 2))
            ]
            legs.append((rng.choice([0, 2.5, 5, 10, 15, 20, 25]), 0))
            typed = " ".join(f"{run} {'LR'[turn > 0]}{abs(turn)}" for run, turn in legs)
            refusal = judge(SYSTEM, rules.game, MoveShip(ship="A", path=typed), rules.context())
            seen[refusal is None] += 1
            if refusal is None:
                assert is_legal(rules, legs), typed
            else:
                offered = refusal.message.rpartition("legal path is: ")[2]
                assert judge(SYSTEM, rules.game, MoveShip(ship="A", path=offered), rules.context()) is None, offered
    assert min(seen[True], seen[False]) > 100


def test_a_move_that_the_bot_steers_is_legal():
    """Such a move is never refused, so being accepted shows nothing."""
    rng = random.Random(4)
    for _ in range(60):
        rules = under_way(rng)
        for aim in {}, {"toward": "B"}, {"to": f"{rng.randint(60, 120)},{rng.randint(30, 90)}"}:
            _, _, (travel, *_) = begun(rules.chooser().draft(MoveShip, ship="A", path=None, squadron=False, **aim))
            assert is_legal(rules, travel.route.path), (aim, travel.route)


def test_every_offered_move_is_accepted():
    rng, offered = random.Random(2), 0
    for number in range(60):
        rules = under_way(rng, planet=number % 3 == 0)
        draft = rules.chooser().draft(MoveShip, ship="A", squadron=False)
        moves = [MoveShip(ship="A", toward="B"), MoveShip(ship="A", to=f"{rng.randint(0, 180)},{rng.randint(0, 120)}")]
        for candidate in candidates(draft, options_of(MoveShip)["path"]):
            move, play, steps = begun(draft.filled("path", candidate.value))
            moves += [move.but(**changes) for _, changes in move.nudges(play, steps)]
        offered += len(moves)
        assert [move for move in moves if judge(SYSTEM, rules.game, move, rules.context())] == []
    assert offered > 600


VIEWS = {
    "turned": (lambda x, y, heading: (90 + y, 60 - x, heading + 90), {}),
    "turned about": (lambda x, y, heading: (90 - x, 60 - y, heading + 180), {}),
    "mirrored": (lambda x, y, heading: (90 - x, 60 + y, -heading), str.maketrans("LR", "RL")),
}


def skirmish(seed, view, sides):
    """The rolls and losses of a move, a volley, a salvo and a ram, in one view of a position."""
    rng, rules, seen = random.Random(seed), Tabled(), []

    def somewhere():
        x, y, heading = view(round(rng.uniform(-16, 16), 2), round(rng.uniform(-16, 16), 2), rng.randrange(360))
        return round(x, 2), round(y, 2), heading % 360

    rules.ours("A", "Lunar", *somewhere()).theirs("B", "Murder", *somewhere()).theirs("C", "Carnage", *somewhere())
    rules.mark(*(somewhere()[:2] for _ in range(4)))
    move = MoveShip(ship="C", path=f"10 L{rng.randint(1, 45)} 5".translate(sides))
    attacks = TableFire(ship="B"), Launch(ship="A", ordnance="torpedoes", target="B"), TableFire(ship="A", target="C")
    for action in TableRam(rammer="B", target="A"), move, *rng.sample(attacks, 3), *[ForceNext()] * 4:
        try:
            ruling = rules.play(action, RandomDice(random.Random(seed)))
        except Refusal as refusal:
            seen.append(refusal.rule)
        else:  # where a shield's marker goes is a tie, broken clockwise
            rolls = [(each.label, each.faces, each.need) for each in ruling.rolls]
            seen.append((rolls, rules.hits("A", "B", "C")))
            if sides and len(rules.markers) != 4:
                break
    return seen


@pytest.mark.parametrize("name", VIEWS)
def test_turning_or_mirroring_a_position_changes_no_ruling(name):
    rolled = 0
    for seed in range(60):
        plain, viewed = (
            skirmish(seed, lambda x, y, heading: (90 + x, 60 + y, heading), {}),
            skirmish(seed, *VIEWS[name]),
        )
        assert viewed == plain[: len(viewed)], seed
        rolled += sum(len(each[0]) for each in viewed if isinstance(each, tuple))
    assert rolled > 80


def test_a_collision_ends_with_the_bases_touching():
    rng, struck = random.Random(3), 0
    for _ in range(150):
        start = Pose(90, 60, rng.randrange(360))
        there = start.ahead(rng.uniform(6, 22)).at.moved(start.heading + 90, rng.uniform(-3, 3)).kept()
        rules = (
            Tabled().ours("A", rng.choice(MOBILE), *start).theirs("B", rng.choice(MOBILE), *there, rng.randrange(360))
        )
        rules.set("A", leadership=10)
        rules.play(TableRam(rammer="A", target="B"), RandomDice(rng))
        if rules.rolled("A rams"):
            struck += 1
            ours, theirs = rules.game.find("A"), rules.game.find("B")
            apart = shapely.Point(ours.at[:2]).distance(shapely.Point(theirs.at[:2]))
            assert apart == pytest.approx(ours.base + theirs.base, abs=0.05)
    assert struck > 20


def melee(rng, strict):
    rules = (
        Tabled(strict=strict)
        .terrain("asteroids", 70, 70, 10)
        .terrain("cloud", 100, 50, 10)
        .terrain("planet", 115, 75, 15)
    )
    rules.standing = {} if rng.random() < 0.5 else {(NAVY, "brace"): "", (CHAOS, "brace"): ""}
    for side in "Navy", "Chaos":
        for number, kind in enumerate(rng.sample(list(CLASSES), 4) + ["Cobra"] * 2 + ["Battle barge"]):
            squadron = side if kind == "Cobra" else None
            rules.ours(f"{side} {number}", kind, *close_by(rng), rng.randrange(0, 360, 45), side, squadron=squadron)
        rules.do(SetCommander(rerolls=3, side=side))
    return rules


def close_by(rng):
    return 75 + 3 * rng.randrange(10), 45 + 3 * rng.randrange(10)


def anything(rules, rng, game):
    """Any legal play, or now and then an edit by hand."""
    ship, draw = rng.choice(list(game.units.values())), rng.random()
    if draw < 0.12:
        field = rng.choice(list(SYSTEM.fields(game, ship)))
        edits = (
            SetField(unit=ship.name, field=field.name, value=rng.choice(field.value.examples)),
            TakeDamage(ship=ship.name, points=rng.randint(1, 8)),
            PlaceUnit(unit=ship.name, at="{},{}".format(*close_by(rng))),
            Remove(unit=ship.name) if len(game.units) > 8 else GiveOrder(ship=ship.name, order="brace"),
        )
        return rng.choice(edits)
    kinds = [kind for kind in playable(SYSTEM, "") if kind.suits(game) and kind.phases]
    for kind in rng.sample(kinds, 5) if draw < 0.85 else ():
        draft = rules.chooser().draft(kind)
        while (option := draft.next_step) and (found := list(islice(choices(draft, option.field), 8))):
            draft = draft.filled(option.field, rng.choice(found).value)
        if option is None:
            return action_of(draft)
    return ForceNext()


def counts_are_current(game):
    for ship in (each for each in afloat(game) if not game.prompts):
        touched = sum(
            shapely.Point(ship.at[:2]).distance(shapely.Point(at)) <= ship.base + 1.29 for at in game.extra.markers
        )
        assert ship.blast_markers >= touched, ship.name
        assert (ship.hits > 0) == ship.in_play, ship.name
    assert not game.extra.exploding


def test_a_melee_of_any_legal_plays_and_edits_never_breaks():
    accepted = Counter()
    for seed in range(SEEDS):
        rules = melee(random.Random(seed), strict=seed % 2 == 1)
        accepted.update(
            rules.fuzz(
                lambda rng, game, rules=rules: anything(rules, rng, game), seed, 120, counts_are_current, deep=seed < 2
            )
        )
    assert {
        f"bfg.{tag}" for tag in ("move", "table-ram", "table-fire", "launch", "mission", "board", "teleport")
    } <= set(accepted)
