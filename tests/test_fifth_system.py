"""The walk-through in docs/architecture.md, built in a copy of the project and played."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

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


def test_a_system_is_one_package_one_cog_and_one_data_folder(tmp_path):
    for package in ("bot", "cogs", "data"):
        shutil.copytree(ROOT / package, tmp_path / package)
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "duel.txt").write_text(SCRIPT)
    command = [sys.executable, "-m", "bot", "practice", "--script", "duel.txt", "--json"]
    played = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert played.returncode == 0, played.stderr
    shot, again, rule, undone, reminded, template = map(json.loads, played.stdout.splitlines()[3:])
    assert [step["state"]["units"]["Bolt"]["hull"] for step in (shot, undone)] == [1, 2]
    assert (again["refused"], reminded["pinged"], template["refused"]) == (True, ["ann"], True)
    assert "is 7" in rule["text"]
