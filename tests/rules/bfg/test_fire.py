import pytest

from bot.rules.bfg.fire import Fire
from bot.rules.bfg.gunnery import gunnery_dice
from tests.rules.bfg.battles import NAVY, add, advance, battle, ones, ram


def fire(distance=20, facing="front", arc="left", ship="A", **options):
    return Fire(ship=ship, target="B", distance=distance, arc=arc, facing=facing, **options)


def pools(ruling):
    """The number of dice in each roll to hit, and what they needed."""
    return [(len(roll.faces), roll.need) for roll in ruling.rolls if roll.kind == "each"]


def test_batteries_and_lances_go_through_shields_into_the_hull():
    rules = battle()
    ruling = rules.do(fire(), "4 5 6 1 | 4 6 | 1 1")
    assert (rules["B"]["hits"], rules["B"]["shields_down"], rules["B"]["blast_markers"]) == (6, 2, 0)
    assert ruling.headline == "A fires: B takes 2 damage"


@pytest.mark.parametrize(
    ("theirs", "options", "dice"),
    [
        ("Murder", {"facing": "front"}, 8),
        ("Murder", {"facing": "rear"}, 6),
        ("Murder", {"facing": "side"}, 4),
        ("Infidel", {"facing": "front"}, 6),
        ("Infidel", {"facing": "rear"}, 4),
        ("Infidel", {"facing": "side"}, 2),
        ("Infidel", {"facing": "side", "distance": 31}, 2),
        ("Space station", {"facing": "side", "distance": 15}, 11),
        ("Murder", {"facing": "side", "stationary": True}, 11),
        ("Murder", {"distance": 15}, 11),
        ("Murder", {"distance": 30}, 8),
        ("Murder", {"distance": 30.5}, 6),
        ("Murder", {"distance": 31, "blast_markers": True}, 4),
        ("Murder", {"modifier": -3, "reason": "sunward"}, 2),
    ],
)
def test_columns_and_shifts_for_firepower_twelve(theirs, options, dice):
    rules = battle("Retribution", theirs)
    ruling = rules.do(fire(weapons="batteries", **options), "6" + ones(dice - 1))
    assert pools(ruling) == [(dice, rules.game.find("B").stats.armour.on(options.get("facing", "front")))]
    assert rules["B"]["shields_down"] == 1


@pytest.mark.parametrize(("firepower", "column", "dice"), [(1, "D", 0), (20, "B", 14), (26, "B", 18), (41, "A", 37)])
def test_firepower_is_looked_up_twenty_at_a_time(firepower, column, dice):
    assert gunnery_dice(firepower, column) == dice


@pytest.mark.parametrize(
    ("fields", "rolls"),
    [
        ({}, [4]),
        ({"order": "burn-retros"}, [2]),
        ({"order": "all-ahead-full", "braced": True}, [2]),
        ({"hits": 4}, [2]),
        ({"hits": 4, "braced": True}, [1]),
        ({"order": "lock-on"}, [4, 3]),
        ({"order": "lock-on", "braced": True}, [2]),
    ],
)
def test_orders_and_damage_change_four_lances(fields, rolls):
    rules = battle("Gothic")
    rules.set("A", **fields)
    ruling = rules.do(fire(), "4" + " 3" * (sum(rolls) - 1))
    assert (pools(ruling), rules["B"]["shields_down"]) == ([(dice, 4) for dice in rolls], 1)


def test_each_weapon_fires_once_a_turn_in_its_arc_and_range():
    rules = battle()
    assert "Ready to fire: port battery 6@30" in rules.refused(fire(31)).message
    assert rules.refused(fire(arc="front")).rule == "BFG8"
    rules.do(fire(weapons="lances"), ones(2))
    rules.do(fire(), ones(4))
    assert rules.refused(fire()).entry == rules.serial
    rules.set("A", criticals="starboard")
    assert rules.refused(fire(arc="right")).rule == "BFG8"
    rules.set("A", criticals="none")
    advance(rules, 2, NAVY, "shooting")
    assert pools(rules.do(fire(), ones(6))) == [(4, 5), (2, 4)]


def test_shields_stay_down_until_the_ship_has_moved():
    rules = battle("Gothic")
    add(rules, "C", "Lunar")
    advance(rules, 1, NAVY, "shooting")
    rules.do(fire(), "4 4 1 1")
    rules.do(fire(ship="C"), "5 1 1 | 1 1 | 1")  # three battery dice, not four: the markers shift the column
    assert rules["B"]["hits"] == 7
    advance(rules, 2, NAVY, "shooting")
    assert rules["B"]["shields_down"] == 0


def shielded(**options):
    """B's shields have stopped two hits, and nobody has said anything about blast markers."""
    rules = battle("Gothic", **options)
    rules.do(fire(), "" if options.get("asked") else "4 4 1 1")
    if rules.game.prompts:
        rules.answer("Take it", "4 4 1 1")
    return rules


def test_hits_on_shields_do_not_slow_a_ram():
    rules = shielded()
    rules.do(ram(49, rammer="B", target="A"), ones(4))
    assert (rules["B"]["moved"], rules["B"]["shields_down"]) == (25 + 4, 0)


