"""A Call to Arms on the bot's table, through the real cogs."""

import hashlib
import re

import pytest

from bot.rules.acta import SYSTEM
from tests.support.tapping import play_sensibly

FLEETS = """
    ann> /battle join side:ISA
    bob> /battle join side:Earth
    ann> /acta add name:Alpha class:White Star
    ann> /acta add name:Bravo class:G'Quan
    bob> /acta add name:Agamemnon class:Omega
    ann> /unit place unit:Alpha at:30,10 heading:0
    ann> /unit place unit:Bravo at:40,5 heading:0
    bob> /unit place unit:Agamemnon at:30,20 heading:90
"""
LOOSE = f"gm> /battle start system:acta sides:ISA, Earth phases:loose map:table{FLEETS}"
FILING = f"""gm> /battle start system:acta sides:ISA, Earth map:table{FLEETS}
    dice 6 6 1 1
    gm> /gm next
    bob> /battle next
    ann> /battle next
"""


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("3 R45 10", "must run 3.8 in before a turn"),
        ("9999", "can move 15 in"),
        ("nan", "I cannot read"),
        ("10cm", "measured in inches"),
        pytest.param("1 R1 " * 1000, "4,999 characters", id="a thousand legs"),
    ],
)
async def test_a_bad_path_is_refused_in_private_with_a_legal_one(table, path, reason):
    await table.ok(LOOSE)
    await table.refused(f"ann> /skindance dancer:Alpha target:Agamemnon path:{path}", reason)
    step = await table.refused(f"ann> /acta move craft:Alpha path:{path}", reason)
    legal = re.search(r"legal path is: ([0-9LR. ]+)", step.text.replace("\\", ""))[1]
    await table.ok(f"ann> /acta move craft:Alpha path:{legal}")


async def test_nothing_is_stated_and_odds_measure(table):
    await table.ok(LOOSE)
    await table.refused("ann> /acta fire attacker:Alpha target:Agamemnon range:3", "Leave out range")
    await table.refused("ann> /skindance dancer:Alpha target:Agamemnon escorts:1", "Leave out escorts")
    await table.refused("bob> /acta moved ship:Agamemnon", "I hold the table")
    assert "It dances" in (await table.ok("bob> /odds skindance dancer:Alpha target:Agamemnon")).text
    assert "Measured: 10″" in (await table.ok("bob> /odds fire acta attacker:Alpha target:Agamemnon")).text
    assert "bears with" in (await table.ok("bob> /battle measure unit:Alpha target:Agamemnon")).text


async def test_a_sealed_order_is_nowhere_until_it_is_shown_with_its_salt(table):
    looks = "battle map", "battle map unit:Bravo", "unit show unit:Bravo", "battle measure unit:Bravo target:Agamemnon"

    def all_of(step):
        files = [data for post in step.messages for data in post.files.values()]
        return step.text, step.as_json(0)["state"]["units"], files

    await table.ok(FILING)
    before = [all_of(await table.ok(f"bob> /{look}")) for look in looks]
    sealed = await table.ok("ann> /acta fire attacker:Bravo target:33.7,21.3 weapon:Energy Mine")
    assert [all_of(await table.ok(f"bob> /{look}")) for look in looks] == before
    assert sealed.reply.ephemeral, "a public answer would show the command's options"
    await table.ok("bob> /odds fire acta attacker:Bravo target:Agamemnon weapon:Energy Mine")  # as if it were unfiled
    for user in "bob", "gm":
        for command in "battle status", "battle log", "battle export", "audit edits", "play":
            text, _, files = all_of(await table.ok(f"{user}> /{command}"))
            assert b"33.7,21.3" not in b"".join([f"{text}{sealed.text}".replace("\\", "").encode(), *files]), command
    own = await table.ok("ann> /play\nann> [Side: Sealed orders]")
    assert "33.7,21.3" in str(own.as_json(0))
    await table.restart()
    await table.ok("ann> /battle next\nbob> /battle next")
    log = all_of(await table.ok("bob> /battle export"))[2][0].decode()
    text, digest = re.search("“([^”]*33.7,21.3[^”]*)” has the hash ([0-9a-f]{64})", log).groups()
    assert hashlib.sha256(text.encode()).hexdigest() == digest
    assert log.index(digest) < log.index(text)


async def test_an_order_is_taken_back_in_private_since_its_label_spells_it_out(table):
    await table.ok(f"{FILING}ann> /acta fire attacker:Bravo target:33.7,21.3 weapon:Energy Mine")
    (label,) = (await table.complete("ann> /acta orders withdraw:")).values()
    step = await table.ok(f"ann> /acta orders withdraw:{label}")
    assert "takes back" in step.text
    assert step.reply.ephemeral


async def test_first_contact_is_played_to_a_winner_by_taps(table):
    result, _ = await play_sensibly(table, SYSTEM.scenarios["first-contact"], seed=1, system=SYSTEM)
    assert result["winner"] in ("ISA", "Earth")


@pytest.mark.parametrize("scenario", [each for each in SYSTEM.scenarios.values() if each.map], ids=lambda each: each.id)
async def test_a_scenarios_hint_can_be_played(table, scenario):
    await table.ok(f"gm> /battle start system:acta scenario:{scenario.id} phases:loose")
    step = await table.ok(f"ann> /battle join side:{scenario.sides[0]}\nann> [Roll the table]\nann> {scenario.hint}")
    assert " moves " in step.text
