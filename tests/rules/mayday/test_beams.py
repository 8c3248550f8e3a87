from fractions import Fraction

import pytest

from bot.rules.core.phases import Done
from bot.rules.mayday import SYSTEM
from bot.rules.mayday.beams import Fire, Volley, battery_of
from bot.rules.mayday.groups import Join
from bot.rules.mayday.gunnery import Scope
from bot.rules.mayday.missiles import LaunchMissile
from bot.rules.mayday.orders import OrderStance
from bot.rules.mayday.tasks import astrogation_task
from tests.rules.mayday.battles import UNSAVED, Battle

FIRE, BACK = Fire(group="A", target="B"), Fire(group="B", target="A")


def hit(battle, face):
    """Hit B from a new ship in its own band, and roll this on the damage table."""
    name = f"Gun {battle.serial}"
    battle.red(name, battle["B"]["at"]).do(Fire(group=name, target="B"), f"1 | {UNSAVED} | {face}")
    return battle["B"]


@pytest.mark.parametrize(
    ("apart", "ours", "theirs", "settings", "dice"),
    [
        (3, "none", "none", {}, 3),
        (3, "aggressive", "evading", {}, 3),
        (3, "evading", "aggressive", {}, 3),
        (0, "none", "evading", {}, 1),
        (1, "aggressive", "fleeing", {}, 1),
        (10, "aggressive", "fleeing", {}, 8),
        (7, "none", "none", {"range_per_die": "3"}, 3),
        (3, "none", "none", {"this_is_hard": "yes"}, 3),
        (4, "none", "none", {"this_is_hard": "yes"}, 5),
    ],
)
def test_dice_come_from_range_and_stances(apart, ours, theirs, settings, dice):
    battle = Battle(**settings).red("A", 0).blue("B", apart, armour=9)
    battle.do(OrderStance(group="A", stance=ours))
    battle.do(OrderStance(group="B", stance=theirs))
    battle.do(FIRE, "6 " * dice)
    assert battle.task == (dice, 2)


def test_nine_dice_are_refused_and_a_hopeless_shot_says_so():
    battle = Battle().red("A", 0).blue("B", 9).blue("C", 8, armour=4)
    assert battle.refused(FIRE).rule == "M9"
    battle.do(Fire(group="A", target="C"), "1 " * 8)
    assert "No roll can make this shot hit" in battle.text


def pair(**settings):
    battle = Battle(**settings).red("A", 0, tactics=3, gunner="8").red("A2", 0, gunner="11").blue("B", 3)
    battle.red("Unarmed", 0, beams=False, gunner="15")
    for name in ("A2", "Unarmed"):
        battle.do(Join(ship=name, group="A"))
    return battle


def test_a_group_fires_once_with_its_best_armed_gunner():
    battle = pair()
    battle.do(FIRE, "6 6 5")
    assert battle.task == (3, 12)
    assert battle.refused(Fire(group="A2", target="B")).entry == battle.serial


def test_ships_can_each_have_a_shot():
    battle = pair(shots_per="ship")
    battle.do(FIRE, "6 6 5")
    assert battle.task == (3, 9)
    battle.do(Fire(group="A2", target="B"), "6 6 5")
    assert battle.task == (3, 12)
    assert battle.refused(Fire(group="Unarmed", target="B")).rule == "M45"


def test_three_ones_pass_any_task_but_a_shot():
    battle = Battle(spectacular="yes").red("A", 0, gunner="20", astrogator="2").blue("B", 4).blue("C", 8)
    ship, near, far = map(battle.game.find, "ABC")
    assert astrogation_task(battle.game.settings, ship).check.chance == Fraction(1, 216)
    assert not battery_of(battle.game, ship).task(far, ()).check.passes((1, 1, 1, 5, 5, 5, 5, 5))
    assert not battery_of(battle.game, ship).task(near, ()).check.passes((6, 6, 6, 1))


def test_decompression_can_add_a_die_to_each_task():
    battle = Battle(decompression="harder").red("A", 0).blue("B", 2)
    battle.set("A", decompressed="yes")
    assert battle.do(FIRE, "6 6 6").settings == {"decompression": "harder"}
    assert battle.do(BACK, "1 1 | 1 1 1 1 1").headline == "B hits A: damage prevented"


@pytest.mark.parametrize(
    ("face", "changes"),
    [
        (1, {"decompressed": True}),
        (2, {"config": "S"}),
        (3, {"maneuver": False}),
        (4, {"jump": False}),
        (5, {"weapons": False}),
        (6, {}),
    ],
)
def test_the_damage_table(face, changes):
    battle = Battle().blue("B", 0)
    assert battle["B"] | changes == hit(battle, face)


def test_a_hull_degrades_once():
    battle = Battle().blue("B", 0, qsp="P-DL42")
    assert [hit(battle, 2)["config"] for _ in range(2)] == ["A", "A"]


