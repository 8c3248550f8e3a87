"""Guns, markers, squadrons and explosions. An E or X number is that of a worked example (docs/bfg-table.md)."""

import pytest

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.brace import BraceStanding
from bot.rules.bfg.damage import TakeDamage
from bot.rules.bfg.leadership import SetCommander
from bot.rules.bfg.orders import GiveOrder
from bot.rules.bfg.table.broadsides import FireEverything
from bot.rules.bfg.table.clearing import NameMarker
from bot.rules.bfg.table.fire import TableFire
from bot.rules.bfg.table.markers import mark_base
from bot.rules.core import Play
from bot.rules.core.phases import JumpToPhase, Withdraw
from bot.rules.core.table.geometry import bearing, distance
from tests.rules.bfg.battles import CHAOS, NAVY, ones, roll
from tests.rules.bfg.table.tables import Tabled, duel


class Ones:
    """Dice that never hit."""

    def roll(self, count, sides):
        return (1,) * count


def fire(ship="A", target="B", **options):
    return TableFire(ship=ship, target=target, **options)


def dice_of(rules, action, label="Batteries to hit"):
    rules.play(action, Ones())
    return rules.rolled(label)


def test_e1_an_enemy_on_orders_helps_a_command_check():
    rules = duel(leadership=7).order("A", "lock-on")
    rules.do(GiveOrder(ship="B", order="aaf"), "2 6" + ones(4))
    assert (roll(rules, "command check").need, rules["B"]["order"]) == (8, "all-ahead-full")


@pytest.mark.parametrize(("gap", "dice"), [(15, 9), (15.1, 7), (30, 7), (30.1, 5), (34, 5), (45, 5)])
def test_e10_e13_e14_firepower_10_at_a_closing_lunar(gap, dice):
    rules = duel("Murder", "Lunar", x=50 + gap)
    assert dice_of(rules, fire()) == [dice]
    assert roll(rules, "Batteries to hit").need == 6


def test_out_of_range_or_arc_is_refused_with_what_was_measured():
    assert "B is 45.1 cm off in its right arc" in duel("Murder", x=95.1).refused(fire()).message
    assert "B is 20 cm off in its rear arc" in duel(x=50, y=30).refused(fire()).message


def test_e11_each_broadside_fires_at_its_own_nearest_with_no_test():
    rules = duel("Murder", "Lunar").theirs("C", "Lunar", 25, 50, 90)
    assert dice_of(rules, fire(target=None)) == [7, 7]
    assert not rules.rolled("priority")


def test_e12_e21_lances_hit_on_4_and_shields_stay_down():
    rules = duel(theirs="Lunar").ours("C", "Lunar", 90, 50)
    rules.do(fire(), "6 1 1 1 | 4 4 | 1")
    assert (rules["B"]["hits"], rules["B"]["blast_markers"]) == (7, 2)
    rules.do(fire("C", weapons="lances"), "4 3 | 1")
    assert rules["B"]["hits"] == 6


def test_e15_two_carnages_combine_their_firepower():
    rules = Tabled().ours("A", "Carnage", 50, 48, squadron="Pair").ours("C", "Carnage", 50, 52, squadron="Pair")
    assert dice_of(rules.theirs("B", "Lunar", 70, 50, 270), fire(squadron=True)) == [22]


def test_e17_half_its_hits_cripple_a_ship():
    rules = duel()
    rules.do(TakeDamage(ship="A", points=4), ones(4))
    assert rules["A"]["status"] == "crippled"


def test_e18_three_fires_burn_on():
    rules = duel(criticals="fire x3")
    rules.finish("ordnance", ones(8))
    assert (rules["B"]["hits"], rules["B"]["criticals"]) == (5, "fire ×3")


@pytest.mark.parametrize(
    ("target", "dice", "critical"),
    [
        ({"theirs": "Murder"}, "1 1", "starboard"),
        ({"theirs": "Space station", "weapons": "battery 12@60"}, "1 2", "batteries"),
    ],
)
def test_e19_e52_a_critical_that_cannot_apply_moves_up(target, dice, critical):
    rules = duel(**target)
    rules.do(TakeDamage(ship="B", points=1), f"6 | {dice}")
    assert critical in rules["B"]["criticals"]


def test_e20_each_marker_lies_towards_its_firer():
    rules = duel().ours("C", "Lunar", 70, 75, 90)
    rules.do(fire(weapons="lances"), "4 1")
    rules.do(fire("C", weapons="lances"), "4 1")
    assert rules.markers == ((67.15, 50), (70, 52.85))


