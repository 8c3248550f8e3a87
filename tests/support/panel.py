"""Taps on the real panel and referee, with no Discord in between, so that whole games are quick."""

import json
import random
from contextlib import asynccontextmanager
from itertools import count

from bot.panel.panel import Panel
from bot.panel.place import Place
from bot.panel.screen import Screen
from bot.referee import Call, Move, Referee
from bot.referee.moves.start import Start
from bot.rules.core import Actor, Context, Player
from bot.rules.core.legal import chooser_for
from bot.store import Store
from bot.store.database import Database
from tests.support.rules import RandomDice

PLAYERS = (Player(id=1, name="ann"), Player(id=2, name="bob"))
_NONCES = count(1)


@asynccontextmanager
async def referee_in(folder):
    await (database := Database(folder / "panel.db")).open()
    try:
        yield Referee(Store(database))
    finally:
        await database.close()


def panel_of(battle, player):
    context = Context(Actor(player.id, seats=battle.seats), standing=battle.standing)
    return Panel(chooser_for(battle.system, battle.game, context), battle)


def taps_on(screen):
    """Every button and menu choice that opens no form, as (label, verb, place, value)."""
    for key in screen.keys:
        place = json.loads(json.dumps(key.place))  # as it comes back from an id
        if key.choices is not None:
            yield from ((choice.label, key.verb, place, choice.value) for choice in key.choices)
        elif key.verb != "form":
            yield key.label, key.verb, place, None


class Sitting:
    """One battle between ann and bob, with seeded dice."""

    def __init__(self, referee, seed):
        self.referee, self.rng, self.channel, self.battle = referee, random.Random(seed), next(_NONCES), None
        self.taps, self.played = 0, set()
        referee.load_dice = lambda dice: RandomDice(self.rng)

    async def start(self, system, scenario, **options):
        seats = tuple((player,) for player in PLAYERS)
        await self.make(PLAYERS[0], Start(system=system.key, scenario=scenario, seats=seats, **options))

    async def make(self, player, move):
        self.battle, stored = await self.referee.rule(Call(next(_NONCES), 1, self.channel, player, False, 0), move)
        self.referee.unposted_seals.clear()
        self.played.add(stored.entry.action["tag"])
        return stored.entry

    @property
    def due(self):
        waits = [wait for wait in self.battle.waits if wait.prompt] or self.battle.waits
        return [player for wait in waits for player in wait.party.among(self.battle.seats)]

    async def tap_at_random(self, check=lambda screen: None, shun=()):
        """Someone who is due taps until something is confirmed. Nothing that was offered may be refused."""
        panel = panel_of(self.battle, player := self.rng.choice(self.due))
        result = panel.show(Place())
        while isinstance(result, Screen):
            assert result.refusal is None, result.refusal.message
            check(result)
            _, *tap = self.rng.choice([tap for tap in taps_on(result) if tap[0] not in shun])
            result, self.taps = panel.tap(*tap), self.taps + 1
        assert isinstance(result, Move)
        return await self.make(player, result)

    async def tap_to_the_end(self, check=lambda screen: None):
        while not self.battle.game.verdict:
            assert self.taps < 100_000, "the game is going nowhere"
            await self.tap_at_random(check)