def test_where_set_a_hull_degrades_step_by_step_and_slows():
    battle = Battle(hull_degrades="each-time").blue("B", 0, qsp="P-DL42")
    steps = [(hit(battle, 2)["config"], battle.game.find("B").g) for _ in range(6)]
    assert steps == [("A", 4), ("S", 4), ("U", 4), ("B", 3), ("C", 1), ("C", 1)]


@pytest.mark.parametrize("face", range(1, 6))
def test_a_repeat_destroys_only_where_set(face):
    for setting, status in (("none", "active"), ("destroys", "destroyed")):
        battle = Battle(repeat_damage=setting).blue("B", 0)
        assert [hit(battle, face)["status"] for _ in range(2)] == ["active", status]


def test_what_was_never_fitted_cannot_be_lost():
    battle = Battle(repeat_damage="destroys").blue("B", 0, class_name="Ship's Boat")
    assert [hit(battle, face)["status"] for face in (4, 4, 5, 5, 3)] == [*["active"] * 4, "derelict"]


def duel(**settings):
    battle = Battle(strict=True, **settings).red("A", 0).red("Quiet", 0).blue("B", 2).blue("Bystander", 2)
    return battle.until(1, phase="beams")


def test_return_fire_is_for_those_shot_at_and_costs_nothing():
    battle = duel()
    assert battle.refused(BACK).rule == "T2"
    battle.do(FIRE, "6 6")
    battle.next()
    assert battle.refused(Fire(group="Quiet", target="B")).rule == "T2"
    assert battle.refused(Fire(group="B", target="Quiet")).rule == "M23"
    assert battle.refused(Fire(group="Bystander", target="A")).rule == "M23"
    battle.do(BACK, "6 6")
    assert battle.refused(BACK).entry == battle.serial
    assert battle.until(1, "Blue", "beams").do(BACK, "6 6").headline == "B misses A"


def test_return_fire_is_skipped_when_nobody_may():
    battle = duel()
    battle.do(FIRE, f"1 1 | {UNSAVED} | 5")
    battle.next()
    assert battle.game.phase == "launch"


def test_everyone_may_return_fire_where_set():
    battle = duel(return_fire="all")
    battle.next()
    assert battle.do(Fire(group="Bystander", target="Quiet"), "6 6").settings == {"return_fire": "all"}


@pytest.mark.parametrize(("order", "dice"), [("fire", "6 6"), ("hold", "")])
def test_a_standing_order_lets_the_attacker_play_on(order, dice):
    battle = duel()
    battle.standing[1, "return-fire"] = order
    battle.do(FIRE, "6 6")
    battle.do(Done(to="orders"), dice, by=1)
    assert battle.game.phase == "orders"


def test_a_volley_keeps_the_shots_at_a_target_already_destroyed():
    battle = Battle(repeat_damage="destroys").red("A", 0).red("A2", 0).blue("B", 0).blue("C", 2)
    battle.set("B", jump="no")
    battle.do(Volley(shots=(FIRE, Fire(group="A2", target="B"))), f"1 | {UNSAVED} | 4")
    assert battle.ruling.headline == "Volley: 1 hit from 1 shot; B is destroyed"
    assert battle.do(Fire(group="A2", target="C"), "6 6").headline == "A2 misses C"


def test_a_ship_built_with_no_drive_is_a_derelict_once_disarmed():
    battle = Battle().blue("B", 0, qsp="D-DA00").blue("Depot", 0, qsp="D-DA00", beams=False)
    assert [hit(battle, face)["status"] for face in (3, 5)] == ["active", "derelict"]
    assert battle["Depot"]["status"] == "active"


@pytest.mark.parametrize(("per_die", "furthest"), [("1", 10), ("3", 30)])
def test_the_longest_shot_is_still_listed(per_die, furthest):
    battle = Battle(range_per_die=per_die).red("A", 0).blue("B", furthest).blue("Beyond", furthest + 1)
    for group, stance in (("A", "aggressive"), ("B", "fleeing"), ("Beyond", "fleeing")):
        battle.do(OrderStance(group=group, stance=stance))
    game = battle.game
    assert [target.name for target in battery_of(game, game.find("A")).targets(Scope(game, 0))] == ["B"]


def test_a_volley_shares_out_the_missiles():
    battle = Battle(strict=True).red("A", 0, missiles=True, count=2).blue("B", 3, count=2).until(1, phase="launch")
    for ship in ("A 1", "A 2"):
        battle.do(LaunchMissile(ship=ship, target="B 1"))
    battle.until(2, phase="return-fire").do(SYSTEM.offers(battle.game)[0].action, "1 | 1")
    assert [battle[name]["status"] for name in ("A 1 M1", "A 2 M1")] == ["destroyed", "destroyed"]
