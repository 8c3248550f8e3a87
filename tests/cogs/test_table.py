"""A table that the bot holds, through the real cogs."""

import hashlib
import re
import subprocess
import sys

import pytest

from bot.rules.bfg import SYSTEM
from tests.support.tapping import play_sensibly

DUEL = """
    gm> /battle start system:bfg sides:Navy, Chaos phases:loose map:table
    ann> /battle join side:Navy
    bob> /battle join side:Chaos
    ann> /bfg add name:Agrippa class:Lunar leadership:8
    bob> /bfg add name:Unclean class:Murder leadership:7
    ann> /unit place unit:Agrippa at:50,50 heading:0
    bob> /unit place unit:Unclean at:70,50 heading:270
"""
CLASH = """
    gm> /battle start system:bfg scenario:cruiser-clash
    ann> /battle join side:Imperium
    bob> /battle join side:Chaos
    dice 1
    ann> [Roll the table]
"""


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("5 R45 10", "must run 10 cm before a turn, and that is 5 cm"),
        ("9999", "can move 20 cm"),
        ("towards the sun", "I cannot read"),
        ("nan", "I cannot read"),
        ("10 Rinf", "I cannot read"),
        ("-10", "I cannot read"),
        ("1e1", "I cannot read"),
        ('4"', "measured in cm"),
        pytest.param("1 R1 " * 1000, "4,999 characters", id="a thousand legs"),
    ],
)
async def test_a_bad_path_is_refused_in_private_with_a_legal_one(table, path, reason):
    step = await table.refused(f"{DUEL}\nann> /bfg move ship:Agrippa path:{path} disengage:true", reason)
    seen = step.as_json(0)
    assert (seen["dice"], seen["shown"], seen["state"]["units"]["Agrippa"]["y"]) == ([], "", 50)
    offered = re.search(r"legal path is: ([0-9LR. ]+)", step.text.replace("\\", ""))[1]
    await table.ok(f"ann> /bfg move ship:Agrippa path:{offered}")


async def test_stated_geometry_is_refused_on_a_table_and_table_commands_off_one(table):
    await table.refused(f"{DUEL}\nann> /ram rammer:Agrippa target:Unclean distance:5 facing:side", "Leave out distance")
    await table.refused("ann> /bfg fire ship:Agrippa target:Unclean nearest:false", "Leave out nearest")
    await table.refused("ann> /odds fire bfg ship:Agrippa target:Unclean distance:3", "Leave out distance")
    await table.refused("ann> /bfg blast source:Unclean target:Agrippa", "I find who is caught")
    await table.refused("ann> /unit set unit:Agrippa field:blast_markers value:2", "I count the blast markers")
    await table.ok("gm> /gm end\ngm> /battle start system:bfg scenario:line-of-battle phases:loose")
    await table.refused("gm> /bfg move ship:Penitent", "start with map:table")
    await table.refused("gm> /bfg fire ship:Penitent target:Black Tithe weapons:nova", "map:table")
    await table.refused("gm> /battle measure unit:Penitent target:Black Tithe", "map:table")


async def test_measuring_and_the_close_up_are_private_and_free(table):
    step = await table.ok(f"{DUEL}\nbob> /battle measure unit:Agrippa target:Unclean")
    assert step.as_json(0)["shown"] == ""
    for words in "20 cm", "right arc", "shows its front (closing)", "Agrippa bears with", "Unclean bears with":
        assert words in step.text
    (post,) = (await table.ok("bob> /battle map unit:Agrippa")).messages
    assert post.files


async def test_odds_measure_too(table):
    assert "Measured: Unclean is 20 cm off" in (await table.ok(f"{DUEL}\nann> /odds fire bfg ship:Agrippa")).text
    assert "16.8 cm to the target's side" in (
        await table.ok("ann> /odds ram rammer:Unclean target:Agrippa")
    ).text.replace("\\", "")
    await table.ok("bob> /unit place unit:Unclean at:50,70")
    assert (
        "Unclean takes" in (await table.ok("ann> /odds launch bfg ship:Agrippa ordnance:torpedoes target:Unclean")).text
    )


async def test_a_gm_adds_and_removes_terrain(table):
    await table.ok(f"{DUEL}\ngm> /gm terrain add kind:asteroids at:60,50 width:5")
    await table.refused("ann> /bfg fire ship:Agrippa target:Unclean", "Asteroids 1 is in the way")
    await table.ok("gm> /gm terrain remove name:asteroids 1\nann> /bfg fire ship:Agrippa target:Unclean")