def test_x4_markers_fan_out_clockwise_first():
    rules = duel(x=30)
    mark_base(play := Play(SYSTEM, rules.game, rules.context()), play.game.find("B"), 3, (50, 50))
    placed = [
        (round(bearing((30, 50), at)), pytest.approx(distance((30, 50), at), abs=0.01))
        for at in play.game.extra.markers
    ]
    assert placed == [(90, 2.85), (145, 2.85), (35, 2.85)]


def test_e22_an_overlapping_base_shares_markers_but_a_chain_does_not():
    rules = Tabled().ours("1", "Lunar", 50, 50).ours("2", "Lunar", 52.5, 50).ours("3", "Lunar", 55, 50)
    rules.ours("Touching", "Lunar", 50, 53.2).mark((47.15, 50))
    assert [rules[name]["blast_markers"] for name in ("1", "2", "3", "Touching")] == [1, 1, 0, 0]


def test_x3_on_a_boundary_the_firer_has_the_better_arc():
    rules = duel(x=60, y=60, heading=225)
    assert dice_of(rules, fire()) == [5]
    assert "14.1 cm, right arc, at its front" in rules.text


def test_a_target_that_has_moved_since_the_last_shot_is_measured_again():
    rules = duel()
    dice_of(rules, fire(weapons="lances"))
    assert "in its rear arc" in rules.place("B", 50, 30).refused(fire()).message


def test_a_ship_that_moved_under_5_cm_is_shot_at_in_the_first_column():
    rules = duel(heading=0).order("B", "burn-retros")
    rules.move("B", "4.9")
    assert dice_of(rules, fire()) == [5]


@pytest.mark.parametrize("markers", [[(60, 50)], [(47.2, 50)], [(60, 50), (47.2, 50), (72.8, 50)]])
def test_markers_shift_the_column_once_in_all(markers):
    assert dice_of(duel().mark(*markers), fire()) == [3]


def test_hulks_asteroids_and_planets_block_fire():
    rules = duel().theirs("Wreck", "Murder", 60, 51)
    rules.set("Wreck", status="drifting-hulk")
    assert "the hulk of Wreck is in the way" in rules.refused(fire()).message
    assert "Asteroids 1 is in the way" in duel().terrain("asteroids", 60, 50, 5).refused(fire()).message
    assert "Planet 1 is in the way" in duel().terrain("planet", 60, 50, 10).refused(fire()).message
    assert dice_of(duel().terrain("planet", 55, 50, 15), fire()) == [4]


def test_inside_one_asteroid_field_guns_reach_10_cm_with_no_range_shift():
    assert dice_of(duel(x=60).terrain("asteroids", 55, 50, 15), fire()) == [4]
    assert "only to 10 cm" in duel(x=60.1).terrain("asteroids", 55, 50, 15).refused(fire()).message


def test_one_priority_test_covers_the_phase():
    rules = duel().theirs("Near", "Murder", 60, 45)
    rules.do(fire(weapons="lances"), "4 4 | 1 1")
    rules.do(fire(weapons="batteries"), ones(4))
    assert not rules.rolled("priority")


def test_after_a_failed_priority_test_only_the_nearest_can_be_shot():
    rules = duel().theirs("Near", "Murder", 60, 45)
    rules.do(fire(), "5 4")
    assert "failed its target priority test, and Near is 11.2 cm off" in rules.refused(fire()).message
    assert dice_of(rules, fire(target="Near"), "Lances") == [2]


def test_fire_is_halved_before_it_is_split_and_one_kind_fires_once_at_a_target():
    rules = duel("Gothic", x=70, y=45).theirs("C", "Murder", 70, 55).order("A", "burn-retros")
    assert "a strength of 2" in rules.refused(fire(strength=3)).message
    assert dice_of(rules, fire(strength=1), "Lances") == [1]
    assert "only once at each target" in rules.refused(fire()).message
    assert dice_of(rules, fire(target="C"), "Lances") == [1]


def test_e16_the_hole_gives_a_d6_of_hits_and_the_rim_one():
    rules = duel("Dominator", x=50, y=100.5).ours("Friend", "Lunar", 54, 100.5)
    rules.do(fire(weapons="nova"), "5 | 5 | 1 1 1")
    assert rules.hits("B", "Friend") == [5, 8]
    assert rules["Friend"]["blast_markers"] >= 1


def test_e16_a_miss_at_48_cm_scatters_2d6_and_leaves_a_marker():
    rules = duel("Dominator", x=50, y=100.5)
    rules.do(fire(weapons="nova"), "4 | 90 | 3 4")
    assert rules.markers == ((57, 100.5),)


@pytest.mark.parametrize(("save", "hits", "markers"), [("2", 8, 1), ("1 | 3 | 1 1 1", 5, 0)])
def test_e23_holofields_have_one_save_against_the_shell(save, hits, markers):
    rules = duel("Dominator", x=50, y=100, traits="holofields", shields=0)
    rules.do(fire(weapons="nova"), f"6 | {save}")
    assert (rules["B"]["hits"], rules["B"]["blast_markers"]) == (hits, markers)


