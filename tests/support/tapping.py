"""A player who plays a table's scenario by the panel alone, and takes its first choices."""

import random
from dataclasses import dataclass

from bot.rules.bfg import SYSTEM
from tests.support.rules import RandomDice

_SET_UP = ("Roll the table", "Done with phase")
_ANSWERS = ("Side: Always the most urgent",)
_STEPS = ("Path:", "At:", "Squadron:", "Mission:", "Target:", "Wave:")
_WANTED = {
    "movement": (
        *_ANSWERS,
        "Confirm",
        "Skin dance:",
        "Move:",
        "Deploy:",
        *_STEPS,
        "Ship:",
        "Craft:",
        "Done with phase",
    ),
    "shooting": (*_ANSWERS, "Fire everything", "Launch everything", "Done with phase"),
    "ordnance": (*_ANSWERS, "Confirm", *_STEPS, "Side: Mission", "Done with phase"),
    "attack": ("Fire everything", "Done with phase"),
    "end": (*_ANSWERS, "Done with phase"),
}


@dataclass
class Turn:
    """One side's turn: the ships that it had, its taps, and how often the panel had to be opened."""

    ships: int
    taps: int = 0
    visits: int = 0


async def play_sensibly(table, scenario, seed, watch=None, system=SYSTEM):
    """Set a battle up with /play, and tap until it has a result. Returns that, and each side's turn."""
    rng, seeded, turns = random.Random(seed), table.bot.referee.load_dice, {}
    table.bot.referee.load_dice = lambda dice: seeded(RandomDice(rng))
    choices = (
        f"Game: {system.title}",
        f"Scenario: {scenario.title}",
        f"Side: {scenario.sides[0]}",
        "Player: bob",
        "Confirm",
    )
    step, player = await table.ok("\n".join(["ann> /play", *(f"ann> [{choice}]" for choice in choices)])), "ann"
    while step.result is None:
        state, control = step.as_json(0)["state"], "[Play]"
        if player in step.due:
            wanted = _WANTED.get(state["phase"], _SET_UP)
            control = next(each for start in wanted for each in step.controls if each.startswith(f"[{start}"))
        else:
            player = step.due[0]
        if state["side"]:
            own = [each["name"] for each in scenario.model_dump()["actions"] if each["side"] == state["side"]]
            ships = (unit for name, unit in state["units"].items() if name.startswith(tuple(own)))
            turn = turns.setdefault(
                (state["turn"], state["side"]), Turn(sum(ship["status"] in ("active", "crippled") for ship in ships))
            )
            turn.taps, turn.visits = turn.taps + 1, turn.visits + (control == "[Play]")
        step = await table.ok(f"{player}> {control}")
        if watch:
            await watch(player, control, step)
    return step.result, list(turns.values())
