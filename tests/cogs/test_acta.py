"""/skindance and /acta, through the real cog."""

import random
import re
from pathlib import Path

import pytest


@pytest.fixture
async def battle(table, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", random.Random(0).randbytes)  # so that unloaded dice repeat
    await table.ok("""
        gm> /battle start system:acta scenario:close-quarters phases:loose
        ann> /battle join side:ISA
        bob> /battle join side:Earth
    """)
    return table


def unit(step, name):
    return step.state["units"][name]


async def test_a_strict_turn_by_buttons(table):
    step = await table.ok("""
        gm> /battle start system:acta scenario:close-quarters
        ann> /battle join side:ISA
        bob> /battle join side:Earth
        bob> /acta initiative bonus:4
        dice 3 3 | 3 2
        gm> /gm next
    """)
    assert step.pinged == ["bob"], "Earth's 5 + 4 beats 6 + 2, the ISA's own bonus"
    await table.refused("ann> [ISA moves first]", "belongs to Earth")
    step = await table.ok("bob> [ISA moves first]")
    assert (step.state["phase"], step.pinged) == ("movement", ["ann"])
    success = await table.ok("dice 4\nann> /skindance dancer:Alpha target:Agamemnon")
    assert success.buttons[:2] == ["Alpha: fire at Agamemnon", "Over to you"]
    early = await table.do("ann> [Alpha: fire at Agamemnon]")
    assert (early.refused, "attack phase" in early.text) == (True, True)
    assert (await table.ok("ann> [Over to you]")).pinged == ["bob"]
    assert "Skin dancing on Agamemnon: Alpha" in table.board().text
    assert "Close escort to Agamemnon: Fury 1" in table.board().text
    step = await table.ok("bob> /acta moved ship:Agamemnon terrain:asteroids")
    assert "Agamemnon and Alpha must test" in step.text
    await table.ok("ann> /battle next\nbob> /battle next")
    table.queued_dice.faces.extend([1, 1, 5, 1, 1, 1, 2])
    step = await table.click("ann", success.messages[0], "Alpha: fire at Agamemnon")
    assert unit(step, "Agamemnon")["damage"] == 46
    assert "Alpha: fire at Agamemnon" not in step.buttons


async def test_a_crash_prompt_survives_a_restart_and_can_be_answered_for_good(battle):
    step = await battle.ok("dice 1\nann> /skindance dancer:Red 1, Red 2 target:Lexington")
    assert (step.pinged, step.buttons[:2]) == (["bob"], ["Fire", "Hold"])
    await battle.restart()
    step = await battle.ok("dice 5 2 | 1 | 5 2\nbob> [Always hold]")
    assert unit(step, "Lexington")["damage"] == 24


async def test_many_dancers_are_briefed_once_and_leave_room_for_over_to_you(battle):
    names = ", ".join(f"Nial {number}" for number in range(1, 21))
    step = await battle.ok(f"""
        ann> /acta add name:Nial count:20
        gm> /gm phase to:movement
        dice {"6 " * 20}
        ann> /skindance dancer:{names} target:Lexington
    """)
    assert (step.text.count("keeps its heading"), step.text.count("may fire every weapon")) == (20, 1)
    assert "Over to you" in step.buttons


async def test_fighter_commands(battle):
    step = await battle.ok("""
        bob> /acta escort flight:Fury 1
        dice 2
        ann> /skindance dancer:Red 1 target:Agamemnon modifier:2 reason:ace pilot
    """)
    assert "stated: ace pilot" in step.text
    await battle.ok("dice 5\nbob> /acta engage flight:Fury 1 dancer:Red 1")
    await battle.ok("dice 3 3\nbob> /acta dogfight flight:Fury 1 enemy:Red 1 support:2 enemy_support:1")
    assert "Dogfight: Red 1 against Fury 1" in battle.board().text
    step = await battle.ok("dice 3\nbob> /acta antifighter ship:Agamemnon flight:Red 2 dice:1 modifier:1")
    assert unit(step, "Red 2")["status"] == "destroyed"


async def test_damage_commands(battle):
    step = await battle.ok("""
        ann> /acta doors ship:Bravo
        dice 6
        bob> /acta damage ship:Lexington damage:40 crew:2
        dice 5 1 1 1 1 1 1 1 1 1 1 1 1 1 | 1 | 2 | 5 | 1
        bob> /acta blast source:Lexington target:Bravo
    """)
    assert (unit(step, "Bravo")["damage"], unit(step, "Bravo")["crew"]) == (10, 11)
    await battle.ok("ann> /unit set unit:Alpha field:criticals value:Thrusters hit, Engines dead")
    assert list(await battle.complete("ann> /acta repair ship:Alpha critical:")) == ["Engines dead", "Thrusters hit"]
    step = await battle.ok("dice 4\nann> /acta repair ship:Alpha critical:thrusters hit")
    assert unit(step, "Alpha")["criticals"] == "Engines dead"


async def test_the_manuals_custom_craft_can_be_added_and_fired(battle):
    manual = (Path(__file__).parents[2] / "docs" / "acta.md").read_text(encoding="utf-8")
    for line in re.findall(r"^/acta add .*", manual, re.MULTILINE):
        await battle.ok(f"bob> {line}")
    step = await battle.ok("dice 3 | 1 1\nbob> /acta fire attacker:Hermes target:Red 1 weapon:Rack range:6 scout:True")
    assert (step.dice, unit(step, "Delta 4")["kind"]) == ([3, 1, 1], "flight")


async def test_autocomplete_offers_only_what_is_legal(battle):
    async def offered(line):
        return list(await battle.complete(line))

    assert await offered("ann> /skindance dancer:") == ["Alpha", "Bravo", "Red 1", "Red 2"]
    assert await offered("ann> /skindance dancer:Red 1, re") == ["Red 1, Red 2"]
    hosts = await battle.complete("ann> /skindance dancer:Alpha escorts:2 target:")
    assert [label.split(" · ")[1] for label in hosts.values()] == ["16.7%", "16.7%"]
    await battle.ok("dice 4 2\nann> /skindance dancer:Alpha, Bravo target:Agamemnon")
    expected = {
        "ann> /skindance dancer:": ["Red 1", "Red 2"],
        "ann> /acta fire attacker:": ["Alpha", "Red 1", "Red 2"],
        "ann> /acta fire attacker:Alpha target:": ["Agamemnon"],
        "bob> /acta fire attacker:Agamemnon target:": ["Bravo", "Red 1", "Red 2"],
        "bob> /acta fire attacker:Lexington target:Alpha weapon:": [],
        "bob> /acta fire attacker:Lexington target:Bravo weapon:fore": [
            "all fore",
            "Medium Pulse (fore)",
            "Plasma Cannon (fore)",
        ],
        "bob> /acta fire traits:AP, tw": ["AP, Twin-Linked"],
        "bob> /acta escort flight:Fury 2 ship:": ["Agamemnon", "Lexington"],
        "bob> /acta escort flight:": ["Fury 1", "Fury 2", "Fury 3"],
        "bob> /acta engage flight:": ["Fury 1", "Fury 2", "Fury 3"],
        "bob> /acta engage flight:Fury 2 dancer:": ["Alpha"],
        "ann> /acta dogfight flight:": ["Red 1", "Red 2"],
        "bob> /acta dogfight flight:Fury 2 enemy:": ["Red 1", "Red 2"],
        "bob> /acta antifighter ship:": ["Agamemnon", "Lexington"],
        "bob> /acta antifighter ship:Lexington flight:": ["Red 1", "Red 2"],
        "ann> /acta moved ship:": [],
        "bob> /acta doors ship:": ["Agamemnon", "Lexington"],
        "bob> /acta damage ship:Lex": ["Lexington"],
        "bob> /acta repair ship:": [],
        "bob> /acta blast source:": [],
        "bob> /acta add class:ori": ["Orion"],
    }
    assert {line: await offered(line) for line in expected} == expected


async def test_a_refusal_is_private_and_names_the_real_obstacle(battle):
    await battle.ok("dice 4\nann> /skindance dancer:Alpha target:Agamemnon")
    step = await battle.do("bob> /acta fire attacker:Agamemnon target:Alpha")
    assert (step.refused, step.messages[0].ephemeral, step.dice) == (True, True, [])
    assert "S45" in step.text


async def test_a_pickup_ruling(table):
    assert list(await table.complete("ann> /skindance dancer:white star i")) == ["White Star II"]
    await table.refused("ann> /skindance dancer:Sharlin target:Omega", "Sharlin cannot skin dance")
    step = await table.ok("ann> /skindance dancer:White Star target:Omega escorts:4 opponent:bob")
    assert ("cannot succeed" in step.text, step.dice) == (True, [])
    step = await table.ok("""
        ann> [Edit ships] dancer_cq:6 dancer_damage:4 target_damage:20
        dice 6
        ann> [Roll]
    """)
    assert (unit(step, "White Star")["dance"], unit(step, "Omega")["damage"]) == ("dancing", 20)
    step = await table.ok("dice 1 1 | 5 1 1 1 | 2\nann> [White Star: fire at Omega]")
    assert unit(step, "Omega")["damage"] == 18


async def test_the_largest_attack_is_posted_whole(battle):
    await battle.ok("bob> /acta add name:Vast hull:6 damage:2000 crew:2000")
    step = await battle.ok(
        f"dice {'6 ' * 400}{'4 1 ' * 200}\nann> /acta fire attacker:Alpha target:Vast dice:100 traits:Beam"
    )
    assert (len(step.dice), unit(step, "Vast")["damage"], len(step.files)) == (800, 1800, 1)


@pytest.mark.parametrize("seed", range(2))
async def test_random_battles_stay_within_discords_limits(battle, seed):
    """The table fails the test on any crash or oversized message. Names are the longest allowed, and full of markup."""
    rng, accepted = random.Random(seed), 0
    for stem, side, ship_class in (("A", "ISA", "Blue Star"), ("B", "ISA", "Nial"), ("C", "Earth", "Primus")):
        await battle.ok(f"gm> /acta add name:{stem.ljust(37, '_')} class:{ship_class} side:{side} count:12")
    names = list((await battle.state())["units"])
    ours = [name for name in names if name.startswith(("A_", "B_", "Red"))]
    theirs = [name for name in names if name.startswith(("C_", "Agamemnon", "Fury"))]
    for _ in range(60):
        one, enemy = rng.choice(ours), rng.choice(theirs)
        command = rng.choice(
            [
                f"/skindance dancer:{', '.join(rng.sample(ours, rng.choice([1, 1, 6])))} target:{enemy}",
                f"/skindance dancer:{one} target:{enemy} escorts:2",
                f"/acta fire attacker:{one} target:{enemy} dice:{rng.choice([4, 100])} traits:Beam, Precise",
                f"/acta fire attacker:{enemy} target:{one} weapon:all fore",
                f"/acta damage ship:{enemy} damage:70",
                f"/acta moved ship:{enemy} terrain:dust",
                "/gm next",
            ]
        )
        step = await battle.do(f"gm> {command}")
        accepted += not step.refused
        while "Hold" in step.buttons:
            step = await battle.ok(f"bob> [{rng.choice(['Fire', 'Hold'])}]")
    assert accepted >= 15
