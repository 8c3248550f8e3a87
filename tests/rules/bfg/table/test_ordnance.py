"""Torpedoes, attack craft and boarding. An E number is that of a worked example (docs/bfg-table.md)."""

import pytest

from bot.rules.bfg.orders import GiveOrder
from bot.rules.bfg.table.boarding import Board, Teleport
from bot.rules.bfg.table.broadsides import LaunchEverything
from bot.rules.bfg.table.fire import TableFire
from bot.rules.bfg.table.launch import Launch
from bot.rules.bfg.table.missions import SetMission
from bot.rules.bfg.table.move import MoveShip
from tests.rules.bfg.battles import CHAOS, NAVY, ones, roll
from tests.rules.bfg.table.tables import Tabled, duel

SALVO = "Torpedoes 1"


def launch(ordnance="torpedoes", target=None, ship="A", **options):
    return Launch(ship=ship, ordnance=ordnance, target=target, **options)


def ahead(ours="Lunar", theirs="Murder", y=70, **options):
    return duel(ours, theirs, 50, y, 90, **options)


def strike(rules, *craft, **options):
    return rules.flying("Wave", NAVY, 50, 55, craft=craft, mission="strike", target="B", **options)


def test_e27_a_salvo_passes_shields_and_what_is_left_flies_on():
    rules = ahead()
    rules.do(launch(target="B"))
    rules.finish("ordnance", "1 1 | 5 5 6 1 2 4 | 1 1 1")
    assert (rules["B"]["hits"], rules.ordnance(SALVO).torpedoes, rules.ordnance(SALVO).at) == (5, 3, (50, 80, 0))


def test_a_salvo_flies_straight_whatever_its_target_does():
    rules = ahead(y=100)
    rules.do(launch(target="B"))
    rules.move("B", "25")
    rules.finish("ordnance")
    rules.finish("ordnance")
    assert rules.ordnance(SALVO).at == (50, 110, 0)
    rules.finish("ordnance")
    assert rules.ordnance(SALVO) is None


def test_e28_a_salvo_attacks_each_ship_once_friends_too():
    rules = ahead(theirs="Desolator", y=83).ours("Friend", "Lunar", 35, 80, 90)
    rules.do(launch(target="B"))
    rules.finish("ordnance", ones(4 + 6))
    rules.move("B")
    rules.move("Friend", "20", ones(2) + "6" + ones(5) + "| 1")
    assert rules.hits("B", "Friend") == [12, 7]


def test_a_salvo_is_2_5_cm_wide_and_clears_its_own_neighbours():
    rules = duel(x=53, y=70).theirs("Hit", "Murder", 47.2, 75).ours("Beside", "Lunar", 50, 53.2)
    rules.do(launch())
    rules.finish("ordnance", ones(2 + 6))
    assert rules.ordnance(SALVO).struck == (rules.game.find("Hit").id,)


def test_torpedoes_are_launched_up_to_42_degrees_off_the_bow():
    rules = ahead()
    assert "headings 318 to 42" in rules.refused(launch(heading=43)).message
    rules.do(launch(heading=318))
    assert "Reload Ordnance" in rules.refused(launch()).message


def test_a_big_salvo_splits_in_two():
    rules = ahead("Retribution")
    rules.do(launch(heading=0, strength=5))
    assert "another course" in rules.refused(launch(heading=0)).message
    rules.do(launch(heading=20))
    assert [each.torpedoes for each in rules.game.extra.ordnance.values()] == [5, 4]


def test_e51_touching_cobras_launch_one_salvo_from_the_rearmost():
    rules = Tabled()
    for name, x, y in ("A", 50, 50), ("C", 53.2, 50), ("D", 50, 46.8):
        rules.ours(name, "Cobra", x, y, squadron="Pack")
    rules.do(launch(squadron=True))
    rules.finish("ordnance")
    assert (rules.ordnance(SALVO).torpedoes, rules.ordnance(SALVO).at.y) == (6, 76.8)