def test_hits_on_shields_do_not_hinder_a_brace():
    rules = shielded(asked=True)
    rules.do(fire(arc="right"))
    rules.answer("Brace", "3 4" + ones(4))
    assert rules["B"]["braced"]


def test_hits_on_shields_do_not_halve_damage_control():
    rules = shielded()
    rules.set("B", criticals="port")
    advance(rules, 1, NAVY, "ordnance")
    rules.next(ones(7) + "6")
    assert (rules["B"]["criticals"], rules["B"]["shields_down"]) == ("", 2)


def test_stated_markers_take_the_place_of_hits_on_shields():
    rules = shielded()
    rules.set("B", blast_markers=1)
    rules.do(fire(arc="right"), "4 4 1 1 | 1")
    assert rules["B"]["hits"] == 7


@pytest.mark.parametrize(("fields", "points"), [({"hits": 4}, 1), ({"criticals": "shields"}, 2)])
def test_damage_weakens_shields(fields, points):
    rules = battle("Gothic")
    rules.set("B", **fields)
    before = rules["B"]["hits"]
    rules.do(fire(), "4 4 1 1" + ones(points))
    assert rules["B"]["hits"] == before - points


def test_the_target_braces_before_the_dice_and_saves_only_hull_damage():
    rules = battle("Gothic", asked=True)
    rules.do(fire())
    rules.answer("Brace", "3 4 | 4 4 4 4 | 4 3 | 1", by=2)
    assert rules["B"]["hits"] == 7


def test_nobody_braces_against_fire_that_shields_must_stop():
    rules = battle(asked=True)
    rules.do(fire(weapons="lances"), "6 6")
    rules.do(fire(facing="side"))  # one die, but the shields are now down
    assert [prompt.ask.topic for prompt in rules.game.prompts] == ["brace"]


def test_hits_left_over_from_a_squadrons_escort_are_pointed_out():
    rules = battle("Gothic")
    add(rules, "Raider", "Infidel", "Chaos", count=2, squadron="Pack")
    rules.do(fire().but(target="Raider 1"), "4 4 4 4")
    assert "2 hits left over" in rules.text


def test_holofields_shift_batteries_and_save_lances():
    rules = battle()
    rules.set("B", traits="holofields", shields=0)
    rules.do(fire(), "5 1 1 | 4 4 | 2 1 | 1 1")
    assert rules["B"]["hits"] == 6


def test_ork_gunz_roll_their_firepower_and_heavy_gunz_count_double():
    rules = battle("Kill Kroozer")
    rules.do(fire(10, arc="front"), "3" + ones(5) + "5 5 1 1" + ones(2))  # 5 in column A; 6 stays in column B
    assert rules["B"]["hits"] == 6


def test_bombardment_cannon_hit_and_cause_criticals_on_four():
    rules = battle("Strike cruiser", "Lunar")
    rules.do(fire(10, arc="front"), "4 4 4 | 4 | 3 4")
    assert (rules["B"]["hits"], rules["B"]["criticals"]) == (7, "fire")


def test_a_squadron_combines_firepower_before_halving():
    rules = battle()
    add(rules, "Viper", "Cobra", count=3, squadron="Vipers")
    for number in (1, 2, 3):
        rules.set(f"Viper {number}", order="all-ahead-full")
    assert rules.do(fire(10, ship="Viper 1", squadron=True), ones(2)).headline == "Vipers squadron fires: B is unharmed"
    assert rules.refused(fire(ship="Viper 3")).rule == "BFG8"


def test_capital_ships_in_a_squadron_halve_one_by_one():
    rules = battle()
    add(rules, "Swift", "Dauntless", count=2, squadron="Pair")
    for number in (1, 2):
        rules.set(f"Swift {number}", order="burn-retros")
    assert pools(rules.do(fire(arc="front", ship="Swift 1", squadron=True), ones(4))) == [(2 + 2, 4)]


def test_failing_target_priority_spends_no_guns_and_bars_that_target_for_the_turn():
    rules = battle()
    add(rules, "G", "Gothic", count=2, squadron="Pair")
    add(rules, "Near", "Murder", "Chaos")
    rules.do(fire(ship="G 1", nearest=False), "4 5")
    near = fire(ship="G 1").but(target="Near")
    for again in (fire(ship="G 1"), fire(ship="G 2"), fire(ship="G 1", nearest=False), near.but(nearest=False)):
        assert "failed its target priority test" in rules.refused(again).message
        assert rules.refused(again).entry == rules.serial
    assert pools(rules.do(near, ones(4))) == [(4, 4)]
    advance(rules, 2, NAVY, "shooting")
    assert pools(rules.do(fire(ship="G 1", nearest=False), "4 4" + ones(4))) == [(4, 4)]


def test_an_enemy_hulk_rolls_once_if_hit():
    rules = battle("Gothic", asked=True)
    rules.set("B", status="drifting-hulk")
    rules.do(fire(), "4 4 4 1 | 3 4")
    assert rules["B"]["status"] == "blazing-hulk"


def test_fire_is_at_an_enemy_in_ones_own_shooting_phase():
    rules = battle(strict=True)
    rules.next()
    assert rules.refused(fire()).rule == "T2"
    rules.next()
    assert "own side" in rules.refused(fire().but(target="A")).message
