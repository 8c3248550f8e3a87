"""Whole battles between levels of the computer and random taps, through the referee, with seeded dice."""

import asyncio
import random
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from bot.battle import Battle
from bot.battle.computer import awaiting_computer, computer_due, computer_for
from bot.computer.turns import Position, next_thought, out_of_hand
from bot.ledger.entry import Entry
from bot.ledger.verify import verify
from bot.panel.place import Place
from bot.panel.screen import Screen
from bot.referee import Call
from bot.referee.moves.computer import ComputerPlays, NextTurn
from bot.referee.moves.start import Start
from bot.rules.registry import systems
from tests.support.panel import PLAYERS, panel_of, referee_in, taps_on

SCENARIOS = {"bfg": "cruiser-clash", "acta": "first-contact", "mayday": "pirate-chase", "battlestations": "scramble"}
MOST_ENTRIES = 5000


@dataclass
class Fought:
    """A battle that has a result. `thinking` is the computer's CPU in seconds, by turn and side."""

    battle: Battle
    levels: tuple
    entries: list[Entry]
    reasons: dict[int, str]
    thinking: Counter

    @property
    def winner(self):
        return self.battle.system.result(self.battle.game).winner

    def won(self, level):
        return self.winner is not None and self.levels[self.winner] == level


def series(key, levels, seeds, scenario=None, **options):
    """A battle for each seed. An odd seed swaps the levels' sides."""

    async def fights(folder):
        system, chosen = systems()[key], scenario or SCENARIOS[key]
        async with referee_in(folder) as referee:
            sides = (tuple(levels), tuple(reversed(levels)))
            return [await fight(referee, system, chosen, sides[seed % 2], seed, **options) for seed in seeds]

    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(fights(Path(folder)))


async def fight(referee, system, scenario, levels, seed, **options):
    """`levels` has a level, "random" or some Tactics for each side. A refusal, a stall or a bad log is an error."""
    rng, entries, reasons, thinking = random.Random(seed), [], {}, Counter()

    async def make(player, move):
        battle, stored = await referee.rule(Call(seed * MOST_ENTRIES + len(entries) + 1, 1, 1, player, False, 0), move)
        referee.unposted_seals.clear()
        entries.append(stored.entry)
        return battle

    seats = tuple((_seated(side, level),) for side, level in enumerate(levels))
    with patch("secrets.token_bytes", rng.randbytes):
        battle = await make(PLAYERS[0], Start(system=system.key, scenario=scenario, seats=seats, **options))
    while not battle.game.verdict:
        assert len(entries) < MOST_ENTRIES, f"stuck in {battle.game.when}"
        assert not out_of_hand(battle), f"going round in circles in {battle.game.when}"
        if wait := computer_due(battle):
            (player,), began = seats[wait.party.side], time.thread_time()
            action, reasons[len(entries)] = next_thought(
                Position.of(battle, wait)._replace(level=levels[wait.party.side])
            )
            thinking[battle.game.turn, wait.party.side] += time.thread_time() - began
            move = ComputerPlays(battle=battle.id, version=battle.version, action=action)
        elif awaiting_computer(battle):
            player, move = PLAYERS[0], NextTurn()
        else:
            player = PLAYERS[([wait for wait in battle.waits if wait.prompt] or battle.waits)[0].party.side]
            move = _tapped_at_random(battle, player, rng)
        battle = await make(player, move)
    fault = verify(await referee.store.log.lines(battle.id)).fault
    assert fault is None, fault
    await referee.erase(battle.guild)
    return Fought(battle, levels, entries, reasons, thinking)


def _seated(side, level):
    return PLAYERS[side] if level == "random" else computer_for(side, level if isinstance(level, str) else "captain")


def _tapped_at_random(battle, player, rng):
    """It never surrenders, which would flatter its opponent."""
    panel = panel_of(battle, player)
    result = panel.show(Place())
    while isinstance(result, Screen):
        _, *tap = rng.choice([tap for tap in taps_on(result) if tap[0] != "Surrender"])
        result = panel.tap(*tap)
    return result
