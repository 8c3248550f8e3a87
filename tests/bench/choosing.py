"""How fast the panel and autocomplete answer, in all four games. `tests.bench.speed` runs it."""

from statistics import median

from tests.bench.measuring import ROUNDS, Figure, running, timed
from tests.loopback.host import labels
from tests.released.keep import send

# For each game: how to add `n` units to a side, and an option to complete with what is already filled in.
_SIDES = {"ann": ("Red", 0), "bob": ("Blue", 1)}
_GAMES = {
    "bfg": (["bfg add name:{side} class:Lunar leadership:8 count:{n}"], "ram", "target", {"rammer": "Red 1"}),
    "acta": (["acta add name:{side} class:White Star count:{n}"], "acta fire", "target", {"attacker": "Red 1"}),
    "mayday": (["mayday add name:{side} class:Corsair at:{at} count:{n}"], "mayday fire", "target", {"group": "Red 1"}),
    "battlestations": (None, "fighter attack", "target", {"crew": "Red pilot 1"}),
}


def _fighters(side, at, units):
    """A starship, and as many manned fighters in flight as that number of units allows."""
    yield f"fighter add ship name:{side} base at:5,{5 + at} guns:4 speed:0"
    for number in range(1, (units - 1) // 2 + 1):
        yield f"fighter add craft name:{side} {number} ship:{side} base"
        yield f"fighter add crew name:{side} pilot {number} ship:{side} {number} piloting:3 combat:3"
        yield f"unit set unit:{side} {number} field:status value:flying"


async def _battle(host, key, units):
    channel = host.d.channel(f"{key}{units}")
    await host.ok(host.gm, "battle start", channel, system=key, sides="Red, Blue", phases="loose")
    for user, (side, at) in _SIDES.items():
        await send(host, channel, f"{user} battle join side:{side}")
        for line in _GAMES[key][0] or _fighters(side, at, units // 2):
            await send(host, channel, f"{user} {line.format(side=side, at=at, n=units // 2)}")
    await host.ok(host.gm, "gm next", channel)
    return channel


async def _change(host, channel, number):
    """A new state, so that nothing that was worked out for the last one can be used."""
    await host.ok(host.gm, "gm ruling", channel, name="idle_phases", value="skip" if number % 2 else "wait")


async def _steps(host, channel):
    """Open the panel, and take the first choice of each menu as far as Confirm."""
    reply = await timed(host.d.slash(host.ann, channel, "play"))
    panel, times = reply.message, [reply.latency]
    while "Confirm" not in labels(panel):
        menu, before = panel.menus[0], panel.components
        times.append(
            (await timed(host.d.choose(host.ann, panel, menu["placeholder"], menu["options"][0]["label"]))).latency
        )
        await host.d.until(lambda before=before: panel.components != before)  # a picture follows the first answer
    return times


async def _keystrokes(host, channel, key):
    _, command, option, filled = _GAMES[key]
    times = []
    for typed in ("", "b", "blu", "blue 2", "2"):
        found = await timed(host.d.autocomplete(host.ann, channel, command, option, typed, **filled), check=False)
        assert found, f"nothing for “{typed}” in /{command}"
        times.append(host.d.last_reply.latency)
    return times


async def choosing():
    figures = []
    async with running("tests.bench.nothing") as idle, running() as host:
        for key in _GAMES:
            small, large = await _battle(host, key, 12), await _battle(host, key, 200)
            nothing, steps, typing, crowded, again = [], [], [], [], []
            for number in range(1, ROUNDS // 2):
                nothing += [(await timed(idle.ok(idle.ann, "nothing"))).latency for _ in range(6)]
                await _change(host, small, number)
                steps.append(await _steps(host, small))
                await _change(host, small, number + 1)
                await _change(host, small, number)
                typing.append(await _keystrokes(host, small, key))
                await _change(host, large, number)
                crowded.append(await _keystrokes(host, large, key))
                again += await _keystrokes(host, large, key)
            for name, runs, most in (
                ("a step of the panel among 12", steps, 3),
                ("autocomplete among 12", typing, 2),
                ("autocomplete among 200", crowded, None),
            ):
                every, first = median(time for run in runs for time in run), median(run[0] for run in runs)
                figures += [
                    Figure(f"{key}: {name} units, against do-nothing", every / median(nothing), "x", most),
                    Figure("  the first after a move", first / median(nothing), "x"),
                ]
            figures.append(Figure("  with no move since", median(again) / median(nothing), "x", 2))
    return figures
