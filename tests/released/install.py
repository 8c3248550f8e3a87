"""Installs the project outside the checkout, and runs the bot and the practice table from there.

python -m tests.released.install wheel|git
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from bot.rules.registry import systems
from tests.loopback.host import ROOT, Host, refused


def pip(python, *arguments):
    quietly = ["--quiet", "--disable-pip-version-check", "--constraint", ROOT / "requirements.lock"]
    subprocess.run([python, "-m", "pip", *arguments, *quietly], check=True)


async def against_the_computer(host, system, scenario):
    """ann passes, and the computer plays a whole turn from the worker process. Gives its entries."""
    channel, sides = host.d.channel(scenario.id), scenario.sides
    await host.ok(host.ann, "battle start", channel, system=system.key, scenario=scenario.id, computer=sides[1])
    await host.ok(host.ann, "battle join", channel, side=sides[0])
    async with asyncio.timeout(120):
        while not re.match(r"\w+ 2\b", (entries := list(map(json.loads, host.lines(channel))))[-1]["when"]):
            if refused(await host.d.slash(host.ann, channel, "battle next")):  # it is the computer's go
                await asyncio.sleep(0.2)
    picture = (await host.ok(host.ann, "battle map", channel)).message.files["map.png"]
    assert picture.startswith(b"\x89PNG")
    return [entry for entry in entries if entry.get("computer")]


async def referee(python, folder):
    """Every system's data, a map's font, the migrations, the worker's report, and a turn on each table."""
    async with Host.open(folder) as host:
        await host.d.launch([python, "-P", "-m", "bot", "run"], host.env | {"PYTHONPATH": ""})
        for key, system in systems().items():
            channel = host.d.channel(key)
            await host.ok(host.gm, "battle start", channel, system=key, scenario=next(iter(system.scenarios)))
            if system.maps:
                assert "map.png" in (await host.ok(host.ann, "battle map", channel)).message.files
            await host.ok(host.ann, "battle export", channel)
            await host.d.until(lambda c=channel: any("report.html" in m.files for m in host.d.messages(c)))
            for scenario in [each for each in system.scenarios.values() if each.map == "table"][-1:]:
                played = {entry["action"]["tag"] for entry in await against_the_computer(host, system, scenario)}
                assert f"{key}.move" in played, played
        assert "Traceback" not in host.d.log(), host.d.log()


def main(source):
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(folder := Path(scratch))
        venv.create(folder / "env", with_pip=True)
        tools = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        if source == "wheel":
            pip(tools / "python", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        repository = ROOT.as_uri().replace("file://", "git+file://localhost")  # older pips insist on a host
        url = next(folder.glob("*.whl")).as_uri() if source == "wheel" else repository
        pip(tools / "python", "install", f"starmarshal @ {url}")
        asyncio.run(referee(str(tools / "python"), folder))  # before the simulator is installed
        pip(tools / "python", "install", f"starmarshal[practice] @ {url}")
        script = ["practice", "--script", ROOT / "tests/cases/ram-chain.txt"]
        played = subprocess.run([tools / "starmarshal", *script], check=True, capture_output=True, text=True)
        assert "both are destroyed" in played.stdout, played.stdout
        os.chdir(ROOT)
    sys.stdout.write(f"Installed from {source}: the bot, its tables and the practice table all run.\n")


if __name__ == "__main__":
    main(sys.argv[1])
