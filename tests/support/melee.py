"""Random play through the referee, with up to three sides, edits, undos, and a GM who plays."""

from contextlib import suppress
from itertools import count

from bot.battle.fleet import Fleet
from bot.fleets.enlisting import arrival_in
from bot.fleets.jobs import load_fleet
from bot.referee import Call
from bot.referee.moves.fleets import LoadFleet
from bot.referee.moves.play import GmAction, PlayAction
from bot.referee.moves.requests import Agree
from bot.referee.moves.start import Start
from bot.referee.moves.undo import GmUndo, Undo
from bot.rules.core import Actor, Player, Refusal
from bot.rules.core.edits import Remove, Rename, SetField
from bot.rules.core.phases import ForceNext
from tests.support.panel import Sitting

GUILD = 1
ANN, BOB, CAT = PLAYERS = tuple(Player(id=n, name=name) for n, name in enumerate(("ann", "bob", "cat"), 1))
_NONCES = count(10**9)
_ROWS = {
    "bfg": [{"class": "Lunar", "leadership": "8"}, {"class": "Cobra", "leadership": "7"}],
    "acta": [{"class": "White Star"}, {"class": "Nial"}],
    "mayday": [{"class": "Corsair"}, {"class": "Fighter", "carrier": "{}0"}],
    "battlestations": [
        {"kind": "ship", "guns": "4"},
        {"kind": "fighter", "aboard": "{}0"},
        {"kind": "crew", "aboard": "{}0", "piloting": "4", "luck": "3"},
    ],
}


def first_fleet(system, player):
    """Its units are called ann0, ann1 and so on. Renaming only ever adds to that."""
    rows = (
        {"name": f"{player.name}{n}", **{column: text.format(player.name) for column, text in row.items()}}
        for n, row in enumerate(_ROWS[system.key])
    )
    return Fleet(name="Home", owner=player, system_key=system.key, battle="", saved=0, units=tuple(rows))


class Melee(Sitting):
    """ann is a GM as well as a player. `watch` is given the battle before each move, and the move's entry."""

    def __init__(self, referee, system, seed, watch):
        super().__init__(referee, seed)
        self.system, self.watch, self.players = system, watch, PLAYERS[: min(2 + seed % 2, system.max_sides)]
        self.mustered = 0

    async def begin(self, **options):
        """Start a battle, to which each player brings whatever is left of their fleet."""
        sides = ", ".join(player.name.title() for player in self.players)
        seats = tuple((player,) for player in self.players)
        self.battle = None
        await self.make(ANN, Start(system=self.system.key, sides=sides, seats=seats, **options))
        for player in self.players:
            (fleet,) = await self.referee.store.fleets.of(GUILD, player.id)
            if any("lost" not in unit for unit in fleet.units):
                arrival = arrival_in(self.system, self.battle.game, Actor(player.id, seats=seats), None)
                await self.make(player, LoadFleet(fleet=fleet, batch=load_fleet(fleet, {}, arrival, fleet.name)))
        self.mustered = self.battle.head.seq

    async def make(self, player, move):
        before, call = self.battle, Call(next(_NONCES), GUILD, self.channel, player, player == ANN, 0)
        self.battle, stored = await self.referee.rule(call, move)
        self.referee.unposted_seals.clear()
        self.watch(before, stored.entry)
        return stored.entry

    async def attempt(self, player, move):
        with suppress(Refusal):
            await self.make(player, move)

    async def anything(self):
        rng, roll = self.rng, self.rng.random()
        if not self.battle.live:  # the panel offers to end a decided battle
            return
        if roll < 0.3:
            await self.tap_at_random()
        elif roll < 0.45:
            await self.attempt(ANN, GmAction(action=ForceNext()))
        elif roll < 0.55:
            await self._undo()
        elif units := [unit for unit in self.battle.game.units.values() if unit.side is not None]:
            edit = self._edit(unit := rng.choice(units))
            by_gm = rng.random() < 0.2
            await self.attempt(
                ANN if by_gm else self.players[unit.side], (GmAction if by_gm else PlayAction)(action=edit)
            )

    def _edit(self, unit):
        rng, roll = self.rng, self.rng.random()
        fields = [field for field in self.system.fields(self.battle.game, unit) if not field.gm_only]
        if roll < 0.12 or not fields:
            return Remove(unit=unit.name) if roll < 0.05 else Rename(unit=unit.name, name=f"{unit.name}x")
        field = next((f for f in fields if f.name == "status" and roll < 0.6), None) or rng.choice(fields)
        return SetField(unit=unit.name, field=field.name, value=rng.choice(field.value.examples or ["none"]))

    async def _undo(self):
        steps = await self.referee.store.log.undoable(self.battle, 1)
        if not steps or steps[-1][0].seq < self.mustered:
            return
        if self.rng.random() < 0.5:
            await self.attempt(ANN, GmUndo())
            return
        await self.attempt(BOB, Undo())
        for player in self.players:
            for request in self.battle.requests:
                await self.attempt(player, Agree(request=request.id))
