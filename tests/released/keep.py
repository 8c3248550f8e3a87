"""Adds a database to `kept/`, with two battles of each system stopped in mid-play, and their exported logs. One of each
two is against the computer, on the bot's table if the game has one.

python -m tests.released.keep NAME

Run it whenever a release changes what is stored. What is kept is never regenerated or removed: it stands for what
users have. The real process plays on the loopback Discord with real dice, so the logs verify.
"""

import asyncio
import gzip
import json
import sys
import tempfile
from pathlib import Path

from bot.practice.script import options
from bot.store import backups
from tests.loopback.fake_world import Refused
from tests.loopback.host import Host, labels, refused, text_of
from tests.loopback.solo import Solo
from tests.released.commands import leaves

KEPT = Path(__file__).with_name("kept")

# For each system: set-up, then a command that is undone and tried again until it offers the button. Mayday has no
# prompts, so it stops where the other side is due to return fire.
GAMES = {
    "bfg": (
        ["ann bfg add name:Agrippa class:Lunar leadership:10", "bob bfg add name:Unclean class:Murder", "gm gm next"],
        "ann ram rammer:Agrippa target:Unclean distance:10 facing:side",
        "Brace",
    ),
    "acta": (
        [
            *("ann acta add name:Alpha class:White Star", "ann acta add name:Red class:Nial"),
            *("bob acta add name:Agamemnon class:Omega", "gm gm next", "gm gm next"),
        ],
        "ann skindance dancer:Red target:Agamemnon",
        "Fire",
    ),
    "battlestations": (
        [
            *("ann fighter add ship name:Valiant at:5,5 guns:4", "ann fighter add craft name:Wasp ship:Valiant"),
            *(
                "ann fighter add crew name:Pilot ship:Valiant piloting:2 luck:3",
                "bob fighter add ship name:Marauder at:8,8",
            ),
            *("gm gm next", "ann fighter board crew:Pilot craft:Wasp", "gm gm next"),
        ],
        "ann fighter launch crew:Pilot",
        "Spend Luck",
    ),
    "mayday": (
        [
            *("ann mayday add name:Corsair qsp:P-DA42 at:0", "bob mayday add name:Beowulf qsp:A-BS11 at:4"),
            *("gm gm next", "gm gm next", "ann mayday fire group:Corsair target:Beowulf"),
        ],
        "ann battle next",
        "Done with phase",
    ),
}


async def send(host, channel, line):
    user, text = line.split(maxsplit=1)
    name, command = next((name, node) for name, node in leaves(host.d.commands) if f"{text} ".startswith(f"{name} "))
    declared = {option["name"]: option for option in command["options"]}
    given = {
        key: int(v) if declared[key]["type"] in (4, 10) else v
        for key, v in options(text[len(name) :], declared).items()
    }
    if refused(reply := await host.d.slash(getattr(host, user), channel, name, **given)):
        raise Refused(text_of(reply.message))
    return reply.message


async def stop_in_mid_play(host, system):
    setup, attempt, label = GAMES[system]
    channel = host.d.channel(system)
    for line in (
        f"gm battle start system:{system} sides:Red, Blue",
        "ann battle join side:Red",
        "bob battle join side:Blue",
        *setup,
    ):
        await send(host, channel, line)
    while label not in labels(message := await send(host, channel, attempt)):
        await send(host, channel, "gm gm undo")
    await send(host, channel, f"ann fleet save name:{system}")
    return {"channel": channel.id, "label": label, "components": message.components}, host.lines(channel)


async def play_on(solo, entries):
    """Ann passes until the computer has made so many more entries, and no prompt is open."""

    def made():
        return sum("computer" in json.loads(line) for line in solo.host.lines(solo.channel))

    enough = made() + entries
    while made() < enough or solo.battle().game.prompts:
        assert not refused(await solo.act(solo.battle()))
        await solo.host.d.until(lambda: not solo.is_computers_turn(), "finish the computer's turn")


def write_log(path, lines):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())


async def main(name):
    (folder := KEPT / name).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        async with Host.open(scratch) as host:
            await host.launch()
            await host.ok(host.ann, "reminders", timezone="Europe/London", quiet="22:00-08:00")
            await host.ok(host.gm, "gm ruling", name="push_cap", value="whole", default=True)
            world = {
                "guild": host.d.guild_id,
                "users": {u.name: u.id for u in (host.gm, host.ann, host.bob)},
                "games": {},
                "solos": {},
            }
            for system in GAMES:
                world["games"][system], lines = await stop_in_mid_play(host, system)
                write_log(folder / f"{system}.jsonl", lines)
                await play_on(solo := Solo(host, system), 5)
                world["solos"][system] = solo.channel.id
                write_log(folder / "computer" / f"{system}.jsonl", host.lines(solo.channel))
            copy = backups.copy(host.database, Path(scratch, "copy.db"))
            (folder / "starmarshal.db.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
    (folder / "world.json").write_text(json.dumps(world, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