def test_the_nova_cannon_s_limits():
    assert "29.9 cm off" in duel("Dominator").refused(fire(target="50,82.4")).message
    assert "in the right arc" in duel("Dominator").refused(fire(target="100,50")).message
    assert "no nova cannon ready" in duel("Dominator").order("A", "burn-retros").refused(fire(target="50,100")).message


def test_ordnance_is_shot_at_in_the_last_column_on_6s():
    rules = duel().flying("Salvo", CHAOS, 30, 50, torpedoes=6)
    rules.do(fire(target="Salvo"), "5 | 5 6")
    assert rules.ordnance("Salvo") is None


def pack(rules, ship_class, *poses, side="Chaos"):
    for number, pose in enumerate(poses, 1):
        rules.ours(f"S{number}", ship_class, *pose, side=side, squadron="Pack")
    return rules


def gunboat(weapons):
    return Tabled().ours("A", "Lunar", 50, 50, weapons=weapons)


def test_e44_only_members_no_harder_to_hit_than_the_chosen_one_are_hurt():
    rules = pack(gunboat("side battery 12@30"), "Sword", (68, 50, 0), (70, 45, 270), (72, 55, 270), (74, 50, 0))
    rules.do(fire(target="S2"), "6 6 6 6 6 6")
    assert rules.hits("S1", "S2", "S3", "S4") == [1, 0, 0, 1]


def test_e45_hits_never_reach_members_out_of_range():
    rules = pack(gunboat("side lance 10@30"), "Sword", (68, 50), (73, 50), (78, 50), (83, 50), (88, 50))
    rules.do(fire(target="S1"), "4 " * 10)
    assert rules.hits("S1", "S2", "S3", "S4", "S5") == [0, 0, 0, 1, 1]


def test_e46_the_nearest_member_is_spared_if_it_is_out_of_arc():
    rules = pack(gunboat("side lance 3@30"), "Sword", (56, 60), (65, 55), (72, 50))
    rules.do(fire(target="S2"), "4 4 4")
    assert rules.hits("S1", "S2", "S3") == [1, 0, 1]
    assert [rules["S1"]["blast_markers"], rules["S3"]["blast_markers"]] == [0, 1]


def test_e47_each_die_goes_to_the_nearest_ship_that_it_can_hurt():
    rules = pack(gunboat("side battery 6@30"), "Sword", (70, 50, 270)).theirs(
        "C", "Cobra", 78, 50, 270, squadron="Pack"
    )
    rules.do(fire(target="S1"), "4 5 6")
    assert (rules.hits("S1", "C"), rules["C"]["blast_markers"]) == ([0, 1], 1)


def test_e48_hits_run_down_a_squadron_of_cruisers_and_catastrophes_come_last():
    rules = pack(gunboat("side lance 13@45"), "Dauntless", (65, 50), (75, 50), (85, 50))
    first, second = "1 | 1 | 6 4 4 | 6 3 3", ones(5)
    rules.do(fire(target="S1"), f"{'4 ' * 13} | {first} | {second} | 1 1 | 1 1")
    assert (rules.hits("S1", "S2", "S3"), rules["S3"]["blast_markers"]) == ([0, 0, 6], 1)


@pytest.mark.parametrize(("astern", "dice"), [([(38, 30, 45), (40, 28, 45)], [4, 4]), ([(38, 30, 45)], [4, 2])])
def test_e49_e50_a_squadron_looks_up_each_aspect_and_adds_the_dice(astern, dice):
    abeam = (32, 38, 45), (30, 46, 90), (30, 52, 90)
    rules = pack(Tabled().theirs("B", "Murder", 50, 50), "Sword", *abeam, *astern, side="Navy")
    assert dice_of(rules, fire("S1", squadron=True)) == dice


def test_fire_everything_fires_every_ship_once():
    rules = duel().ours("C", "Lunar", 90, 50)
    rules.play(FireEverything(), Ones(), by=1)
    assert rules.rolled("Lances") == [2, 2]
    assert rules.ruling.headline == "Navy fires everything: no damage"
    assert "No gun of yours bears" in rules.refused(FireEverything(), by=1).message


def test_x8_an_explosion_catches_every_base_that_its_radius_touches():
    rules = duel(x=61.6, hits_left=1).ours("Clear", "Lunar", 73.3, 50).terrain("planet", 56, 50, 5)
    rules.flying("Salvo", NAVY, 61.6, 55, torpedoes=6)
    rules.do(TakeDamage(ship="B", points=1), "4 5 | 3 3 4 | 4 4 4 1 | 1 | 1 1 1 6")
    assert rules.hits("A", "Clear") == [7, 8]
    assert rules.ordnance("Salvo") is None
    assert rules.markers[2:4] == ((61.6, 50), (59.1, 50))
    assert len(rules.markers) == 2 + 4