def test_e25_tubes_and_bays_are_emptied_apart_and_reloaded_together():
    rules = Tabled().ours("A", "Lunar", 50, 50, weapons="side bays 2; prow torpedoes 6").ours("C", "Lunar", 90, 50)
    rules.do(launch("fighters"))
    rules.do(launch(ship="C"))
    rules.order("C", "reload")
    rules.do(GiveOrder(ship="A", order="reload"), "6 6")
    assert [rules["A"]["bays"], rules["A"]["tubes"], rules["C"]["tubes"]] == ["empty", "loaded", "loaded"]


def test_e24_a_fleet_flies_no_more_than_it_has_bays():
    rules = ahead("Mars").flying("Old", NAVY, 10, 10, craft=("fighters",) * 2)
    assert "room for 2 squadrons" in rules.refused(launch("3 bombers")).message
    rules.do(launch("bombers"))
    assert (rules.ordnance("Bombers 1").strength, rules["A"]["bays"]) == (2, "empty")


def test_being_crippled_halves_the_total_of_the_bays():
    rules = Tabled().ours("A", "Lunar", 50, 50, weapons="side bays 1; dorsal bays 1", hits_left=4)
    rules.do(launch("bombers"))
    assert rules.ordnance("Bombers 1").strength == 2


@pytest.mark.parametrize(("die", "survives"), [("5", True), ("6", False)])
def test_ordnance_rolls_once_a_move_for_markers(die, survives):
    rules = duel().mark((50, 60), (50, 70))
    rules.do(launch())
    rules.finish("ordnance", die)
    assert (rules.ordnance(SALVO) is not None) == survives


@pytest.mark.parametrize(
    ("kind", "dice", "wave_survives"), [("asteroids", "6", False), ("asteroids", "5", True), ("planet", "", True)]
)
def test_terrain_destroys_torpedoes_and_asteroids_risk_a_wave(kind, dice, wave_survives):
    rules = strike(ahead(y=110), "bombers").terrain(kind, 50, 68, 10)
    rules.do(launch())
    rules.finish("ordnance", dice)
    assert (rules.ordnance(SALVO), rules.ordnance("Wave") is not None) == (None, wave_survives)


def test_enemy_salvoes_destroy_each_other_and_friendly_ones_pass():
    rules = Tabled().flying("Ours", NAVY, 20, 20, torpedoes=6).flying("Theirs", CHAOS, 20, 40, 180, torpedoes=2)
    rules.flying("Up", NAVY, 90, 20, torpedoes=2).flying("Down", NAVY, 90, 40, 180, torpedoes=2).finish("ordnance")
    assert [each.name for each in rules.game.extra.ordnance.values()] == ["Up", "Down"]


def test_e26_craft_attack_the_first_enemy_that_they_touch():
    rules = Tabled().flying("Big", CHAOS, 20, 45, 90, torpedoes=9).flying("Small", CHAOS, 20, 30, 90, torpedoes=2)
    rules.flying("Guard", NAVY, 20, 20, craft=("fighters",), mission="intercept", target="Big").finish("ordnance")
    assert [each.name for each in rules.game.extra.ordnance.values()] == ["Big"]
    rules = strike(ahead(), "bombers").theirs("Picket", "Iconoclast", 50, 62)
    rules.finish("ordnance", "1 | 2 | 4")
    assert rules.hits("Picket", "B") == [0, 8]


def test_e29_each_bomber_makes_a_d6_of_attacks_less_the_turrets():
    rules = strike(ahead(), "bombers", "bombers")
    rules.finish("ordnance", "1 1 | 6 1 | 5 1 1 1 | 1")
    assert (rules["B"]["hits"], rules.ordnance("Wave")) == (7, None)


@pytest.mark.parametrize(("bombers", "fighters"), [(3, 5), (4, 4)])
def test_e30_e31_escorts_take_the_losses_and_add_attacks(bombers, fighters):
    rules = strike(ahead(theirs="Devastation"), *["fighters"] * fighters, *["bombers"] * bombers)
    rules.finish("ordnance", "4 5 6 |" + "3 " * bombers + ones(bombers))
    assert (rules.rolled("Bomber"), rules.rolled("Attack runs")) == ([bombers], [bombers])


def test_e39_fighta_bommas_always_attack():
    rules = strike(ahead(theirs="Devastation"), *["fighta-bommas"] * 4)
    rules.finish("ordnance", "2 3 4 | 3 3 3 | 1 1 1")
    assert rules.rolled("Attack runs") == [3]


