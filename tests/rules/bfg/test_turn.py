from tests.rules.bfg.battles import CHAOS, NAVY, advance, battle, ones


def before_end(ours="Lunar", upkeep="bot", **fields):
    rules = battle(ours, strict=True, upkeep=upkeep)
    advance(rules, 1, NAVY, "ordnance")
    rules.set("A", **fields)
    return rules


def test_both_sides_repair_in_every_end_phase():
    rules = before_end(hits=3, criticals="port, bridge")
    rules.set("B", hits=5, criticals="thrusters", blast_markers=1)
    rules.next("6 6 1 | 1 5 6")
    assert (rules["A"]["criticals"], rules["B"]["criticals"]) == ("bridge", "")


def test_each_fire_left_burning_does_a_point_with_no_save_or_critical():
    rules = before_end(hits=5, criticals="fire x3", braced=True)
    rules.next("6 1 1 1 1")
    assert (rules["A"]["hits"], rules["A"]["criticals"]) == (3, "fire ×2")


def test_a_ship_can_burn_out():
    rules = before_end(hits=1, criticals="fire, fire")
    rules.next("1 | 3 3")
    assert (rules["A"]["hits"], rules["A"]["status"]) == (0, "drifting-hulk")


def test_the_owner_chooses_when_not_everything_can_be_repaired():
    rules = before_end(hits=3, criticals="port, fire")
    rules.next("6 1 1")
    assert rules.game.prompts[0].ask.cautious == "fire"
    rules.answer("Port armament damaged", by=1)
    assert (rules["A"]["hits"], rules["A"]["criticals"], rules.game.phase) == (2, "fire", "end")


def test_nobody_is_asked_when_everything_can():
    rules = before_end(hits=3, criticals="port, fire")
    rules.next("6 6 1")
    assert (rules["A"]["hits"], rules["A"]["criticals"], rules.game.prompts) == (3, "", ())


def test_a_hulk_drifts_in_its_own_movement_and_a_blazing_one_rolls_again_unmodified():
    rules = before_end(status="blazing-hulk")
    advance(rules, 1, CHAOS, "end")
    rules.next("1 2 3 4 | 3 3")
    assert ("move it 10 cm ahead" in rules.text, rules["A"]["status"]) == (True, "drifting-hulk")
    advance(rules, 2, CHAOS, "end")
    rules.next(ones(4))
    assert ("move it 4 cm ahead" in rules.text, rules["A"]["status"]) == (True, "drifting-hulk")


def test_a_defence_never_drifts_but_still_blazes():
    rules = before_end("Space station", status="blazing-hulk")
    advance(rules, 1, CHAOS, "end")
    assert [roll.label for roll in rules.next("3 3").rolls] == ["Catastrophic damage"]
    advance(rules, 3, NAVY, "shooting")
    assert rules["A"]["status"] == "drifting-hulk"


def test_a_defence_that_has_lost_its_orbit_falls():
    rules = battle("Space station")
    rules.set("A", criticals="orbit")
    rules.next("4")
    assert "4 cm towards the planet" in rules.text


def test_with_upkeep_at_the_table_the_bot_rolls_nothing():
    rules = before_end(upkeep="table", criticals="fire")
    rules.set("B", status="blazing-hulk")
    assert rules.next().settings == {"upkeep": "table"}
    assert "Settle damage control and fires at the table: A." in rules.text
    advance(rules, 2, NAVY, "shooting")
    assert (rules["A"]["hits"], rules["B"]["status"]) == (8, "blazing-hulk")
