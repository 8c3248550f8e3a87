import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.ledger.verify import verify_file
from tests.support.games import LOOSE, MISS, STRICT

START = """
    ann> /battle start system:bfg scenario:ramming-speed phases:loose
    ann> /battle join side:Imperium
    bob> /battle join side:Chaos
"""
COMMANDS = ("check", "entry", "edits", "dice")


def receipt_of(step):
    return re.search(r"receipt (\w{16})", step.embeds[0].footer.text)[1]


async def test_with_no_battle_there_is_nothing_to_audit(table):
    for command in COMMANDS:
        await table.refused(f"ann> /audit {command}", "no battle in this channel")
    assert await table.complete("ann> /audit entry entry:") == {}


async def test_a_posted_roll_is_proved(table):
    roll = await table.ok(f"{START}ann> /roll dice:4d6+1d20")
    step = await table.ok("cat> /audit check")
    assert "Every die and link checks out" in step.text
    assert "4 entries and 5 dice" in step.text
    assert "is entry 3" in (await table.ok(f"cat> /audit check receipt:{receipt_of(roll)}")).text
    for option in ("", "entry:3", f"entry:{receipt_of(roll)}"):
        step = await table.ok(f"cat> /audit entry {option}")
        assert [int(face) for face in re.findall(r"leaves \d+ → (\d+)", step.text)] == list(roll.dice)
    assert list(await table.complete("cat> /audit entry entry:4d6")) == ["3"]

    assert "not from this history" in (await table.ok("cat> /audit check receipt:0123456789abcdef")).text
    await table.refused("cat> /audit check receipt:yesterday", "not a receipt")
    await table.refused("cat> /audit entry entry:4", "from 0 to 3")


async def test_a_thousand_dice_are_all_worked(table):
    step = await table.ok(f"{START}ann> /roll dice:1000d6\nann> /audit entry")
    assert step.files["ruling.txt"].decode().count("leaves") == 1000


async def test_loaded_dice_are_caught(table):
    step = await table.ok(f"{START}dice {'6 ' * 20}\nann> /roll dice:20d6\nbob> /audit check")
    assert "broken at entry 3" in step.text
    assert "Unusually high" in (await table.ok("bob> /audit dice")).text


async def test_a_word_changed_in_the_database_is_caught(table):
    await table.ok(START)
    with closing(sqlite3.connect(table.database)) as database, database:
        database.execute("UPDATE entries SET line = replace(line, 'ann', 'eve') WHERE seq = 1")
    assert "broken at entry 1" in (await table.ok("bob> /audit check")).text


async def test_edits_and_undos_are_listed_newest_first(table):
    assert "None" in (await table.ok(f"{START}ann> /roll dice:d6\nann> /audit edits")).text
    step = await table.ok("""
        gm> /gm set unit:Unclean field:hits value:3 reason:a *slip*
        gm> /gm undo
        bob> /unit set unit:Unclean field:hits value:7
        bob> /battle undo
        ann> /audit edits
    """)
    assert re.findall(r"`(\d+)`", step.text) == ["7", "6", "5", "4"]
    for fact in ("as GM", r"Reason: a \*slip\*", "Undone by entry 5", "Voided entry 6", "bob, as a player", "→ 7"):
        assert fact in step.text


async def test_each_players_dice_are_charted_a_few_to_a_page(table):
    await table.refused(f"{START}ann> /audit dice", "Nobody has rolled a D6")
    rolls = [await table.ok(f"{name}> /roll dice:{40 - n}d6") for n, name in enumerate(("ann", "bob", "cat", "dan"))]
    step = await table.ok("ann> /audit dice")
    assert [field.name for field in step.embeds[0].fields][:3] == ["ann", "bob", "cat"]
    assert f"40 D6, averaging {sum(rolls[0].dice) / 40:.2f}" in step.text
    assert step.files["dice.png"].startswith(b"\x89PNG")
    await table.ok("ann> [Next]")
    turned = table.history()[-1]
    assert turned.embeds[0].fields[0].name == "dan"
    assert turned.files["dice.png"] != step.files["dice.png"]