def test_turrets_are_massed_and_fire_at_one_kind_a_phase():
    rules = strike(ahead(), "bombers").theirs("Friend", "Murder", 53.2, 70)
    rules.do(launch())
    rules.finish("ordnance", ones(3 + 6) + "| 1")
    assert rules.rolled("Turrets") == [3]


def test_turrets_can_be_reserved_for_craft():
    rules = strike(ahead(), "bombers")
    rules.set("B", turrets_for="craft")
    rules.do(launch())
    rules.finish("ordnance", ones(6) + "| 4 1")
    assert [each.label for each in rules.ruling.rolls] == ["Torpedoes to hit", "Turrets"]


def test_e32_a_patrol_keeps_up_with_its_ship_and_defends_it():
    rules = Tabled().ours("A", "Cobra", 50, 20)
    rules.flying("Guard", NAVY, 50, 15, craft=("thunderhawks",), mission="patrol", target="A").finish("ordnance")
    rules.move("A", "30")
    rules.flying("Salvo", CHAOS, 50, 70, 180, torpedoes=6).finish("ordnance", "4")
    assert (rules.ordnance("Guard").at.y, rules.ordnance("Salvo"), rules["A"]["hits"]) == (50, None, 1)


def hawks_meet(hawks, *enemy):
    rules = Tabled().flying("Enemy", CHAOS, 20, 30, craft=enemy, mission="hold")
    return rules.flying("Hawks", NAVY, 20, 20, craft=("thunderhawks",) * hawks, mission="go", via=((20, 60),))


def test_e36_thunderhawks_that_save_stay_and_stop():
    rules = hawks_meet(2, "fighters", "fighters")
    rules.finish("ordnance", "4 4")
    assert [(each.name, each.strength, each.at.y) for each in rules.game.extra.ordnance.values()] == [
        ("Hawks", 2, 27.17)
    ]


def test_e37_the_rest_of_the_wave_flies_on():
    rules = hawks_meet(4, "fighta-bommas")
    rules.finish("ordnance", "4")
    assert [(each.strength, each.at.y) for each in rules.game.extra.ordnance.values()] == [(3, 40), (1, 27)]


def test_a_thunderhawk_saves_once_a_phase():
    rules = hawks_meet(1, "fighters", "fighters")
    rules.finish("ordnance", "4")
    assert not rules.game.extra.ordnance


def test_e38_a_wave_is_a_compact_disc():
    assert strike(ahead(), *["bombers"] * 8).ordnance("Wave").radius == pytest.approx(2.83, abs=0.01)


def test_a_mission_goes_by_its_waypoints_at_the_slowest_speed_and_a_wave_splits():
    rules = Tabled().flying("Wave", NAVY, 20, 20, craft=("fighters", "fighters", "bombers"))
    rules.do(SetMission(wave="Wave", mission="go", target="60,30", via="20,30"))
    rules.do(SetMission(wave="Wave", mission="hold", detach="1 fighter"))
    rules.finish("ordnance")
    assert [(each.strength, each.at.at) for each in rules.game.extra.ordnance.values()] == [
        (2, (30, 30)),
        (1, (20, 20)),
    ]
    rules.do(SetMission(wave="Wave", mission="recall"))
    assert rules.ordnance("Wave") is None


def test_boarding_torpedoes_steer_and_raid():
    rules = duel("Battle barge", x=65, y=95)
    rules.do(launch("boarding torpedoes", "B"))
    rules.finish("ordnance")
    rules.place("B", 75, 95).finish("ordnance", "1 1 | 6" + ones(5) + "| 4 |" + ones(8))
    assert (rules["B"]["hits"], rules["B"]["criticals"]) == (8, "prow")


@pytest.mark.parametrize(("marines", "traits", "need"), [(False, None, 4), (True, None, 3), (False, "marines", 5)])
def test_e42_a_raid_on_an_escort(marines, traits, need):
    for die, hits in (need - 1, 1), (need, 0):
        rules = strike(ahead(theirs="Iconoclast", traits=traits), "assault boats", marines=marines)
        rules.finish("ordnance", f"1 | {die}")
        assert rules["B"]["hits"] == hits