async def test_a_sealed_deployment_is_nowhere_until_it_is_shown_with_its_salt(table):
    sealed = await table.ok(f"{CLASH}\nann> /unit place unit:Agrippa at:63.7,11.3")
    digest = re.search("hash is ([0-9a-f]{64})", sealed.text)[1]
    looks = "battle map", "battle status", "battle log", "battle export", "audit edits", "unit show unit:Agrippa"
    for command in *looks, "battle measure unit:Agrippa target:Unclean", "battle map unit:Agrippa":
        step = await table.ok(f"bob> /{command}")
        files = b"".join(
            data for post in step.messages for name, data in post.files.items() if not name.endswith("png")
        )
        assert "63.7" not in f"{step.as_json(0)}".replace("\\", "") + files.decode(), command
    await table.restart()
    step = await table.ok("ann> /battle next\nbob> /battle next")
    assert step.as_json(0)["state"]["units"]["Agrippa"]["x"] == 63.7
    text = re.search("“(.*?)” has the hash", step.text.replace("\\", ""))[1]
    assert hashlib.sha256(text.encode()).hexdigest() == digest


async def test_a_move_by_taps_is_previewed_nudged_and_confirmed(table):
    step = await table.ok(f"{DUEL}\ngm> /gm phase to:movement\nann> /play")
    assert "[Special order: Lock On!]" in step.controls
    step = await table.ok("ann> [Move: Get away from Unclean · Hard to port]\nann> [Starboard 15°]\nann> [−2 cm]")
    assert "Agrippa moves 10 cm, port 30°, 8 cm" in step.text
    step = await table.ok("ann> [Confirm]")
    assert step.as_json(0)["state"]["units"]["Agrippa"]["heading"] == 330


async def test_leaving_the_table_is_warned_of_in_the_preview(table):
    await table.ok(f"{DUEL}\ngm> /gm phase to:movement\nann> /unit place unit:Agrippa at:50,115\nann> /play")
    assert "Leaves the table" in (await table.ok("ann> [Move: Least move]")).text


async def test_a_ram_by_taps_asks_for_no_measurement(table):
    await table.ok(f"{DUEL}\ngm> /gm phase to:movement\nbob> /play\nbob> [Action: Ram]\nbob> [Manoeuvre: Collision]")
    step = await table.ok("dice 1 1 1 1 6 6 6\nbob> [Confirm]")
    assert step.as_json(0)["state"]["units"]["Unclean"]["x"] == 41


async def test_a_cruiser_clash_is_played_to_its_result_by_taps_in_one_visit_a_turn(table):
    result, turns = await play_sensibly(table, SYSTEM.scenarios["cruiser-clash"], seed=1)
    assert result["score"][result["winner"]] > min(result["score"].values())
    assert max(turn.visits for turn in turns) == 1
    assert sum(turn.taps for turn in turns) <= 5 * sum(turn.ships for turn in turns)
    ending = await table.ok("gm> /gm end")
    (report,) = (data for post in ending.messages for name, data in post.files.items() if name.endswith(".html"))
    assert report.count(b"iVBORw0KGgo") > 8, "the report replays the table, in PNGs"


def test_heavy_libraries_are_not_loaded_until_they_are_needed():
    code = (
        "import asyncio, pathlib, sys, bot.client;"
        "asyncio.run(bot.client.Starmarshal(pathlib.Path('unopened.db')).load_cogs()); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded & {"cogs.bfg", "shapely", "numpy", "PIL", "rapidfuzz", "openpyxl", "yaml"} == {"cogs.bfg"}


async def test_a_gm_cannot_jump_out_of_set_up_over_a_sealed_deployment(table):
    await table.ok(f"{CLASH}\nann> /unit place unit:Agrippa at:63.7,11.3")
    await table.refused("gm> /gm phase to:movement", "lose the sealed deployments")


async def test_a_place_in_a_sealed_set_up_is_said_to_be_only_the_suggested_one(table):
    looks = "battle map", "battle map unit:Agrippa", "unit show unit:Agrippa", "battle measure unit:Agrippa target:5,5"
    await table.ok(CLASH)
    for look in looks:
        assert "may be sealed" in (await table.ok(f"bob> /{look}")).text
    await table.ok("ann> /battle next\ndice 6 1\nbob> /battle next")
    for look in looks:
        assert "may be sealed" not in (await table.ok(f"bob> /{look}")).text


async def test_the_odds_of_a_launch_say_that_they_cover_one_flight(table):
    await table.ok(f"{DUEL}\nann> /bfg add name:Ares class:Mars leadership:8\nann> /unit place unit:Ares at:10,50")
    step = await table.ok("ann> /odds launch bfg ship:Ares ordnance:bombers target:Unclean")
    assert "first flight only, of 20 cm" in step.text
    assert "Unclean is 60 cm off, and is reached after 3 Ordnance phases" in step.text
