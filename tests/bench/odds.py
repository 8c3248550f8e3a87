"""Times /odds on the real bot, over the loopback Discord: `python -m tests.bench.odds`."""

import asyncio
import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback.fake_discord import FakeDiscord

COLLISION = {"rammer": "Lunar", "target": "Murder", "distance": 25, "facing": "side"}
ASKED = [
    ("ram", COLLISION),
    ("skindance", {"dancer": "White Star", "target": "Omega"}),
    ("fire bfg", {"ship": "Lunar", "target": "Murder", "distance": 25, "arc": "left", "facing": "side"}),
    ("fire acta", {"attacker": "Sharlin", "target": "Omega", "weapon": "Neutron Laser (fore)"}),
    ("dogfight battlestations", {"skill": 4, "luck": 6, "enemy_skill": 4}),
    ("beam", {"group": "Corvette", "target": "Scout", "range": 3}),
]


async def timed(discord, user, channel, command, options):
    start = time.perf_counter()
    reply = await discord.slash(user, channel, command, **options)
    words = str([message.embeds for message in reply.messages])
    errors = re.findall(r"±[0-9.]+", words) or re.findall("Exact", words)
    print(f"/{command}: {time.perf_counter() - start:.2f} s", *errors)  # noqa: T201


async def main(folder):
    async with FakeDiscord() as discord:
        ask = discord, discord.user("ann"), discord.channel("table")
        await discord.launch([sys.executable, "-m", "bot", "run"], env={"DATABASE_PATH": str(folder / "bench.db")})
        await asyncio.sleep(5)  # for the worker to start
        for command, options in ASKED:
            await timed(*ask, f"odds {command}", options)
        print("Three at once, and a roll:")  # noqa: T201
        await asyncio.gather(
            *(timed(*ask, "odds ram", COLLISION) for _ in range(3)), timed(*ask, "roll", {"dice": "d6"})
        )


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