@pytest.mark.parametrize("share", [False, True])
async def test_an_ended_battle_is_audited_privately_unless_shared(table, share):
    await table.ok(f"{START}ann> /roll dice:2d6\ngm> /gm end")
    for command in COMMANDS:
        (post,) = (await table.ok(f"bob> /audit {command} share:{share}")).messages
        assert post.ephemeral != share
        assert not post.pinged


async def test_the_export_verifies_and_the_report_holds_the_same_log(table):
    roll = await table.ok(f"{START}gm> /gm set unit:Unclean field:hits value:3\ngm> /gm undo\nann> /roll dice:9d6")
    files = (await table.ok("bob> /battle export")).files
    verdict = verify_file(files["battle.jsonl"])
    assert (verdict.fault, verdict.receipts[-1]) == (None, receipt_of(roll))
    assert json.dumps(files["battle.jsonl"].decode()).replace("<", r"\u003c") in files["report.html"].decode()
    assert verdict.receipts[-1] in (await table.ok("bob> /audit check")).text


async def test_a_die_changed_in_the_last_rulings_words_is_caught(table):
    (face,) = (await table.ok(f"{START}ann> /roll dice:d6")).dice
    with closing(sqlite3.connect(table.database)) as database, database:
        faces = [f'"faces":[{each}]' for each in (face, face % 6 + 1)]
        database.execute("UPDATE entries SET line = replace(line, ?, ?) WHERE seq = 3", faces)
    for command in ("check", "entry"):
        assert "Entry 3 has a ruling that shows other dice" in (await table.ok(f"bob> /audit {command}")).text
    assert verify_file((await table.ok("bob> /battle export")).files["battle.jsonl"]).fault.kind == "misquoted"


@pytest.mark.parametrize("dice", ["4d6kh3", "2d6-1d4+3", "8d6>=5", "2d6>=5", "3d6<=8", "d66", "d100"])
async def test_however_dice_are_typed_their_ruling_passes_the_check(table, dice):
    assert "Every die and link" in (await table.ok(f"{START}ann> /roll dice:{dice}\nbob> /audit check")).text


async def test_it_says_what_a_gm_did_to_the_phase(table):
    text = (await table.ok(f"{STRICT}gm> /gm next\ngm> /gm phase to:end\nann> /audit edits")).text
    assert "Ended for Navy: Turn 1 · Navy · movement" in text
    assert "Jumped from Turn 1 · Navy · shooting" in text


@pytest.mark.parametrize("begun", [MISS, "ann> /battle next\nbob> /battle next\n"])
@pytest.mark.parametrize("edit", ["/bfg add name:Late class:Cobra leadership:7", "/bfg commander rerolls:3"])
async def test_in_a_loose_battle_a_fleet_changed_once_play_has_begun_pings_and_is_listed(table, begun, edit):
    assert (await table.ok(f"{LOOSE}ann> {edit.replace('Late', 'Early')}")).pinged == []
    assert "None" in (await table.ok("bob> /audit edits")).text
    assert (await table.ok(f"{begun}ann> {edit}")).pinged == ["bob"]
    assert (await table.ok("bob> /audit edits")).text.count("ann, as a player") == 1


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        ("set unit:Wasp field:at value:1,1", "Wasp belongs to cat"),
        ("set unit:Wasp field:status value:destroyed", "Wasp belongs to cat"),
        ("remove unit:Wasp", "Wasp belongs to cat"),
        ("set unit:Valiant field:status value:destroyed", "Wasp would be lost with Valiant, and it belongs to cat"),
    ],
)
async def test_a_manned_fighter_is_edited_only_by_those_in_it(table, edit, why):
    await table.ok("""
        gm> /battle start system:battlestations sides:Heroes, Pirates phases:loose
        ann> /battle join side:Heroes
        ann> /fighter add ship name:Valiant at:5,5
        ann> /fighter add craft name:Wasp ship:Valiant
        ann> /fighter add crew name:Kit ship:Wasp player:cat
    """)
    await table.refused(f"ann> /unit {edit}", why)
    await table.ok(f"cat> /unit {edit}")