def test_a_ship_that_a_blast_wrecks_rolls_after_all_its_shots():
    rules = duel(x=55, hits_left=1).theirs("Near", "Murder", 57, 50, hits_left=1)
    rules.do(TakeDamage(ship="B", points=1), "4 5 | 2 2 2 | 4 4 4 4 | 1 1 1 1 | 1 1")
    assert [each.label for each in rules.ruling.rolls][2:] == ["Lance shots", "Lance shots", "Catastrophic damage"]


def test_the_oldest_free_markers_are_cleared_after_any_that_were_named():
    rules = duel().mark((47.2, 50), (10, 10), (20, 10), (30, 10))
    assert "The nearest is at 30,10" in rules.refused(NameMarker(at="47,50"), by=1).message
    rules.do(NameMarker(at="31,10"), by=1)
    rules.finish("end", "2")
    assert rules.markers == ((47.2, 50), (20, 10))


def test_a_fixed_defence_sheds_its_own_markers():
    rules = duel(theirs="Space station").mark((72, 50), (68, 50))
    rules.finish("end", "1")
    assert rules["B"]["blast_markers"] == 1


@pytest.mark.parametrize(
    ("weapons", "hits_left", "braces"),
    [("side lance 8@30", 8, True), ("side lance 6@30", 8, False), ("side lance 4@30", 2, True)],
)
def test_with_no_standing_answer_a_ship_braces_by_the_damage_expected(weapons, hits_left, braces):
    rules = gunboat(weapons).theirs("B", "Murder", 70, 50, hits_left=hits_left)
    rules.standing = {}
    assert bool(dice_of(rules, fire(), "brace")) == braces
    assert not rules.game.prompts


def test_a_side_can_ask_to_be_asked():
    rules = duel()
    rules.standing = {}
    rules.do(BraceStanding(brace="ask"), by=2)
    rules.do(fire())
    assert [prompt.ask.topic for prompt in rules.game.prompts] == ["brace"]


def test_out_of_turn_re_rolls_are_kept_and_the_most_urgent_repair_is_made():
    rules = duel(criticals="thrusters, fire")
    rules.do(SetCommander(rerolls=1, side="Chaos"))
    rules.do(JumpToPhase(to="shooting"))
    rules.standing = {(CHAOS, "brace"): "brace"}
    rules.do(fire(), "6 6" + ones(6))
    rules.finish("ordnance", "6" + ones(7))
    assert (rules["B"]["criticals"], rules.game.extra.rerolls, rules.game.prompts) == ("thrusters", {CHAOS: 1}, ())


def test_in_strict_phases_brace_is_ordered_before_moving_or_against_a_named_threat():
    rules = Tabled(strict=True).ours("A", "Lunar", 50, 50).theirs("B", "Murder", 90, 50)
    rules.next()
    rules.order("A", "brace")
    assert "its own chance to brace" in rules.refused(GiveOrder(ship="B", order="brace")).message
    rules.do(GiveOrder(ship="B", order="brace", reason="a mine"), "1 1")
    assert rules["A"]["braced"] is rules["B"]["braced"] is True


def test_a_nova_cannon_takes_no_column_shift():
    refusal = duel("Dominator", x=50, y=100).refused(TableFire(ship="A", target="B", modifier=1))
    assert "Leave modifier out" in refusal.message


def test_a_squadron_s_name_is_its_nearest_ship():
    rules = Tabled().ours("A", "Lunar", 50, 50)
    rules.theirs("Far", "Infidel", 75, 55, squadron="Pack").theirs("Near", "Infidel", 70, 50, squadron="Pack")
    rules.do(TableFire(ship="A", target="pack", weapons="lances"), "1 1")
    assert "A to Near: 20 cm" in rules.text
    assert rules.move("A", toward="Pack") == (55.02, 65.02, 45)


def test_a_side_that_has_conceded_draws_no_fire_and_its_craft_hold():
    rules = Tabled(("Navy", "Chaos", "Orks")).ours("A", "Lunar", 50, 50).theirs("B", "Murder", 75, 50)
    rules.ours("C", "Kill Kroozer", 60, 50, side="Orks")
    rules.flying("Wave", 2, 50, 90, craft=("bombers",), mission="strike", target="A").do(Withdraw(side=2))
    rules.do(TableFire(ship="A", weapons="lances"), "1 1")
    assert "A to B: 25 cm" in rules.text
    rules.finish("ordnance")
    assert rules.ordnance("Wave").at.at == (50, 90)
