"""Installs the project outside the checkout, and runs the bot and the practice table from there.

python -m tests.released.install wheel|git
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from bot.rules.registry import systems
from tests.loopback.host import ROOT, Host


def pip(python, *arguments):
    quietly = ["--quiet", "--disable-pip-version-check", "--constraint", ROOT / "requirements.lock"]
    subprocess.run([python, "-m", "pip", *arguments, *quietly], check=True)


async def referee(python, folder):
    """Every system's data, a map's font, the migrations, and the report from the worker process."""
    async with Host.open(folder) as host:
        await host.d.launch([python, "-P", "-m", "bot", "run"], host.env | {"PYTHONPATH": ""})
        for key, system in systems().items():
            channel = host.d.channel(key)
            await host.ok(host.gm, "battle start", channel, system=key, scenario=next(iter(system.scenarios)))
            if system.maps:
                assert "map.png" in (await host.ok(host.ann, "battle map", channel)).message.files
            await host.ok(host.ann, "battle export", channel)
            await host.d.until(lambda c=channel: any("report.html" in m.files for m in host.d.messages(c)))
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
    sys.stdout.write(f"Installed from {source}: the bot and the practice table both run.\n")


if __name__ == "__main__":
    main(sys.argv[1])
