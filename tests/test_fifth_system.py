"""The walk-through in docs/architecture.md, and the one first released, each built in a copy and played."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCRIPT = """
gm> /battle start system:duel scenario:dawn
ann> /battle join side:Red
gm> /gm next
dice 3 4
ann> /duel shoot ship:Arrow target:Bolt
ann> /duel shoot ship:Arrow target:Bolt
ann> /rules topic:D1
gm> /gm undo
wait 25h
ann> /unit template
"""


def built_and_played(tmp_path, walk_through, script, more=()):
    for package in ("bot", "cogs", "data"):
        shutil.copytree(ROOT / package, tmp_path / package)
    page = (ROOT / walk_through).read_text(encoding="utf-8")
    for name, text in [*re.findall(r"```\w+\n# (\S+)\n(.*?)```", page, re.DOTALL), *more]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "duel.txt").write_text(script)
    command = [sys.executable, "-m", "bot", "practice", "--script", "duel.txt", "--json"]
    played = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert played.returncode == 0, played.stderr
    return list(map(json.loads, played.stdout.splitlines()))


@pytest.mark.parametrize("walk_through", ["docs/architecture.md", "tests/released/fifth-system.md"])
def test_a_system_is_one_package_one_cog_and_one_data_folder(tmp_path, walk_through):
    shot, again, rule, undone, reminded, template = built_and_played(tmp_path, walk_through, SCRIPT)[3:]
    assert [step["state"]["units"]["Bolt"]["hull"] for step in (shot, undone)] == [1, 2]
    assert (again["refused"], reminded["pinged"], template["refused"]) == (True, ["ann"], True)
    assert "Arrow has already fired" in again["text"]
    assert "no fleet files yet" in template["text"]
    assert "is 7" in rule["text"]


def test_a_declared_action_brings_its_own_panel_and_odds(tmp_path):
    script = """
        ann> /play
        ann> [Game: Duel]
        ann> [Side: Red]
        ann> [Opponent: I play both sides]
        ann> [Confirm]
        ann> [Done with phase]
        ann> /odds shoot ship:Arrow target:Bolt
        dice 3 4
        ann> [Confirm]
    """
    *_, offered, odds, shot = built_and_played(tmp_path, "docs/architecture.md", script)
    assert "58.3% to hit" in offered["text"].replace("\\", "")
    assert "Bolt is hit: 58.3%" in odds["text"]
    assert (shot["state"]["units"]["Bolt"]["hull"], shot["state"]["side"]) == (1, "Blue")


ODDS_BY_HAND = """
from discord import app_commands

from bot.rules.core.odds import Query, Reading, Study
from bot.rules.duel import SYSTEM, Shoot
from bot.slash import Interaction, Modifier, Name, classes, play_or_pickup
from cogs.odds.asking import show_odds


class ShotOdds(Query):
    shoot: Shoot

    def study(self, play):
        def read(ending):
            return Reading("Hit" if ending.passes[0] and len(ending.stages) < 9 else "Miss")

        return Study("A shot", self.shoot.begin(play), ("Hit", "Miss"), read, lists=lambda label: "hit" in label)


@app_commands.command(description="The odds of a shot.", extras={"under": "fire"})
@app_commands.autocomplete(ship=classes(SYSTEM))
async def duel(interaction: Interaction, ship: Name, target: Name, modifier: Modifier = 0):
    await show_odds(interaction, SYSTEM, ShotOdds(shoot=Shoot(ship=ship, target=target)))


COMMANDS = (duel,)
"""


def test_odds_can_still_be_written_by_hand(tmp_path):
    script = "gm> /battle start system:duel scenario:dawn\nann> /odds fire duel ship:Arrow target:Bolt"
    more = [("cogs/odds/duel.py", ODDS_BY_HAND)]
    assert "Hit: 58.3%" in built_and_played(tmp_path, "tests/released/fifth-system.md", script, more)[-1]["text"]