def test_launch_everything_keeps_friends_out_of_the_way():
    rules = ahead(y=90).ours("Blocked", "Lunar", 50, 40).ours("Carrier", "Mars", 100, 20)
    rules.do(LaunchEverything(), by=1)
    assert [rules["A"]["tubes"], rules["Blocked"]["tubes"], rules["Carrier"]["bays"]] == ["empty", "loaded", "empty"]


def alongside(ours="Lunar", theirs="Lunar", **options):
    rules = duel(ours, theirs, 53.2, 50, 0, **options)
    rules.do(Board(ship="A", target="B"))
    return rules


def test_boarding_needs_contact_and_gives_up_fire():
    assert "0.1 cm apart" in duel(x=53.3).refused(Board(ship="A", target="B")).message
    assert "boarding action" in alongside().refused(TableFire(ship="A", target="B")).message


def test_e40_the_loser_takes_the_margin_and_both_check_for_a_critical():
    rules = alongside("Murder", hits_left=3)
    rules.set("A", hits=6)
    rules.finish("ordnance", "2 | 4 | 3 | 4")
    assert [each.total for each in rules.ruling.rolls[:2]] == [6, 4]
    assert [each.need for each in rules.ruling.rolls[2:]] == [4, 5]
    assert rules.hits("A", "B") == [6, 1]


def test_e41_boarders_pool_their_values_and_marines_replace_the_chaos_bonus():
    rules = alongside("Murder").ours("C", "Devastation", 56.4, 50, traits="chaos, marines")
    rules.do(Board(ship="C", target="B"))
    rules.finish("ordnance", "1 | 3 | 1 | 1 1")
    assert [modifier.amount for modifier in roll(rules, "A and C").modifiers] == [1, 2]


def test_a_ship_that_is_overrun_is_a_hulk_with_no_roll():
    rules = alongside(hits_left=1)
    rules.finish("ordnance", "6 | 1")
    assert rules["B"]["status"] == "drifting-hulk"


def test_a_draw_locks_the_ships_until_one_is_at_0():
    rules = alongside()
    rules.finish("ordnance", "4 | 3")
    assert "locked in a boarding action" in rules.refused(MoveShip(ship="B")).message
    rules.finish("ordnance", "4 | 4 | 1 | 1")
    assert rules.hits("A", "B") == [7, 8]
    assert "locked in a boarding action" in rules.refused(MoveShip(ship="A")).message


def locked_with_a_rescuer():
    rules = alongside()
    rules.finish("ordnance", "4 | 3")
    rules.theirs("C", "Lunar", 46.8, 50).do(Board(ship="C", target="A"))
    return rules


def test_boarding_a_locked_boarder_is_a_fight_of_its_own():
    rules = locked_with_a_rescuer()
    rules.finish("ordnance", "4 | 3 | 5 | 3 | 1 | 1")
    assert rules.hits("A", "B", "C") == [7, 8, 8]
    assert "locked in a boarding action" in rules.refused(MoveShip(ship="A")).message
    assert rules.move("C") == (46.8, 60, 0)


def test_a_ship_whose_boarder_is_lost_between_fights_makes_its_next_move():
    rules = alongside()
    rules.finish("ordnance", "4 | 3")
    rules.set("A", status="destroyed")
    rules.finish("end")
    assert rules.move("B") == (53.2, 60, 0)


def test_the_endeavour_repels_boarders():
    rules = alongside(theirs="Endeavour")
    rules.finish("ordnance", "4 | 3")
    assert "A draw" in rules.text


@pytest.mark.parametrize(("fire", "raid", "criticals"), [("4 4", "5 |" + ones(4), "prow"), ("4 1", "", "")])
def test_a_teleport_attack_needs_the_shields_down_by_the_end_phase(fire, raid, criticals):
    rules = duel(x=60)
    rules.do(Teleport(ship="A", target="B"))
    rules.do(TableFire(ship="A", target="B", weapons="lances"), fire)
    rules.finish("ordnance", raid)
    assert rules["B"]["criticals"] == criticals


def test_teleporters_need_range_and_a_steady_ship():
    attack = Teleport(ship="A", target="B")
    assert "10.1 cm off" in duel(x=60.1).refused(attack).message
    assert "on an order" in duel(x=60).order("A", "burn-retros").refused(attack).message
    assert "capital ship" in duel("Sword", x=60).refused(attack).message
